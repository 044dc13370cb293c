"""Names that a reader could take for a GM's."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from domain.kernel.text import fold

_WORDS = re.compile(r"[^\W_]+")
_SCRIPTS_LIKE_LATIN = ("LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU")
_UNLIKE_LATIN = "бджзилфцчшщъыэюяδθλξπσφψω"
_SAME_SHAPE = str.maketrans("01i", "oll")


def passes_for_gm(name: str, names_of_gms: Iterable[str]) -> bool:
    """It errs towards yes, since all that follows is that the member's true role is shown."""
    return _says_gm(name) or any(_looks_like(name, each) for each in names_of_gms)


@lru_cache(maxsize=4096)
def _says_gm(name: str) -> bool:
    return "gm" in _WORDS.findall(fold(name))


@lru_cache(maxsize=4096)
def _looks_like(one: str, other: str) -> bool:
    shapes = _shape(one), _shape(other)
    return len(shapes[0]) == len(shapes[1]) and all(
        a == b or (a.isascii() != b.isascii() and _may_look_latin(max(a, b)))
        for a, b in zip(*shapes, strict=True)
    )


def _may_look_latin(letter: str) -> bool:
    """Any such letter stands for any Latin one. A Russian or a Japanese name has others."""
    script = unicodedata.name(letter, "").partition(" ")[0]
    return letter not in _UNLIKE_LATIN and script in _SCRIPTS_LIKE_LATIN


def _shape(name: str) -> str:
    letters = "".join(_WORDS.findall(fold(name))) or fold(name)
    return letters.translate(_SAME_SHAPE).replace("rn", "m")
