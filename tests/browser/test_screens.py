"""What is on the screen: for a phone, for a screen reader, and whatever people type."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import CUT_RENTS, EIGHT, crowded_pieces
from tests.browser.visitor import PHONE, StagedGame, answer, play_until, serve_frames
from tests.support import programs

BOXES = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"


def tour(visitor, server):
    """Goes through every kind of screen, and yields the name of each."""
    page = visitor.page
    code = server.create("classic", preset="quick", seats=["human"] * 8, public=True)["code"]
    tokens = [server.join(code, name) for name in EIGHT[:-1]]
    expect(visitor.open().button("Play with friends")).to_be_visible()
    yield "first screen"
    visitor.click("Choose players, rules and clocks")
    page.get_by_text("House rules and timing").click()
    yield "home"
    expect(visitor.open(f"/g/{code}").button("Take a seat")).to_be_visible()
    yield "join"
    visitor.sit(code, tokens[0])
    yield "waiting room"
    tokens.append(server.join(code, EIGHT[-1]))
    visitor.say("W" * 200)
    expect(visitor.option("trade")).to_be_enabled()
    yield "turn"
    visitor.click("Rules")
    yield "rules"
    visitor.click("Close")
    visitor.click("More")
    expect(visitor.button("Resign")).to_be_enabled()
    yield "more"
    visitor.click("Close")
    page.locator(".square").nth(1).click()
    yield "deed"
    visitor.click("Close")
    visitor.option("trade").click()
    expect(visitor.button("Send the offer")).to_be_enabled()
    yield "trade"
    for token in tokens[1:]:
        server.act(code, token, type="resign").raise_for_status()
    expect(page.locator(".proof")).to_be_visible()
    yield "ending"
    expect(visitor.open(f"/g/{code}?replay").button("Play")).to_be_visible()
    yield "replay"


def live_tour(visitor, server):
    """The same for the screens of a live table."""
    game = StagedGame(server, 8)
    game.use(0, "stage:card")
    game.use(0, "plan", level_16=2, level_18=1, level_19=1, mortgage=["5"])
    game.use(0, "offer:1", give=["5"], take=["9"], give_cash=10)
    game.use(1, f"counter:{game.state['offers'][0]['id']}", give=["23"], take=["5"], take_cash=90)
    visitor.sit(game.code, game.tokens[0])
    visitor.square(16).click()
    expect(visitor.button(re.compile("^Sell"))).to_be_enabled()
    yield "own deed"
    visitor.click("Plan several at once", "A hotel on each street")
    expect(visitor.button("Carry out the plan")).to_be_enabled()
    yield "plan"
    visitor.click("Close", "Counter-offer from Bo")
    expect(visitor.button("Accept")).to_be_enabled()
    yield "offer"
    visitor.click("Counter")
    expect(visitor.button("Send the offer")).to_be_enabled()
    yield "counter-offer"
    visitor.click("Close")
    game.use(0, "stage:auction")
    expect(visitor.button("Bid $10")).to_be_enabled()
    yield "auction"


@pytest.mark.parametrize("tour", [tour, live_tour], ids=["all games", "live"])
@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"]
)
def test_axe_finds_nothing_and_no_screen_scrolls_sideways(visitors, staged_server, options, tour):
    server = staged_server
    axe, visitor = programs.axe_source(), visitors(server, **options)
    page, found = visitor.page, []
    for screen in tour(visitor, server):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        violations = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then((r) => r.violations)")
        found += [(screen, each["id"], node["html"]) for each in violations for node in each["nodes"]]
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], screen
    assert found == []


def test_a_phone_shows_the_whole_board_eight_pieces_on_a_square_and_the_roll(visitors, server):
    code, tokens = server.started("classic", names=EIGHT, seats=["human"] * 8)
    ada = visitors(server, **PHONE)
    ada.sit(code, tokens[0])
    expect(ada.page.locator(".ring")).to_be_in_viewport(ratio=1)
    expect(ada.option("roll")).to_be_in_viewport(ratio=1)
    go = ada.page.locator(".square").first.bounding_box()
    boxes = ada.page.locator(".pieces .piece").evaluate_all(BOXES)
    assert len(boxes) == 8
    assert crowded_pieces(go, boxes) == []


@pytest.mark.parametrize("rent", ["10x roll", "$2000"])
def test_no_rent_is_cut_short_on_any_screen(ada, server, rent):
    code, _ = server.started("classic")
    snapshot = server.snapshot(code)
    deed = {"owner": 1, "level": 0, "level_label": "", "mortgaged": False, "rent": rent}
    for_sale = [square["position"] for square in snapshot["board"]["squares"] if square["price"]]
    snapshot["state"]["deeds"] = [deed | {"position": position} for position in for_sale]
    serve_frames(ada, snapshot)
    tags = ada.open(f"/g/{code}").page.locator(".tag.owned")
    expect(tags).to_have_count(len(for_sale))
    for width, height in [(360, 640), (640, 340), (1366, 680)]:
        ada.page.set_viewport_size({"width": width, "height": height})
        assert tags.evaluate_all(CUT_RENTS) == [], width


@pytest.mark.parametrize("size", [PHONE, {"viewport": {"width": 1280, "height": 800}}], ids=["phone", "desktop"])
def test_houses_can_be_seen_and_no_piece_hides_a_rent(visitors, server, size):
    code, _ = server.started("classic", names=EIGHT, seats=["human"] * 8)
    snapshot, streets = server.snapshot(code), [6, 16, 26, 37]
    deed = {"owner": 1, "level": 3, "level_label": "3 houses", "mortgaged": False, "rent": "$1100"}
    snapshot["state"]["deeds"] = [deed | {"position": position} for position in streets]
    for player, position in zip(snapshot["state"]["players"], streets * 2, strict=True):
        player["position"] = position
    cy = visitors(server, **size)
    serve_frames(cy, snapshot)
    expect(cy.open(f"/g/{code}").page.locator(".tag.owned")).to_have_count(4)
    rents, pieces, houses = (
        cy.page.locator(each).evaluate_all(BOXES) for each in (".tag.owned b", ".pieces .piece", ".house:visible")
    )
    assert min(house["width"] for house in houses) >= 11
    assert [(rent, piece) for rent in rents for piece in pieces if overlap(rent, piece) > 1] == []


def overlap(one, other):
    """How far two boxes reach into each other, in pixels."""
    edges = [("left", "right"), ("top", "bottom")]
    return min(min(one[far], other[far]) - max(one[near], other[near]) for near, far in edges)


def test_a_laptop_shows_all_eight_players_at_once(visitors, server):
    code, _ = server.started("classic", preset="quick", names=EIGHT, seats=["human"] * 8)
    cy = visitors(server, viewport={"width": 1366, "height": 680}).open(f"/g/{code}")
    expect(cy.page.locator(".player").nth(7)).to_contain_text("Not connected")
    expect(cy.page.locator(".player").nth(7)).to_be_in_viewport(ratio=1)


def test_a_tap_on_any_property_shows_its_full_rents(visitors, server):
    code, _ = server.started("classic")
    cy = visitors(server, **PHONE).open(f"/g/{code}")
    square = server.snapshot(code)["board"]["squares"][39]
    cy.button(re.compile(f"^{square['name']}")).tap()
    rest_of_group, details = (cy.dialog.get_by_role("list").nth(index).get_by_role("listitem") for index in (0, 1))
    expect(rest_of_group).to_have_text([re.compile("Velvet Mall.*for sale")])
    expect(details).to_have_count(len(square["details"]))
    expect(cy.dialog).to_contain_text("With a hotel: $2000")


def test_an_open_square_follows_the_game(ada, server):
    code, tokens = server.started(settings={"starting_cash": 100_000})
    position = play_until(server, code, tokens, "buy")["facts"]["position"]
    ada.open(f"/g/{code}").page.locator(".square").nth(position).click()
    expect(ada.dialog).to_contain_text("For sale")
    answer(server, code, tokens, "buy")
    expect(ada.dialog).to_contain_text("Owned by Ada")


def test_a_piece_steps_along_the_board_to_its_square(visitors, server):
    code, tokens = server.started("classic")
    ada = visitors(server, reduced_motion="no-preference")
    ada.sit(code, tokens[0])
    ada.page.locator(".pieces .piece").first.evaluate(
        """(piece) => {
            window.stops = new Set();
            const note = () => stops.add(piece.style.getPropertyValue("--x") + piece.style.getPropertyValue("--y"));
            new MutationObserver(note).observe(piece, { attributeFilter: ["style"] });
        }"""
    )
    ada.option("roll").click()
    expect(ada.log).to_contain_text("Ada moves")
    roll = next(event for event in server.snapshot(code)["events"] if event["kind"] == "roll")
    assert ada.page.evaluate("stops.size") >= sum(roll["dice"])
    expect(ada.page.get_by_role("img", name=roll["text"])).to_be_visible()


def test_events_and_chat_reach_the_live_region(ada, server):
    code, tokens = server.started()
    ada.sit(code, tokens[1])
    play_until(server, code, tokens, "roll", seat=1)
    server.act(code, tokens[0], type="chat", text="over to you")
    expect(ada.page.get_by_role("log")).to_contain_text(re.compile("Ada rolls.*your move.*Ada says: over to you"))


def test_markup_in_names_and_chat_shows_as_typed(ada, server):
    name, text = "<img src=x>&amp;[/b]", '<a href="x">שלום</a> 👩‍👩‍👧 ${1}'
    code = server.create(seats=["human", "computer"], public=True)["code"]
    ada.join(code, name)
    ada.say(text)
    expect(ada.log).to_contain_text(f"{name}: {text}")
    ada.page.locator(".player").first.click()
    expect(ada.dialog.get_by_role("heading")).to_have_text(name)
    assert ada.page.locator("img, a[href=x]").count() == 0
    expect(ada.open().page.get_by_role("region", name="Your games")).to_contain_text(name)
