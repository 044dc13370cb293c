"""Rolls of any dice, outside a move."""

from uuid import UUID

from domain.dice import throws
from domain.dice.notation import RollText, parse
from domain.dice.throws import Faces, FreeRoll
from domain.kernel.values import Request, Text, Visibility
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.world.rolls import LooseRoll, RolledDice


def roll_expression(work: CampaignUnitOfWork, text: str, faces: tuple[int, ...] | None) -> FreeRoll:
    expression = parse(text)
    throw = work.throw(expression.pools, faces)
    kept = throws.keep(expression.pools, throw.faces)
    return FreeRoll(
        roll=expression.spelled,
        dice=kept.dice,
        dropped=kept.dropped,
        source=throw.source,
        modifier=expression.constant,
        total=kept.total + expression.constant,
    )


class RollDice(Request):
    roll: RollText
    dice: Faces | None = None
    note: Text | None = None
    visibility: Visibility = "table"


def roll_dice(work: CampaignUnitOfWork, request: RollDice) -> UUID:
    event = RolledDice(roll=roll_expression(work, request.roll, request.dice), note=request.note)
    roll = work.load(LooseRoll, work.chance.new_id())
    work.record(roll, event, work.actor.secrecy_for(request.visibility))
    return roll.id
