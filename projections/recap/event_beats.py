"""Telling single events: lives, bonds, clues, names and clocks."""

from collections.abc import Iterator
from uuid import UUID

from msgspec.structs import replace

from domain.character import advancement, bonds, creation, debilities, health, legacy
from domain.character.play_events import Declared, SpentHold
from domain.history.envelope import AnyEntry
from domain.kernel.values import capitalised
from domain.world import clocks, npcs
from domain.world.namesakes import common_name
from projections.recap.beats import Beat, Weight, aside_beat, key_for
from projections.recap.english import as_sentence, at_place, common_noun, quoted, within_sentence
from projections.recap.model import Mention
from projections.recap.source import Source, respelled
from projections.sentences.character import arrival
from projections.words import indefinite, listed


def event_beats(source: Source) -> Iterator[Beat]:
    for entry in source.standing:
        if beat := _of_fate(source, entry) or _of_character(source, entry):
            yield beat
    yield from _renames(source)
    yield from _passing_debilities(source)
    yield from _of_clocks(source)


def _of_fate(source: Source, entry: AnyEntry) -> Beat | None:
    event, who = entry.data, entry.name
    match event:
        case legacy.Respawned(restored_by=helper, where=where):
            woke = f"{who} woke again{f' {at_place(where.place)}' if where.place else ''}"
            text = f"{helper.name} brought {who} back" if helper else woke
            return source.beat(
                "return", Weight.RESPAWN, [entry], text, also=[source.target(helper)]
            )
        case advancement.LeveledUp(status="retired"):
            return source.beat("retired", Weight.RETIREMENT, [entry], f"{who} retired")
        case creation.CreatedCharacter():
            joined = arrival(event, who, "party", source.rules)
            described = f"{joined}: {event.description}" if event.description.strip() else joined
            return source.beat("joined", Weight.ARRIVAL, [entry], described, gist=joined)
    return None


def _of_character(source: Source, entry: AnyEntry) -> Beat | None:
    event, who = entry.data, entry.name
    match event:
        case legacy.SavedLegacy():
            pronouns = source.pronouns(entry.originator_id)
            text = f"{who} saved {pronouns.possessive if pronouns else 'their'} legacy"
            return source.beat("legacy", Weight.SAVE, [entry], text)
        case bonds.BondResolved(other=other):
            gist = f"{who} resolved a bond with {other.name}"
            text = f"{gist}: {quoted(event.bond.text)}"
            return source.beat(
                "bond", Weight.BOND, [entry], text, gist=gist, also=[source.target(other)]
            )
        case SpentHold(text=str(clue)) if clue.strip():
            whom = source.target(event.target) or _held_over(source, entry)
            lead = f"drew on {event.move_name}"
            if event.option_text.endswith("?"):
                of = f" of {source.called(whom)}" if whom and whom.kind == "npc" else ""
                lead = f"asked {quoted(event.option_text)}{of} and learned"
            also = (whom, *source.named_in(clue))
            weight = Weight.CLUE if clue.count(" ") > 2 else Weight.NOTED
            return source.beat("clue", weight, [entry], f"{who} {lead}: {quoted(clue)}", also=also)
    return None


def _held_over(source: Source, spent: AnyEntry) -> Mention | None:
    """The target of the move that gave the hold."""
    for entry in reversed(source.entries[: source.positions[spent.seq]]):
        own = entry.originator_id == spent.originator_id
        if own and isinstance(entry.data, Declared) and entry.data.move == spent.data.move:
            return source.target(entry.data.target)
    return None


def _renames(source: Source) -> Iterator[Beat]:
    """Each mentions the name that needs explaining.

    A name that is changed before anything has happened under it was only a slip.
    """
    known, in_use = dict(source.earlier_names), set(source.earlier_names)
    for entry in source.standing:
        event, key = entry.data, entry.originator_id
        if not isinstance(
            event, creation.CreatedCharacter | creation.DescribedCharacter | npcs.NpcShown
        ):
            in_use |= (
                set(known) if isinstance(event, Declared) or entry.aggregate == "note" else set()
            )
            continue
        name = event.npc.name if isinstance(event, npcs.NpcShown) else event.name
        old, known[key] = known.get(key, name), name
        minor = key in source.npcs and source.crowd_of(key)
        if respelled(old, name) == name or minor:
            continue
        if key in source.npcs and common_name(old) != old:
            text = f"One {common_noun(common_name(old))} turned out to be {within_sentence(name)}"
            yield source.beat("name", Weight.RENAME, [entry], text, gist=text + source.label(key))
        elif key in in_use and (who := source.subject_of(entry)):
            verb = "turned out to be" if key in source.npcs else "took the name"
            beat = source.beat(
                "name", Weight.RENAME, [entry], f"{old} {verb} {within_sentence(name)}"
            )
            yield replace(beat, mentions=(replace(who, name=old),))


def _passing_debilities(source: Source) -> Iterator[Beat]:
    """Those that are gone again by the end. Any other is told among what is still open."""
    marked: dict[tuple[UUID, str], AnyEntry] = {}
    for entry in source.standing:
        event, who = entry.data, entry.originator_id
        gone: list[tuple[UUID, str]] = []
        if isinstance(event, debilities.GainedDebility):
            marked[who, event.debility.id] = entry
        elif isinstance(event, debilities.LostDebility):
            gone = [(who, event.debility.id)]
        elif isinstance(event, health.Died):
            gone = [key for key in marked if key[0] == who]
        for mark in filter(None, (marked.pop(key, None) for key in gone)):
            kind = indefinite(source.rules.terms.debility)
            text = f"{mark.name} suffered {kind}: {mark.data.debility.text}"
            stock = mark.data.debility.id in source.rules.debilities_by_id
            yield source.beat("debility", Weight.REMARK if stock else Weight.NOTED, [mark], text)


def _of_clocks(source: Source) -> Iterator[Beat]:
    """Once for each: that it ran out, came to light, or was stopped in time."""
    told: dict[UUID, Beat] = {}
    for entry in source.standing:
        event, key = entry.data, entry.originator_id
        if entry.aggregate != "clock" or key not in source.things:
            continue
        last = source.things[key]
        name, gone = quoted(last.name), isinstance(event, clocks.RemovedClock) and not event.hidden
        full = isinstance(event, clocks.ClockShown) and event.clock.filled == event.clock.segments
        if isinstance(event, clocks.RevealedClock):
            text = f"The party learned of {name}{' too late to stop it' * full}"
            weight = Weight.CLOCK if full else Weight.REVEAL
            # A clock is only the GM's label for what a note tells better.
            weight = Weight.BELATED if full and source.is_noted_nearby(entry, last.name) else weight
            told[key] = replace(source.beat("clock", weight, [entry], text), twist=True)
        elif full and (key not in told or told[key].weight not in (Weight.CLOCK, Weight.BELATED)):
            told[key] = source.beat("clock", Weight.CLOCK, [entry], f"The clock {name} ran out")
        elif gone and 0 < last.filled < last.segments:
            text = f"The clock {name} never ran out"
            stopped = source.beat("clock", Weight.CROWD, [entry], text)
            told[key] = replace(stopped, twist=key in told)
    return (replace(beat, id=key_for("clock", key)) for key, beat in told.items())


def new_faces(source: Source) -> Iterator[Beat]:
    """A line for each who is described or revealed, and one for the rest. A crowd has none."""
    met: dict[UUID, AnyEntry] = {}
    for entry in source.standing:
        if isinstance(entry.data, npcs.AddedNpc | npcs.RevealedNpc):
            met.setdefault(entry.originator_id, entry)
    plain: list[tuple[Mention, int]] = []
    described = set[str]()
    for key, entry in met.items():
        who, description = source.mention(key), source.npcs[key].description.strip()
        crowd = source.crowd_of(key)
        revealed = isinstance(entry.data, npcs.RevealedNpc)
        if who and description and description not in described:
            described.add(description)
            text = f"{capitalised(crowd) if crowd else who.name}: {as_sentence(description)}"
            yield replace(_face(who, Weight.FACE, text, entry), twist=revealed)
        elif who and not crowd and revealed:
            text = f"{source.called(who)} came into the story"
            yield replace(_face(who, Weight.DETAIL, text, entry), twist=True)
        elif who and not crowd:
            plain.append((who, entry.seq))
    if plain:
        faces, seqs = zip(*plain, strict=True)
        text = f"The party {'also ' * bool(described)}met {listed(map(source.called, faces))}"
        yield aside_beat("new_faces", f"faces-{source.start}", Weight.DETAIL, text, seqs, faces)


def _face(who: Mention, weight: Weight, text: str, entry: AnyEntry) -> Beat:
    return aside_beat("new_faces", key_for("face", who.id), weight, text, [entry.seq], [who])
