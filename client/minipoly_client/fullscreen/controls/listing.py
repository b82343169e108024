"""The base of every list."""

from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widgets import OptionList


class Listing(OptionList):
    """Reads no markup, and marks its highlight by reverse video, which a stylesheet cannot do to an OptionList."""

    def __init__(self, *rows: Text) -> None:
        super().__init__(*rows, markup=False, compact=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        rows = {segment.style.meta.get("option") for segment in line if segment.style}
        if self.has_focus and self.highlighted is not None and self.highlighted in rows:
            return line.apply_style(Style(reverse=True))
        return line
