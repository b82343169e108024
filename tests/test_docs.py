"""Every link in the README and the docs leads somewhere, and so does every page that the source names."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.paths import DOCS, ROOT

PAGES = [ROOT / "README.md", *sorted((DOCS).rglob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_of(page):
    inline = [child for token in tokens_of(page) for child in token.children or []]
    return [urlsplit(url) for child in inline if (url := child.attrGet("href") or child.attrGet("src"))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def target_of(page, link):
    return (page.parent / unquote(link.path)).resolve() if link.path else page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_and_their_anchors_resolve(page):
    def resolves(link):
        target = target_of(page, link)
        return target.exists() and (not link.fragment or unquote(link.fragment) in anchors_of(target))

    assert [link.geturl() for link in links_of(page) if not link.scheme and not resolves(link)] == []


def test_every_page_is_linked_from_another():
    linked = {target_of(page, link) for page in PAGES for link in links_of(page) if link.path}
    assert [page for page in PAGES[1:] if page not in linked] == []


def test_the_pages_that_the_source_names_exist():
    sources = [ROOT / "Makefile", ROOT / "docker-compose.yml"]
    for folder in ("shared", "server", "client", "tests"):
        sources += [file for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".js", ".po", ".pot", ".ftl")]
    named = {page for file in sources for page in re.findall(r"docs/[\w/]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
