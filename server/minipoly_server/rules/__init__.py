"""The rules of each game: pure and synchronous. `game.Game` is the interface, and `registry` the list."""
