"""The one filter for secrets. Everything made from events for a reader is made from its output."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar
from uuid import UUID

from msgspec.structs import replace

from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot
from domain.rules.attributes import Attribute, Owner, in_use
from domain.rules.ruleset import Ruleset
from domain.world.links import LinkedState, visibility_of
from domain.world.npcs import NpcScope, NpcState

S = TypeVar("S")
L = TypeVar("L", bound=LinkedState)


def as_seen_by(reader: Actor, entry: AnyEntry) -> AnyEntry | None:
    if reader.is_gm:
        return entry
    return public_part(entry) if reader.sees(entry.secrecy) else None


def public_part(entry: AnyEntry) -> AnyEntry:
    """Without what only the GMs see, even of an event that others do."""
    if entry.undid and entry.undid.gm_text:
        entry = replace(entry, undid=replace(entry.undid, gm_text=None))
    public = entry.data.public()
    return entry if public is entry.data else replace(entry, data=public)


def seen_by(reader: Actor, entries: Iterable[AnyEntry]) -> list[AnyEntry]:
    return [seen for entry in entries if (seen := as_seen_by(reader, entry))]


def is_seen_by(reader: Actor, snapshot: Snapshot[Any]) -> bool:
    return snapshot.state is not None and reader.sees(
        AGGREGATES[snapshot.kind].secrecy(snapshot.state)
    )


def attributes_seen_by(reader: Actor, rules: Ruleset, per: Owner) -> dict[str, Attribute]:
    every = rules.attributes_of[per].items()
    return {key: each for key, each in every if reader.is_gm or each.visibility == "table"}


def state_seen_by(reader: Actor, rules: Ruleset, state: S) -> S:
    """An NPC with each attribute that the reader may see, set or not. Anything else is as it is."""
    if not isinstance(state, NpcState):
        return state
    shown, scope = attributes_seen_by(reader, rules, "npc"), NpcScope(state, rules)
    values = {key: scope.own(f"attributes.{key}") for key in shown}
    secret = tuple(key for key, each in shown.items() if each.visibility == "gm")
    return replace(state, attributes=in_use(values, shown), secret_attributes=secret)


def links_seen_by(reader: Actor, state: L, far_ends: Mapping[UUID, object]) -> L:
    """`far_ends` has what it is about as that is now: perhaps hidden, or revealed, since."""
    secret = tuple(each for each in state.about if visibility_of(far_ends[each]) != "table")
    marked = replace(state, secret_about=secret)
    return marked if reader.is_gm else marked.public()
