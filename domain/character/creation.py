"""A character's first and last events, and what describes them."""

from collections.abc import Mapping
from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import asdict, replace

from domain.character.build import Origin, Step, build_from
from domain.character.state import (
    AwaitedTie,
    Bond,
    Character,
    CharacterEvent,
    CharacterState,
    Debility,
    Gear,
    Hold,
    Modifier,
)
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.edits import Edits, edits_between
from domain.kernel.event import DomainEvent
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Bonus, Name, Request, Status, Text, Value, given
from domain.rules.attributes import Attributes
from domain.rules.ruleset import Ruleset

Stats = Annotated[dict[Name, Bonus], Meta(max_length=50)]


class Career(Value):
    """What an imported character arrives with, beyond what a new one has."""

    steps: tuple[Step, ...]
    former_id: UUID | None
    level: int
    saved_level: int
    xp: int
    status: Status
    deaths: int
    harm: int
    masked: int
    harm_to_roll: int
    meters: tuple[tuple[str, int], ...]
    debilities: tuple[Debility, ...]
    modifiers: tuple[Modifier, ...]
    holds: tuple[Hold, ...]
    bonds: tuple[Bond, ...]
    relations: tuple[str, ...]
    known_others: tuple[Party, ...]
    awaited: tuple[AwaitedTie, ...]
    last_town: str | None


_CAREER_IN_STATE = tuple(name for name in Career.__struct_fields__ if name != "steps")


class CreatedCharacter(CharacterEvent):
    """A character joined the campaign: at level 1 or, if imported, with a `career` behind them."""

    name: str
    outfit: str
    origin: Origin
    gear: tuple[Gear, ...]
    barter: int
    attributes: Attributes = field(default_factory=dict)
    description: str = ""
    pronouns: str | None = None
    career: Career | None = None

    @classmethod
    def in_mid_career(cls, state: CharacterState) -> "CreatedCharacter":
        career = {name: getattr(state, name) for name in _CAREER_IN_STATE}
        own = (name for name in cls.__struct_fields__ if name not in ("origin", "career"))
        return cls(
            **{name: getattr(state, name) for name in own},
            origin=state.build.origin,
            career=Career(steps=state.build.steps, **career),
        )

    def next_state(self, state: CharacterState | None, change: DomainEvent[Any]) -> CharacterState:
        return self.first_state()

    def first_state(self) -> CharacterState:
        career = self.career
        return CharacterState(
            name=self.name,
            outfit=self.outfit,
            description=self.description,
            pronouns=self.pronouns,
            build=build_from(self.origin, career.steps if career else ()),
            gear=self.gear,
            barter=self.barter,
            attributes=self.attributes,
            **{name: getattr(career, name) for name in _CAREER_IN_STATE if career},
        )


class DescribedCharacter(CharacterEvent):
    """What describes the character changed. Every field is given as it now is."""

    name: str
    outfit: str
    relations: tuple[str, ...]
    description: str = ""
    pronouns: str | None = None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, **asdict(self))

    def intended(self, before: CharacterState) -> Edits:
        return edits_between(before, self.apply(before), outright=True)


class RemovedCharacter(CharacterEvent):
    """The character was taken out of the campaign. What they did before stays in its story."""

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, removed=True)


class DescribeCharacter(Request):
    name: Name | UnsetType = UNSET
    outfit: Text | UnsetType = UNSET
    description: Text | UnsetType = UNSET
    pronouns: Name | UnsetType | None = UNSET
    relations: Annotated[tuple[Text, ...], Meta(max_length=500)] | UnsetType = UNSET


def describe_character(
    work: UnitOfWork[Ruleset], character: Character, request: DescribeCharacter
) -> None:
    character.require_status()
    state = character.state
    event = DescribedCharacter(
        name=given(request.name, state.name),
        outfit=given(request.outfit, state.outfit),
        relations=given(request.relations, state.relations),
        description=given(request.description, state.description),
        pronouns=given(request.pronouns, state.pronouns),
    )
    if event.apply(state) != state:
        work.record(character, event)


def known_stats(rules: Ruleset, typed: Mapping[str, int]) -> dict[str, int]:
    stats = {rules.stat(name).id: value for name, value in typed.items()}
    if len(stats) != len(typed):
        raise Refusal(Code.WRONG_STATS, "A stat is given twice, under two spellings.")
    for rule in map(rules.stat, stats):
        if rule.derived:
            raise Refusal(
                Code.DERIVED_VALUE, f"{rule.name} follows from other values. Leave it out."
            )
    return stats
