"""Plain mode: lines of text and numbered menus, for any console, a screen reader or a script."""

from minipoly_client.plain.commands import run

__all__ = ["run"]
