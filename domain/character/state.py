"""Everything that is true of a character at one point of the story."""

from collections.abc import Mapping
from uuid import UUID

from msgspec import field
from msgspec.structs import asdict, replace

from domain.character.build import Build
from domain.dice.notation import DamageText
from domain.kernel.actors import Party, Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.codes import Code
from domain.kernel.event import Event
from domain.kernel.lookup import without
from domain.kernel.refusals import Refusal
from domain.kernel.values import Mode, Status, Value
from domain.rules.attributes import Attributes, Plain
from domain.rules.effects import Applies, Lasts, Until

LIVING: tuple[Status, ...] = ("active", "dying", "stable")


class Gear(Value):
    """One thing carried, or a `quantity` of them. `item` is its id in the rules, if it has one.

    `weight` is that of one. `uses` are left in the open one, and the others have `uses_each`.
    """

    id: UUID
    item: str | None = None
    name: str
    harm: int | None = None
    damage: DamageText | None = None
    piercing: int = 0
    ignores_armour: bool = False
    armour: int | None = None
    armour_bonus: int = 0
    uses: int | None = None
    tags: tuple[str, ...] = ()
    worn: bool = True
    weight: int = 0
    quantity: int = 1
    uses_each: int | None = None
    description: str = ""

    @property
    def uses_left(self) -> int:
        return (self.uses or 0) + (self.quantity - 1) * (self.uses_each or 0)


class Modifier(Value):
    """A carried bonus or penalty. `move`, `stat`, `class` and `situation` narrow its scope."""

    id: UUID
    label: str
    lasts: Lasts
    until: Until | None = None
    applies: Applies = "roll"
    value: int = 0
    mode: Mode | None = None
    at_least: int | None = None
    move: str | None = None
    stat: str | None = None
    class_: str | None = None
    situation: str | None = None
    percent: int = 100


class Hold(Value):
    """With `until` null, it lasts until it is spent."""

    move: str
    amount: int
    until: Until | None = "scene"


class Debility(Value):
    """`id` is the rules' id, or a UUID for one described in words."""

    id: str
    text: str
    lasting: bool = False


class Marker(Value):
    """Something that a move has to remember, such as having been used this scene."""

    id: str
    until: Until


class Bond(Value):
    id: UUID
    with_: UUID
    text: str


class Proposal(Value):
    """A bond that its owner holds to be resolved, waiting for the other character's word."""

    bond: Bond
    new_bond: Bond | None


class AwaitedTie(Value):
    """A bond, or a pair `attribute`, of an imported sheet, towards an `other` who is not here yet.

    `other` is their name or former id. Meanwhile a bond is shown as the `relation`, and `place` is
    where it stood among the bonds.
    """

    id: UUID
    other: str
    value: Plain
    attribute: str | None = None
    relation: str | None = None
    place: int = 0


class OpenChoice(Value):
    """`blocks` is a move that cannot be made again until it is answered."""

    id: UUID
    play_id: UUID
    secrecy: Secrecy
    blocks: str | None = None


class Whereabouts(Value):
    scene_id: UUID | None = None
    place: str | None = None
    town: bool = False
    downtime: bool = False


NOWHERE = Whereabouts()


# A field added here is stored in `TookBackOutcome`, and is reset by a respawn unless `Respawned`
# keeps it. One that needs neither belongs in `CharacterState`.
class Standing(Value):
    """The part of a character that the outcome of a move can change. `harm` is health lost."""

    status: Status = "active"
    xp: int = 0
    harm: int = 0
    masked: int = 0
    harm_to_roll: int = 0
    deaths: int = 0
    barter: int = 0
    gear: tuple[Gear, ...] = ()
    debilities: tuple[Debility, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    holds: tuple[Hold, ...] = ()
    markers: tuple[Marker, ...] = ()
    meters: tuple[tuple[str, int], ...] = ()


# Its `__dict__` is where `derived` keeps what it has worked out, which is never stored.
class CharacterState(Standing, dict=True):
    """`attributes` has only those that have been set. Read any field through `derived`.

    `known_others` are those whom a pair attribute is towards. One who is `removed` is out of the
    present, and is otherwise left as they were, ready to come back. `former_id` is the id on
    the sheet that they were imported from.
    """

    name: str
    outfit: str
    description: str = ""
    pronouns: str | None = None
    relations: tuple[str, ...] = ()
    build: Build
    level: int = 1
    saved_level: int = 1
    bonds: tuple[Bond, ...] = ()
    proposal: Proposal | None = None
    resolved_bond_in_session: int | None = None
    choices: tuple[OpenChoice, ...] = ()
    where: Whereabouts = NOWHERE
    last_town: str | None = None
    known_others: tuple[Party, ...] = ()
    attributes: Attributes = field(default_factory=dict)
    removed: bool = False
    former_id: UUID | None = None
    awaited: tuple[AwaitedTie, ...] = ()

    @property
    def living(self) -> bool:
        return self.status in LIVING and not self.removed

    @property
    def standing(self) -> Standing:
        return Standing(**{name: getattr(self, name) for name in Standing.__struct_fields__})

    def with_standing(self, standing: Standing) -> "CharacterState":
        return replace(self, **asdict(standing))

    def with_pair_values(self, other: Party, values: Mapping[str, Plain]) -> "CharacterState":
        attributes = dict(self.attributes)
        for key, value in values.items():
            stored = attributes.get(key)
            attributes[key] = (stored if isinstance(stored, dict) else {}) | {str(other.id): value}
        known_others = (*without(self.known_others, other.id), other)
        return replace(self, attributes=attributes, known_others=known_others)

    def held_for(self, move: str) -> int:
        return next((hold.amount for hold in self.holds if hold.move == move), 0)


class CharacterEvent(Event[CharacterState]):
    pass


class Character(Aggregate[CharacterState]):
    KIND = "character"

    @classmethod
    def label(cls, state: CharacterState) -> str:
        return state.name

    def require_status(self, allowed: tuple[Status, ...] = LIVING) -> None:
        name, status = self.state.name, self.state.status
        if status in allowed:
            return
        detail = f"{name} is {status}, and must be {' or '.join(allowed)} for this."
        raise Refusal(Code.of(f"character-{status}"), detail)
