"""How a finished game was won, worked out from its record; and a hint for a running one."""
