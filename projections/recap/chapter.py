"""One session's events, boiled down to beats and a count of its dice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from domain.character.play_events import AmendedRoll, RolledMove
from domain.dice.grammar import Pool
from domain.history.envelope import AnyEntry
from domain.rules.rolls import Roll, shape_of
from domain.rules.ruleset import Ruleset
from projections.recap.beats import Beat, Weight
from projections.recap.event_beats import event_beat
from projections.recap.play_beats import PlayTeller, standing


class Thrown(NamedTuple):
    """A roll as it ended up."""

    seq: int
    character_id: UUID
    name: str
    roll: Roll
    pools: tuple[Pool, ...]


class Chapter(NamedTuple):
    heading: str
    opened_at: int
    beats: list[Beat]
    rolls: list[Thrown]
    places: Mapping[UUID, str]

    def about(self, character_id: UUID) -> "Chapter":
        return self._replace(
            beats=[each for each in self.beats if character_id in each.characters],
            rolls=[each for each in self.rolls if each.character_id == character_id],
        )


def read_chapter(
    heading: str,
    entries: Sequence[AnyEntry],
    rules: Ruleset,
    places: Mapping[UUID, str],
    note_texts: Mapping[UUID, str],
) -> Chapter:
    """From live entries, after the visibility filter."""
    plays: dict[UUID, list[AnyEntry]] = defaultdict(list)
    for entry in entries:
        if entry.play_id:
            plays[entry.play_id].append(entry)
    teller = PlayTeller(rules)
    beats = [each for play in plays.values() for each in teller.beats(play)]
    loose = [entry for entry in entries if not entry.play_id]
    for entry in (*loose, *(each for play in plays.values() for each in standing(play))):
        place = places.get(entry.scene_id) if entry.scene_id else None
        if told := event_beat(entry, place, note_texts, rules):
            beats.append(told)
    beats.sort(key=lambda each: each.seqs[0])
    rolls = [each for play in plays.values() for each in _thrown(play, rules)]
    return Chapter(heading, entries[0].seq, list(_without_echoes(beats)), rolls, places)


def _thrown(play: Sequence[AnyEntry], rules: Ruleset) -> Iterator[Thrown]:
    rolls = [entry for entry in play if isinstance(entry.data, RolledMove | AmendedRoll)]
    # On a roll of harm high is bad, which would muddle any count of hits and of luck.
    if rolls and isinstance(rolls[0].data, RolledMove) and not rolls[0].data.harm_rolled:
        first, roll = rolls[0], rolls[-1].data.roll
        pools = shape_of(rules, rules.moves_by_id.get(first.data.move)).own_pools(roll.mode)
        yield Thrown(first.seq, first.originator_id, first.name or "", roll, pools)


def _without_echoes(beats: Sequence[Beat]) -> Iterator[Beat]:
    """A clock that has run out does so once, and a note is read once, however often revealed."""
    heard = set()
    for each in beats:
        if each.weight not in (Weight.CLOCK, Weight.NARRATION) or each.told not in heard:
            heard.add(each.told)
            yield each
