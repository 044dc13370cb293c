"""Turning what a command recorded into entries for the log."""

from collections.abc import Iterator
from typing import Any, cast
from uuid import UUID

import msgspec
from msgspec.structs import replace

from domain.campaign.scenes import SceneEvent
from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.character.state import Character
from domain.history.envelope import NO_RULES, AnyEntry, Entry, Header, ResultRef, canonical
from domain.kernel.actors import PUBLIC
from domain.kernel.aggregate import Aggregate
from domain.kernel.event import DomainEvent
from domain.kernel.unit_of_work import Reliance
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Ruleset, once_per_ruleset


def entries_for(
    work: CampaignUnitOfWork, command_id: UUID, name: str, result: ResultRef
) -> Iterator[AnyEntry]:
    recorded = [
        (cast(DomainEvent[Any], change), aggregate)
        for aggregate in work.loaded.values()
        for change in aggregate.collect_events()
    ]
    recorded.sort(key=lambda pair: pair[0].seq)
    written = {aggregate.id for _, aggregate in recorded}
    header = Header(
        name=name,
        as_gm=work.actor.is_gm,
        relied_on=_reliance(work, written),
        result=result,
        warnings=tuple(work.warnings),
    )
    actor = work.actor.author
    campaign = work.campaign.state
    # The command that ends a session is still part of it.
    interlude = bool(campaign.session and campaign.session.end_seq not in (None, work.seq))
    return (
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
            name=_label(work, aggregate, change),
            command_id=command_id,
            command_end=work.seq,
            actor=actor,
            via=work.actor.via,
            session=campaign.session.number if campaign.session else None,
            interlude=interlude,
            scene_id=_scene_id(campaign, aggregate, change),
            command=None if position else header,
            rules=_as_stored(work.rules) if isinstance(change.data, AdoptedRuleset) else NO_RULES,
        )
        for position, (change, aggregate) in enumerate(recorded)
    )


@once_per_ruleset
def _as_stored(rules: Ruleset) -> msgspec.Raw:
    """One copy for all the campaigns that are being founded on a game."""
    return msgspec.Raw(canonical(rules))


def placed_as(entry: AnyEntry, step: AnyEntry) -> AnyEntry:
    """An event of a batch keeps the name, session, scene and rules that its own step gave it."""
    return replace(
        step, command_id=entry.command_id, command_end=entry.command_end, command=entry.command
    )


def _state_at_start(work: CampaignUnitOfWork, aggregate_id: UUID) -> Any:
    snapshot = work.snapshots.get(aggregate_id)
    return snapshot.state if snapshot else None


def _reliance(work: CampaignUnitOfWork, written: set[UUID]) -> tuple[Reliance, ...]:
    """Every command is played under the rules, and in the session, that it found.

    What it wrote is left out: an aggregate's own history already orders those commands. Work on
    a recap is no part of play, and relies on nothing.
    """
    if all(work.loaded[each].KIND in ("recap", "publication") for each in written):
        return ()
    campaign = work.campaign.state
    work.rely_on(CAMPAIGN_ID, campaign.rules_seq)
    if campaign.session:
        work.rely_on(CAMPAIGN_ID, campaign.session.end_seq or campaign.session.start_seq)
    others = (each for each in work.relied_on if each.aggregate_id not in written)
    return tuple(sorted(others, key=lambda each: each.seq))


def _label(
    work: CampaignUnitOfWork, aggregate: Aggregate[Any], change: DomainEvent[Any]
) -> str | None:
    """Its newest name, but in a public event never one that it had while secret."""
    for state in (aggregate.state_or_none, _state_at_start(work, aggregate.id)):
        if state and (change.secrecy != PUBLIC or aggregate.secrecy(state) == PUBLIC):
            return aggregate.label(state)
    return None


def _scene_id(
    campaign: CampaignState, aggregate: Aggregate[Any], change: DomainEvent[Any]
) -> UUID | None:
    if isinstance(change.data, SceneEvent):
        return change.data.scene.id
    if isinstance(aggregate, Character):
        return aggregate.state_or_none.where.scene_id if aggregate.state_or_none else None
    return campaign.scenes[-1].id if campaign.scenes else None
