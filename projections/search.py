"""What can be found in a log, and what a query finds of it.

`searchable` depends on one entry and the rules, never on the query or the rest of the log, so an
index can keep what it gives. Entries must have been through the visibility filter.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from domain.campaign.scenes import SceneEvent
from domain.campaign.state import Scene
from domain.character.creation import CreatedCharacter, DescribedCharacter
from domain.character.gear import ChangedGear, GainedGear
from domain.character.state import CharacterState, Gear
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Party
from domain.kernel.text import fold
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from domain.world.clocks import ClockState
from domain.world.notes import NoteState
from domain.world.npcs import NpcState
from domain.world.things import Removed, Shown
from domain.world.threads import ThreadState
from projections.events import AnyEvent
from projections.sentences import sentence
from projections.visibility import public_part

ThingKind = Literal["character", "npc", "thread", "clock", "note", "gear", "scene"]
HitKind = Literal[ThingKind, "event"]

_EXCERPT_LENGTH = 200
_EXCERPT_LEAD = 60


class Hit(Value):
    """A thing, with its `id` and present `name`, or else an `event`.

    `excerpt` is from the name or the text that matched, which if `former` the thing has no longer.
    One that is `gone` has been removed, or lost, and has its last name.
    `character_id` is whoever carries the gear, or whose event it is.
    """

    kind: HitKind
    id: UUID | None = None
    name: str | None = None
    character_id: UUID | None = None
    excerpt: str
    former: bool = False
    gone: bool = False
    event: AnyEvent | None = None


class Description(NamedTuple):
    """What a thing was called, and what was written of it, at one point."""

    kind: ThingKind
    id: UUID
    name: str | None
    texts: tuple[str | None, ...] = ()


class Searchable(NamedTuple):
    """`involves` are the things by any of whose names the event is also found."""

    texts: tuple[str, ...]
    involves: tuple[UUID, ...]


def searchable(entry: AnyEntry, rules: Ruleset) -> Searchable:
    event, told = entry.data, sentence(entry, rules)
    untold = (getattr(event, name, None) for name in ("note", "title"))
    parts = (getattr(event, name) for name in event.__struct_fields__)
    return Searchable(
        texts=(told, *(each for each in untold if isinstance(each, str) and each not in told)),
        involves=(
            entry.originator_id,
            *(each.id for each in parts if isinstance(each, Party | Gear | Scene)),
        ),
    )


def search_terms(entry: AnyEntry, rules: Ruleset) -> dict[str, set[str]]:
    """For an index: all that any reader could find it by. So this alone takes it unfiltered."""
    terms: dict[str, set[str]] = defaultdict(set)
    public = public_part(entry)
    for seen in (entry,) if public is entry else (entry, public):
        texts, involves = searchable(seen, rules)
        terms["word"].update(_words_in(*texts))
        terms["involves"].update(map(str, involves))
        if isinstance(seen.data, Shown | Removed):
            terms["thing"].add(str(seen.originator_id))
        for told in descriptions_in(seen):
            terms["thing"].add(str(told.id))
            terms["kind"].add(told.kind)
            terms["name"].update(_words_in(told.name))
            terms["description"].update(_words_in(told.name, *told.texts))
    return terms


def _words_in(*texts: str | None) -> list[str]:
    return fold(" ".join(filter(None, texts))).split()


def descriptions_in(entry: AnyEntry) -> Iterator[Description]:
    match event := entry.data:
        case Shown():
            yield from descriptions_of(entry.originator_id, event.shown())
        case SceneEvent():
            yield from descriptions_of(event.scene.id, event.scene)
        case GainedGear() | ChangedGear():
            yield from descriptions_of(event.gear.id, event.gear)
        case CreatedCharacter():
            yield from descriptions_of(entry.originator_id, event.first_state())
        case DescribedCharacter():
            yield _of_character(entry.originator_id, event)


def descriptions_of(thing: UUID, state: object) -> Iterator[Description]:
    """The thing's own and, for a character, then those of their gear."""
    match state:
        case CharacterState():
            yield _of_character(thing, state)
            for gear in state.gear:
                yield from descriptions_of(gear.id, gear)
        case NpcState():
            yield Description("npc", thing, state.name, (state.description, *state.tags))
        case ThreadState():
            yield Description("thread", thing, state.title, (state.text, state.outcome))
        case ClockState():
            yield Description("clock", thing, state.name)
        case NoteState():
            yield Description("note", thing, state.title, (state.text,))
        case Gear():
            yield Description("gear", thing, state.name, (state.description, *state.tags))
        case Scene():
            yield Description("scene", thing, state.place)


def _of_character(character: UUID, told: CharacterState | DescribedCharacter) -> Description:
    texts = (told.description, told.outfit, *told.relations)
    return Description("character", character, told.name, texts)


def excerpt(words: Sequence[str], *texts: str | None) -> str:
    """Of the first text that has one of these folded words, the part around it."""
    written = [text for text in texts if text]
    found = ((text, word) for text in written for word in words if word in fold(text))
    text, word = next(found, (written[0], ""))
    if len(text) <= _EXCERPT_LENGTH:
        return text
    # Folding changes lengths, so the word's place is where the text first comes to hold it.
    word_end = bisect_left(range(len(text)), True, key=lambda end: word in fold(text[:end]))
    start = max(0, min(word_end - len(word) - _EXCERPT_LEAD, len(text) - _EXCERPT_LENGTH))
    end = start + _EXCERPT_LENGTH
    return f"{'…' if start else ''}{text[start:end].strip()}{'…' if end < len(text) else ''}"
