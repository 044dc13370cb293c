"""The numbers on a sheet that simply go up and down: XP, barter and meters."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.character.state import Character, CharacterEvent, CharacterState
from domain.kernel.codes import Code
from domain.kernel.edits import By, Edits
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Request, Signed, Text
from domain.rules.ruleset import Ruleset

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
        others = {key: value for key, value in state.attributes.items() if key != self.meter}
        return replace(state, meters=tuple(sorted(levels.items())), attributes=others)

    def intended(self, before: CharacterState) -> Edits:
        return {("meters", self.meter): By(self.amount)}


class AwardXp(Request):
    amount: Annotated[int, Meta(ge=1, le=100)]
    reason: Text | None = None


class Adjust(Request):
    amount: Signed
    reason: Text | None = None


def mark_xp(
    work: UnitOfWork[Ruleset],
    character: Character,
    amount: int,
    source: XpSource,
    reason: str | None,
) -> None:
    character.require_status()
    if amount:
        xp = character.state.xp + amount
        work.record(character, MarkedXP(amount=amount, xp=xp, source=source, reason=reason))


def require_xp(rules: Ruleset, state: CharacterState, cost: int, what: str) -> None:
    if state.xp < cost:
        detail = f"{what} costs {cost} {rules.terms.xp}, and {state.name} has {state.xp}."
        raise Refusal(Code.NOT_ENOUGH_XP, detail)


def spend_xp(work: UnitOfWork[Ruleset], character: Character, amount: int, reason: str) -> None:
    require_xp(work.rules, character.state, amount, reason)
    if amount:
        xp = character.state.xp - amount
        work.record(character, SpentXP(amount=amount, xp=xp, reason=reason))


def change_barter(
    work: UnitOfWork[Ruleset], character: Character, amount: int, reason: str | None
) -> None:
    character.require_status()
    state = character.state
    if amount < 0 and state.barter + amount < 0:
        raise Refusal(
            Code.NOT_ENOUGH_BARTER,
            f"That costs {-amount} {work.rules.terms.barter}, and {state.name} has {state.barter}.",
        )
    if amount:
        barter = state.barter + amount
        work.record(character, ChangedBarter(amount=amount, barter=barter, reason=reason))
