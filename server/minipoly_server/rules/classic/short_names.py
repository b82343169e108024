"""Names for small tiles, on which "Avenue Mozart" and "Avenue de Neuilly" would both read "Avenue"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from minipoly_shared.text import MAX_NAME

COMMON = 3  # A first word that so many names share says nothing, and is dropped.
LONGEST_KEPT = 3  # A first word as short as "St." leaves room for the next.

_ELISION = re.compile(r"^[a-z]{1,2}['\u2019]")  # The l' of l'Étoile.


def short_names(names: Sequence[str]) -> dict[str, str]:
    """Short names for those that begin like another. No two are the same."""
    words = {name: name.split() for name in names}
    starts = Counter(tuple(each[:length]) for each in words.values() for length in range(1, len(each) + 1))
    rests = {name: rest for name, each in words.items() if (rest := _own_part(each, starts))}
    taken = Counter([*names, *rests.values()])
    uses = Counter(word for each in words.values() for word in each)
    short = {}
    for name, rest in rests.items():
        first = words[name][0]
        stands_alone = len(rest) > len(first) and uses[rest] == 1  # Unlike the "Avenue" of "Union Avenue".
        if taken[rest] == 1 and (starts[first,] >= COMMON or len(name) > MAX_NAME or stands_alone):
            short[name] = rest
        elif len(first) > LONGEST_KEPT:
            short[name] = f"{first[0]}. {rest}"
    repeats = Counter([*names, *short.values()])
    return {name: each for name, each in short.items() if repeats[each] == 1}


def _own_part(words: list[str], starts: Counter[tuple[str, ...]]) -> str:
    """What follows the words that another name begins with too, without any "de la". Empty if there are none."""
    shared = sum(starts[tuple(words[:length])] > 1 for length in range(1, len(words) + 1))
    own = [_ELISION.sub("", word) for word in words[shared:]] if shared else []
    return " ".join([*dropwhile(str.islower, own)] or own)
