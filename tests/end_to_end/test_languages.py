"""The terminals in other languages."""

import re

import pytest

from minipoly_shared.languages import codes, load
from tests.support.pseudo import CODE, english_in, pseudo, translations
from tests.support.terminals import Process

ESCAPES = re.compile(r"\x1b(?:\[[0-9;?<>=$ ]*[A-Za-z]|\].*?(?:\x07|\x1b\\))")


@pytest.mark.parametrize(
    ("flags", "terminal", "title"),
    [
        ([], True, "Hauptmenü"),
        ([], False, "main menu"),
        (["--language", "ru"], False, "главное меню"),
        (["--language", "en"], True, "main menu"),
    ],
    ids=["the system's", "a pipe", "a pipe that asks", "chosen"],
)
def test_the_language_is_the_systems_unless_it_is_chosen_or_there_is_a_pipe(tmp_path, flags, terminal, title):
    with Process(tmp_path, *flags, terminal=terminal, LANGUAGE="", LC_ALL="de_AT.UTF-8") as client:
        client.expect(title)


def test_a_language_that_is_not_there_is_refused_with_those_that_are(tmp_path):
    with Process(tmp_path, "resume", "--language", "tlh") as client:
        assert "en, de, es, ru" in client.ends_with(2)


def test_two_at_one_table_each_read_their_own_language(server, tmp_path):
    link = server.create()["url"]
    with Process(tmp_path / "a", "join", link, "--name", "Ada", "--language", "es") as ada:
        ada.expect("Juegas como")
        with Process(tmp_path / "b", "join", link, "--name", "Bo", "--language", "ru") as bo:
            ada.expect("Tirar el dado")
            ada.type("1")
            assert ada.expect(r"Ada saca (\d)")[1] == bo.expect(r"Ada выбрасывает (\d)")[1]


def test_plain_mode_has_no_text_that_bypasses_the_catalogue(server, tmp_path):
    game = server.create(
        "classic", preset="quick", seats=["human", "computer"], settings={"round_limit": 4}, computer_delay=0
    )
    with Process(tmp_path, "join", game["url"], "--name", "Ada", "--language", CODE, **translations(tmp_path)) as ada:
        ada.expect(pseudo("Roll the dice"))
        ada.type("/help", "/rules", "/board", "/players", "/look 1", "/log", "/key", "/invite", "/autopilot")
        ada.expect(pseudo("The dice check out"))
    with Process(tmp_path, "review", game["url"], "--language", CODE, **translations(tmp_path)) as review:
        review.expect(pseudo("Rent in"))
    assert english_in(ada.output + review.output, "Ada", "Computer", "docs") == set()


@pytest.mark.usefixtures("no_forks")
def test_full_screen_has_no_text_that_bypasses_the_catalogue_and_keeps_its_choices_in_view(server, tmp_path):
    settings = {"live": True, "round_limit": 3}
    game = server.create("classic", preset="quick", seats=["human", "computer"], settings=settings, computer_delay=0)
    environment = {"TERM": "xterm-256color", **translations(tmp_path)}
    runs = {
        (): [("New game", "1"), ("Start the game", "")],
        ("join", game["url"], "--name", "Ada"): [
            ("Roll the dice", "o"),
            ("Review the offer", "\x1b"),
            ("Roll the dice", "e"),
            ("Do it", "\x1b"),
            ("Roll the dice", "m"),
            ("Resign", ""),
        ],
    }
    for arguments, steps in runs.items():
        with Process(tmp_path, *arguments, "--language", CODE, terminal=True, plain=False, **environment) as ada:
            for text, keys in steps:
                ada.expect(pseudo(text))
                ada.press(keys)
            assert english_in(ESCAPES.sub(" ", ada.output), "Ada", "Computer", "esc", "enter", "tab") == set()


@pytest.mark.usefixtures("no_forks")
@pytest.mark.parametrize("code", codes())
def test_the_last_of_the_tables_keys_is_in_view_at_80_columns(server, tmp_path, code):
    link = server.create("classic", seats=["human", "computer"], settings={"live": True})["url"]
    arguments = ("join", link, "--name", "Ada", "--language", code)
    with Process(tmp_path, *arguments, terminal=True, plain=False, TERM="xterm-256color") as ada:
        ada.expect(load(code).catalogue.gettext("Trade"))
