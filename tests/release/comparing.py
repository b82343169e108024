"""What a later version must keep of a released message: every field, with its value. It may add fields."""

PROSE = frozenset({"text", "prompt", "details", "notes"})  # Their wording may change, but not their type.


def assert_keeps(released, today, ignoring=(), where="message"):
    """Fields named in `ignoring` must only be there still, with the same type."""
    if isinstance(released, dict):
        assert isinstance(today, dict), f"{where} is no longer an object"
        for name, value in released.items():
            assert name in today, f"{where}.{name} is gone"
            if name in ignoring:
                assert type(today[name]) is type(value), f"{where}.{name} has another type"
            else:
                assert_keeps(value, today[name], ignoring, f"{where}.{name}")
    elif isinstance(released, list):
        assert len(today) == len(released), f"{where} was {released}, and is {today}"
        for index, pair in enumerate(zip(released, today, strict=True)):
            assert_keeps(*pair, ignoring, f"{where}[{index}]")
    else:
        assert today == released, f"{where} was {released!r}, and is {today!r}"
