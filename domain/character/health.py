"""Harm, healing and death."""

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import expire
from domain.character.state import Character, CharacterEvent, CharacterState
from domain.dice.throws import FreeRoll
from domain.kernel.codes import Code
from domain.kernel.edits import By, Edits, Like, To
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Positive, Request, Status, Text
from domain.rules.ruleset import Health, Ruleset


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

    def intended(self, before: CharacterState) -> Edits:
        edits: Edits = {("harm",): By(self.suffered), ("status",): Like("status")}
        return edits | ({("harm_to_roll",): To(self.suffered)} if self.rollable else {})


class Healed(CharacterEvent):
    """`amount` of health came back. If `masked`, the GM may return it later."""

    amount: int
    health: int
    status: Status
    masked: bool

    def apply(self, state: CharacterState) -> CharacterState:
        masked = state.masked + (self.amount if self.masked else 0)
        return replace(state, harm=state.harm - self.amount, masked=masked, status=self.status)

    def intended(self, before: CharacterState) -> Edits:
        to_full = self.amount == before.harm
        return {("harm",): To(0) if to_full else By(-self.amount), ("status",): Like("status")}


class ClearedMaskedHarm(CharacterEvent):
    """Masked harm is gone for good."""

    amount: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, masked=0)

    def intended(self, before: CharacterState) -> Edits:
        return {("masked",): To(0)}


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


class ReceiveHealing(Request):
    amount: Positive


class Die(Request):
    cause: Text | None = None


def require_health(rules: Ruleset) -> Health:
    if rules.health_rule is None:
        raise Refusal(Code.NOT_IN_THIS_GAME, f"{rules.name} does not count health.")
    return rules.health_rule


def return_masked_harm(work: UnitOfWork[Ruleset], character: Character) -> None:
    character.require_status()
    state = character.state
    if not state.masked:
        raise Refusal(Code.NO_MASKED_HARM, f"{state.name} has no masked harm.")
    lose_health(work, character, state.masked, None, unmasked=state.masked)


def lose_health(
    work: UnitOfWork[Ruleset],
    character: Character,
    amount: int,
    source: str | None,
    *,
    armour: int = 0,
    roll: FreeRoll | None = None,
    rollable: bool = False,
    unmasked: int = 0,
) -> None:
    falls = require_health(work.rules).at_zero == "dying"
    before = derived.health(character.state, work.rules)
    suffered = max(0, amount - armour)
    lost = min(suffered, before)
    event = SufferedHarm(
        amount=amount,
        roll=roll,
        armour=armour,
        suffered=suffered,
        lost=lost,
        health=before - lost,
        status="dying" if suffered and lost == before and falls else character.state.status,
        source=source,
        rollable=rollable,
        unmasked=unmasked,
    )
    work.record(character, event)
    if suffered:
        expire(work, character, "harmed")


def heal(
    work: UnitOfWork[Ruleset], character: Character, amount: int, *, masked: bool = False
) -> None:
    character.require_status()
    require_health(work.rules)
    most = derived.max_health(character.state, work.rules)
    before = derived.health(character.state, work.rules)
    regained = min(amount, most - before)
    if regained:
        event = Healed(amount=regained, health=before + regained, status="active", masked=masked)
        work.record(character, event)
        expire(work, character, "healed")
    elif before == most:
        # An effect can leave someone dying at full health, and healing must still bring them round.
        become(work, character, "active", None)


def become(
    work: UnitOfWork[Ruleset], character: Character, status: Status, cause: str | None
) -> None:
    character.require_status()
    if status == "dead":
        work.record(character, Died(cause=cause))
    elif status != character.state.status:
        work.record(character, ChangedStatus(status=status))
