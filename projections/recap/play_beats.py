"""Telling a play: what was tried, how it went, and what came of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from domain.character.health import ChangedStatus, Died, Healed
from domain.character.play_events import AmendedRoll, RolledMove, fold_play
from domain.character.plays import Play
from domain.history.envelope import AnyEntry
from domain.rules.bands import FAILURES
from domain.rules.moves import PLAIN_ROLL
from domain.rules.ruleset import Ruleset
from domain.rules.terms import BandId
from domain.world.npcs import HarmedNpc
from projections.recap.beats import Beat, Weight, beat
from projections.words import BANDS, closed

# Taken in turn, so that a run of hits does not read as a list.
_VERBS: dict[BandId | None, tuple[str, ...]] = {
    None: ("chose to",),
    "catastrophe": ("failed disastrously to",),
    "miss": ("tried in vain to", "failed to", "could not"),
    "weak": ("only just managed to", "barely managed to"),
    "strong": ("managed to", "found a way to"),
    "critical": ("managed brilliantly to",),
}
_SOMEONE = re.compile(r"\{([^{}]*)}")

Gist = tuple[Weight, str, str]


def standing(entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    """A play's events without those of an outcome that was taken back."""
    rolls = [e.seq for e in entries if isinstance(e.data, RolledMove | AmendedRoll)]
    return [e for e in entries if not rolls or e.seq <= rolls[0] or e.seq >= rolls[-1]]


class PlayTeller:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._told: Counter[BandId | None] = Counter()

    def beats(self, entries: Sequence[AnyEntry]) -> Iterator[Beat]:
        """From all the events of one play. A roll of harm is no exploit, and is not told."""
        play = fold_play(entries)
        made = next((entry for entry in entries if play and entry.seq == play.seq), None)
        if play is None or made is None:
            return
        if isinstance(made.data, RolledMove) and made.data.harm_rolled:
            return
        events = [made, *(entry for entry in standing(entries) if entry.seq > made.seq)]
        who, note = made.name or "", (play.note or "").strip()
        turned = _turned_afterwards(play, who, self._deed(play), entries)
        weight, clause, detail = turned or self._gist(play, who, events)
        yield beat(
            max(weight, Weight.NOTED) if note else weight,
            events,
            clause,
            told=f"{closed(note)} {clause}" if note else clause,
            detail=detail,
            also=[play.target.id] if play.target else [],
            failed=play.band in FAILURES,
        )

    def _gist(self, play: Play, who: str, events: Sequence[AnyEntry]) -> Gist:
        target = _target_name(play)
        damage = play.damage.total if play.damage else 0
        if any(isinstance(e.data, HarmedNpc) and e.data.felled for e in events):
            clause = f"{who} brought {target or 'a foe'} down"
            blow = "a critical hit" if play.band == "critical" else "a last blow"
            return Weight.VICTORY, clause, f"{clause} with {blow} for {damage} damage"
        if play.band in ("critical", "catastrophe"):
            blow = f"{who} dealt {target or 'a foe'} a critical hit for {damage} damage"
            clause = blow if damage else self._attempt(play, who)
            weight = Weight.CRITICAL if play.band == "critical" else Weight.CATASTROPHE
            return weight, clause, f"{who} rolled {BANDS[play.band]} on {play.move_name}"
        if damage and target:
            return Weight.BLOW, f"{who} hit {target} for {damage} damage", ""
        if recovery := _recovery(play, who, events, self._rules):
            return Weight.HURT, recovery, ""
        if any(isinstance(entry.data, Died) for entry in events):
            return Weight.NOTED, f"{who} could not {self._deed(play)}", ""
        if not (play.note or "").strip() and (play.about or not target):
            return Weight.ROUTINE, "", ""
        won = play.band == "strong" and play.target is not None and play.target.kind == "npc"
        return Weight.WON_OVER if won else Weight.AIMED, self._attempt(play, who), ""

    def _attempt(self, play: Play, who: str) -> str:
        verbs = _VERBS[play.band]
        self._told[play.band] += 1
        return f"{who} {verbs[(self._told[play.band] - 1) % len(verbs)]} {self._deed(play)}"

    def _deed(self, play: Play) -> str:
        move, target = self._rules.moves_by_id.get(play.move), _target_name(play)
        if move and move.deed:
            return _SOMEONE.sub(lambda someone: target or someone[1], move.deed)
        if play.move == PLAIN_ROLL.id and play.stat:
            return f"pass a test of {self._rules.name_of(play.stat, self._rules.stats_by_id)}"
        return f"use {play.move_name}{f' on {target}' if target else ''}"


def _target_name(play: Play) -> str:
    if play.target is None:
        return ""
    return "themselves" if play.target.id == play.character_id else play.target.name


def _turned_afterwards(play: Play, who: str, deed: str, entries: Sequence[AnyEntry]) -> Gist | None:
    """A miss that a later move made a hit, or a hit that one spoiled."""
    changes = [e.data for e in entries if isinstance(e.data, AmendedRoll) and e.data.by]
    if not changes or play.roll is None:
        return None
    first, last, failed = changes[0], changes[-1], play.band in FAILURES
    if (first.previous_band in FAILURES) == failed:
        return None
    cause = last.helper.name if last.helper else last.reason
    roll = f"{who}'s {play.move_name} from {first.previous_total} to {play.roll.total}"
    if failed:
        return Weight.RESCUE, f"{cause} spoiled {who}'s bid to {deed}", f"{cause} dragged {roll}"
    help_ = f"{cause}'s help" if last.helper else cause
    clause = f"{who} needed {help_} to {deed}"
    return Weight.RESCUE, clause, f"{cause} lifted {roll}, turning a miss into a hit"


def _recovery(play: Play, who: str, events: Sequence[AnyEntry], rules: Ruleset) -> str | None:
    for entry in events:
        if isinstance(entry.data, Healed) and entry.originator_id != play.character_id:
            return f"{who} patched {entry.name} up{', for now' if entry.data.masked else ''}"
        if isinstance(entry.data, Healed):
            return f"{who} got {entry.data.amount} {rules.terms.health} back"
        if isinstance(entry.data, ChangedStatus) and entry.data.status == "stable":
            return f"{entry.name} clung to life"
    return None
