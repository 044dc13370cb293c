"""Telling the fights: one sentence for each foe or crowd in a place, however many blows it took."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from domain.character.play_events import DealtDamage, Declared, fold_play
from domain.history.envelope import AnyEntry
from domain.kernel.values import capitalised
from domain.world.npcs import HarmedNpc, NpcShown
from projections.recap.beats import Beat, Weight, distinct
from projections.recap.english import plural
from projections.recap.model import Mention
from projections.recap.source import Source, outcome_of
from projections.recap.wounds import cause_of
from projections.words import indefinite, listed, spelled


class _Blow(NamedTuple):
    """`damage` is what got through."""

    entry: AnyEntry
    foe: Mention
    by: Mention | None
    damage: int
    felled: bool
    critical: bool = False


class Fights:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._attacks: set[str] = set()
        self._blows = sorted(
            (*self._blows_in_plays(), *self._other_blows()),
            key=lambda blow: source.position_of(blow.entry),
        )
        self._by_play = {blow.entry.play_id: blow for blow in self._blows}

    def has_blow(self, play_id: UUID) -> bool:
        return play_id in self._by_play

    def was_fatal(self, play_id: UUID) -> bool:
        return self._by_play[play_id].felled

    def is_attack(self, move: str) -> bool:
        return move in self._attacks

    def beats(self) -> Iterator[Beat]:
        source = self._source
        fights: dict[tuple[int, UUID | None], list[_Blow]] = defaultdict(list)
        for blow in self._blows:
            named = None if source.crowd_of(blow.foe.id) else blow.foe.id
            fights[source.passage_of(blow.entry), named].append(blow)
        for (_, named), blows in fights.items():
            yield self._against_foe(blows) if named else self._against_crowd(blows)

    def _blows_in_plays(self) -> Iterator[_Blow]:
        source = self._source
        for entries in source.plays:
            play, outcome = fold_play(entries), outcome_of(entries)
            made = next((e for e in entries if isinstance(e.data, Declared)), None)
            by = source.subject_of(made) if made else None
            critical = bool(play and play.band == "critical")
            harmed = {e.originator_id for e in outcome if isinstance(e.data, HarmedNpc)}
            for entry in outcome:
                event = entry.data
                if isinstance(event, HarmedNpc) and (foe := source.subject_of(entry)):
                    yield _Blow(entry, foe, by, event.suffered, event.felled, critical)
                elif isinstance(event, DealtDamage) and play:
                    self._attacks.add(play.move)
                    foe = source.target(event.target)
                    if foe and foe.kind == "npc" and foe.id not in harmed:
                        yield _Blow(entry, foe, by, event.damage.total, False, critical)

    def _other_blows(self) -> Iterator[_Blow]:
        """The GM's own, and health simply set to nothing."""
        source, standing = self._source, set[UUID]()
        for entry in source.standing:
            event = entry.data
            if not isinstance(event, NpcShown) or not (foe := source.subject_of(entry)):
                continue
            if isinstance(event, HarmedNpc) and not entry.play_id:
                named = source.named_in(event.source or "")
                by = next((who for who in named if who.kind == "character"), None)
                yield _Blow(entry, foe, by, event.suffered, event.felled)
            elif event.npc.health == 0 and foe.id in standing and not isinstance(event, HarmedNpc):
                yield _Blow(entry, foe, None, 0, True)
            (standing.add if event.npc.health else standing.discard)(foe.id)

    def _against_foe(self, blows: Sequence[_Blow]) -> Beat:
        last = next((blow for blow in reversed(blows) if blow.felled), blows[-1])
        foe = self._source.called(last.foe)
        hands = distinct(blow.by for blow in blows if blow.damage)
        others = listed(who.name for who in hands if not last.by or who.id != last.by.id)
        weight = Weight.VICTORY if last.felled else Weight.SKIRMISH
        if not last.felled:
            text, gist = self._wounding(blows, foe), ""
            if hands:
                noted = self._source.is_noted_nearby(last.entry, last.foe.name)
                lives = ", who survived" * bool(self._source.npcs[last.foe.id].health and not noted)
                gist = f"{listed(who.name for who in hands)} wounded {foe}{lives}"
        elif last.by:
            text, label = f"{last.by.name} brought {foe} down", self._source.label(last.foe.id)
            gist = f"{last.by.name} brought down {foe}{label}" if label else text
            text += " with a critical hit" * last.critical
            text += f", with help from {others}" * bool(others)
        elif others and self._is_retold(last):
            text, gist, weight = f"{others} wore {foe} down", "", Weight.WORN_DOWN
        else:
            struck = isinstance(last.entry.data, HarmedNpc)
            fell = f"{foe} fell{cause_of(self._source, last.entry, 'to') if struck else ''}"
            gist = capitalised(fell)
            text = f"Worn down by {others}, {fell}" if others else gist
        beat = self._beat("foe", weight, blows, text, gist, last)
        return replace(beat, stakes=self._source.npcs[last.foe.id].max_health or 0)

    def _is_retold(self, blow: _Blow) -> bool:
        """Whether a note tells of the foe and of what felled it, and so tells the fall better."""
        cause = isinstance(blow.entry.data, HarmedNpc) and blow.entry.data.source
        return bool(cause) and self._source.is_retold(blow.entry, f"{blow.foe.name} {cause}")

    def _wounding(self, blows: Sequence[_Blow], foe: str) -> str:
        damage = sum(blow.damage for blow in blows)
        hands = listed(who.name for who in distinct(b.by for b in blows if b.damage or not damage))
        if not damage:
            return f"{hands} could not hurt {foe}" if hands else capitalised(f"{foe} was unhurt")
        if not hands:
            cause = cause_of(self._source, blows[-1].entry, "from")
            return capitalised(f"{foe} took {damage} damage{cause}")
        return f"{hands} wounded {foe} for {damage} damage"

    def _against_crowd(self, blows: Sequence[_Blow]) -> Beat:
        fatal = [blow for blow in blows if blow.felled]
        dealt = [blow for blow in fatal or blows if blow.by]
        if dealt:
            hands = listed(who.name for who in distinct(blow.by for blow in dealt))
            text = f"{hands} {'cut down' if fatal else 'fought'} {self._crowd(dealt)}"
            if unclaimed := [blow for blow in fatal if not blow.by]:
                text += f", and {self._crowd(unclaimed)} also fell"
        else:
            crowd = self._crowd(fatal or blows)
            text = capitalised(f"{crowd} {'fell' if fatal else 'took damage'}")
        weight = Weight.CROWD if fatal else Weight.HURT
        return self._beat("crowd", weight, blows, text, "", (fatal or blows)[-1])

    def _crowd(self, blows: Iterable[_Blow]) -> str:
        kinds: dict[str, set[UUID]] = defaultdict(set)
        for blow in blows:
            kinds[self._source.crowd_of(blow.foe.id) or ""].add(blow.foe.id)
        return listed(
            f"{spelled(len(ids))} {plural(kind)}" if len(ids) > 1 else indefinite(kind)
            for kind, ids in kinds.items()
        )

    def _beat(
        self, kind: str, weight: Weight, blows: Sequence[_Blow], text: str, gist: str, last: _Blow
    ) -> Beat:
        entries = [blow.entry for blow in blows]
        also = (*(blow.by for blow in blows), *(blow.foe for blow in blows))
        return self._source.beat(
            kind, weight, entries, text, gist=gist, also=also, place_by=last.entry
        )
