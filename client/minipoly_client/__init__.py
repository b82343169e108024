"""The terminal client, and the library for bot authors."""
