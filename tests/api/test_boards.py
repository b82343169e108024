"""Checking a board without a game, and the boards that a server offers."""

import base64
import json
import subprocess
import sys
import tomllib

import pytest

from tests.support.boards import town
from tests.support.servers import Server, error_of
from tests.support.terminals import Process

PATH = "/rulesets/classic/board"
BOARD = town(title="Café Straße", currency="€", currency_after=True)


def check(server, data):
    return server.http.post(PATH, json={"file": base64.b64encode(data).decode()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_it_was_saved_and_says_so_if_that_was_not_unicode(server, encoding):
    reply = check(server, BOARD.replace("\n", "\r\n").encode(encoding)).json()
    assert (reply["toml"], reply["board"]["title"], reply["problem"]) == (BOARD, "Café Straße", None)
    assert ("Windows-1252" in (reply["note"] or "")) == (encoding == "cp1252")


def test_another_code_page_is_refused_with_advice(server):
    russian = town().replace('name = "', 'name = "Большая улица ')
    assert "Save the file as UTF-8" in check(server, russian.encode("cp1251")).json()["error"]["message"]


def test_a_document_is_written_as_a_file_even_if_it_cannot_be_played(server):
    document = tomllib.loads(BOARD)
    document["squares"][1]["price"] = 0
    reply = server.http.post(PATH, json={"document": json.dumps(document)}).json()
    assert (tomllib.loads(reply["toml"]), reply["board"]) == (document, None)
    assert "square 1 (Acorn Row): price" in reply["problem"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"file": "=", "document": "{}"},
        *({"document": each} for each in ("[1]", "7", '{"a": null}', "[" * 5000, '{"a":' * 190 + "1" + "}" * 190)),
        *({"file": base64.b64encode(each).decode()} for each in (b"a = ", b"a = " + b"9" * 390 + b"x")),
    ],
)
def test_what_is_no_board_at_all_is_refused(server, body):
    assert error_of(server.http.post(PATH, json=body)) == (422, "invalid_request")


@pytest.mark.parametrize("value", ["nan", "1979-05-27T07:32:00Z", "9" * 300, "[" * 150 + "]" * 150])
def test_any_toml_gets_an_answer(server, value):
    assert check(server, f"format = 1\nhouses = {value}".encode()).status_code in (200, 422)


def test_a_server_offers_its_boards_by_name_to_programs_and_terminals(tmp_path):
    (path := tmp_path / "town.toml").write_text(BOARD, encoding="utf-16")
    with Server(tmp_path / "games.db", "--board", str(path)) as server:
        offered = [each.get("boards") for each in server.http.get("/rulesets").json()["rulesets"]]
        assert offered == [None, None, [{"name": "town", "title": "Café Straße"}]]
        assert server.http.get(PATH, params={"name": "town"}).text == BOARD
        assert error_of(server.http.get(PATH, params={"name": "../town"})) == (404, "not_found")
        with Process(tmp_path, "host", "--server", server.url, "--board", "town") as terminal:
            terminal.type("1", "1", "2", "0", "Ada", "0", "1")
            terminal.expect("Café Straße, game")


def test_a_server_does_not_start_with_a_board_that_is_wrong(tmp_path):
    (path := tmp_path / "town.toml").write_text(BOARD.replace("price = 60", "price = 0"), encoding="utf-8")
    command = [sys.executable, "-m", "minipoly_server", "--port", "0", "--board", path]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, "town.toml" in ended.stderr, "Acorn Row" in ended.stderr) == (2, True, True)


def test_describing_the_routes_puts_no_python_warning_in_the_log(server):
    server.http.get(f"{server.url}/openapi.json").raise_for_status()
    assert "warnings.warn" not in server.log
