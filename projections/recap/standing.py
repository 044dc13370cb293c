"""How things stand at the end: who was there, where they are, and what hangs over them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.kernel.aggregate import Snapshot
from domain.rules.ruleset import Ruleset
from domain.world.clocks import ClockState
from projections.recap.beats import Beat, Weight, aside_beat, key_for
from projections.recap.english import at_place, finished, joined, one_line, quoted, some
from projections.recap.model import Mention
from projections.sheet import Sheet
from projections.words import counted, indefinite, listed

# The events that each kind of statement about a character rests on.
CAUSES = {
    "level": ("LeveledUp", "CorrectedSheet"),
    "health": ("SufferedHarm", "Died", "ChangedStatus", "Healed", "CorrectedSheet"),
    "debilities": ("GainedDebility",),
    "place": ("Moved", "Respawned"),
}


def causes_needed(sheet: Sheet, place: str | None) -> list[str]:
    """Only those of which there is something to tell, since any other may never have happened."""
    health = sheet.health
    needed = {
        "level": sheet.saved_level and sheet.level != sheet.saved_level,
        "health": sheet.status != "active" or health.current < health.max or health.masked,
        "debilities": sheet.debilities,
        "place": place,
    }
    return [kind for kind in CAUSES if needed[kind]]


class Figure(NamedTuple):
    """A character at the end. `causes` has the last event of each kind that is needed.

    `waiting` names the moves on which they have a choice to make, by the event that offered it.
    """

    sheet: Sheet
    place: str | None
    causes: Mapping[str, int]
    waiting: Mapping[int, str]
    removed: bool

    @property
    def who(self) -> Mention:
        return Mention(id=self.sheet.id, kind="character", name=self.sheet.name)


class Standing(NamedTuple):
    """`start` is the first event of the stretch of play that this ends."""

    start: int
    cast: Sequence[Figure]
    clocks: Sequence[Snapshot[ClockState]]
    rules: Ruleset


def standing_beats(standing: Standing) -> Iterator[Beat]:
    start, cast, rules = standing.start, standing.cast, standing.rules
    if cast:
        names = listed(_introduced(each.sheet, rules) for each in cast)
        everyone = [each.who for each in cast]
        beat = aside_beat("cast", f"cast-{start}", Weight.CAST, f"Cast: {names}", [start], everyone)
        yield replace(beat, gist=finished(f"Cast: {listed(who.name for who in everyone)}"))
    yield from filter(None, map(_ticking, reversed(standing.clocks)))
    cast = [each for each in cast if not each.removed]
    living = [each for each in cast if each.sheet.status not in ("dead", "retired")]
    yield from filter(None, (_down(each, start) for each in cast))
    yield from _wounds([each for each in living if each.sheet.status == "active"], standing)
    yield from _debilities([each for each in living if each.sheet.debilities], standing)
    yield from (beat for each in living for beat in _burdens(each, start))
    yield from _whereabouts([each for each in living if each.place], start, everyone=len(living))


def _introduced(sheet: Sheet, rules: Ruleset) -> str:
    class_ = rules.classes_by_id.get(sheet.class_ or "")
    return f"{sheet.name} the {class_.name}" if class_ else sheet.name


def _ticking(snapshot: Snapshot[ClockState]) -> Beat | None:
    clock = snapshot.state
    if clock is None or clock.filled >= clock.segments:
        return None
    text = f"The clock {quoted(clock.name)} stands at {clock.filled} of {clock.segments}"
    it = Mention(id=clock.id, kind="clock", name=clock.name)
    key = key_for("ticking", clock.id)
    return aside_beat("open_threads", key, Weight.UNSETTLED, text, [snapshot.tip], [it])


def _down(figure: Figure, start: int) -> Beat | None:
    """Death is told where it happened, so it is open only where there is a way back."""
    sheet = figure.sheet
    words = {"dying": "is dying", "stable": "is stable, but down"}.get(sheet.status)
    if sheet.status == "dead" and sheet.saved_level is not None:
        words = "is dead, and has yet to respawn"
    if words is None:
        return None
    key, seqs = key_for(f"down-{start}", sheet.id), [figure.causes["health"]]
    return aside_beat("open_threads", key, Weight.OPEN, f"{sheet.name} {words}", seqs, [figure.who])


def _wounds(active: Sequence[Figure], standing: Standing) -> Iterator[Beat]:
    """Only those who have lost half of their health or more are news."""
    hurt = [each for each in active if each.sheet.health.current < each.sheet.health.max]
    patched = [each for each in active if each not in hurt and each.sheet.health.masked]
    if hurt:
        badly = [each for each in hurt if 2 * each.sheet.health.current <= each.sheet.health.max]
        weight = Weight.UNSETTLED if badly else Weight.REMARK
        beat = _of_health("hurt", weight, _health(hurt, standing.rules), hurt, standing.start)
        yield replace(beat, gist=finished(_health(badly or hurt, standing.rules)))
    if patched:
        whose = listed(f"{each.sheet.name}'s" for each in patched)
        text = f"{whose} wounds are only patched, and may open again"
        yield _of_health("patched", Weight.DETAIL, text, patched, standing.start)


def _health(hurt: Sequence[Figure], rules: Ruleset) -> str:
    sheets = (each.sheet for each in hurt)
    (name, level), *others = ((s.name, f"{s.health.current} of {s.health.max}") for s in sheets)
    if others and all(each == level for _, each in others):
        names = listed(each.sheet.name for each in hurt)
        return f"{names} are {'all' if others[1:] else 'both'} down to {level} {rules.terms.health}"
    first = f"{name} is down to {level} {rules.terms.health}"
    return listed([first, *(f"{name} to {level}" for name, level in others)])


def _of_health(kind: str, weight: Weight, text: str, who: Sequence[Figure], start: int) -> Beat:
    seqs, mentions = [each.causes["health"] for each in who], [each.who for each in who]
    return aside_beat("open_threads", f"{kind}-{start}", weight, text, seqs, mentions, cost=True)


def _debilities(marked: Sequence[Figure], standing: Standing) -> Iterator[Beat]:
    if not marked:
        return
    first, *others = ((f.sheet.name, some(d.text for d in f.sheet.debilities)) for f in marked)
    text = f"{first[0]} still has {indefinite(standing.rules.terms.debility)} ({first[1]})"
    if others:
        text += f", as {'do' if others[1:] else 'does'} {listed(f'{n} ({d})' for n, d in others)}"
    seqs, who = [each.causes["debilities"] for each in marked], [each.who for each in marked]
    key = f"debilities-{standing.start}"
    yield aside_beat("open_threads", key, Weight.UNSETTLED, text, seqs, who, cost=True)


def _burdens(figure: Figure, start: int) -> Iterator[Beat]:
    sheet, name = figure.sheet, figure.sheet.name

    def beat(kind: str, text: str, *seqs: int) -> Beat:
        key = key_for(f"{kind}-{start}", sheet.id)
        return aside_beat("open_threads", key, Weight.ROUTINE, text, seqs, [figure.who])

    if sheet.saved_level and (unsaved := sheet.level - sheet.saved_level):
        text = f"{name} has {counted(unsaved, 'unsaved level', spell=True)} to lose"
        yield beat("unsaved", text, figure.causes["level"])
    if figure.waiting:
        text = f"A choice is still to be made on {name}'s {some(figure.waiting.values())}"
        yield beat("waiting", text, *figure.waiting)


def _whereabouts(placed: Sequence[Figure], start: int, *, everyone: int) -> Iterator[Beat]:
    by_place: dict[str, list[str]] = defaultdict(list)
    for each in placed:
        by_place[one_line(each.place or "")].append(each.sheet.name)
    clauses = [
        f"The party is {at_place(place)}"
        if len(names) == everyone > 1
        else f"{listed(names)} {'are' if names[1:] else 'is'} {at_place(place)}"
        for place, names in by_place.items()
    ]
    if clauses:
        text = ", and ".join(clauses) if len(clauses) == 2 else joined(clauses)
        seqs, mentions = [each.causes["place"] for each in placed], [each.who for each in placed]
        yield aside_beat("left_off", f"where-{start}", Weight.WHEREABOUTS, text, seqs, mentions)
