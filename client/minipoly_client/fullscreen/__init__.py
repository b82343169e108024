"""Full-screen mode. It draws any board, menu and control that a server describes, and knows no rule."""
