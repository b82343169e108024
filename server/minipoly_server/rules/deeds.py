"""Deeds for show. Games share equal ones, which makes them quick to come by and to compare: never change one."""

from functools import lru_cache

from minipoly_shared.state import Deed

shared_deed = lru_cache(maxsize=4096)(Deed)
