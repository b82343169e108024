import re


def test_each_update_is_counted_and_no_refusal_is(own_server):
    code, tokens = own_server.started()
    own_server.move(code, tokens).raise_for_status()
    assert own_server.act(code, tokens[0], type="start").is_error
    counts = "minipoly_moves_total", "minipoly_move_seconds_count", 'minipoly_move_seconds_bucket{le="+Inf"}'
    assert [own_server.metric(name) for name in counts] == [3, 3, 3]


def test_a_start_an_end_and_a_rematch_are_each_logged_and_counted_once(own_server):
    code, tokens = own_server.started()
    own_server.move(code, tokens).raise_for_status()
    for action in ({"type": "resign"}, {"type": "chat", "text": "Again?"}, {"type": "rematch"}, {"type": "rematch"}):
        own_server.act(code, tokens[0], **action).raise_for_status()
    rematch = own_server.snapshot(code)["state"]["next_game"]
    assert re.findall(r"INFO game (.*)", own_server.log) == [
        f"{code}: created, ten for 2",
        f"{code}: started, with 2 players",
        f"{code}: finished, by resigned",
        f"{rematch}: created, as the rematch of {code}",
    ]
    assert [own_server.metric(f"minipoly_games_{what}_total") for what in ("created", "finished")] == [2, 1]
