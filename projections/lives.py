"""A character's lives: what was saved in each, how it ended, and what that cost."""

from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from domain.character.legacy import Respawned, SavedLegacy
from domain.character.play_events import TookBackOutcome
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor, Party, Secrecy
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from projections.changes import FieldChange, differences, sheet_fields
from projections.sheet import SheetAdvancement, render, view_advancement


class Milestone(Value):
    """Read anything with `?at=` this `seq` to see it just after, or `?before=` just before."""

    seq: int
    session: int | None
    level: int
    place: str | None


class Death(Milestone):
    xp: int
    cause: str | None


class Comeback(Milestone):
    """What the respawn took: levels, XP and advancements. `changes` has every field it changed."""

    levels_lost: int
    xp_lost: int
    lost: tuple[SheetAdvancement, ...]
    restored_by: Party | None
    changes: tuple[FieldChange, ...]


class Life(Value):
    """`began` says how: a `correction` is the GM's setting the status of a dead character."""

    number: int
    seq: int
    began: Literal["creation", "respawn", "correction"]
    saves: tuple[Milestone, ...] = ()
    death: Death | None = None
    respawn: Comeback | None = None


class Lives(Struct):
    """Fed a character's live events in order, each with the state that it left."""

    lives: list[Life] = field(default_factory=list)
    state: CharacterState | None = None
    secrecy_of_deaths: dict[int, Secrecy] = field(default_factory=dict)

    def seen_by(self, reader: Actor) -> list[Life]:
        """A death is on the sheet for all to see, but its cause may be a secret."""
        return [
            replace(life, death=replace(life.death, cause=None))
            if life.death and not reader.sees(self.secrecy_of_deaths[life.death.seq])
            else life
            for life in self.lives
        ]

    def add(self, entry: AnyEntry, new: CharacterState, rules: Ruleset) -> None:
        event, old, self.state = entry.data, self.state, new
        mark: dict[str, Any] = {
            "seq": entry.seq,
            "session": entry.session,
            "level": new.level,
            "place": new.where.place,
        }
        if old is None:
            self.lives.append(Life(number=1, seq=entry.seq, began="creation"))
        elif isinstance(event, SavedLegacy):
            self._amend(saves=(*self.lives[-1].saves, Milestone(**mark)))
        elif new.status == "dead" != old.status:
            self.secrecy_of_deaths[entry.seq] = entry.secrecy
            cause = getattr(event, "cause", None) or getattr(event, "reason", None)
            self._amend(death=Death(xp=max(0, new.xp), cause=cause, **mark))
        elif isinstance(event, Respawned):
            sheets = (sheet_fields(render(entry.originator_id, s, rules)) for s in (old, new))
            comeback = Comeback(
                levels_lost=event.previous_level - event.level,
                xp_lost=event.xp_lost,
                lost=tuple(map(view_advancement, event.lost)),
                restored_by=event.restored_by,
                changes=tuple(differences(*sheets)),
                **mark,
            )
            self._amend(respawn=comeback)
            self.lives.append(Life(number=len(self.lives) + 1, seq=entry.seq, began="respawn"))
        elif old.status == "dead" != new.status and isinstance(event, TookBackOutcome):
            self._amend(death=None)
        elif old.status == "dead" != new.status:
            self.lives.append(Life(number=len(self.lives) + 1, seq=entry.seq, began="correction"))

    def _amend(self, **changes: object) -> None:
        self.lives[-1] = replace(self.lives[-1], **changes)
