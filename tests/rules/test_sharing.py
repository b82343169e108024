from minipoly_server.rules.sharing import KEPT_UNUSED, shared


def test_a_value_is_made_again_only_if_it_is_neither_in_use_nor_recent():
    made = []
    find = shared(lambda key: made.append(key) or {key})
    in_use, _ = find("in use"), len(find("unused"))
    for number in range(KEPT_UNUSED):
        find(str(number))
    assert find("in use") is in_use
    find("unused")
    assert (made.count("in use"), made.count("unused")) == (1, 2)
