"""Where faces come from, and which of them count."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from domain.dice.grammar import Pool
from domain.dice.notation import MAX_DICE
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Mode, Signed, Value

Source = Literal["server", "table"]
Faces = Annotated[tuple[Signed, ...], Meta(max_length=MAX_DICE)]


class Throw(Value):
    """Faces in the order that they were rolled."""

    faces: tuple[int, ...]
    source: Source


class Kept(Value):
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    total: int


def sides_of(pools: Iterable[Pool]) -> list[int]:
    return [pool.sides for pool in pools for _ in range(pool.count)]


def roll(pools: Sequence[Pool], die: Callable[[int], int]) -> Throw:
    return Throw(faces=tuple(die(sides) for sides in sides_of(pools)), source="server")


def entered(pools: Sequence[Pool], faces: tuple[int, ...]) -> Throw:
    """Physical dice, checked against the dice that the roll calls for."""
    needed = sides_of(pools)
    if len(faces) != len(needed):
        shape = " and ".join(f"{pool.count}d{pool.sides}" for pool in pools) or "no dice"
        given = "1 face was" if len(faces) == 1 else f"{len(faces)} faces were"
        raise Refusal(Code.WRONG_DICE, f"This roll takes {shape}, but {given} entered.")
    for face, sides in zip(faces, needed, strict=True):
        if not 1 <= face <= sides:
            raise Refusal(Code.WRONG_DICE, f"A d{sides} has no {face}.")
    return Throw(faces=faces, source="table")


def keep(pools: Iterable[Pool], faces: Sequence[int]) -> Kept:
    dice: list[int] = []
    dropped: list[int] = []
    total = start = 0
    for pool in pools:
        rolled = list(faces[start : start + pool.count])
        start += pool.count
        for face in sorted(rolled, reverse=pool.end == "highest")[pool.keep :]:
            rolled.remove(face)
            dropped.append(face)
        dice += rolled
        total += pool.sign * sum(rolled)
    return Kept(dice=tuple(dice), dropped=tuple(dropped), total=total)


def with_mode(pool: Pool, mode: Mode | None) -> Pool:
    """One more die, of which the worst (or, at a disadvantage, the best) is dropped."""
    if mode is None:
        return pool
    end: Literal["highest", "lowest"] = "highest" if mode == "advantage" else "lowest"
    return Pool(count=pool.count + 1, sides=pool.sides, keep=pool.keep, end=end, sign=pool.sign)


def net_mode(modes: Iterable[Mode | None]) -> Mode | None:
    """Advantage and disadvantage cancel, however many sources each has."""
    present = {mode for mode in modes if mode}
    return present.pop() if len(present) == 1 else None


class FreeRoll(Value):
    """`dice` are the kept ones, and `modifier` is the expression's constant part."""

    roll: str
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: Source
    modifier: int
    total: int
