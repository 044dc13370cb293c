"""Harm, healing and death."""

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import LostModifier, expire
from domain.character.state import Character, CharacterEvent, CharacterState
from domain.dice.cup import Faces
from domain.dice.expression import RollText
from domain.dice.free import FreeRoll, roll_expression
from domain.refusals import Refusal
from domain.table import Table
from domain.values import Count, Name, Names, Positive, Request, Status, Text


class SufferedHarm(CharacterEvent):
    """Of `amount`, `suffered` got past `armour` and `lost` came off health, leaving `health`.

    `rollable` harm is what a roll of harm suffered then adds. `unmasked` is masked harm returning.
    """

    amount: int
    roll: FreeRoll | None
    armour: int
    suffered: int
    lost: int
    health: int
    status: Status
    source: str | None
    rollable: bool
    unmasked: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(
            state,
            harm=state.harm + self.lost,
            masked=state.masked - self.unmasked,
            status=self.status,
            harm_to_roll=self.suffered if self.rollable else state.harm_to_roll,
        )


class Healed(CharacterEvent):
    """`amount` of health came back. If `masked`, the GM may return it later."""

    amount: int
    health: int
    status: Status
    masked: bool

    def apply(self, state: CharacterState) -> CharacterState:
        masked = state.masked + (self.amount if self.masked else 0)
        return replace(state, harm=state.harm - self.amount, masked=masked, status=self.status)


class ClearedMaskedHarm(CharacterEvent):
    """Masked harm is gone for good."""

    amount: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, masked=0)


class ChangedStatus(CharacterEvent):
    """A move changed the character's status, other than to dead."""

    status: Status

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, status=self.status)


class Died(CharacterEvent):
    """The character is dead."""

    cause: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, status="dead", deaths=state.deaths + 1)


class Blow(Request):
    """Give either `amount` or `roll`."""

    amount: Count | None = None
    roll: RollText | None = None
    dice: Faces | None = None
    piercing: Count = 0
    ignores_armour: bool = False
    source: Name | None = None

    def strike(self, table: Table) -> tuple[int, FreeRoll | None]:
        if self.roll is not None and self.amount is None:
            roll = roll_expression(table, self.roll, self.dice)
            return max(0, roll.total), roll
        if self.amount is not None and self.roll is None and self.dice is None:
            return self.amount, None
        raise Refusal("amount-or-roll", "Give either `amount`, or `roll` with any `dice`.")


class SufferHarm(Blow):
    situations: Names = ()


class ReceiveHealing(Request):
    amount: Positive


class Die(Request):
    cause: Text | None = None


def armour_counted(armour: int, *, piercing: int, ignored: bool) -> int:
    return 0 if ignored else max(0, armour - piercing)


def suffer_harm(table: Table, character: Character, request: SufferHarm) -> None:
    character.require_status()
    situations = table.rules.known_situations(request.situations)
    amount, roll = request.strike(table)
    armour = armour_counted(
        derived.armour(character.state, table.rules, situations),
        piercing=request.piercing,
        ignored=request.ignores_armour,
    )
    for modifier in character.state.modifiers:
        if amount and modifier.applies == "harm" and modifier.situation in (None, *situations):
            amount = max(0, amount + modifier.value)
            if modifier.lasts == "forward":
                table.record(character, LostModifier(modifier=modifier, because="spent"))
    lose_health(table, character, amount, request.source, armour=armour, roll=roll, rollable=True)


def return_masked_harm(table: Table, character: Character) -> None:
    character.require_status()
    state = character.state
    if not state.masked:
        raise Refusal("no-masked-harm", f"{state.name} has no masked harm.")
    lose_health(table, character, state.masked, None, unmasked=state.masked)


def lose_health(
    table: Table,
    character: Character,
    amount: int,
    source: str | None,
    *,
    armour: int = 0,
    roll: FreeRoll | None = None,
    rollable: bool = False,
    unmasked: int = 0,
) -> None:
    before = derived.health(character.state, table.rules)
    suffered = max(0, amount - armour)
    lost = min(suffered, before)
    event = SufferedHarm(
        amount=amount,
        roll=roll,
        armour=armour,
        suffered=suffered,
        lost=lost,
        health=before - lost,
        status="dying" if suffered and lost == before else character.state.status,
        source=source,
        rollable=rollable,
        unmasked=unmasked,
    )
    table.record(character, event)
    if suffered:
        expire(table, character, "harmed")


def heal(table: Table, character: Character, amount: int, *, masked: bool = False) -> None:
    character.require_status()
    most = derived.max_health(character.state.build, table.rules)
    before = derived.health(character.state, table.rules)
    regained = min(amount, most - before)
    if regained:
        event = Healed(amount=regained, health=before + regained, status="active", masked=masked)
        table.record(character, event)
        expire(table, character, "healed")


def become(table: Table, character: Character, status: Status, cause: str | None) -> None:
    character.require_status()
    if status == "dead":
        table.record(character, Died(cause=cause))
    elif status != character.state.status:
        table.record(character, ChangedStatus(status=status))
