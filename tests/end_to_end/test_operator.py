"""What a player in plain mode sees of the operator's commands."""

import pytest

from tests.support.admin import run_admin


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
