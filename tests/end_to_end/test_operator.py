"""What a player in plain mode sees of the operator's commands."""

import pytest

from tests.end_to_end.test_play_alone import AGAINST_THE_COMPUTER
from tests.support.admin import require_key, run_admin


@pytest.mark.parametrize(
    ("command", "sentence", "exit_code"),
    [
        ("end", "Whoever runs this server has ended the game.", 0),
        ("delete", "This game has been deleted from the server.", 1),
        ("block", "Whoever runs this server has blocked your address.", 1),
    ],
)
def test_a_spectator_is_told_and_does_not_wait_for_ever(own_server, minipoly, command, sentence, exit_code):
    code, _ = own_server.started()
    with own_server.socket(code) as other:
        spectator = minipoly("watch", f"{own_server.url}/g/{code}").end_input()
        while other.receive("presence")["spectators"] < 2:
            pass
    run_admin(own_server.database, command, "127.0.0.1" if command == "block" else code)
    assert sentence in spectator.ends_with(exit_code)


def test_the_key_is_asked_for_until_it_is_right(own_server, minipoly, tmp_path):
    require_key(own_server, "open sesame")
    ada = minipoly("--server", own_server.url).type(*AGAINST_THE_COMPUTER, "clé", "a wrong guess", "open sesame")
    output = ada.end_input().ends_with(0)
    assert "takes a key" in output
    assert output.count("That is not this server's key.") == 2
    assert own_server.metric("minipoly_games_created_total") == 1
    assert "sesame" not in (tmp_path / "home" / "seats.json").read_text(encoding="utf-8")
