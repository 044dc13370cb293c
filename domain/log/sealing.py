"""Turning what a command recorded into entries for the log."""

from typing import Any, cast
from uuid import UUID

import msgspec

from domain.campaign.adoption import AdoptedRuleset
from domain.campaign.scenes import SceneEvent
from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.character.state import Character
from domain.log.aggregate import Aggregate
from domain.log.envelope import (
    NO_RULES,
    AnyEntry,
    Author,
    Entry,
    Header,
    Reliance,
    ResultRef,
    canonical,
)
from domain.log.event import PUBLIC, Change
from domain.table import Table


def seal(table: Table, command_id: UUID, name: str, result: ResultRef) -> list[AnyEntry]:
    recorded = [
        (cast(Change[Any], change), aggregate)
        for aggregate in table.awake.values()
        for change in aggregate.collect_events()
    ]
    recorded.sort(key=lambda pair: pair[0].seq)
    written = {aggregate.id for _, aggregate in recorded}
    header = Header(
        name=name, as_gm=table.actor.is_gm, relied_on=_reliance(table, written), result=result
    )
    actor = Author(id=table.actor.id, name=table.actor.name)
    game = table.game
    # The command that ends a session is still part of it.
    interlude = bool(game.session and game.session.end_seq not in (None, table.seq))
    return [
        Entry(
            originator_id=change.originator_id,
            originator_version=change.originator_version,
            timestamp=change.timestamp,
            seq=change.seq,
            play_id=change.play_id,
            secrecy=change.secrecy,
            data=change.data,
            type=type(change.data).__name__,
            version=change.data.VERSION,
            aggregate=aggregate.KIND,
            name=_label(table, aggregate, change),
            command_id=command_id,
            command_end=table.seq,
            actor=actor,
            session=game.session.number if game.session else None,
            interlude=interlude,
            scene_id=_scene_id(game, aggregate, change),
            command=None if position else header,
            rules=(
                msgspec.Raw(canonical(table.rules))
                if isinstance(change.data, AdoptedRuleset)
                else NO_RULES
            ),
        )
        for position, (change, aggregate) in enumerate(recorded)
    ]


def _state_at_start(table: Table, aggregate_id: UUID) -> Any:
    held = table.at_start.get(aggregate_id)
    return held.state if held else None


def _reliance(table: Table, written: set[UUID]) -> tuple[Reliance, ...]:
    """Every command is played under the rules, and in the session, that it found.

    What it wrote is left out: an aggregate's own history already orders those commands.
    """
    game = table.game
    table.rely_on(CAMPAIGN_ID, game.rules_seq)
    if game.session:
        table.rely_on(CAMPAIGN_ID, game.session.end_seq or game.session.start_seq)
    others = (each for each in table.relied_on if each.aggregate_id not in written)
    return tuple(sorted(others, key=lambda each: each.seq))


def _label(table: Table, aggregate: Aggregate[Any], change: Change[Any]) -> str | None:
    """Its newest name, but in a public event never one that it had while secret."""
    for state in (aggregate.held.state, _state_at_start(table, aggregate.id)):
        if state and (change.secrecy != PUBLIC or aggregate.secrecy(state) == PUBLIC):
            return aggregate.label(state)
    return None


def _scene_id(game: CampaignState, aggregate: Aggregate[Any], change: Change[Any]) -> UUID | None:
    if isinstance(change.data, SceneEvent):
        return change.data.scene.id
    if isinstance(aggregate, Character):
        return aggregate.held.state.where.scene_id if aggregate.held.state else None
    return game.scenes[-1].id if game.scenes else None
