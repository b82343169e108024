"""Generated requests and frames, seeded: no 500, and nothing without an answer."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minipoly_shared.errors import ErrorCode
from tests.support.clubs import Club
from tests.support.effort import examples

ACTIONS = ["choose", "chat", "start", "resign", "autopilot", "hurry", "rematch", "control"]
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
near_misses = st.fixed_dictionaries(
    {"type": st.sampled_from([*ACTIONS, "hello", "ping"])},
    optional={
        "menu": st.sampled_from(["2", "3", "4"]) | values,
        "option": st.sampled_from(["roll", "buy", "pass", "end", "trade"]) | values,
        "args": values,
        "text": values,
        "on": values,
    },
)
frames = near_misses.map(json.dumps) | values.map(json.dumps) | st.text(max_size=20) | st.binary(max_size=20)


@pytest.mark.parametrize("ruleset", ["ten", "classic"])
@settings(
    derandomize=True, database=None, deadline=None, max_examples=examples(40), suppress_health_check=list(HealthCheck)
)
@given(sent=st.lists(frames, min_size=5, max_size=20))
def test_every_frame_gets_exactly_one_answer(server, ruleset, sent):
    code, tokens = server.started(ruleset, computer_delay=5)
    with server.socket(code, tokens[0]) as socket:
        for frame in sent:
            socket.connection.send(frame)
            answer = socket.receive()
            while answer["type"] == "update" and answer["events"][0].get("by") == "computer":
                answer = socket.receive()
            assert answer["type"] in ("update", "pong") or answer["code"] in set(ErrorCode) - {"unavailable"}
        socket.send(type="hello")
        assert socket.receive("error", "pong")["code"] == "not_now"


@pytest.mark.parametrize("routes", ["exclude", "include"], ids=["games", "clubs"])
def test_schemathesis_finds_no_fault(own_server, tmp_path, routes):
    code, tokens = own_server.started("classic", public=True)
    if routes == "include":
        club = Club.made(own_server, "Ada", "Bo")
        club.play("Ada", "Bo")
        code, tokens = club.code, [club.token("Ada")]  # The organiser's would soon replace the link.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.code" = "{code}"\n')
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{own_server.url}/openapi.json", "--no-color"]
    options = [
        f"--{routes}-tag=clubs",
        "--seed",
        "1",
        "--max-examples",
        str(examples(25)),
        "--checks",
        CHECKS,
        "--phases",
        "examples,coverage,fuzzing",
    ]
    done = subprocess.run(
        [*command, *options, "--header", f"Authorization: Bearer {tokens[0]}"],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert own_server.metric('minipoly_refusals_total{code="invalid_request"}') > 50
    assert "Traceback" not in own_server.log


def test_the_openapi_document_has_every_route_error_and_message(server):
    document = server.http.get(f"{server.url}/openapi.json").json()
    schemas = document["components"]["schemas"]
    assert len(document["paths"]) == 22
    assert all(f"`{code}`" in document["info"]["description"] for code in ErrorCode)
    assert set(schemas["ClientFrame"]["discriminator"]["mapping"]) == {*ACTIONS, "hello", "ping"}
    assert set(schemas["ServerFrame"]["discriminator"]["mapping"]) == {
        "snapshot",
        "update",
        "controls",
        "presence",
        "pong",
        "done",
        "error",
    }
    referred = {part.split('"')[0] for part in json.dumps(document).split("#/components/schemas/")[1:]}
    assert referred <= set(schemas)
    assert "HTTPValidationError" not in schemas
