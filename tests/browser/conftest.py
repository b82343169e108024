import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import FLAGS, Visitor
from tests.support import programs
from tests.support.servers import patched_server
from tests.support.waiting import PATIENCE


# Not for the whole session: while Playwright runs, this thread cannot run an asyncio test.
@pytest.fixture(scope="package")
def browser():
    path = programs.chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visitors(browser):
    """Makes people with browsers of their own. The test fails if any of them meets a console error."""
    made = []

    def visitor(server, **options):
        made.append(Visitor(browser, server, **options))
        return made[-1]

    yield visitor
    errors = [error for each in made for error in each.errors()]
    for each in made:
        each.page.context.close()
    assert errors == []


@pytest.fixture(scope="package")
def staged_server(tmp_path_factory):
    """The server of staged.py."""
    with patched_server("tests.browser.staged", tmp_path_factory.mktemp("staged") / "games.db") as server:
        yield server


@pytest.fixture
def ada(visitors, server):
    return visitors(server)


@pytest.fixture
def bo(visitors, server):
    return visitors(server)
