"""Computer players: functions from a game and its menu to a choice. `registry` says which one plays a seat."""
