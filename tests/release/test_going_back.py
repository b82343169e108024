"""The released server drops stored fields that it does not know, so it must refuse a game that has any."""

from tests.support.servers import Server, error_of


def test_the_released_server_refuses_a_game_that_today_has_written_and_leaves_it_whole(release, tmp_path):
    database = tmp_path / "games.db"
    with Server(database, environment=release) as released:
        (touched, tokens), (untouched, others) = released.started(), released.started()
    with Server(database) as today:
        first = today.act(touched, tokens[0], type="chat", text="Hello", key="k").json()
        today.snapshot(untouched)
    with Server(database, environment=release) as released:
        assert error_of(released.act(touched, tokens[0], type="chat", text="Again")) == (503, "unavailable")
        released.move(untouched, others).raise_for_status()
    with Server(database) as today:
        assert today.act(touched, tokens[0], type="chat", text="Hello", key="k").json() == first
