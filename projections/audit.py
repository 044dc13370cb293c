"""What a GM checks first: everything that people decided and the rules did not.

`flags_in` needs nothing but one command, so its results hold for ever. Whether that command has
been undone since is for whoever shows them to add.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Literal
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.setup import AdoptedRuleset, ChangedSettings
from domain.character import bonds, carried, creation, debilities, gear, health, resources
from domain.character.changes import ChangedStat
from domain.character.corrections import CorrectedSheet
from domain.character.health import SufferedHarm
from domain.character.play_events import AmendedRoll, DealtDamage, RolledForEffect, RolledMove
from domain.history.envelope import AnyEntry, attributed, steps_of
from domain.history.timeline import Timeline
from domain.kernel.actors import Author
from domain.kernel.event import Retracted, Rewound
from domain.kernel.values import Value
from domain.rules.attribute_values import AttributeChanged
from domain.rules.ruleset import Ruleset
from domain.world.npcs import HarmedNpc
from domain.world.rolls import RolledDice
from projections.commands import UNDO
from projections.events import AnyEvent, view_event
from projections.sentences import sentence
from projections.sentences.history import what_was_undone
from projections.words import aside, closed, counted, listed

AuditKind = Literal[
    "correction", "amendment", "undo", "rewind", "manual", "roll-bonus", "table-dice", "rules",
    "membership", "retraction",
]  # fmt: skip

# The commands that change a sheet or an attribute on the sender's word alone.
BY_HAND = frozenset({
    "mark_xp", "change_barter", "change_meter", "add_modifier", "end_modifier", "suffer_harm",
    "heal", "return_masked_harm", "mark_debility", "clear_debility", "die", "add_gear", "edit_gear",
    "drop_gear", "use_gear", "give_gear", "release_hold", "describe_character", "write_bond",
    "rewrite_bond", "erase_bond", "change_character_attribute", "change_campaign_attribute",
    "change_npc_attribute", "give_barter", "remove_character", "import_character",
})  # fmt: skip
DICE_EVENTS = (
    RolledMove.__name__,
    RolledDice.__name__,
    RolledForEffect.__name__,
    DealtDamage.__name__,
    SufferedHarm.__name__,
)
_FIELDS_OF: dict[tuple[type, ...], tuple[str, ...]] = {
    (resources.MarkedXP, resources.SpentXP): ("xp",),
    (resources.ChangedBarter,): ("barter",),
    (SufferedHarm,): ("health", "harm"),
    (health.Healed, health.ClearedMaskedHarm): ("health", "healing"),
    (health.Died, health.ChangedStatus): ("status",),
    (gear.GainedGear, gear.ChangedGear, gear.UsedGear, gear.LostGear): ("gear",),
    (debilities.GainedDebility, debilities.LostDebility): ("debilities",),
    (carried.GainedModifier, carried.LostModifier): ("modifiers",),
    (carried.GainedHold, carried.LostHold): ("holds",),
    (bonds.BondEvent,): ("bonds",),
    (creation.DescribedCharacter,): ("description",),
    (creation.RemovedCharacter,): ("removed",),
}
# What a finding's `fields` can begin with.
FIELDS = (
    *dict.fromkeys(name for names in _FIELDS_OF.values() for name in names),
    "attributes", "meters", "stats", "moves", "class", "level", "saved_level", "advancements",
    "last_town",
)  # fmt: skip
_MOST_QUOTED = 3


class Finding(Value):
    """`discarded` has the first hundred rolls that an undo, a rewind or a retraction took away.

    `fields` are all that was changed by hand or corrected, and `field` is the first of them.
    `via` is the delegate who sent it for the `actor`.

    A `membership` finding has no command or events; its `seq` is where the log stood.
    """

    kind: AuditKind
    seq: int
    time: datetime
    actor: Author
    via: Author | None
    session: int | None
    command_id: UUID | None
    character_id: UUID | None
    field: str | None
    fields: tuple[str, ...]
    undone: bool
    retracted: bool
    text: str
    events: tuple[AnyEvent, ...]
    discarded: tuple[AnyEvent, ...]


class Flag(Value):
    """A finding before it is worded: all that is needed to filter it and to count it.

    `step` names the operation. `text` is only for one that has no `entries` to be worded from.
    """

    kind: AuditKind
    seq: int
    time: datetime
    actor: Author
    via: Author | None
    session: int | None
    characters: tuple[UUID, ...]
    fields: tuple[str, ...] = ()
    step: str | None = None
    entries: tuple[AnyEntry, ...] = ()
    text: str = ""


def flags_in(command: Sequence[AnyEntry]) -> Iterator[Flag]:
    """Each step of a batch is judged as if it had been sent alone."""
    for step, recorded in steps_of(command):
        for kind, suspects in _suspects(step.name, recorded):
            if entries := tuple(attributed(each, command[0].command) for each in suspects):
                flag = _flag(kind, step.name, entries)
                # What is recorded instead is told in the past, but was decided in the present.
                is_backdated = isinstance(command[0].data, Retracted)
                yield replace(flag, session=command[0].session) if is_backdated else flag


def _flag(kind: AuditKind, step: str, entries: tuple[AnyEntry, ...]) -> Flag:
    sheets = (entry.originator_id for entry in entries if entry.aggregate == "character")
    changed = entries if kind in ("manual", "correction") else ()
    return Flag(
        kind=kind,
        seq=entries[0].seq,
        time=entries[0].timestamp,
        actor=entries[0].actor,
        via=entries[0].via,
        session=entries[0].session,
        characters=tuple(dict.fromkeys(sheets)),
        fields=tuple(dict.fromkeys(name for each in changed for name in _fields_of(each.data))),
        step=step,
        entries=entries,
    )


def _suspects(name: str, step: Sequence[AnyEntry]) -> Iterator[tuple[AuditKind, list[AnyEntry]]]:
    def of(*types: type) -> list[AnyEntry]:
        return [entry for entry in step if isinstance(entry.data, types)]

    yield "undo" if name == UNDO else "rewind", of(Rewound)
    yield "retraction", of(Retracted)
    yield "correction", of(CorrectedSheet)
    yield "amendment", [entry for entry in of(AmendedRoll) if entry.data.by is None]
    yield "manual", list(step) if name in BY_HAND else []
    for entry in of(RolledMove):
        yield "roll-bonus", [entry] if _asked_for(entry.data) else []
    yield "table-dice", [entry for entry in step if dice_source(entry) == "table"]
    yield "rules", of(AdoptedRuleset, ChangedSettings) if step and step[0].seq > 1 else []


def _fields_of(event: object) -> Iterable[str]:
    match event:
        case CorrectedSheet():
            return (change.field for change in event.changes)
        case AttributeChanged():
            return [f"attributes.{event.attribute}"]
        case resources.ChangedMeter():
            return [f"meters.{event.meter}", f"attributes.{event.meter}"]
        case ChangedStat():
            return [f"stats.{event.stat}"]
    return next((names for types, names in _FIELDS_OF.items() if isinstance(event, types)), ())


def is_within(field: str, wanted: str) -> bool:
    """`stats.might` is within itself, and within `stats`."""
    return f"{field}.".startswith(f"{wanted}.")


def groups_of(field: str) -> Iterator[str]:
    """All that it `is_within`."""
    return accumulate(field.split("."), "{}.{}".format)


def is_undone(flag: Flag, timeline: Timeline) -> bool:
    return bool(flag.entries) and not timeline.is_live(flag.entries[0])


def view_finding(
    flag: Flag, rules: Ruleset, timeline: Timeline, discarded: Sequence[AnyEntry] = ()
) -> Finding:
    return Finding(
        kind=flag.kind,
        seq=flag.seq,
        time=flag.time,
        actor=flag.actor,
        via=flag.via,
        session=flag.session,
        command_id=flag.entries[0].command_id if flag.entries else None,
        character_id=flag.characters[0] if flag.entries and flag.characters else None,
        field=flag.fields[0] if flag.fields else None,
        fields=flag.fields,
        undone=is_undone(flag, timeline),
        retracted=bool(flag.entries) and timeline.is_retracted(flag.entries[0]),
        text=text_of(flag, rules),
        events=tuple(view_event(entry, rules, timeline) for entry in flag.entries),
        discarded=tuple(
            replace(view_event(entry, rules), undone=True, retracted=flag.kind == "retraction")
            for entry in discarded
        ),
    )


def text_of(flag: Flag, rules: Ruleset) -> str:
    if flag.kind in ("undo", "rewind"):
        return _went_back(flag.entries)
    text = flag.text or " ".join(sentence(entry, rules) for entry in flag.entries)
    if flag.kind == "roll-bonus":
        return f"{text} The request added {_asked_for(flag.entries[0].data)}."
    return text


def dice_source(entry: AnyEntry) -> str | None:
    """Who rolled this event's dice, if it has any."""
    event = entry.data
    if isinstance(event, RolledMove | RolledForEffect | RolledDice | SufferedHarm | HarmedNpc):
        return event.roll.source if event.roll else None
    return event.damage.source if isinstance(event, DealtDamage) else None


def _asked_for(event: RolledMove) -> str:
    bonuses = [f"{term.value:+}" for term in event.roll.modifiers if term.kind == "request"]
    return listed([*bonuses, *filter(None, [event.requested_mode])])


def _went_back(entries: Sequence[AnyEntry]) -> str:
    event: Rewound = entries[0].data
    quoted = list(dict.fromkeys(filter(None, (what_was_undone(each.undid) for each in entries))))
    moved = [
        f"{verb} {counted(sum(span.last - span.first + 1 for span in spans), 'event')}"
        for verb, spans in (("took back", event.undone), ("restored", event.restored))
        if spans
    ]
    did = listed(moved)
    if quoted:
        did = f"{listed(quoted[:_MOST_QUOTED])}, which {did}"
    return closed(f"{entries[0].actor.name} {did}{aside(event.reason)}")
