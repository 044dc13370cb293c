"""What changed for each character, and what is left open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.campaign.attributes import ChangedCampaignAttribute
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from domain.world.clocks import ClockState
from projections.recap.model import Statement, said
from projections.sheet import Sheet
from projections.words import change_in_words, closed, counted, listed, spelled

_MOST_NAMED = 4

# The events that an open thread of each kind rests on.
CAUSES = {
    "levels": ("LeveledUp", "CorrectedSheet"),
    "wounds": ("SufferedHarm", "Died", "ChangedStatus", "Healed", "CorrectedSheet"),
    "debilities": ("GainedDebility",),
}

# The events that a statement of what changed rests on.
MILESTONES = frozenset({
    "CreatedCharacter", "Died", "Respawned", "LeveledUp", "MarkedXP", "SpentXP", "CorrectedSheet",
    "GainedGear", "LostGear", "ChangedBarter", "WroteBond", "TookBackOutcome",
    "ChangedAttribute", "ChangedMeter", "ChangedStat", "ChangedCampaignAttribute",
})  # fmt: skip


class Arc(NamedTuple):
    """One character at both ends of a stretch of play. `seqs` are the events in between."""

    before: Sheet
    after: Sheet
    seqs: Sequence[int]


def what_changed(arc: Arc, rules: Ruleset) -> Statement | None:
    clauses = [
        *_growth(arc.before, arc.after, rules),
        *_attributes(arc.before, arc.after, rules),
        *_belongings(arc.before, arc.after, rules),
    ]
    if not clauses:
        return None
    joined = (
        f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[2:] else " and ".join(clauses)
    )
    return said(closed(f"{arc.after.name} {joined}"), arc.seqs)


def _growth(old: Sheet, new: Sheet, rules: Ruleset) -> Iterator[str]:
    if deaths := new.deaths - old.deaths:
        yield "died" + {1: "", 2: " twice"}.get(deaths, f" {spelled(deaths)} times")
        if new.status != "dead":
            yield "came back"
    if new.level != old.level:
        yield f"{'rose' if new.level > old.level else 'fell'} from level {old.level} to {new.level}"
    if new.class_ and new.class_ != old.class_:
        yield f"took up the life of the {rules.name_of(new.class_, rules.classes_by_id)}"
    yield from _abilities(old, new, rules)
    if new.xp != old.xp:
        plain_gain = new.level == old.level and new.xp > old.xp and not deaths
        yield (
            f"earned {new.xp - old.xp} {rules.terms.xp}"
            if plain_gain
            else f"now has {new.xp} {rules.terms.xp}"
        )


def _abilities(old: Sheet, new: Sheet, rules: Ruleset) -> Iterator[str]:
    for stat in rules.stats:
        if (value := new.stats[stat.id]) != old.stats[stat.id]:
            verb = "raised" if value > old.stats[stat.id] else "dropped"
            yield f"{verb} {stat.name} to {value:+}"
    names = {move.id: move.name for move in rules.moves}
    # Such as today's spells: they come and go by themselves, and nobody learns them.
    passing = {move.id for move in rules.granted_moves}
    for verb, more, fewer in (("learned", new, old), ("forgot", old, new)):
        differing = (move for move in more.moves if move not in (*fewer.moves, *passing))
        if moves := [names.get(move, move) for move in differing]:
            yield f"{verb} {_some(moves)}"


def _attributes(old: Sheet, new: Sheet, rules: Ruleset) -> Iterator[str]:
    """The numbers that play moved. What is derived from them would only say it again."""
    for key, rule in rules.attributes_of["character"].items():
        before, after = old.attributes.get(key), new.attributes.get(key)
        if (
            rule.type == "number"
            and not rule.derived
            and None not in (before, after)
            and before != after
        ):
            yield f"went from {before} to {after} {rule.name}"


def shared_changes(entries: Iterable[AnyEntry], rules: Ruleset) -> Iterator[Statement]:
    """What became of the campaign's attributes, from live entries after the visibility filter."""
    by_attribute: dict[str, list[AnyEntry]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry.data, ChangedCampaignAttribute):
            by_attribute[entry.data.attribute].append(entry)
    for changes in by_attribute.values():
        first, last = changes[0].data, changes[-1].data
        if first.before != last.value:
            text = f"{last.name} {change_in_words(last.attribute, first.before, last.value, rules)}"
            yield said(closed(text), (each.seq for each in changes))


def _belongings(old: Sheet, new: Sheet, rules: Ruleset) -> Iterator[str]:
    for verb, more, fewer in (("gained", new, old), ("parted with", old, new)):
        if gear := [g.name for g in more.gear if all(g.id != other.id for other in fewer.gear)]:
            yield f"{verb} {_some(gear)}"
    if barter := new.barter - old.barter:
        yield f"ended {abs(barter)} {rules.terms.barter} {'richer' if barter > 0 else 'poorer'}"
    if bonds := [bond for bond in new.bonds if all(bond.id != other.id for other in old.bonds)]:
        yield "formed a new bond" if len(bonds) == 1 else f"formed {spelled(len(bonds))} new bonds"


def _some(names: Iterable[str]) -> str:
    named = list(dict.fromkeys(names))
    more = len(named) - _MOST_NAMED
    return listed([*named[:_MOST_NAMED], f"{spelled(more)} more"] if more > 1 else named)


def loose_ends(sheet: Sheet, rules: Ruleset) -> Iterator[tuple[str, str]]:
    """Each with its kind, a key of `CAUSES`."""
    name, health = sheet.name, sheet.health
    if sheet.status == "retired":
        return
    if sheet.status == "dead":
        yield (
            "wounds",
            f"{name} is dead{'' if sheet.saved_level is None else ', and has yet to respawn'}",
        )
        return
    if sheet.status != "active":
        yield "wounds", f"{name} is {'dying' if sheet.status == 'dying' else 'stable, but down'}"
    elif health.current < health.max:
        yield "wounds", f"{name} is hurt, at {health.current} of {health.max} {rules.terms.health}"
    elif health.masked:
        yield "wounds", f"{name}'s wounds are only patched, and may open again"
    if sheet.debilities:
        yield (
            "debilities",
            f"Still troubling {name}: {_some(d.text for d in sheet.debilities)}",
        )
    if sheet.saved_level and (unsaved := sheet.level - sheet.saved_level):
        yield "levels", f"{name} has {counted(unsaved, 'unsaved level', spell=True)} to lose"


def ticking(clock: ClockState, seq: int) -> Iterator[Statement]:
    if clock.filled < clock.segments:
        yield said(f'The clock "{clock.name}" stands at {clock.filled} of {clock.segments}.', [seq])


def unanswered(offers: Sequence[AnyEntry]) -> Iterator[Statement]:
    """From the `OfferedChoice` events that nobody has answered."""
    moves: Mapping[str, int] = Counter(f"{e.name}'s {e.data.move_name}" for e in offers)
    if offers:
        choices = (
            "A choice was"
            if len(offers) == 1
            else f"{spelled(len(offers)).capitalize()} choices were"
        )
        yield said(f"{choices} left unanswered, on {_some(moves)}.", (e.seq for e in offers))
