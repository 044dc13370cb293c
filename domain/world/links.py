"""What a note or a thread is `about`. A link is as secret as the thing at its far end."""

from typing import Annotated, Any, Self, TypeVar
from uuid import UUID

from msgspec import Meta
from msgspec.structs import replace

from domain.kernel.event import Kind
from domain.kernel.names import SubjectId
from domain.kernel.refusals import Missing
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Visibility
from domain.rules.ruleset import Ruleset
from domain.world.things import ThingState

LINKABLE: tuple[Kind, ...] = ("character", "npc", "thread", "clock")

About = Annotated[
    tuple[SubjectId, ...], Meta(max_length=50, description="Characters, NPCs, threads and clocks.")
]


class LinkedState(ThingState):
    about: tuple[UUID, ...] = ()
    secret_about: tuple[UUID, ...] = ()

    def public(self) -> Self:
        known = tuple(each for each in self.about if each not in self.secret_about)
        return replace(self, about=known, secret_about=())


L = TypeVar("L", bound=LinkedState)


def visibility_of(state: object) -> Visibility | None:
    """Of the thing at a link's far end. None if there is no such thing, or is none any more."""
    if state is None or getattr(state, "removed", False):
        return None
    return state.visibility if isinstance(state, ThingState) else "table"


def linked(
    work: UnitOfWork[Ruleset], old: LinkedState | None, wanted: tuple[UUID, ...] | None
) -> dict[str, Any]:
    """The new values of a `LinkedState`'s fields. Links that the actor cannot see stay."""
    had = old.about if old else ()
    wanted = had if wanted is None else _checked(work, had, wanted)
    kept = (each for each in had if each in wanted or not _is_shown(work, each))
    about = tuple(dict.fromkeys((*kept, *wanted)))
    secret = tuple(each for each in about if _visibility(work, each) != "table")
    return {"about": about, "secret_about": secret}


def refreshed(work: UnitOfWork[Ruleset], state: L) -> L:
    """What it is about may have been hidden or revealed since it was written."""
    return replace(state, **linked(work, state, None))


def _checked(
    work: UnitOfWork[Ruleset], had: tuple[UUID, ...], wanted: tuple[UUID, ...]
) -> tuple[UUID, ...]:
    for position, each in enumerate(wanted):
        if not _is_shown(work, each) or (each not in had and _visibility(work, each) is None):
            raise Missing("character, NPC, thread or clock", f"Check `about[{position}]`.")
    return wanted


def _is_shown(work: UnitOfWork[Ruleset], far_end: UUID) -> bool:
    return work.actor.is_gm or _visibility(work, far_end) == "table"


def _visibility(work: UnitOfWork[Ruleset], far_end: UUID) -> Visibility | None:
    """A link relies on nothing: a secret note must not stand in the way of anyone's undo."""
    loaded = work.loaded.get(far_end)
    found = loaded.snapshot() if loaded else work.snapshots.get(far_end)
    return visibility_of(found.state) if found and found.kind in LINKABLE else None
