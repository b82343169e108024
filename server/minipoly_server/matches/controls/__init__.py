"""What people can do apart from board moves. Each feature of the table is one module, listed in `registry`."""
