"""Loot, losses and payments: the gear and money that changed hands other than in a shop."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from uuid import UUID

from msgspec.structs import replace

from domain.character.gear import GainedGear, LostGear
from domain.character.resources import ChangedBarter
from domain.character.state import Gear
from domain.history.envelope import AnyEntry
from domain.kernel.values import Value
from projections.recap.beats import Beat, Weight, aside_beat, distinct, key_for
from projections.recap.english import joined, one_line, some, within_sentence
from projections.recap.gains import Dealings, gear_name
from projections.recap.model import Mention
from projections.recap.source import Source
from projections.words import aside, listed


def found_gear(dealings: Dealings) -> list[AnyEntry]:
    """Neither bought, nor handed over within the party, nor gone again by the end."""
    found: dict[UUID, AnyEntry] = {}
    for entry in dealings.entries:
        event = entry.data
        if isinstance(event, GainedGear) and not event.from_:
            found |= {} if entry.command_id in dealings.purchases else {event.gear.id: entry}
        elif isinstance(event, LostGear) and not event.to:
            found.pop(event.gear.id, None)
    return list(found.values())


def _is_treasure(thing: Gear) -> bool:
    """What the rules list is only supplies, and so is what is jotted down as "rope"."""
    jotted = thing.name.isalpha() and thing.name.islower() and not thing.description
    return thing.item is None and not jotted


def loot_beat(
    who: Mention, things: Sequence[Gear], seqs: Iterable[int], start: int, verb: str
) -> Beat:
    names = [gear_name(each) + aside(one_line(each.description).rstrip(".")) for each in things]
    weight = Weight.TREASURE if any(map(_is_treasure, things)) else Weight.DETAIL
    key, text = key_for(f"loot-{start}", who.id), f"{who.name} {verb}"
    beat = aside_beat("loot", key, weight, f"{text} {listed(dict.fromkeys(names))}", seqs, [who])
    return replace(beat, gist=f"{text} {listed(dict.fromkeys(map(gear_name, things)))}.")


def belonging_beats(source: Source, dealings: Dealings) -> Iterator[Beat]:
    for who, entries in _by_owner(source, found_gear(dealings)):
        things = [_as_it_now_is(source, entry) for entry in entries]
        yield loot_beat(who, things, (entry.seq for entry in entries), source.start, "picked up")
    sales = _sales(dealings.entries)
    # What came and went within the session is no loss.
    passing = {
        e.data.gear.id
        for e in dealings.entries
        if isinstance(e.data, GainedGear) and not e.data.from_
    }
    dropped = (e for e in dealings.entries if isinstance(e.data, LostGear) and not e.data.to)
    gone = [entry for entry in dropped if entry.data.gear.id not in passing]
    sold = [entry for entry in gone if entry.seq in sales]
    spent = [entry for entry in gone if entry.seq not in sales and _is_used_up(entry)]
    lost = [entry for entry in gone if entry.seq not in sales and not _is_used_up(entry)]
    for who, entries in _by_owner(source, lost):
        dear = any(entry.data.gear.item is None for entry in entries)
        yield aside_beat(
            "changes",
            key_for(f"lost-{source.start}", who.id),
            Weight.LOSS if dear else Weight.CROWD,
            f"{who.name} no longer has {listed(_what_went(source, entries))}",
            (entry.seq for entry in entries),
            [who],
            cost=True,
        )
    for kind, verb, some_gone in (("sold", "sold", sold), ("used", "used up", spent)):
        for who, entries in _by_owner(source, some_gone):
            text = f"{who.name} {verb} {listed(_what_went(source, entries))}"
            key, seqs = key_for(f"{kind}-{source.start}", who.id), (e.seq for e in entries)
            yield aside_beat("changes", key, Weight.ROUTINE, text, seqs, [who])
    yield from _of_money(source, dealings, sales)


class GearMove(Value):
    """A whole piece of gear came to a character, or left them."""

    owner: UUID
    id: UUID
    name: str
    came: bool
    seq: int


def gear_moves(dealings: Dealings) -> Iterator[GearMove]:
    for entry in dealings.entries:
        event = entry.data
        if isinstance(event, GainedGear) or (isinstance(event, LostGear) and not event.kept):
            yield GearMove(
                owner=entry.originator_id,
                id=event.gear.id,
                name=_known(event.gear),
                came=isinstance(event, GainedGear),
                seq=entry.seq,
            )


def kit_beats(
    who: Mention, held: Sequence[Gear], moves: Sequence[GearMove], start: int
) -> Iterator[Beat]:
    """Over a longer story, how what is `held` differs from what they began with."""
    now = {each.id: each for each in held}
    firsts = {each.id: each for each in reversed(moves) if each.owner == who.id}.values()
    net = sorted((each for each in firsts if each.came == (each.id in now)), key=lambda m: m.seq)
    gained = [gear_name(now[each.id]) for each in net if each.came]
    lost = [each.name for each in net if not each.came]
    clauses = [
        f"{verb} {some(them)}"
        for verb, them in (("gained", gained), ("no longer has", lost))
        if them
    ]
    if clauses:
        key, text = key_for(f"kit-{start}", who.id), f"{who.name} {joined(clauses)}"
        yield aside_beat("changes", key, Weight.ROUTINE, text, (each.seq for each in net), [who])


def _known(thing: Gear) -> str:
    name = gear_name(thing)
    return f"the {name}" if thing.item and name == thing.name and "'" not in name else name


def _what_went(source: Source, entries: Sequence[AnyEntry]) -> Iterator[str]:
    """From one owner. Like things are counted together, and one of several is not "the" one."""
    held = {each.name for each in source.characters[entries[0].originator_id].gear}
    alike: dict[str, list[Gear]] = defaultdict(list)
    for entry in entries:
        alike[entry.data.gear.name].append(entry.data.gear)
    for name, pieces in alike.items():
        went = replace(pieces[0], quantity=sum(each.quantity for each in pieces))
        is_one_of_several = went.item and went.quantity == 1 and name in held
        yield f"one {gear_name(went)}" if is_one_of_several else _known(went)


def _as_it_now_is(source: Source, gained: AnyEntry) -> Gear:
    then: Gear = gained.data.gear
    held = (g for g in source.characters[gained.originator_id].gear if g.id == then.id)
    return replace(next(held, then), quantity=then.quantity)


def _by_owner(
    source: Source, entries: Sequence[AnyEntry]
) -> Iterator[tuple[Mention, list[AnyEntry]]]:
    for who in distinct(map(source.subject_of, entries)):
        yield who, [entry for entry in entries if entry.originator_id == who.id]


def _is_loss(entry: AnyEntry) -> bool:
    return isinstance(entry.data, LostGear) and not entry.data.to and entry.data.gear.uses != 0


def _is_used_up(entry: AnyEntry) -> bool:
    """Its last use is gone, or a move took it, as drinking takes a potion."""
    return entry.data.gear.uses == 0 or entry.play_id is not None


def _sales(entries: Sequence[AnyEntry]) -> set[int]:
    """Gear that was dropped and money that came straight after, which is neither loss nor loot."""
    seqs = set()
    for sold, paid in pairwise(entries):
        got_money = isinstance(paid.data, ChangedBarter) and paid.data.amount > 0
        if got_money and _is_loss(sold) and sold.originator_id == paid.originator_id:
            seqs |= {sold.seq, paid.seq}
    return seqs


def _of_money(source: Source, dealings: Dealings, sales: set[int]) -> Iterator[Beat]:
    """Sums with a reason, those with the same one together. A loan within the party is no news."""
    sums: dict[tuple[str, bool], list[AnyEntry]] = defaultdict(list)
    for entry in dealings.entries:
        event = entry.data
        if not isinstance(event, ChangedBarter) or not (reason := one_line(event.reason or "")):
            continue
        traded = entry.command_id in dealings.purchases or entry.seq in sales or entry.play_id
        if not traded and not _is_within_party(source, entry):
            sums[reason, event.amount > 0].append(entry)
    purses: dict[tuple[tuple[Mention, ...], bool], list[list[AnyEntry]]] = defaultdict(list)
    for (_, gained), entries in sums.items():
        purses[distinct(map(source.subject_of, entries)), gained].append(entries)
    for (who, gained), lots in purses.items():
        verb = "paid" if not gained else "shared" if who[1:] else "got"
        amounts = listed(_sum_and_reason(source, entries) for entries in lots)
        yield aside_beat(
            "loot" if gained else "changes",
            f"money-{lots[0][0].seq}",
            Weight.CROWD if gained else Weight.TREASURE,
            f"{listed(each.name for each in who)} {verb} {amounts}",
            (entry.seq for entries in lots for entry in entries),
            who,
            cost=not gained,
        )


def _sum_and_reason(source: Source, entries: Sequence[AnyEntry]) -> str:
    amount, reason = abs(sum(e.data.amount for e in entries)), one_line(entries[0].data.reason)
    return f"{amount} {source.rules.terms.barter} ({within_sentence(reason.rstrip('.'))})"


def _is_within_party(source: Source, entry: AnyEntry) -> bool:
    """Another character's money moved by as much the other way, just before or after."""
    at = source.positions[entry.seq]
    return any(
        isinstance(other.data, ChangedBarter)
        and other.data.amount == -entry.data.amount
        and other.originator_id != entry.originator_id
        for other in source.entries[max(0, at - 1) : at + 2]
    )
