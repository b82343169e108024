"""Drawing, as pure functions from the wire models to styled text."""
