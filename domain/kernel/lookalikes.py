"""Names that a reader could take for a GM's."""

import re
from collections.abc import Iterable
from functools import lru_cache

from domain.kernel.text import fold

_WORDS = re.compile(r"[^\W_]+")
_SAME_SHAPE = str.maketrans("01i", "oll")


def passes_for_gm(name: str, names_of_gms: Iterable[str]) -> bool:
    """It errs towards yes, since all that follows is that the member's true role is shown."""
    return _says_gm(name) or any(_looks_like(name, each) for each in names_of_gms)


@lru_cache(maxsize=4096)
def _says_gm(name: str) -> bool:
    return "gm" in _WORDS.findall(fold(name))


@lru_cache(maxsize=4096)
def _looks_like(one: str, other: str) -> bool:
    """A letter of another script may have the shape of any Latin one."""
    shapes = _shape(one), _shape(other)
    return len(shapes[0]) == len(shapes[1]) and all(
        a == b or a.isascii() != b.isascii() for a, b in zip(*shapes, strict=True)
    )


def _shape(name: str) -> str:
    letters = "".join(_WORDS.findall(fold(name))) or fold(name)
    return letters.translate(_SAME_SHAPE).replace("rn", "m")
