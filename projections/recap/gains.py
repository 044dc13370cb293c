"""What play gave and took. It is counted from the events, so a correction is no earning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from msgspec import field
from msgspec.structs import replace

from domain.campaign.attributes import ChangedCampaignAttribute
from domain.character import advancement, bonds, changes, gear, legacy, resources
from domain.character.corrections import CorrectedSheet
from domain.character.creation import CreatedCharacter
from domain.character.play_events import Declared
from domain.character.state import Gear
from domain.history.envelope import AnyEntry
from domain.kernel.values import Value
from domain.rules.attributes import Plain
from domain.rules.ruleset import Ruleset
from projections.recap.beats import Beat, Weight, aside_beat, key_for
from projections.recap.english import joined, some, with_article, within_sentence
from projections.recap.model import Mention
from projections.recap.source import Source
from projections.sentences.character import correction_in_words
from projections.words import change_in_words, gains, spelled

# Enough to show where a long career's sums come from, and keep a digest small.
_MOST_CITED = 40


class Climb(Value):
    """From level `before` to `after`, by way of `lowest` and `highest`."""

    before: int
    after: int
    lowest: int
    highest: int
    seqs: tuple[int, ...]


class Shift(Value):
    """Something went from `before` to `after`. `name` is the ruleset's."""

    name: str
    before: Plain
    after: Plain
    seqs: tuple[int, ...] = ()


class Gift(Value):
    """What the advancement at one level gave, as in "learned Hold the Line"."""

    level: int
    words: str


class Gains(Value):
    """One character's, over any stretch of play. Those of two stretches add up with `then`."""

    who: Mention
    level: Climb | None = None
    gifts: tuple[Gift, ...] = ()
    forgotten: tuple[str, ...] = ()
    xp_lost: int = 0
    earned: int = 0
    spent: int = 0
    barter: int = 0
    bonds: int = 0
    numbers: dict[str, Shift] = field(default_factory=dict)
    bought: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    corrected: tuple[str, ...] = ()
    seqs: tuple[int, ...] = ()

    def then(self, later: "Gains") -> "Gains":
        level, old, new = self.level or later.level, self.level, later.level
        if old and new:
            level = Climb(
                before=old.before,
                after=new.after,
                lowest=min(old.lowest, new.lowest),
                highest=max(old.highest, new.highest),
                seqs=(*old.seqs, *new.seqs),
            )
        kept = [gift for gift in self.gifts if not new or gift.level <= new.lowest]
        undone = {gift.words.removeprefix("learned ") for gift in self.gifts if gift not in kept}
        return Gains(
            who=later.who,
            level=level,
            gifts=(*kept, *later.gifts),
            forgotten=(*self.forgotten, *(each for each in later.forgotten if each not in undone)),
            xp_lost=self.xp_lost + later.xp_lost,
            earned=self.earned + later.earned,
            spent=self.spent + later.spent,
            barter=self.barter + later.barter,
            bonds=self.bonds + later.bonds,
            numbers=all_shifted(self.numbers, later.numbers),
            bought=(*self.bought, *later.bought),
            given=(*self.given, *later.given),
            corrected=(*self.corrected, *later.corrected),
            seqs=(*self.seqs, *later.seqs)[-_MOST_CITED:],
        )


def _shifted(earlier: Shift | None, later: Shift) -> Shift:
    if earlier is None:
        return later
    return replace(later, before=earlier.before, seqs=(*earlier.seqs, *later.seqs)[-_MOST_CITED:])


def all_shifted(earlier: dict[str, Shift], later: dict[str, Shift]) -> dict[str, Shift]:
    return earlier | {key: _shifted(earlier.get(key), each) for key, each in later.items()}


class Dealings(NamedTuple):
    """The events that count, and the commands in which something was paid for."""

    entries: list[AnyEntry]
    purchases: set[UUID]


def dealings_of(source: Source) -> Dealings:
    entries = list(_in_play(source))
    purchases = set()
    for first, second in pairwise(entries):
        by_type = {type(each.data): each for each in (first, second)}
        got, paid = by_type.get(gear.GainedGear), by_type.get(resources.ChangedBarter)
        if got and paid and paid.data.amount < 0 and got.originator_id == paid.originator_id:
            named = got.data.gear.name.casefold() in (paid.data.reason or "").casefold()
            if named or got.command_id == paid.command_id:
                purchases |= {got.command_id, paid.command_id}
    return Dealings(entries, purchases)


def _in_play(source: Source) -> Iterator[AnyEntry]:
    """Without a newcomer's outfitting: all that they are given before the story next moves."""
    arriving: dict[UUID, list[AnyEntry]] = {}
    for entry in source.standing:
        if isinstance(entry.data, CreatedCharacter):
            arriving[entry.originator_id] = [entry]
        elif isinstance(entry.data, Declared) or entry.aggregate not in ("character", "attribute"):
            yield from (each for own in arriving.values() for each in _earned_on_arrival(own))
            arriving = {}
            yield entry
        elif entry.originator_id in arriving:
            arriving[entry.originator_id].append(entry)
        else:
            yield entry
    yield from (each for own in arriving.values() for each in _earned_on_arrival(own))


def _earned_on_arrival(entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    """XP counts, unless it is part of catching up with the party."""
    if any(isinstance(e.data, CorrectedSheet | advancement.LeveledUp) for e in entries):
        return []
    later = (e for e in entries if e.command_id != entries[0].command_id)
    return [entry for entry in later if isinstance(entry.data, resources.MarkedXP)]


def gains_of(source: Source, dealings: Dealings) -> list[Gains]:
    own: dict[UUID, list[Gains]] = defaultdict(list)
    for entry in dealings.entries:
        who = source.subject_of(entry) if entry.aggregate == "character" else None
        if who and (step := _step(Gains(who=who), entry, source.rules, dealings)):
            own[who.id].append(replace(step, seqs=(entry.seq,)))
    return [reduce(Gains.then, own[key]) for key in source.characters if key in own]


def _step(none: Gains, entry: AnyEntry, rules: Ruleset, dealings: Dealings) -> Gains | None:
    event = entry.data
    match event:
        case advancement.LeveledUp():
            words = gains(event.advancement, event.advancement_name, rules)
            level = _climb(event.level - 1, entry)
            return replace(none, level=level, gifts=(Gift(level=event.level, words=words),))
        case legacy.Respawned():
            level = _climb(event.previous_level, entry)
            moves = (rules.moves_by_id.get(each.move or "") for each in reversed(event.lost))
            forgotten = tuple(move.name for move in moves if move)
            return replace(none, level=level, forgotten=forgotten, xp_lost=event.xp_lost)
        case resources.MarkedXP():
            return replace(none, earned=event.amount)
        case resources.SpentXP():
            return replace(none, spent=event.amount)
        case resources.ChangedBarter():
            return replace(none, barter=event.amount)
        case CorrectedSheet(changes=(_, *_)):
            corrected = (correction_in_words(each, rules) for each in event.changes)
            return replace(none, corrected=tuple(corrected))
        case bonds.WroteBond():
            return replace(none, bonds=1)
        case gear.GainedGear() if entry.command_id in dealings.purchases:
            return replace(none, bought=(gear_name(event.gear),))
        case gear.LostGear(to=to) if to:
            return replace(none, given=(f"{gear_name(event.gear)} to {to.name}",))
    numbers = _numbers(event)
    return replace(none, numbers=numbers) if numbers else None


def _climb(before: int, entry: AnyEntry) -> Climb:
    after = entry.data.level
    lowest, highest = sorted((before, after))
    return Climb(before=before, after=after, lowest=lowest, highest=highest, seqs=(entry.seq,))


def _numbers(event: object) -> dict[str, Shift]:
    """Only numbers: a list, such as today's spells, comes and goes by itself."""
    match event:
        case changes.ChangedStat():
            return {
                event.stat: Shift(
                    name=event.name, before=f"{event.before:+}", after=f"{event.value:+}"
                )
            }
        case resources.ChangedMeter():
            before = event.level - event.amount
            return {event.meter: Shift(name=event.name, before=before, after=event.level)}
        case changes.ChangedAttribute(with_=None) if type(event.value) is int:
            return {event.attribute: Shift(name=event.name, before=event.before, after=event.value)}
    return {}


def gear_name(thing: Gear) -> str:
    if thing.quantity > 1:
        return f"{thing.name} \u00d7{thing.quantity}"
    return within_sentence(thing.name) if thing.item else with_article(thing.name)


def gain_beats(own: Gains, rules: Ruleset, start: int) -> Iterator[Beat]:
    """A line for the level, which may be a turning point or a cost, and one for the rest."""
    who = own.who
    growth = list(_growth(own, rules))
    if growth and own.level:
        fell = own.level.after <= own.level.before
        weight = Weight.UNSETTLED if fell else Weight.LEVEL
        key, text = key_for(f"level-{start}", who.id), f"{who.name} {joined(growth)}"
        # Only a return from death takes levels away.
        text = f"After dying, {text}" if own.level.after < own.level.before else text
        yield aside_beat("changes", key, weight, text, own.level.seqs, [who], cost=fell)
    if rest := list(_ledger(own, rules)):
        key, text = key_for(f"gains-{start}", who.id), f"{who.name} {joined(rest)}"
        yield aside_beat("changes", key, Weight.ROUTINE, text, own.seqs, [who])


def _growth(own: Gains, rules: Ruleset) -> Iterator[str]:
    if own.level and own.level.before != own.level.after:
        verb = "rose" if own.level.after > own.level.before else "fell"
        yield f"{verb} from level {own.level.before} to {own.level.after}"
    elif own.level and own.level.highest > own.level.after:
        yield f"reached level {own.level.highest} only to fall back to {own.level.after}"
    by_verb: dict[str, list[str]] = defaultdict(list)
    for gift in own.gifts:
        verb, _, rest = gift.words.partition(" ")
        by_verb[verb].append(rest)
    yield from (f"{verb} {some(names)}" for verb, names in by_verb.items())
    if own.forgotten:
        yield f"forgot {some(own.forgotten)}"
    if own.xp_lost:
        yield f"lost {own.xp_lost} {rules.terms.xp}"


def _ledger(own: Gains, rules: Ruleset) -> Iterator[str]:
    for verb, amount in (("earned", own.earned), ("spent", own.spent)):
        if amount:
            yield f"{verb} {amount} {rules.terms.xp}"
    for each in own.numbers.values():
        if each.before != each.after:
            yield f"went from {each.before} to {each.after} {each.name}"
    for verb, things in (("bought", own.bought), ("gave", own.given)):
        if things:
            yield f"{verb} {some(things)}"
    if own.barter:
        how = "richer" if own.barter > 0 else "poorer"
        yield f"ended {abs(own.barter)} {rules.terms.barter} {how}"
    if own.bonds:
        yield "formed a new bond" if own.bonds == 1 else f"formed {spelled(own.bonds)} new bonds"
    if own.corrected:
        yield f"had the sheet corrected ({some(own.corrected)})"


def shared_shifts(entries: Iterable[AnyEntry]) -> dict[str, Shift]:
    """What became of the campaign's attributes."""
    shifts: dict[str, Shift] = {}
    for entry in entries:
        if isinstance(event := entry.data, ChangedCampaignAttribute):
            step = Shift(name=event.name, before=event.before, after=event.value, seqs=(entry.seq,))
            shifts = all_shifted(shifts, {event.attribute: step})
    return shifts


def shared_beats(shifts: dict[str, Shift], rules: Ruleset, start: int) -> Iterator[Beat]:
    for key, each in shifts.items():
        if each.before != each.after:
            text = f"{each.name} {change_in_words(key, each.before, each.after, rules)}"
            before, after = each.before, each.after
            fell = type(before) is int and type(after) is int and after < before
            weight = Weight.CROWD if fell else Weight.SKIRMISH
            yield aside_beat("changes", f"shared-{key}-{start}", weight, text, each.seqs, cost=fell)
