"""What a GM checks first: everything that people decided and the rules did not."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from domain.campaign.setup import AdoptedRuleset, ChangedSettings
from domain.character.corrections import CorrectedSheet
from domain.character.health import SufferedHarm
from domain.character.play_events import AmendedRoll, DealtDamage, RolledForEffect, RolledMove
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Author
from domain.kernel.event import Rewound
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from domain.world.npcs import HarmedNpc
from domain.world.rolls import RolledDice
from projections.events import AnyEvent, view_event
from projections.sentences import sentence
from projections.words import aside, closed, counted, listed

AuditKind = Literal[
    "correction", "amendment", "undo", "rewind", "manual", "roll-bonus", "table-dice", "rules",
    "membership",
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


class Finding(Value):
    """`discarded` has the first hundred rolls that an undo or a rewind took out of the story.

    A `membership` finding has no command or events; its `seq` is where the log stood.
    """

    kind: AuditKind
    seq: int
    time: datetime
    actor: Author
    command_id: UUID | None
    character_id: UUID | None
    undone: bool
    text: str
    events: tuple[AnyEvent, ...]
    discarded: tuple[AnyEvent, ...]


def findings_in(
    command: Sequence[AnyEntry], rules: Ruleset, undone: bool, discarded: Sequence[AnyEntry] = ()
) -> Iterator[Finding]:
    for kind, entries, text in _suspects(command, rules):
        if entries:
            events = tuple(view_event(entry, rules, undone=undone) for entry in entries)
            yield Finding(
                kind=kind,
                seq=entries[0].seq,
                time=entries[0].timestamp,
                actor=entries[0].actor,
                command_id=entries[0].command_id,
                character_id=next(filter(None, (event.character_id for event in events)), None),
                undone=undone,
                text=text or " ".join(event.text for event in events),
                events=events,
                discarded=tuple(view_event(entry, rules, undone=True) for entry in discarded),
            )


def _suspects(
    command: Sequence[AnyEntry], rules: Ruleset
) -> Iterator[tuple[AuditKind, list[AnyEntry], str | None]]:
    def of(*types: type) -> list[AnyEntry]:
        return [entry for entry in command if isinstance(entry.data, types)]

    name = command[0].command.name if command[0].command else ""
    if rewinds := of(Rewound):
        yield "undo" if name == "undo_command" else "rewind", rewinds, _went_back(rewinds[0])
    yield "correction", of(CorrectedSheet), None
    yield "amendment", [entry for entry in of(AmendedRoll) if entry.data.by is None], None
    yield "manual", list(command) if name in BY_HAND else [], None
    for entry in of(RolledMove):
        if asked := _asked_for(entry.data):
            yield "roll-bonus", [entry], f"{sentence(entry, rules)} The request added {asked}."
    yield "table-dice", [entry for entry in command if dice_source(entry) == "table"], None
    yield "rules", of(AdoptedRuleset, ChangedSettings) if command[0].seq > 1 else [], None


def dice_source(entry: AnyEntry) -> str | None:
    """Who rolled this event's dice, if it has any."""
    event = entry.data
    if isinstance(event, RolledMove | RolledForEffect | RolledDice | SufferedHarm | HarmedNpc):
        return event.roll.source if event.roll else None
    return event.damage.source if isinstance(event, DealtDamage) else None


def _asked_for(event: RolledMove) -> str:
    bonuses = [f"{term.value:+}" for term in event.roll.modifiers if term.kind == "request"]
    return listed([*bonuses, *filter(None, [event.requested_mode])])


def _went_back(entry: AnyEntry) -> str:
    event: Rewound = entry.data
    did = [
        f"{verb} {counted(sum(span.last - span.first + 1 for span in spans), 'event')}"
        for verb, spans in (("took back", event.undone), ("restored", event.restored))
        if spans
    ]
    return closed(f"{entry.actor.name} {listed(did)}{aside(event.reason)}")
