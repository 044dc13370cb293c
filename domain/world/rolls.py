"""Dice rolled for their own sake. Each roll is an aggregate, so it stands in nothing's way."""

from typing import Any

from domain.dice.throws import FreeRoll
from domain.kernel.actors import Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.event import DomainEvent, Event
from domain.kernel.values import Value


class LooseRollState(Value):
    roll: FreeRoll
    note: str | None
    secrecy: Secrecy


class RolledDice(Event[LooseRollState]):
    """Dice were rolled outside any move. No sheet changes."""

    roll: FreeRoll
    note: str | None

    def next_state(self, state: LooseRollState | None, change: DomainEvent[Any]) -> LooseRollState:
        return LooseRollState(roll=self.roll, note=self.note, secrecy=change.secrecy)


class LooseRoll(Aggregate[LooseRollState]):
    KIND = "roll"

    @classmethod
    def secrecy(cls, state: LooseRollState) -> Secrecy:
        return state.secrecy
