"""Rules for the page's JavaScript that ESLint cannot hold. No browser is needed."""

import colorsys
import graphlib
import re
from pathlib import Path

from babel.messages.extract import extract_from_file

import minipoly_web
from minipoly_client.core.shapes import token
from minipoly_client.fullscreen.art.styles import seat_colour

SCRIPTS = {path: path.read_text(encoding="utf-8") for path in Path(minipoly_web.__file__).parent.rglob("*.js")}
KEYWORDS = {"msg": (1,), "tr": (1,), "plural": (1, 2), "trPlural": (1, 2)}


def test_there_is_no_import_cycle():
    imports = {
        path.resolve(): {(path.parent / name).resolve() for name in re.findall(r'from "(\..*?)"', source)}
        for path, source in SCRIPTS.items()
    }
    assert len([*graphlib.TopologicalSorter(imports).static_order()]) == len(SCRIPTS) > 0


def test_no_script_knows_a_control():
    ids = "start|leave|resign|autopilot|take_back|hurry|rematch"
    found = {path.name: re.findall(f"[\"'`]({ids})[\"'`]", source) for path, source in SCRIPTS.items()}
    # Forgetting a waiting game on the first page gives up its seat, and that page has no list of controls.
    assert {name: each for name, each in found.items() if each} == {"seats.js": ["leave"]}


def test_babel_finds_every_message():
    for path, source in SCRIPTS.items():
        found = [
            ids if isinstance(ids, str) else ids[0] for _, ids, *_ in extract_from_file("javascript", path, KEYWORDS)
        ]
        assert found == re.findall(rf'\b(?:{"|".join(KEYWORDS)})\(\s*"(.*?)"', source), path.name


def test_a_seat_has_the_shape_and_the_colour_that_it_has_in_a_terminal():
    def hue(colour):
        return 360 * colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))[0]

    static = Path(minipoly_web.__file__).parent / "static"
    assert re.findall(r'^  "(.)": "M', SCRIPTS[static / "table" / "art.js"], re.MULTILINE) == [*map(token, range(8))]
    colours = re.findall(r"--seat: (#\w+)", (static / "style" / "base.css").read_text(encoding="utf-8"))
    apart = [abs((hue(each) - hue(seat_colour(seat)) + 180) % 360 - 180) for seat, each in enumerate(colours)]
    assert (len(apart), max(apart) < 20) == (8, True)
