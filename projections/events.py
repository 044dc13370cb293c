"""Events as the API shows them: a union tagged by `type`."""

import operator
from datetime import datetime
from functools import reduce
from typing import TYPE_CHECKING, Any
from uuid import UUID

from domain.history.catalogue import EVENTS
from domain.history.envelope import AnyEntry
from domain.history.timeline import Timeline
from domain.kernel.actors import Actor, Author
from domain.kernel.values import Value, Visibility, subtype
from domain.rules.ruleset import Ruleset
from projections.sentences import sentence


class EventView(Value, tag_field="type"):
    seq: int
    time: datetime
    command_id: UUID
    command_end: int
    actor: Author
    via: Author | None
    character_id: UUID | None
    subject_id: UUID | None
    play_id: UUID | None
    session: int | None
    interlude: bool
    scene_id: UUID | None
    visibility: Visibility
    undone: bool
    retracted: bool
    text: str
    hash: str | None
    data: Any


VIEWS = {
    event.__name__: subtype(
        EventView, f"{event.__name__}Event", event.__doc__, {"data": event}, tag=event.__name__
    )
    for event in EVENTS
}

if TYPE_CHECKING:
    AnyEvent = EventView
else:
    AnyEvent = reduce(operator.or_, VIEWS.values())


def view_recorded(
    reader: Actor, seen: AnyEntry, hash_: bytes, rules: Ruleset, timeline: Timeline | None = None
) -> AnyEvent:
    """With its hash for a GM only: anyone else could test guesses at a secret against it."""
    return view_event(seen, rules, timeline, hash_=hash_ if reader.is_gm else None)


def view_event(
    entry: AnyEntry, rules: Ruleset, timeline: Timeline | None = None, *, hash_: bytes | None = None
) -> AnyEvent:
    """`entry` must have been through the visibility filter. Without a timeline, it is live."""
    return VIEWS[entry.type](
        seq=entry.seq,
        time=entry.timestamp,
        command_id=entry.command_id,
        command_end=entry.command_end,
        actor=entry.actor,
        via=entry.via,
        character_id=entry.originator_id if entry.aggregate == "character" else None,
        subject_id=None if entry.aggregate == "campaign" else entry.originator_id,
        play_id=entry.play_id,
        session=entry.session,
        interlude=entry.interlude,
        scene_id=entry.scene_id,
        visibility=entry.secrecy.visibility,
        undone=timeline is not None and not timeline.is_live(entry),
        retracted=timeline is not None and timeline.is_retracted(entry),
        text=sentence(entry, rules),
        hash=hash_.hex() if hash_ else None,
        data=entry.data,
    )
