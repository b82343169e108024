"""Lists, pickers and dialogs that every screen uses. Each shows its state in characters, not in colour alone."""
