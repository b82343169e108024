import re

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from minipoly_server import metrics


def test_moves_are_reported_as_the_librarys_own_counter_and_histogram_would():
    ours, theirs = CollectorRegistry(), CollectorRegistry()
    ours.register(moves := metrics.Moves())
    counter = Counter("minipoly_moves", "Updates stored and announced", registry=theirs)
    histogram = Histogram(
        "minipoly_move_seconds", "From an action to its announcement", buckets=metrics.SECONDS, registry=theirs
    )
    for seconds in (0, 0.001, 0.0011, 0.03, 0.03, 1, 2.5, 60):
        moves.count(seconds)
        counter.inc()
        histogram.observe(seconds)
    assert generate_latest(ours) == generate_latest(theirs)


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
    sequel = own_server.snapshot(code)["state"]["next_game"]
    assert re.findall(r"INFO game (.*)", own_server.log) == [
        f"{code}: created, ten for 2",
        f"{code}: started, with 2 players",
        f"{code}: finished, by resigned",
        f"{sequel}: created, as the rematch of {code}",
    ]
    assert [own_server.metric(f"minipoly_games_{what}_total") for what in ("created", "finished")] == [2, 1]
