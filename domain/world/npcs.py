"""The GM's characters. One with health suffers the damage that moves deal to it."""

from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.dice.notation import RollText, parse
from domain.dice.throws import FreeRoll
from domain.kernel.actors import Party, told_apart
from domain.kernel.codes import Code
from domain.kernel.edits import By, Edits
from domain.kernel.lookup import find, normalise
from domain.kernel.refusals import Refusal
from domain.kernel.text import fold
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import (
    Bonus,
    Count,
    Name,
    Names,
    Positive,
    Request,
    Text,
    Visibility,
    given,
    given_fields,
)
from domain.rules.attribute_values import (
    AttributeChanged,
    OwnScope,
    checked_values,
    starting_values,
    value_of,
)
from domain.rules.attributes import Attributes, GivenAttributes
from domain.rules.ruleset import NpcTemplate, Ruleset
from domain.world import things

_NUMBERS = ("health", "max-health", "armour", "exposed")
_TEMPLATED = ("name", "health", "armour", "damage", "piercing", "ignores_armour", "tags")


class NpcState(things.ThingState):
    """`exposed` is added to all harm that it suffers. Its health is untracked while null.

    `secret_attributes` are those of its `attributes` that only the GMs see. A `minor` one is
    told as one of a crowd. While that is null, it is minor if another's name differs from its own
    by no more than a number or a letter. `ordinal` tells apart those of one name: sentences call
    the second Rat "Rat (2)".
    """

    name: str
    health: int | None
    max_health: int | None
    armour: int
    exposed: int
    tags: tuple[str, ...]
    saving_throw: int | None
    template: str | None = None
    damage: RollText | None = None
    piercing: int = 0
    ignores_armour: bool = False
    attributes: Attributes = field(default_factory=dict)
    secret_attributes: tuple[str, ...] = ()
    description: str = ""
    pronouns: str | None = None
    minor: bool | None = None
    ordinal: int = 1

    def public(self) -> Self:
        known = {k: v for k, v in self.attributes.items() if k not in self.secret_attributes}
        return replace(self, attributes=known, secret_attributes=())


class Npc(things.Thing[NpcState]):
    KIND = "npc"

    @classmethod
    def label(cls, state: NpcState) -> str:
        return told_apart(state.name, state.ordinal)

    @property
    def party(self) -> Party:
        state, secret = self.state, self.state.visibility == "gm"
        return Party(id=self.id, name=state.name, kind="npc", secret=secret, ordinal=state.ordinal)


class NpcShown(things.Shown[NpcState]):
    npc: NpcState

    def shown(self) -> NpcState:
        return self.npc

    def public(self) -> Self:
        return replace(self, npc=self.npc.public()) if self.npc.secret_attributes else self


class AddedNpc(NpcShown):
    """An NPC entered the story."""


class ChangedNpc(NpcShown):
    """An NPC, as it now is."""


class RevealedNpc(NpcShown):
    """A secret NPC is now known to the table, as it is at this point."""


class HarmedNpc(NpcShown):
    """Of `amount`, `suffered` got past the NPC's `armour` and `lost` came off its health."""

    amount: int
    roll: FreeRoll | None
    armour: int
    suffered: int
    lost: int
    source: str | None

    @property
    def felled(self) -> bool:
        return self.npc.health == 0 and self.lost > 0

    def intended(self, before: NpcState) -> Edits:
        return {("health",): By(-self.suffered)}


class ChangedNpcAttribute(AttributeChanged[NpcState]):
    """One of an NPC's attributes went from `before` to `value`.

    `by` is the amount asked for, which a bound may have cut short.
    """

    visibility: Visibility

    def apply(self, state: NpcState) -> NpcState:
        others = tuple(each for each in state.secret_attributes if each != self.attribute)
        return replace(
            state,
            attributes=state.attributes | {self.attribute: self.value},
            secret_attributes=(*others, self.attribute) if self.visibility == "gm" else others,
        )

    def intended(self, before: NpcState) -> Edits:
        return self.edits_at(("attributes", self.attribute))


class RemovedNpc(things.Removed[NpcState]):
    """An NPC left the story or, if `hidden`, became a secret."""


class AddNpc(Request):
    """Give a `name`, or a `template` from the rules, whose details the other fields override.

    A `count` above 1 makes that many, numbered from `first_number`. The result is the first.
    """

    name: Name | UnsetType = UNSET
    template: Name | None = None
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    first_number: Positive | None = None
    health: Count | UnsetType | None = UNSET
    armour: Count | UnsetType = UNSET
    damage: RollText | UnsetType | None = UNSET
    piercing: Count | UnsetType = UNSET
    ignores_armour: bool | UnsetType = UNSET
    tags: Names | UnsetType = UNSET
    attributes: GivenAttributes = field(default_factory=dict)
    saving_throw: Bonus | None = None
    description: Text = ""
    pronouns: Name | None = None
    minor: bool | None = None
    visibility: Visibility = "table"


class EditNpc(Request):
    """`max_health` alone caps `health`. It rises to meet a higher `health` that is given."""

    name: Name | UnsetType = UNSET
    health: Count | UnsetType | None = UNSET
    max_health: Count | UnsetType = UNSET
    armour: Count | UnsetType = UNSET
    exposed: Bonus | UnsetType = UNSET
    damage: RollText | UnsetType | None = UNSET
    piercing: Count | UnsetType = UNSET
    ignores_armour: bool | UnsetType = UNSET
    tags: Names | UnsetType = UNSET
    saving_throw: Bonus | UnsetType | None = UNSET
    description: Text | UnsetType = UNSET
    pronouns: Name | UnsetType | None = UNSET
    minor: bool | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET


class NpcScope(OwnScope):
    def __init__(self, state: NpcState, rules: Ruleset) -> None:
        self.state, self.rules = state, rules

    def own(self, key: str) -> Any:
        """Any of `GameFields.npc`."""
        state = self.state
        if key in _NUMBERS:
            return getattr(state, key.replace("-", "_")) or 0
        if key == "tags":
            return tuple(map(normalise, state.tags))
        if key == "template":
            return state.template
        rule = self.rules.attributes_of["npc"][key.removeprefix("attributes.")]
        return value_of(rule, state.attributes, rule.id, self)


def add_npc(work: UnitOfWork[Ruleset], request: AddNpc) -> UUID:
    """Any NPCs who have one of its `names_for` already must be in the unit of work."""
    described = _described(work.rules, request)
    added = [
        replace(described, id=work.chance.new_id(), name=name)
        for name in names_for(work.rules, request)
    ]
    for state in added:
        npc = replace(state, ordinal=_next_ordinal(_ordinals_taken(work, state)))
        things.show(work, work.load(Npc, npc.id), AddedNpc(npc=npc))
    return added[0].id


def names_for(rules: Ruleset, request: AddNpc) -> list[str]:
    name, first = given(request.name, _template(rules, request).name), request.first_number or 1
    if request.count == 1 and not request.first_number:
        return [name]
    return [f"{name} {number}" for number in range(first, first + request.count)]


def _ordinals_taken(work: UnitOfWork[Ruleset], npc: NpcState) -> set[int]:
    """A public NPC is counted only among public ones, or its ordinal would tell of a secret."""
    states = {key: each.state for key, each in work.snapshots.items()}
    states |= {key: each.state_or_none for key, each in work.loaded.items()}
    return {
        other.ordinal
        for other in states.values()
        if isinstance(other, NpcState)
        and other.id != npc.id
        and other.visibility in ("table", npc.visibility)
        and fold(other.name) == fold(npc.name)
    }


def _next_ordinal(taken: set[int]) -> int:
    return max(taken, default=0) + 1


def _template(rules: Ruleset, request: AddNpc) -> NpcTemplate:
    if request.template:
        return find(request.template, rules.npcs, Code.UNKNOWN_TEMPLATE)
    if name := given(request.name, ""):
        return NpcTemplate(id="", name=name)
    raise Refusal(Code.NAME_OR_TEMPLATE, "Give a `name`, or a `template` from the rules.")


def _described(rules: Ruleset, request: AddNpc) -> NpcState:
    template = _template(rules, request)
    details = {key: given(getattr(request, key), getattr(template, key)) for key in _TEMPLATED}
    known = rules.attributes_of["npc"]
    values = checked_values(known, template.attributes) | checked_values(known, request.attributes)
    state = NpcState(
        id=UUID(int=0),
        template=template.id or None,
        max_health=details["health"],
        exposed=0,
        saving_throw=request.saving_throw,
        description=request.description,
        pronouns=request.pronouns,
        minor=request.minor,
        visibility=request.visibility,
        attributes=values,
        **_with_dice_spelled(details),
    )
    values = starting_values(known, values, NpcScope(state, rules))
    secret = tuple(key for key in values if known[key].visibility == "gm")
    return replace(state, attributes=values, secret_attributes=secret)


def _with_dice_spelled(details: dict[str, Any]) -> dict[str, Any]:
    dice = details.get("damage")
    return details | {"damage": parse(dice).spelled} if dice else details


def edit_npc(work: UnitOfWork[Ruleset], npc: Npc, request: EditNpc) -> None:
    health, most = npc.state.health, given(request.max_health, npc.state.max_health or 0)
    health = given(request.health, health and min(health, most))
    limits = {"health": health, "max_health": None if health is None else max(health, most)}
    things.edit(
        work,
        npc,
        _with_dice_spelled(given_fields(request))
        | limits
        | {"ordinal": _ordinal_after(work, npc.state, request)},
        changed=lambda state: ChangedNpc(npc=state),
        revealed=lambda state: RevealedNpc(npc=state),
        removed=RemovedNpc,
    )


def _ordinal_after(work: UnitOfWork[Ruleset], old: NpcState, request: EditNpc) -> int:
    """It is counted anew when it is renamed or revealed, or is given a name that it shares."""
    new = replace(
        old,
        name=given(request.name, old.name),
        visibility=given(request.visibility, old.visibility),
    )
    taken = _ordinals_taken(work, new)
    revealed = (old.visibility, new.visibility) == ("gm", "table")
    shared = request.name is not UNSET and old.ordinal in taken
    renamed = fold(new.name) != fold(old.name)
    return _next_ordinal(taken) if renamed or revealed or shared else old.ordinal


def remove_npc(work: UnitOfWork[Ruleset], npc: Npc) -> None:
    things.remove(work, npc, RemovedNpc())
