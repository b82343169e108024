"""The docs name all of the public surface, and docs/compatibility.md has every format's version and samples."""

import ast
import importlib
import re

import pytest
import typer

import minipoly_client
from minipoly_server.rules.registry import RULESETS
from minipoly_shared.errors import ErrorCode
from tests.support.paths import DOCS, ROOT, SAMPLES

API = [f"reference/{page}.md" for page in ("api", "hosted-games", "clubs", "review", "messages")]
HOST = [f"host/{page}.md" for page in ("server", "operating", "hosting")]
SERVER = ROOT / "server" / "minipoly_server"


def read(file):
    return file.read_text(encoding="utf-8")


def unnamed(names, *pages):
    """Those that none of the pages has as code."""
    assert names
    code = " ".join(span for page in pages for span in re.findall(r"```.*?```|`.*?`", read(DOCS / page), re.S))
    return sorted(name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", code))


@pytest.fixture(scope="module")
def openapi(server):
    return server.http.get(f"{server.url}/openapi.json").raise_for_status().json()


def test_routes_and_their_parameters(openapi):
    routes = [(method, path, route) for path, each in openapi["paths"].items() for method, route in each.items()]
    names = {f"{method.upper()} {path.removeprefix('/api/v1')}" for method, path, _ in routes}
    names |= {parameter["name"] for *_, route in routes for parameter in route.get("parameters", [])}
    assert unnamed(names, *API) == []


def test_the_fields_and_types_of_bodies_and_websocket_messages(openapi):
    schemas = openapi["components"]["schemas"].values()
    fields = [field for schema in schemas for field in schema.get("properties", {}).items()]
    names = {name for name, _ in fields if not name.endswith("_i18n")}
    names |= {value for _, field in fields for value in field.get("enum", [field.get("const")]) if value}
    assert unnamed(names - {"ok"}, *API) == []


def test_error_codes():
    assert unnamed(set(ErrorCode), "reference/api.md") == []


def test_controls():
    def ids_in(file):
        """An id is a constant, or begins a call that has a label too. So does the name of a control's field."""
        yield from re.findall(r'^_[A-Z_]+ = "([a-z_]+)"$', read(file), re.MULTILINE)
        for call in ast.walk(ast.parse(read(file))):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and len(call.args) > 1:
                yield from re.findall(r"^f?'([a-z_]+)(?::.*)?'$", ast.unparse(call.args[0]))

    files = [
        *SERVER.glob("matches/controls/*.py"),
        *SERVER.glob("rules/*/*_controls.py"),
        *SERVER.glob("rules/*/undo.py"),
    ]
    ids = {each for file in files for each in ids_in(file)}
    assert {"hurry", "admit", "mute", "close_auction", "undo"} < ids
    assert unnamed(ids, *API) == []


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_settings_and_presets(rules, server):
    [ruleset] = [each for each in server.http.get("/rulesets").json()["rulesets"] if each["id"] == rules.id]
    names = {*ruleset["settings"]["properties"], *(preset["id"] for preset in ruleset["presets"])}
    assert unnamed(names, f"play/rules/{rules.id}.md") == []


@pytest.mark.parametrize(
    ("module", "pages"),
    [
        ("minipoly_client.cli", ["play/playing.md"]),
        ("minipoly_server.cli", HOST),
        ("minipoly_server.simulator.cli", ["reference/simulator.md"]),
    ],
)
def test_subcommands_and_flags(module, pages):
    def words_of(command):
        yield from (name for each in command.params if not each.hidden for name in each.opts if name.startswith("--"))
        for name, subcommand in getattr(command, "commands", {}).items():
            yield from (name, *words_of(subcommand))

    assert unnamed(set(words_of(typer.main.get_command(importlib.import_module(module).app))), *pages) == []


def test_variables():
    sources = [file for folder in ("shared", "server", "client") for file in (ROOT / folder).rglob("*.py")]
    names = {name for file in sources for name in re.findall(r"MINIPOLY_\w+", read(file))}
    names |= set(re.findall(r"\$\{(\w+)", read(ROOT / "docker-compose.yml")))
    assert unnamed(names, "compatibility.md", *HOST) == []


def test_metrics(server):
    names = re.findall(r"^# TYPE minipoly_(\w+)", server.http.get(f"{server.url}/metrics").text, re.MULTILINE)
    assert unnamed(names, "host/hosting.md") == []


def test_the_bot_library():
    assert unnamed(minipoly_client.__all__, "reference/bots.md") == []


@pytest.mark.parametrize(
    ("row", "module", "constant"),
    [
        ("SQLite database", "minipoly_server.storage.sqlite.schema", "VERSION"),
        ("PostgreSQL schema", "minipoly_server.storage.postgres.schema", "VERSION"),
        ("A game's config", "minipoly_server.matches.stored", "FORMAT"),
        ("Board file", "minipoly_server.rules.classic.board_format", "FORMAT"),
        ("Saved seats", "minipoly_client.saved.seats", "FORMAT"),
        ("The last game", "minipoly_client.saved.last_game", "FORMAT"),
        ("Saved clubs", "minipoly_client.saved.clubs", "FORMAT"),
        ("Saved record", "minipoly_client.saved.records", "FORMAT"),
        ("Saved record", "minipoly_server.simulator.records", "FORMAT"),
    ],
)
def test_a_format_has_the_version_that_is_listed(row, module, constant):
    listed = re.search(rf"^\| \[?{row}[^|]*\| (\d+) \|", read(DOCS / "compatibility.md"), re.MULTILINE)
    assert int(listed[1]) == getattr(importlib.import_module(module), constant)


def test_every_sample_is_listed_and_opened_by_a_test():
    samples = {file.name for file in SAMPLES.iterdir()}
    tests = " ".join(map(read, (ROOT / "tests").rglob("*.py")))
    assert unnamed(samples, "compatibility.md") == []
    assert [name for name in samples if f'"{name}"' not in tests] == []
