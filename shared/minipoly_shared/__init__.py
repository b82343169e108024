"""What the server and its clients agree on: the messages, the dice formula, and the form of codes and text.

What a client sends is a strict pydantic model. What the server sends is a plain dataclass, which is cheaper
to build on every move; a `pydantic.TypeAdapter` reads and writes those.
"""
