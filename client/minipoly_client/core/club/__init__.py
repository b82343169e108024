"""A club, for both terminals: opening one, its page, and what a member or its organiser does there."""
