"""Rolls of any dice, outside a move."""

from domain.dice import cup
from domain.dice.expression import parse
from domain.table import Table
from domain.values import Value


class FreeRoll(Value):
    """`dice` are the kept ones, and `modifier` is the expression's constant part."""

    roll: str
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: cup.Source
    modifier: int
    total: int


def roll_expression(table: Table, text: str, faces: tuple[int, ...] | None) -> FreeRoll:
    expression = parse(text)
    throw = table.throw(expression.pools, faces)
    kept = cup.keep(expression.pools, throw.faces)
    return FreeRoll(
        roll=text.replace(" ", "").lower(),
        dice=kept.dice,
        dropped=kept.dropped,
        source=throw.source,
        modifier=expression.constant,
        total=kept.total + expression.constant,
    )
