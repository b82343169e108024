"""What the server and its clients agree on: the wire models, the message catalogue, the dice formula and codes.

What a client sends is a strict pydantic model. What the server sends is a plain dataclass, which is cheaper
to build on every move; a `pydantic.TypeAdapter` reads and writes those.
"""
