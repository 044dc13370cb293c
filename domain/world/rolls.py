"""Dice rolled for their own sake. Each roll is an aggregate, so it stands in nothing's way."""

from typing import Any
from uuid import UUID

from domain.dice.cup import Faces
from domain.dice.expression import RollText
from domain.dice.free import FreeRoll, roll_expression
from domain.log.aggregate import Aggregate
from domain.log.event import Change, Event, Secrecy
from domain.table import Table
from domain.values import Request, Text, Value, Visibility


class LooseRollState(Value):
    roll: FreeRoll
    note: str | None
    secrecy: Secrecy


class RolledDice(Event[LooseRollState]):
    """Dice were rolled outside any move. No sheet changes."""

    roll: FreeRoll
    note: str | None

    def fold(self, state: LooseRollState | None, change: Change[Any]) -> LooseRollState:
        return LooseRollState(roll=self.roll, note=self.note, secrecy=change.secrecy)


class LooseRoll(Aggregate[LooseRollState]):
    KIND = "roll"

    @classmethod
    def secrecy(cls, state: LooseRollState) -> Secrecy:
        return state.secrecy


class RollDice(Request):
    roll: RollText
    dice: Faces | None = None
    note: Text | None = None
    visibility: Visibility = "table"


def roll_dice(table: Table, request: RollDice) -> UUID:
    event = RolledDice(roll=roll_expression(table, request.roll, request.dice), note=request.note)
    roll = table.wake(LooseRoll, table.chance.new_id())
    table.record(roll, event, table.actor.secrecy_for(request.visibility))
    return roll.id
