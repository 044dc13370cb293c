"""Dice as people write them: `2d6+1`, `d8`, `3d6kh2`, `b[2d8]`, `1d10 + str`."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.grammar import DASHES, Constant, Dice, Name, Pool, read, terms_of
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Value

MAX_DICE = 100
MAX_SIDES = 1000


def _any_of(characters: str) -> str:
    """A class of a regular expression, which also takes each character's full-width form."""
    wide = "".join(each if each == "-" else chr(ord(each) + 0xFEE0) for each in characters)
    return f"[{characters}{wide}]"


# The grammar reads dice. These patterns tell JSON Schema what it reads, and bound the numbers.
_0, _1, _DIGIT, _1_TO_9 = map(_any_of, ("0", "1", "0-9", "1-9"))
_SPACES = "[ \t\u00a0\u2000-\u200b\u202f\u3000]*"
_SIGNS = f"(?:[-+\uff0b\uff0d{DASHES}]{_SPACES})"
_COUNT = f"(?:{_1}{_0}{{2}}|{_1_TO_9}{_DIGIT}?)"
_POOL = f"{_COUNT}?{_any_of('dD')}(?:{_1}{_0}{{3}}|{_1_TO_9}{_DIGIT}{{0,2}}|{_any_of('%')})"
_KEEPING = f"{_any_of('kKdD')}(?:{_any_of('hHlL')}{_COUNT}?|{_COUNT})"
_BEST_OR_WORST = f"{_any_of('bBwW')}[\\[\uff3b]{_POOL}[\\]\uff3d]"
_DICE_OR_NUMBER = f"{_POOL}(?:{_KEEPING})?|{_BEST_OR_WORST}|{_DIGIT}{{1,4}}"


def _sum_of(term: str) -> str:
    return f"^{_SPACES}{_SIGNS}?(?:{term})(?:{_SPACES}{_SIGNS}{{1,2}}(?:{term}))*{_SPACES}$"


ROLL_PATTERN = _sum_of(_DICE_OR_NUMBER)
DAMAGE_PATTERN = _sum_of(f"{_DICE_OR_NUMBER}|{_any_of('a-zA-Z')}{{2,30}}")

RollText = Annotated[str, Meta(max_length=100, pattern=ROLL_PATTERN)]
DamageText = Annotated[str, Meta(max_length=100, pattern=DAMAGE_PATTERN)]


class DiceSum(Value):
    """`spelled` is the one way that Scribe stores and shows it."""

    pools: tuple[Pool, ...]
    constant: int
    stats: tuple[tuple[int, str], ...]  # (sign, stat)
    spelled: str


@lru_cache(maxsize=4096)
def parse(text: str) -> DiceSum:
    """Read text that matches `DAMAGE_PATTERN`."""
    pools, constant, stats, spelled = [], 0, [], ""
    for sign, term in terms_of(read(text, "dice_sum")):
        spelled += "-" if sign < 0 else "+"
        match term:
            case Dice():
                if problem := dice_problem(term.pool):
                    raise Refusal(Code.KEEPS_TOO_MANY_DICE, f"'{text}' {problem}.")
                pools.append(replace(term.pool, sign=sign))
                spelled += term.spelled
            case Constant(value=int(number)):
                constant += sign * number
                spelled += str(number)
            case Name(path=[stat]):
                stats.append((sign, stat))
                spelled += stat
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal(Code.TOO_MANY_DICE, f"'{text}' rolls more than {MAX_DICE} dice.")
    return DiceSum(
        pools=tuple(pools), constant=constant, stats=tuple(stats), spelled=spelled.removeprefix("+")
    )


def is_roll(text: str) -> bool:
    """Whether text that no schema has checked is dice that can be rolled."""
    try:
        return len(text) <= 100 and bool(re.fullmatch(ROLL_PATTERN, text) and parse(text))
    except Refusal:
        return False


def dice_problem(pool: Pool) -> str | None:
    """Follows the dice as they were written, if they cannot be rolled."""
    if not (1 <= pool.count <= MAX_DICE and 1 <= pool.sides <= MAX_SIDES):
        return f"needs 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides"
    if pool.keep > pool.count:
        return "keeps more dice than it rolls"
    return "keeps none of its dice" if pool.keep < 1 else None
