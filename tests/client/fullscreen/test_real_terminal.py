"""The real command at a real terminal, where Textual runs an app differently than under its pilot."""

import pytest

from tests.support.terminals import full_screen, roll_once


@pytest.mark.usefixtures("no_forks")
def test_a_first_time_user_gets_from_the_main_menu_to_a_roll(tmp_path):
    with full_screen(tmp_path) as terminal:
        terminal.expect("New game")
        roll_once(terminal)
