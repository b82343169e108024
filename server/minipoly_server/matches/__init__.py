"""One game with its seats, clock and stored form. Synchronous: the time is passed in, and nothing here does I/O."""
