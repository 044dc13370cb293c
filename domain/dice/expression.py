"""Dice as people write them: `2d6+1`, `d8`, `3d6kh2`, `1d10 + str`."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Value

MAX_DICE = 100

_ONE_TO_100 = "(?:100|[1-9][0-9]?)"
_DICE = f"{_ONE_TO_100}?[dD](?:1000|[1-9][0-9]{{0,2}})(?:[kK][hHlL]{_ONE_TO_100})?"
_NUMBER = "[0-9]{1,4}"
_STAT = "[a-zA-Z]{2,30}"


def _sum_of(term: str) -> str:
    return f"^ *(?:[+-] *)?(?:{term})(?: *[+-] *(?:{term}))* *$"


ROLL_PATTERN = _sum_of(f"{_DICE}|{_NUMBER}")
DAMAGE_PATTERN = _sum_of(f"{_DICE}|{_NUMBER}|{_STAT}")

RollText = Annotated[str, Meta(max_length=100, pattern=ROLL_PATTERN)]
DamageText = Annotated[str, Meta(max_length=100, pattern=DAMAGE_PATTERN)]

_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<count>\d*)d(?P<sides>\d+)(?:k(?P<end>[hl])(?P<keep>\d+))?"
    r"|(?P<number>\d+)|(?P<stat>[a-z]+))"
)


class Pool(Value):
    """Dice of one size, of which the highest or lowest `keep` count."""

    count: int
    sides: int
    keep: int
    end: Literal["highest", "lowest"] = "highest"
    sign: int = 1


class Expression(Value):
    pools: tuple[Pool, ...]
    constant: int
    stats: tuple[tuple[int, str], ...]  # (sign, stat)


def parse(text: str) -> Expression:
    """Read text that matches `DAMAGE_PATTERN`."""
    pools, constant, stats = [], 0, []
    for term in _TERM.finditer(text.lower().replace(" ", "")):
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            constant += sign * int(term["number"])
        elif term["stat"]:
            stats.append((sign, term["stat"]))
        else:
            pools.append(_pool(term, sign))
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal(Code.TOO_MANY_DICE, f"'{text}' rolls more than {MAX_DICE} dice.")
    return Expression(pools=tuple(pools), constant=constant, stats=tuple(stats))


def _pool(term: re.Match[str], sign: int) -> Pool:
    count = int(term["count"] or 1)
    keep = int(term["keep"] or count)
    if keep > count:
        raise Refusal(Code.KEEPS_TOO_MANY_DICE, f"'{term[0]}' keeps more dice than it rolls.")
    end: Literal["highest", "lowest"] = "lowest" if term["end"] == "l" else "highest"
    return Pool(count=count, sides=int(term["sides"]), keep=keep, end=end, sign=sign)
