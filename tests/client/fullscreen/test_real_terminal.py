"""The real command at a real terminal, where Textual runs an app differently than under its pilot."""

import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_a_first_time_user_gets_from_the_main_menu_to_a_roll(tmp_path):
    from tests.benchmarks.scale.waiting import minipoly_in_a_terminal, roll_once

    with minipoly_in_a_terminal(tmp_path) as terminal:
        terminal.wait_for(b"New game")
        roll_once(terminal)
