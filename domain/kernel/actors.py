"""Who acts, whom they act on, and who may see it."""

from typing import Literal
from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.kernel.values import Value, Visibility


class Secrecy(Value):
    """Who may see something: the table, or only the GMs and its author."""

    visibility: Visibility
    author_id: UUID | None


PUBLIC = Secrecy(visibility="table", author_id=None)
GMS_ONLY = Secrecy(visibility="gm", author_id=None)


class Author(Value):
    """A user, under the name that they had at the time.

    Whoever did something has `as_gm`: whether they were a GM then. Anyone can take any name.
    """

    id: UUID
    name: str
    as_gm: bool | UnsetType = UNSET


class Actor(Value):
    """The member behind a command or a read. `via` is the delegate who sent it for them."""

    id: UUID
    name: str
    is_gm: bool
    characters: frozenset[UUID] = frozenset()
    via: Author | None = None

    @property
    def author(self) -> Author:
        return Author(id=self.id, name=self.name, as_gm=self.is_gm)

    def plays(self, character: UUID) -> bool:
        return self.is_gm or character in self.characters

    def sees(self, secrecy: Secrecy) -> bool:
        return secrecy.visibility == "table" or self.is_gm or secrecy.author_id == self.id

    def secrecy_for(self, visibility: Visibility) -> Secrecy:
        return PUBLIC if visibility == "table" else Secrecy(visibility="gm", author_id=self.id)


# The two audiences, for whatever is told to no member in particular.
THE_TABLE = Actor(id=UUID(int=0), name="", is_gm=False)
THE_GMS = Actor(id=UUID(int=0), name="", is_gm=True)


class Party(Value):
    """A character or NPC, under the name, and an NPC's `ordinal`, that it had at the time."""

    id: UUID
    name: str
    kind: Literal["character", "npc"] = "character"
    secret: bool = False
    ordinal: int = 1

    @property
    def label(self) -> str:
        return told_apart(self.name, self.ordinal)


def told_apart(name: str, ordinal: int) -> str:
    """The second NPC named Rat is "Rat (2)"."""
    return name if ordinal == 1 else f"{name} ({ordinal})"
