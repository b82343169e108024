"""The catalogue has every message, and the source gives each message the parameters that it names."""

import ast
import re

from babel.messages.pofile import read_po

from tests.catalogue.extract import CATALOGUE, FUNCTIONS, ROOT, called, extracted, sources

# Where the functions that take a message are defined, and so pass on an id that is not a literal.
DEFINITIONS = {"msg", "plural", "tr", "tr_plural", "tell"}


def nodes(*folders):
    """Each node of the Python source outside those definitions, with where it is."""
    for path in sources(".py", *folders):
        unvisited = [ast.parse(path.read_text(encoding="utf-8"))]
        while unvisited:
            node = unvisited.pop()
            if not (isinstance(node, ast.FunctionDef) and node.name in DEFINITIONS):
                unvisited += ast.iter_child_nodes(node)
                yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def test_the_catalogue_is_up_to_date():
    assert CATALOGUE.read_text(encoding="utf-8") == extracted(), "run `make catalogue`"


def test_each_message_is_a_literal_and_is_given_the_parameters_that_it_names():
    calls = [(where, node) for where, node in nodes() if called(node) in FUNCTIONS]
    assert len(calls) > 300
    wrong = []
    for where, call in calls:
        ids = [call.args[position - 1] for position in FUNCTIONS[called(call)] if position <= len(call.args)]
        if not ids or not all(isinstance(each, ast.Constant) for each in ids):
            wrong.append(f"{where}: the id is not a literal")
            continue
        implied = {"player", "facts"} if called(call) == "tell" else {"count"} if len(ids) == 2 else set()
        given = {keyword.arg for keyword in call.keywords} - implied
        named = {name for each in ids for name in re.findall(r"\{(\w*)\}", each.value)} - implied
        if given != named:
            wrong.append(f"{where}: names {sorted(named)}, and is given {sorted(map(str, given))}")
    assert wrong == []


def test_no_message_has_a_currency_sign():
    with CATALOGUE.open("rb") as file:
        assert [message.id for message in read_po(file) if "$" in str(message.id)] == []


def test_no_rule_writes_a_currency_sign():
    found = nodes("server/minipoly_server/rules", "server/minipoly_server/matches")
    strings = [(where, node.value) for where, node in found if isinstance(node, ast.Constant)]
    assert [where for where, value in strings if isinstance(value, str) and re.search(r"(?<!\))\$", value)] == []


def test_the_server_refuses_in_messages_and_never_in_bare_strings():
    refusals = [(where, node.args[1]) for where, node in nodes("server") if called(node) == "Refusal"]
    assert len(refusals) > 20
    assert [where for where, reason in refusals if isinstance(reason, ast.Constant | ast.JoinedStr)] == []
