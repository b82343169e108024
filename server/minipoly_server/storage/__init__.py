"""Where games are kept. `store.Store` is the interface, and `opening.open_store` picks the engine."""
