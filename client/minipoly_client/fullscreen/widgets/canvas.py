"""A widget for anything that a function can draw."""

from collections.abc import Callable

from rich.text import Text
from textual.widget import Widget


class Canvas(Widget):
    """Calls `draw` with its width and height, at each resize or `refresh`."""

    ALLOW_SELECT = False

    def __init__(self, css_class: str, draw: Callable[[int, int], Text]) -> None:
        super().__init__(classes=css_class)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(*self.size)
