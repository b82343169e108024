"""How the page and its files are served. No browser is needed."""

import io
import re
from urllib.parse import urljoin

import pytest
import segno

from tests.support.servers import error_of

TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


@pytest.mark.parametrize("path", ["/", "/g/ABCDEF", "/g/ABCDEF/", "/g/no-such-game"])
def test_the_page_finds_its_files_by_relative_addresses(server, path):
    addresses = re.findall(r'(?:href|src)="([^"]+)"', server.http.get(server.url + path).text)
    assert addresses
    for address in addresses:
        assert address.startswith(".")
        reply = server.http.get(urljoin(server.url + path, address)).raise_for_status()
        assert reply.headers["content-type"].startswith(TYPES[address.rsplit(".", 1)[1]])


def test_the_policy_allows_nothing_inline_and_no_other_site(server):
    policy = server.http.get(server.url).headers["content-security-policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert directives["default-src"] == "'none'"
    assert {value for name, value in directives.items() if name.endswith("-src")} == {"'none'", "'self'"}


def test_a_kept_file_is_checked_on_each_use_and_sent_again_only_if_it_differs(server):
    address = f"{server.url}/static/page/main.js"
    first = server.http.get(address)
    assert first.headers["cache-control"] == "no-cache"
    assert server.http.get(address, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    assert server.http.get(address, headers={"If-None-Match": '"older"'}).content == first.content


@pytest.mark.parametrize("path", ["/static/page/none.js", "/static/page", "/static/%2e%2e/__init__.py", "/g/1/qr.svg"])
def test_what_is_not_one_of_our_files_is_not_found(server, path):
    assert error_of(server.http.get(server.url + path)) == (404, "not_found")


def test_the_qr_picture_holds_the_link_of_the_game(server):
    game = server.create()
    expected = io.BytesIO()
    segno.make_qr(game["url"]).save(expected, kind="svg", light="#fff", omitsize=True)
    assert server.http.get(f"{server.url}/g/{game['code'].lower()}/qr.svg").content == expected.getvalue()
