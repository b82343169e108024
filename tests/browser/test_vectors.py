"""What the browser repeats from Python gives the same answers, to the same cases."""

import hashlib
import hmac
import json

from tests.support.paths import vectors


def test_messages(ada):
    draw = """async (cases) => {
        const { Message } = await import("/static/page/i18n.js");
        const row = ({ kind, text, ref }) => (ref === null ? [kind, text] : [kind, text, ref]);
        return cases.map(({ i18n, english }) => new Message(i18n, english).spans().map(row));
    }"""
    messages = vectors("messages")
    assert ada.call(draw, messages) == [case["spans"] for case in messages]


def test_pasted_links_and_codes(ada):
    read = """async (texts) => texts.map((await import("/static/page/links.js")).codeIn)"""
    typed = [case["typed"] for case in vectors("links")["cases"]]
    assert dict(zip(typed, ada.call(read, typed), strict=True)) == {
        c["typed"]: c["code"] for c in vectors("links")["cases"]
    }


def test_dice_verdicts(ada):
    check = """async (cases) => {
        const { checkDice } = await import("/static/proof/dice.js");
        return cases.map(({ record, saved }) => checkDice(record, saved)).map(({ ok, text }) => [ok, String(text)]);
    }"""
    assert ada.call(check, vectors("dice")["cases"]) == [
        [case["ok"], case["text"]] for case in vectors("dice")["cases"]
    ]


def test_hashes_at_every_length(ada):
    digests = """async (inputs) => {
        const { sha256, hmacSha256 } = await import("/static/proof/sha256.js");
        return JSON.parse(inputs).map((bytes) => [...sha256(bytes), ...hmacSha256(bytes, bytes)].join());
    }"""
    inputs = [bytes(range(length)) for length in range(200)]
    expected = [hashlib.sha256(each).digest() + hmac.digest(each, each, "sha256") for each in inputs]
    assert ada.call(digests, json.dumps([*map(list, inputs)])) == [",".join(map(str, each)) for each in expected]
