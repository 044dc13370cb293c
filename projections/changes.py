"""What differs between two sheets, field by field."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal
from uuid import UUID

import msgspec

from domain.character.state import CharacterState
from domain.history.edits import Fields, dotted
from domain.history.envelope import AnyEntry
from domain.history.timeline import Timeline
from domain.kernel.actors import Author
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from projections.campaign import CampaignView
from projections.sentences import sentence
from projections.sheet import Sheet


class FieldChange(Value):
    """`field` is a dotted path into the sheet, such as `stats.might`. Lists are given whole."""

    field: str
    before: Any
    after: Any


class SheetChange(FieldChange):
    """`actor`, `command_id` and `type` are null where the cause is a secret."""

    seq: int
    command_id: UUID | None
    type: str | None
    actor: Author | None
    via: Author | None
    undone: bool
    retracted: bool
    text: str


class SheetDiff(Value):
    character_id: UUID
    name: str
    change: Literal["added", "removed", "changed"]
    changes: tuple[FieldChange, ...]


class Diff(Value):
    """`from` and `to` are the two points, each moved to the end of its command."""

    from_: int
    to: int
    campaign: tuple[FieldChange, ...]
    sheets: tuple[SheetDiff, ...]


def sheet_fields(sheet: Sheet | None) -> Fields:
    if sheet is None:
        return {}
    fields: Fields = msgspec.to_builtins(sheet)
    del fields["id"], fields["attribute_bounds"], fields["started_as"]
    fields["meters"] = {meter.id: meter.current for meter in sheet.meters}
    fields["attributes"] = {
        k: v for k, v in fields["attributes"].items() if k not in fields["meters"]
    }
    return dotted(fields)


def campaign_fields(campaign: CampaignView) -> Fields:
    fields: Fields = msgspec.to_builtins(campaign)
    fields["session"] = campaign.session.number if campaign.session else None
    fields["scenes"] = [scene.place for scene in campaign.scenes]
    del fields["id"], fields["characters"], fields["attribute_bounds"]
    return dotted(fields)


def differences(before: Fields, after: Fields) -> Iterator[FieldChange]:
    for field in before | after:
        if before.get(field) != after.get(field):
            yield FieldChange(field=field, before=before.get(field), after=after.get(field))


def removal(before: object, after: object) -> Iterator[FieldChange]:
    """No sheet has this field, since a removed character has no sheet."""
    old, new = (
        each.removed if isinstance(each, CharacterState) else None for each in (before, after)
    )
    if {old, new} == {False, True}:
        yield FieldChange(field="removed", before=old, after=new)


def caused(
    made: Iterable[FieldChange],
    entry: AnyEntry,
    cause: AnyEntry | None,
    timeline: Timeline,
    rules: Ruleset,
) -> list[SheetChange]:
    """`cause` is `entry` after the visibility filter."""
    text = sentence(cause, rules) if cause else "The cause is not shown."
    return [
        SheetChange(
            field=change.field,
            before=change.before,
            after=change.after,
            seq=entry.seq,
            command_id=cause.command_id if cause else None,
            type=cause.type if cause else None,
            actor=cause.actor if cause else None,
            via=cause.via if cause else None,
            undone=not timeline.is_live(entry),
            retracted=timeline.is_retracted(entry),
            text=text,
        )
        for change in made
    ]


def sheet_diffs(before: Mapping[UUID, Sheet], after: Mapping[UUID, Sheet]) -> Iterator[SheetDiff]:
    for character_id, sheet in {**before, **after}.items():
        old, new = before.get(character_id), after.get(character_id)
        if old != new:
            yield SheetDiff(
                character_id=character_id,
                name=sheet.name,
                change="changed" if old and new else "added" if new else "removed",
                changes=tuple(differences(sheet_fields(old), sheet_fields(new))),
            )
