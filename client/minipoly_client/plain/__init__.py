"""Plain mode: lines of text and numbered menus, for any console, a screen reader or a script."""
