"""Checks of the board's layout, for every browser engine."""

import itertools
import math

EIGHT = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "W" * 24]
CUT_RENTS = """
    (tags) => tags.filter((tag) => {
        const text = document.createRange();
        text.selectNodeContents(tag.lastChild);
        const [inner, outer] = [text, tag.closest(".square")].map((each) => each.getBoundingClientRect());
        return Math.max(outer.left - inner.left, inner.right - outer.right,
                        outer.top - inner.top, inner.bottom - outer.bottom) > 1;
    }).map((tag) => tag.textContent)
"""
# Unlike being in the viewport, this fails for what lies under the docked panel or a dialog.
IS_ON_TOP = """
    (node) => {
        const box = node.getBoundingClientRect();
        const at = (y) => node.contains(document.elementFromPoint(box.x + box.width / 2, y));
        return at(box.top + 2) && at(box.bottom - 2);
    }
"""


def crowded_pieces(square, pieces):
    """The centres of the pieces that are off this square or that hide another. The arguments are bounding boxes."""
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in pieces]
    assert centres
    off = [
        (x, y)
        for x, y in centres
        if not (0 < x - square["x"] < square["width"] and 0 < y - square["y"] < square["height"])
    ]
    return off + [pair for pair in itertools.combinations(centres, 2) if math.dist(*pair) <= 0.9 * pieces[0]["width"]]
