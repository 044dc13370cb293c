"""The numbers on a sheet that simply go up and down: XP, barter and meters."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.character.derived import meter_level
from domain.character.state import Character, CharacterEvent, CharacterState
from domain.lookup import find
from domain.refusals import Refusal
from domain.table import Table
from domain.values import Request, Signed, Text

XpSource = Literal["miss", "move", "bond", "session", "table"]


class MarkedXP(CharacterEvent):
    """XP was marked. `xp` is the new total; a `source` of `table` means that no rule gave it."""

    amount: int
    xp: int
    source: XpSource
    reason: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, xp=self.xp)


class SpentXP(CharacterEvent):
    """XP was paid for a move. `xp` is what is left."""

    amount: int
    xp: int
    reason: str

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, xp=self.xp)


class ChangedBarter(CharacterEvent):
    """Barter was gained or, with a negative `amount`, paid. `barter` is the new total."""

    amount: int
    barter: int
    reason: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, barter=self.barter)


class ChangedMeter(CharacterEvent):
    """One of the game's meters moved by `amount`, to `level`."""

    meter: str
    name: str
    amount: int
    level: int
    reason: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        levels = dict(state.meters) | {self.meter: self.level}
        return replace(state, meters=tuple(sorted(levels.items())))


class AwardXp(Request):
    amount: Annotated[int, Meta(ge=1, le=100)]
    reason: Text | None = None


class Adjust(Request):
    amount: Signed
    reason: Text | None = None


def mark_xp(
    table: Table, character: Character, amount: int, source: XpSource, reason: str | None
) -> None:
    character.require_status()
    if amount:
        xp = character.state.xp + amount
        table.record(character, MarkedXP(amount=amount, xp=xp, source=source, reason=reason))


def require_xp(state: CharacterState, cost: int, what: str) -> None:
    if state.xp < cost:
        raise Refusal("not-enough-xp", f"{what} costs {cost} XP, and {state.name} has {state.xp}.")


def spend_xp(table: Table, character: Character, amount: int, reason: str) -> None:
    require_xp(character.state, amount, reason)
    if amount:
        xp = character.state.xp - amount
        table.record(character, SpentXP(amount=amount, xp=xp, reason=reason))


def change_barter(table: Table, character: Character, amount: int, reason: str | None) -> None:
    character.require_status()
    state = character.state
    if state.barter + amount < 0:
        raise Refusal(
            "not-enough-barter",
            f"That costs {-amount} barter, and {state.name} has {state.barter}.",
        )
    if amount:
        barter = state.barter + amount
        table.record(character, ChangedBarter(amount=amount, barter=barter, reason=reason))


def change_meter(
    table: Table, character: Character, meter_id: str, amount: int, reason: str | None
) -> None:
    character.require_status()
    meter = find(meter_id, table.rules.meters, "meter")
    before = meter_level(character.state, meter)
    level = max(0, min(meter.max, before + amount))
    if level != before:
        event = ChangedMeter(
            meter=meter.id, name=meter.name, amount=level - before, level=level, reason=reason
        )
        table.record(character, event)
