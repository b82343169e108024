"""The shapes that tell players apart without colour. Each is one cell wide."""

_TOKENS, _FLAGS, _ASCII_TOKENS = "●▲■◆★♥♣♠", "○△□◇☆♡♧♤", "@#&%*+=~"


def token(seat: int, *, ascii_only: bool = False) -> str:
    """The solid shape that stands for a player."""
    tokens = _ASCII_TOKENS if ascii_only else _TOKENS
    return tokens[seat % len(tokens)]


def flag(seat: int) -> str:
    """The same shape in outline, which marks what the player owns."""
    return _FLAGS[seat % len(_FLAGS)]
