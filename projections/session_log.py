"""A session's live plays and changes, in order, by scene."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import UUID

from domain.campaign.state import Scene
from domain.character.play_events import Declared
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Author
from domain.kernel.event import Rewound
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from projections.campaign import SessionView
from projections.commands import lead_of
from projections.events import AnyEvent, view_event
from projections.plays import PlayView, view_play


class LogItem(Value):
    """A play with everything that came of it, or one command's other changes."""

    seq: int
    time: datetime
    actor: Author
    character_id: UUID | None
    interlude: bool
    text: str
    play: PlayView | None
    events: tuple[AnyEvent, ...]


class LogScene(Value):
    """`scene_id` and `place` are null for what happened outside any scene."""

    scene_id: UUID | None
    place: str | None
    items: tuple[LogItem, ...]


class SessionLog(Value):
    session: SessionView
    scenes: tuple[LogScene, ...]


def session_log(
    session: SessionView, entries: Sequence[AnyEntry], scenes: Mapping[UUID, Scene], rules: Ruleset
) -> SessionLog:
    """From the session's live entries, after the visibility filter."""
    by_scene: dict[UUID | None, list[LogItem]] = defaultdict(list)
    for group in _groups(entries):
        lead = lead_of(group)
        by_scene[lead.scene_id].append(_item(lead, group, rules))
    return SessionLog(
        session=session,
        scenes=tuple(
            LogScene(
                scene_id=scene_id,
                place=scenes[scene_id].place if scene_id and scene_id in scenes else None,
                items=tuple(items),
            )
            for scene_id, items in by_scene.items()
        ),
    )


def _groups(entries: Sequence[AnyEntry]) -> list[list[AnyEntry]]:
    made_here = {entry.play_id for entry in entries if isinstance(entry.data, Declared)}
    groups: dict[UUID | None, list[AnyEntry]] = defaultdict(list)
    for entry in entries:
        if not isinstance(entry.data, Rewound):
            groups[entry.play_id if entry.play_id in made_here else entry.command_id].append(entry)
    return list(groups.values())


def _item(lead: AnyEntry, group: Sequence[AnyEntry], rules: Ruleset) -> LogItem:
    events = tuple(view_event(entry, rules) for entry in group)
    shown = events[group.index(lead)]
    return LogItem(
        seq=lead.seq,
        time=lead.timestamp,
        actor=lead.actor,
        character_id=shown.character_id,
        interlude=lead.interlude,
        text=shown.text,
        play=view_play(group) if isinstance(lead.data, Declared) else None,
        events=events,
    )
