"""The page in other languages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import EIGHT, IS_ON_TOP
from tests.browser.visitor import PHONE, StagedGame
from tests.support.boards import town
from tests.support.clubs import Club
from tests.support.paths import vectors
from tests.support.pseudo import CODE, english_in, pseudo, translations
from tests.support.servers import patched_server

VECTORS = vectors("languages")
ALL_TEXT = """() => {
    const named = [...document.querySelectorAll("[aria-label], [placeholder], [alt], option")];
    const own = named.filter((node) => !node.closest(".language, noscript"));
    const labels = own.flatMap((node) => [node.ariaLabel, node.placeholder, node.alt, node.label]);
    const picker = document.querySelector(".language")?.innerText ?? "";
    return [document.title, document.body.innerText.replace(picker, ""), ...labels].join(" ");
}"""
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("button:not(.square), .button, dialog")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.getBoundingClientRect().right > innerWidth + 1)
    .map((node) => node.textContent.slice(0, 40))"""
TEXT_FITS = """(node) => {
    const text = new Range();
    text.selectNodeContents(node);
    const { width, height } = text.getBoundingClientRect();
    return width <= node.parentNode.clientWidth && height < 30;
}"""


@pytest.mark.parametrize("language", sorted({vector["language"] for vector in VECTORS}))
def test_plurals_numbers_and_money_follow_the_browsers_language(visitors, server, language):
    draw = """async (cases) => {
        const { Message, brief } = await import("/static/page/i18n.js");
        return cases.map(({ i18n }) => [String(new Message(i18n)), brief(new Message(i18n))]);
    }"""
    cases = [vector for vector in VECTORS if vector["language"] == language]
    drawn = visitors(server, locale=f"{language}-CH").call(draw, cases)
    assert drawn == [[case["text"], case["brief"]] for case in cases]


def test_a_chosen_language_lasts_and_translates_the_usual_board_but_not_a_hosts(ada, server):
    usual, own = (server.started("classic", board_toml=board)[0] for board in (None, town()))
    expect(ada.open(f"/g/{usual}?language=de").square(1)).to_contain_text("Eichelgasse")
    expect(ada.open(f"/g/{own}").square(1)).to_contain_text(re.compile(r"Acorn Row.*Zu kaufen für 60 \$"))
    ada.open().page.get_by_label("Sprache").select_option(label="Русский")
    expect(ada.button("Играть с друзьями")).to_be_visible()
    expect(ada.open().page.locator("html")).to_have_attribute("lang", "ru")


@pytest.fixture
def pseudo_server(tmp_path):
    with patched_server("tests.browser.staged", tmp_path / "games.db", **translations(tmp_path)) as server:
        yield server


def tour(visitor, server, say):
    """Goes through the screens, and yields for each its name and what must be in view. `say` translates."""

    def press(*names):
        visitor.click(*map(say, names))

    def button(name):
        return visitor.button(say(name))

    visitor.chat = visitor.page.get_by_label(say("Chat message"))
    visitor.open()
    yield "home", button("Play with friends")
    press("Choose players, rules and clocks")
    visitor.page.locator("summary", has_text=say("House rules and timing")).click()
    yield "form", button("Start the game")
    code, tokens = server.hosted("classic")
    visitor.sit(code, tokens[0])
    yield "waiting room", button("Start the game")
    game = StagedGame(server, 4)
    game.use(1, "offer:0", give=["9"], take=["21"])
    visitor.sit(game.code, game.tokens[0])
    yield "table", button("Roll the dice")
    visitor.square(16).click()
    yield "deed", button("Plan several at once")
    press("Plan several at once")
    yield "plan", button("Carry out the plan")
    press("Close")
    visitor.page.locator(".offers button").click()
    yield "offer", button("Decline")
    press("Counter")
    yield "trade", button("Send the offer")
    press("Close", "More")
    yield "more", button("Share the link")
    press("Close", "Rules")
    yield "rules", button("Close")
    press("Close")
    game.use(0, "stage:auction")
    yield "auction", button("Drop out")
    for seat in (1, 2, 3):
        game.use(seat, "resign")
    yield "result", button("Rematch")
    yield "replay", visitor.open(f"/g/{game.code}?replay").page.get_by_role("link", name=say("Leave the replay"))
    yield "review", visitor.open(f"/g/{game.code}?review").page.locator("h2").first
    club = Club.made(server, "Ada", "Bo", name="TC")
    club.play("Ada", "Bo")
    visitor.open(f"/c/{club.code}#key={club.organiser}")
    yield "club", button("Organise")
    visitor.open("/editor")
    yield "editor", visitor.square(1)


def test_a_pseudo_language_with_long_words_finds_no_english_and_breaks_no_layout(visitors, pseudo_server):
    visitor, found = visitors(pseudo_server, locale=CODE, **PHONE), []
    for screen, needed in tour(visitor, pseudo_server, pseudo):
        expect(needed).to_be_visible()
        english = english_in(visitor.page.evaluate(ALL_TEXT), *EIGHT, "auction", "card", "debt", "ruin")
        found += [(screen, each) for each in [*english, *visitor.page.evaluate(OVERFLOWING)]]
        found += [(screen, "out of view")] * (not needed.evaluate(IS_ON_TOP))
    assert found == []


def test_on_a_phone_no_price_in_the_billions_is_cut_short_and_every_players_cash_is_in_view(visitors, server):
    board = town(10**7, starting_cash=15 * 10**9, currency="руб.", currency_after=True)
    code, _ = server.started("classic", board_toml=board)
    page = visitors(server, locale="ru", **PHONE).open(f"/g/{code}").page
    expect(page.locator(".square .price").last).to_have_text("4млрд")
    sticking_out = """(nodes, frame) => nodes.filter((node) => {
        const [inner, outer] = [node, node.closest(frame)].map((each) => each.getBoundingClientRect());
        return inner.left < outer.left - 1 || inner.right > outer.right + 1;
    }).map((node) => node.textContent)"""
    assert page.locator(".square .price").evaluate_all(sticking_out, ".square") == []
    assert page.locator(".cash").evaluate_all(sticking_out, "html") == []


def test_on_a_phone_the_review_of_a_game_in_the_billions_fits(visitors, server):
    board = town(10**7, starting_cash=15 * 10**9, currency="crowns", currency_after=True)
    body = {"preset": "quick", "settings": {"round_limit": 12}, "seats": ["computer"] * 2, "computer_delay": 0}
    code = server.create("classic", board_toml=board, **body)["code"]
    visitor = visitors(server, **PHONE).open(f"/g/{code}")
    visitor.page.get_by_role("link", name="How it was won").click()
    expect(visitor.page.get_by_text("Luck and play")).to_be_visible()
    assert visitor.page.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize("language", ["de", "es", "ru"])
def test_on_a_phone_a_clubs_buttons_squeeze_neither_a_table_nor_the_wordmark(visitors, server, language):
    club = Club.made(server, "Ada")
    club.new_game()
    page = visitors(server, locale=language, **PHONE).open(f"/c/{club.code}#key={club.token('Ada')}").page
    expect(page.locator(".club-tables li button")).to_have_count(2)
    assert page.locator(".club-tables li > span").bounding_box()["width"] > 100
    assert page.locator(".page-header .wordmark").evaluate(TEXT_FITS)


@pytest.mark.parametrize(("language", "is_icon"), [("en", False), ("de", True)])
def test_on_a_phone_long_buttons_leave_the_icon_and_not_half_the_wordmark(visitors, server, language, is_icon):
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign")
    header = visitors(server, locale=language, **PHONE).open(f"/g/{code}?review").page.get_by_role("banner")
    expect(header.locator(".tools a")).to_have_count(2)
    wordmark = header.get_by_role("link", name="minipoly")
    assert wordmark.evaluate(TEXT_FITS)
    assert ("icon.svg" in wordmark.evaluate("(node) => getComputedStyle(node).backgroundImage")) == is_icon
