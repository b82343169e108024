import itertools
import re
import tomllib

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from minipoly_server.computers.classic import computer
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.errors import ErrorCode, Refusal
from tests.rules.classic.position import CHANCE, INDIGO, TO_FIG, TO_GO, TO_NUTMEG, TO_UPLAND, TO_ZENITH, classic
from tests.support.effort import examples, some_of
from tests.support.paths import DOCS

USUAL = Classic.board_toml
STREET = 'kind = "street"\nprice = 100\nhouse_cost = 50\nrents = [9, 40, 90, 200, 400, 700]'


def drawn(text):
    return Classic.board(set_up(Classic, board_toml=text))


def edited(old, new):
    assert old in USUAL
    return USUAL.replace(old, new, 1)


def small_board(count=12, *, cards='effect = "collect"\namount = 1', **kinds):
    """Go, a jail, a Chance at 3, and streets in pairs, except where `at_N` gives a square's keys."""
    text = "format = 1\n[groups]\n" + "".join(f'G{n} = "#102030"\n' for n in range(31))
    for n in range(count):
        street = f'{STREET}\ngroup = "G{n // 2}"'
        usual = {0: 'kind = "go"', 1: 'kind = "jail"', 3: 'kind = "chance"'}.get(n, street)
        text += f'[[squares]]\nname = "S{n}"\nid = "S{n}"\n{kinds.get(f"at_{n}", usual)}\n'
    return f"{text}[[chance]]\n{cards}\n"


def play_out(text, players):
    setup = set_up(Classic, "quick", {"round_limit": 10}, text)
    game, dice = Classic.seated(setup, {seat: f"P{seat}" for seat in range(players)}), SeededDice(1)
    game.start(dice)
    while game.menu:
        game.choose(computer(game, game.menu), dice)
    return game.table.result


def test_the_usual_board_is_a_ring_of_forty_with_a_corner_every_ten():
    board = drawn(None)
    assert (board.rows, board.columns, len(board.squares)) == (11, 11, 40)
    corners = [(square.kind, square.row, square.column) for square in board.squares[::10]]
    assert corners == [("go", 10, 0), ("jail", 0, 0), ("free_parking", 0, 10), ("go_to_jail", 10, 10)]
    assert sum(square.price or 0 for square in board.squares) == 5690


def test_the_usual_names_differ_in_their_first_three_letters():
    names = {square.name for square in drawn(None).squares}
    assert len({name[:3] for name in names}) == len(names)


def test_a_square_shows_its_full_rents():
    squares = drawn(None).squares
    assert (squares[39].rent, squares[39].colour, squares[12].rent) == ("$50", "#4a63d8", "4x roll")
    assert [int(re.findall(r"\$(\d+)", line)[0]) for line in squares[39].details] == [
        *(50, 100, 200, 600, 1400, 1700, 2000),
        *(200, 200),
    ]
    assert squares[5].details[3] == "Rent with 4 owned: $200"
    assert len(squares[CHANCE].details) == 16


def test_a_game_plays_by_its_own_copy():
    text = USUAL.replace("Zenith Point", "Zamek Królewski 🏰").replace("price = 400", "price = 999")
    game = classic(board_toml=text).land(CHANCE, TO_ZENITH)
    assert game.menu.options[0].label == "Buy Zamek Królewski 🏰 for $999"
    assert classic().land(39).menu.options[0].label == "Buy Zenith Point for $400"


@pytest.mark.parametrize("position", some_of(range(40)))
def test_any_square_is_renamed_by_its_name_line_alone_and_the_cards_follow(position):
    line = list(re.finditer(r"^name = .*", USUAL, re.MULTILINE))[position]
    text = f'{USUAL[: line.start()]}name = "Elsewhere"{USUAL[line.end() :]}'
    squares = drawn(text).squares
    assert squares[position].name == "Elsewhere"
    for card, target in {TO_GO: 0, TO_UPLAND: 5, TO_FIG: 11, TO_NUTMEG: 24, TO_ZENITH: 39}.items():
        game, instruction = classic(board_toml=text).land(CHANCE, card), f"Advance to {squares[target].name}."
        assert game.positions[0] == target
        assert game.happened("card")[0]["text"].endswith(instruction)
        assert squares[CHANCE].details[card - 1].endswith(instruction)


def test_no_story_of_a_card_that_moves_you_leans_on_a_squares_name():
    board = tomllib.loads(USUAL)
    names = {word.lower() for square in board["squares"] for word in square["name"].split()} - {"to"}
    for card in (card for card in board["chance"] + board["chest"] if card["effect"] == "advance_to"):
        assert not names & set(re.findall(r"\w+", card["text"].lower()))


def test_a_card_follows_its_square_when_another_is_put_in_before_it():
    text = edited('name = "Stamp Duty"', 'name = "Bench"\nkind = "free_parking"\n[[squares]]\nname = "Stamp Duty"')
    game = classic(board_toml=text).land(CHANCE, TO_ZENITH)
    assert (game.positions[0], game.menu.prompt) == (40, "Zenith Point is for sale")


def test_a_cards_story_may_be_emptied():
    game = classic(board_toml=edited("A tailwind carries you home.", "")).land(CHANCE, TO_GO)
    assert game.happened("card")[0]["text"] == "Chance: Advance to Go."


def test_a_street_can_change_its_group():
    text = edited('group = "Copper"', 'group = "Indigo"')
    assert classic([*INDIGO, 3], board_toml=text).offered("build") == [3]


def test_the_stock_and_the_fine_are_the_boards():
    game = classic(board_toml=edited("houses = 32", "houses = 5").replace("fine = 50", "fine = 70"), jailed=[True])
    assert (game.state.panel["Houses left"], game.choose("pay_fine").cash[0]) == ("5", 1430)


def test_railroads_beyond_the_list_of_rents_earn_the_last():
    railroad = 'kind = "railroad"\nprice = 100\nrents = [5, 7]'
    text = small_board(at_4=railroad, at_5=railroad, at_6=railroad)
    assert classic([], [4, 5, 6], board_toml=text).land(6).cash == [1493, 1507]


def test_a_card_onto_a_utility_uses_the_arriving_roll_unless_it_says_otherwise():
    text = small_board(at_5='kind = "utility"\nprice = 9\nmultipliers = [7]', cards='effect = "move_by"\nsteps = 2')
    assert classic([], [5], board_toml=text).land(3, 1).cash == [1479, 1521]


@pytest.mark.parametrize(("steps", "cash"), [(-3, 1700), (-4, 1500)])
def test_going_back_onto_go_pays_the_salary_but_going_back_past_it_does_not(steps, cash):
    text = small_board(cards=f'effect = "move_by"\nsteps = {steps}')
    assert classic(board_toml=text).land(3, 1).cash[0] == cash


def test_a_board_with_few_properties_deals_as_many_as_go_round():
    game = classic(players=4, board_toml=small_board(), preset="quick", dice=[1] * 8)
    assert sorted(game.owners.values()) == [0, 0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize("count", some_of(range(12, 61)))
def test_any_number_of_squares_in_range_lies_on_a_ring_and_can_be_played(count):
    board = drawn(small_board(count))
    cells = [(square.row, square.column) for square in board.squares]
    assert len(set(cells)) == count
    assert all(row in (0, board.rows - 1) or column in (0, board.columns - 1) for row, column in cells)
    assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in itertools.pairwise(cells))
    assert 2 * (board.rows + board.columns) - 4 == count + count % 2
    assert play_out(small_board(count), players=2 + count % 7).winners


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + USUAL,
        "\ufeff" + USUAL.replace("\n", "\r\n"),
        USUAL.replace("\n", "\r\r\n"),
        USUAL.replace("\n", "\r"),
        USUAL.replace(" ", "\N{NO-BREAK SPACE}"),
        USUAL.replace("\n", " \t\n").replace(" = ", "\t=\t").rstrip(),
    ],
    ids=["bom", "windows", "converted twice", "old mac", "from a web page", "tabs"],
)
def test_a_file_as_an_editor_saves_it_is_the_same_board(text):
    assert drawn(text) == drawn(USUAL)


TWO_CHANCES = {"at_9": 'kind = "chance"'}
MISTAKES = {
    "format: This version reads board files that begin with `format = 1`": edited("format = 1", "format = 2"),
    "format: This version": "",
    "not valid TOML: .*line 7.*: format: 1": edited("format = 1", "format: 1"),
    r"square 3: not valid TOML: .*name = “Bog Lane” \(Text goes between straight": edited('"Bog Lane"', "“Bog Lane”"),
    r"square 39 \(Zenith Point\): not valid TOML: .*digits alone": edited("price = 400", "price = 4,000"),
    r"square 1 \(Acorn Row\): not valid TOML: Unclosed array": edited("160, 250]", "160, 250"),
    r"square 2 \(Chest\): not valid TOML: .*above it is missing": edited('[[squares]]\nname = "Bog', 'name = "Bog'),
    "not valid TOML: .*Old Town = .*A key with spaces": edited("Copper =", "Old Town ="),
    r"not valid TOML: .*amount = \$15": edited("amount = 15\n", "amount = $15\n"),
    "chance card 6: kind: This must be 'railroad' or 'utility'": edited('"railroad"\nrent_m', '"street"\nrent_m'),
    "not valid TOML": "format = 1\nx = " + "[\n" * 20_000,
    "line 2: A line can have up to 400 characters": "format = 1\n" + "a." * 30_000 + "a = 1",
    "A board file can have up to 65536 characters": USUAL + "#\n" * 40_000,
    "hotles: There is no such key here": edited("hotels = 12", "hotles = 12"),
    "groups.Copper: This must be a colour": edited("#a9683a", "brown"),
    "groups.Sky: This must be a colour": edited("#62b8e6", "#62z8e6"),
    "squares: This is missing": "format = 1",
    "square 0: This must be a table": "format = 1\nsquares = [1]",
    r"square 39 \(Zenith Point\): price: This must be at least 1": edited("price = 400", "price = -400"),
    r"square 39 \(Zenith Point\): price: This must be at most": edited("price = 400", f"price = {10**30}"),
    r"square 39 \(Zenith Point\): price: This must be a whole number": edited("price = 400", 'price = "$400"'),
    r"square 37 \(Velvet Mall\): price: This must be a whole number": edited("price = 350", "price = nan"),
    r"square 39 \(Zenith Point\): price: This is missing. .*prize: There is no such": edited(
        "price = 400", "prize = 400"
    ),
    r"square 1 \(Acorn Row\): rents: This must have 6 amounts .* not 5": edited("[2, 10, 30,", "[2, 10,"),
    r"square 1 \(Acorn Row\): rents: This must be a whole number": edited("[2, 10, 30,", "[2, 10.5, 30,"),
    r"square 5 \(Upland Line\): rents: This has too few entries": edited("[25, 50, 100, 200]", "[]"),
    r"square 1 \(Acorn Row\): kind: This must be one of .*street.* not 'road'": edited('"street"', '"road"'),
    r"square 1 \(Acorn Row\): kind: This is missing": edited('kind = "street"', ""),
    r"square 1 \(Acorn Row\): group: 'Coper' is not under \[groups\]": edited('group = "Copper"', 'group = "Coper"'),
    "square 1: name: This is missing": edited('name = "Acorn Row"', ""),
    "square 1: name: This cannot be blank": edited("Acorn Row", " "),
    r"square 1 \(A+\): name: A name can have up to 60": edited("Acorn Row", "A" * 61),
    r"square 3 \(ACORN ROW\): name: square 1 has it too": edited("Bog Lane", "ACORN ROW"),
    r"square 0 \(Go\): The first square, and no other": edited('kind = "go"', 'kind = "chest"'),
    r"square 20 \(Free Parking\): The first square, and no other": edited('"free_parking"', '"go"'),
    r"square 20 \(Free Parking\): A board has only one jail": edited('"free_parking"', '"jail"'),
    'squares: One square must have kind = "jail"': small_board(at_1='kind = "free_parking"'),
    "squares: A board has 12 to 60 squares, not 11": small_board(11),
    "squares: A board has 12 to 60 squares, not 61": small_board(61),
    r"square 2 \(S2\): It needs at least one \[\[chest\]\] card": small_board(at_2='kind = "chest"'),
    r"square 3 \(S3\): It needs at least one \[\[chance\]\] card that is not": small_board(
        cards='effect = "jail_free"'
    ),
    'chance card 5: square: No square has id = "stop-4"': edited('id = "stop-4"', ""),
    'chance card 1: square: No square has id = "Bog Lane". Add': edited('square = "start"', 'square = "Bog Lane"'),
    r"square 39 \(Zenith Point\): id: square 11 \(Fig Court\) has it too": edited('id = "stop-4"', 'id = "stop-2"'),
    "chance card 1: effect: This must be one of .* not 'teleport'": edited('"advance_to"', '"teleport"'),
    "chance card 9: steps: This must be from -39 to 39, and not 0": edited("steps = -3", "steps = 0"),
    "chance card 9: steps: This must be from": edited("steps = -3", "steps = 40"),
    "chance card 6: A card may have .* but not both": edited(
        "rent_multiplier = 2", "rent_multiplier = 2\nfresh_roll_multiplier = 2"
    ),
    "chance card 1: kind: The board has no utility": small_board(cards='effect = "advance_to_next"\nkind = "utility"'),
    "chance: This can have up to 50": USUAL + '[[chance]]\neffect = "jail_free"\n' * 35,
    r"The cards .* for ever: square 3 \(S3\), square 3": small_board(cards='effect = "advance_to"\nsquare = "S3"'),
    r"The cards .* for ever: square 3 \(S3\), square 9 \(S9\), square 3": small_board(
        cards='effect = "move_by"\nsteps = 6', **TWO_CHANCES
    ),
    r"The cards .* for ever: .*square 33 \(Chest\)": USUAL + '[[chest]]\neffect = "move_by"\nsteps = 3',
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_refused_with_its_place_and_cause(message):
    with pytest.raises(Refusal, match=f"^board_toml: {message}") as refused:
        drawn(MISTAKES[message])
    assert refused.value.code == ErrorCode.INVALID_REQUEST


@pytest.mark.parametrize("unsafe", [r"\u001b[2J", r"\n", r"\u202e", r"\u200f\u0085", "\ud800"])
@pytest.mark.parametrize(
    "text", ["Bog Lane", "Copper", "#a9683a", "Your boiler gives up.", 'square = "start', 'id = "stop-1']
)
def test_a_board_cannot_put_escapes_on_a_screen_even_by_its_error(text, unsafe):
    board = USUAL.replace("Copper =", '"Copper" =').replace(text, text + unsafe)
    with pytest.raises(Refusal) as refused:
        drawn(board)
    assert refused.value.message.isprintable()


VALUES = [
    "0",
    "-1",
    "1",
    "2",
    "1000000",
    "1.5",
    "true",
    '""',
    '"start"',
    '"chance"',
    "[]",
    "[1]",
    "[[1]]",
    "{}",
    "2024-01-01",
]
SETTING_LINES = [number for number, line in enumerate(USUAL.splitlines()) if re.match(r"[\w\[]", line)]


@seed(1)
@settings(max_examples=examples(200), deadline=None, database=None)
@given(number=st.sampled_from(SETTING_LINES), value=st.sampled_from([None, *VALUES]))
def test_a_board_with_any_line_changed_is_either_refused_or_playable(number, value):
    lines = USUAL.splitlines()
    lines[number] = "" if value is None else f"{lines[number].partition('=')[0].strip('[] ')} = {value}"
    try:
        drawn("\n".join(lines))
    except Refusal:
        return
    assert play_out("\n".join(lines), players=3).winners


def test_the_board_in_the_docs_can_be_played():
    page = (DOCS / "play" / "boards.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert play_out(example, players=2).winners


def test_a_file_with_thousands_of_mistakes_is_refused_as_a_whole():
    with pytest.raises(Refusal, match="up to 6000 values"):
        drawn("format = 1\nsquares = [\n" + ("1," * 190 + "\n") * 40 + "]")
