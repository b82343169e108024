"""Collects every message in the source into the catalogue. `make catalogue` runs this."""

import ast
import io
import tomllib

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from tests.support.paths import ROOT

CATALOGUE = ROOT / "shared" / "minipoly_shared" / "locale" / "minipoly.pot"
USUAL_BOARD = ROOT / "server" / "minipoly_server" / "rules" / "classic" / "board.toml"

# The functions that take a message, and which of their arguments are its id and its plural, counted from 1.
FUNCTIONS = {
    "msg": (1,),
    "cached_msg": (1,),
    "phrase": (1,),
    "tr": (1,),
    "tell": (2,),
    "plural": (1, 2),
    "tr_plural": (1, 2),
    "trPlural": (1, 2),
}

HEADER = """\
# Every message of minipoly. Do not edit: `make catalogue` writes it from the source.
msgid ""
msgstr ""
"Project-Id-Version: minipoly\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def sources(suffix, *folders):
    return sorted(
        path for folder in folders or ("shared", "server", "client") for path in (ROOT / folder).rglob(f"*{suffix}")
    )


def called(node):
    return isinstance(node, ast.Call) and (getattr(node.func, "id", None) or getattr(node.func, "attr", None))


def in_python(path):
    """Not by Babel, which before Python 3.12 does not look inside an f-string."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        ids = [node.args[position - 1] for position in FUNCTIONS.get(called(node), ()) if position <= len(node.args)]
        if ids and all(isinstance(each, ast.Constant) for each in ids):
            yield ids[0].value if len(ids) == 1 else tuple(each.value for each in ids)


def in_javascript(path):
    found = extract_from_file("javascript", path, FUNCTIONS, options={"parse_template_string": True})
    return [message for _, message, _, _ in found]


def usual_board_words():
    board = tomllib.loads(USUAL_BOARD.read_text(encoding="utf-8"))
    stories = [card["text"] for card in board["chance"] + board["chest"] if card.get("text")]
    return [*board["groups"], *(square["name"] for square in board["squares"]), *stories]


def extracted():
    """The catalogue's text. It has no dates or line numbers, so it changes only when a message does."""
    catalogue = Catalog()
    for suffix, messages_in in {".py": in_python, ".js": in_javascript}.items():
        for path in sources(suffix):
            for message in messages_in(path):
                entry = catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
                entry.flags.discard("python-format")  # Babel guesses it from a percent sign.
    for words in usual_board_words():
        catalogue.add(words, locations=[(USUAL_BOARD.relative_to(ROOT).as_posix(), None)])
    text = io.BytesIO()
    write_po(text, catalogue, width=120, omit_header=True, sort_output=True)
    return HEADER + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    CATALOGUE.write_text(extracted(), encoding="utf-8", newline="\n")
