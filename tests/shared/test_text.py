import pytest

from minipoly_shared.codes import is_code, new_code, normal_code
from minipoly_shared.errors import Refusal
from minipoly_shared.text import checked_chat, checked_name, look_alike, printable

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
UNSAFE = ["\x1b[2J", "\n", "\r", "\x00", "\x7f", "\x9b", "\x85", "\u2028", "\u202e", "\u2066", "\ud800"]


@pytest.mark.parametrize("name", ["Ada", "李小龙", "محمد", "Zoë", "[/bold]", "<b>&amp;", FAMILY * 24, "می\u200cروم"])
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert checked_name(name) == name


def test_spaces_around_a_name_and_stray_direction_marks_are_dropped():
    assert checked_name("  \u200fשרה ") == "שרה"


@pytest.mark.parametrize("blank", ["", "   ", "\u200b", "\u3164", "\u2800", "\u00a0\ufe0f", "\u0301"])
def test_a_name_with_nothing_to_see_is_blank(blank):
    with pytest.raises(ValueError, match="blank"):
        checked_name(blank)


@pytest.mark.parametrize("unsafe", UNSAFE, ids=ascii)
def test_escapes_line_breaks_and_overrides_are_refused_or_replaced(unsafe):
    with pytest.raises(ValueError, match="one line, without hidden characters"):
        checked_name(f"A{unsafe}B")
    assert unsafe[0] not in printable(f"A{unsafe}B")
    assert unsafe[0] not in Refusal("not_found", f"A{unsafe}B").message


def test_a_pasted_tab_is_a_space():
    assert checked_chat("\tone\ttwo") == "one two"


def test_length_counts_what_the_eye_sees():
    with pytest.raises(ValueError, match="A name can have up to 24 characters"):
        checked_name(FAMILY * 25)


@pytest.mark.parametrize("heavy", ["\U0001f1e6" * 16_000, ("😀" + "\U000e0100" * 15) * 500], ids=["flags", "selectors"])
def test_text_that_looks_short_but_is_huge_is_refused(heavy):
    with pytest.raises(ValueError, match="A message can have up to 500 characters"):
        checked_chat(heavy)


def test_a_capital_i_cannot_pass_for_an_l():
    assert look_alike("Bill", "BiII")
    assert look_alike("Bill", "BILL")


def test_a_tower_of_accents_is_refused():
    with pytest.raises(ValueError, match="marks"):
        checked_name("a" + "\u0301" * 50)


@pytest.mark.parametrize("twin", ["ADA", "A\u200bda", "Ａｄａ", "Аdа", "A da", "𝐀𝐝𝐚"])
def test_names_that_look_the_same_are_the_same(twin):
    assert look_alike("Ada", twin)


@pytest.mark.parametrize(("one", "other"), [("Ada", "Adam"), ("Zoe", "Zoë"), ("😀", "😺"), ("Вера", "Vera")])
def test_names_that_look_different_are_different(one, other):
    assert not look_alike(one, other)


def test_case_width_spaces_and_dashes_in_a_code_do_not_matter():
    assert normal_code(" ab2-c 3d ") == normal_code("ＡＢ２Ｃ３Ｄ") == "AB2C3D"


def test_codes_have_no_look_alikes():
    codes = [new_code() for _ in range(500)]
    assert all(map(is_code, codes))
    assert not set("".join(codes)) & set("0O1IL")
