"""The async shell round a match: its lock, its connections, its writes to the store, and its computers' turns."""
