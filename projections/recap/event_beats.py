"""Telling what is not a play: lives, growth, bonds, and the GM's world."""

from collections.abc import Mapping
from uuid import UUID

from domain.character import advancement, bonds, creation, health, legacy
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from domain.world import clocks, notes, npcs
from projections.recap.beats import Beat, Weight, beat
from projections.words import counted, gains, listed


def event_beat(
    entry: AnyEntry, place: str | None, note_texts: Mapping[UUID, str], rules: Ruleset
) -> Beat | None:
    """`note_texts` has each note as it now reads, without those since removed or hidden."""
    at = f" at {place}" if place else ""
    if isinstance(entry.data, notes.AddedNote | notes.RevealedNote):
        text = note_texts.get(entry.originator_id)
        return beat(Weight.NARRATION, [entry], "", told=text.strip()) if text else None
    return _of_fate(entry, at, rules) or _of_growth(entry, at, rules) or _of_world(entry)


def _of_fate(entry: AnyEntry, at: str, rules: Ruleset) -> Beat | None:
    event, who = entry.data, entry.name
    match event:
        case health.Died():
            # In a play, the cause is only the move's name, and the play tells that.
            cause = f": {event.cause}" if event.cause and not entry.play_id else ""
            clause, told = f"{who} died{at}", f"{who} died{cause}"
            return beat(Weight.DEATH, [entry], clause, told=told, detail=clause + cause)
        case health.SufferedHarm(status="dying") if event.lost:
            clause = (
                f"{who} was left dying by {event.source}" if event.source else f"{who} fell, dying"
            )
            return beat(Weight.DYING, [entry], clause)
        case health.SufferedHarm() if event.lost and not entry.play_id:
            source = f" from {event.source}" if event.source else ""
            return beat(
                Weight.HURT, [entry], f"{who} took {event.suffered} {rules.terms.harm}{source}"
            )
        case legacy.Respawned(restored_by=helper, where=where):
            woke = f"{who} woke again{f' at {where.place}' if where.place else ''}"
            clause = f"{helper.name} brought {who} back" if helper else woke
            levels = event.previous_level - event.level
            lost = [counted(levels, "level")] * (levels > 0) + [
                f"{event.xp_lost} {rules.terms.xp}"
            ] * (event.xp_lost > 0)
            price = f"at the cost of {listed(lost)}" if lost else "with nothing lost"
            also = [helper.id] if helper else []
            return beat(Weight.RESPAWN, [entry], clause, detail=f"{clause}, {price}", also=also)
    return None


def _of_growth(entry: AnyEntry, at: str, rules: Ruleset) -> Beat | None:
    event, who = entry.data, entry.name
    match event:
        case creation.CreatedCharacter(origin=origin):
            class_ = (
                f" the {rules.name_of(origin.class_, rules.classes_by_id)}" if origin.class_ else ""
            )
            return beat(Weight.ARRIVAL, [entry], f"{who}{class_} joined the party")
        case advancement.LeveledUp(status="retired"):
            return beat(Weight.RETIREMENT, [entry], f"{who} retired at level {event.level}")
        case advancement.LeveledUp():
            clause = f"{who} reached level {event.level}"
            gained = gains(event.advancement, event.advancement_name, rules)
            return beat(Weight.LEVEL, [entry], clause, detail=f"{clause} and {gained}")
        case legacy.SavedLegacy():
            clause = f"{who} saved their legacy"
            return beat(
                Weight.SAVE, [entry], clause, detail=f"{clause}{at}, securing level {event.level}"
            )
        case bonds.BondResolved(other=other):
            clause = f"{who} resolved a bond with {other.name}"
            detail = f'{clause}: "{event.bond.text}"'
            return beat(Weight.BOND, [entry], clause, detail=detail, also=[other.id])
    return None


def _of_world(entry: AnyEntry) -> Beat | None:
    event = entry.data
    match event:
        case npcs.RevealedNpc():
            return beat(Weight.REVEAL, [entry], f"{event.npc.name} was revealed")
        case npcs.HarmedNpc() if event.felled and not entry.play_id:
            return beat(Weight.VICTORY, [entry], f"{event.npc.name} fell")
        case clocks.ChangedClock(clock=clock) if clock.filled == clock.segments:
            return beat(Weight.CLOCK, [entry], f'The clock "{clock.name}" ran out')
        case clocks.RevealedClock(clock=clock):
            clause = f'The clock "{clock.name}" came to light'
            return beat(
                Weight.REVEAL,
                [entry],
                clause,
                detail=f"{clause}, at {clock.filled} of {clock.segments}",
            )
    return None
