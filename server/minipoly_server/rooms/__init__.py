"""Live games. A `match` is the synchronous core, a `room` its async shell, and the `lobby` holds the rooms."""
