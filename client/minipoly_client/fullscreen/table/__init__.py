"""The screens of one game, from the waiting room to the result."""
