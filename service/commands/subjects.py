"""What going back does to each character and thing, and to the campaign, field by field."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec.structs import asdict

from domain.campaign.state import CAMPAIGN_ID
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.event import Kind
from domain.kernel.values import Value
from projections.changes import FieldChange, differences
from service.pacing import paced
from service.queries import entities
from service.repository.campaign_at import CampaignAt


class SubjectChange(FieldChange):
    """`subject_id` is null for the campaign. A thing that comes or goes has every field listed."""

    subject_id: UUID | None


class ChangedSubject(Value):
    """What `changes` have this `subject_id`. `name` is null for a note."""

    subject_id: UUID | None
    kind: Kind
    name: str | None
    change: Literal["added", "removed", "changed"]


class Comparison(NamedTuple):
    subjects: tuple[ChangedSubject, ...]
    changes: tuple[SubjectChange, ...]


def subjects_of(entries: Iterable[AnyEntry]) -> list[UUID]:
    """The campaign's attributes count as the campaign. A loose roll has nothing to compare."""
    ids = (
        CAMPAIGN_ID if entry.aggregate == "attribute" else entry.originator_id
        for entry in entries
        if entry.aggregate != "roll"
    )
    return list(dict.fromkeys(ids))


async def compare(
    before: CampaignAt, after: CampaignAt, reader: Actor, ids: Iterable[UUID]
) -> Comparison:
    """Those of `ids` that look different to the reader."""
    subjects, changes = list[ChangedSubject](), list[SubjectChange]()
    async for each in paced(ids):
        old, new = [await entities.fields_at(side, reader, each) for side in (before, after)]
        if not (found := list(differences(old, new))):
            continue
        # Named from a side that the reader sees, since the other may have a secret name.
        snapshot = await (after if new else before).snapshot(each)
        assert snapshot is not None
        subject_id = None if each == CAMPAIGN_ID else each
        was_there, is_there = (fields and not fields.get("removed") for fields in (old, new))
        subjects.append(
            ChangedSubject(
                subject_id=subject_id,
                kind=snapshot.kind,
                name=AGGREGATES[snapshot.kind].label(snapshot.state),
                change="removed" if not is_there else "changed" if was_there else "added",
            )
        )
        changes += (SubjectChange(subject_id=subject_id, **asdict(change)) for change in found)
    return Comparison(tuple(subjects), tuple(changes))
