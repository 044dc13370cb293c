"""Which commands can be retracted, what goes with one, and what is then recorded."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.setup import CreatedCampaign
from domain.character.creation import CreatedCharacter
from domain.character.legacy import Respawned
from domain.character.play_events import Declared
from domain.character.state import Character
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry, ResultKind, ResultRef, steps_of
from domain.history.retraction.retelling import Retelling, texts_seen_by_table
from domain.history.retraction.sheet import SheetFields
from domain.history.timeline import Timeline
from domain.kernel.actors import GMS_ONLY, PUBLIC, Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.codes import Code
from domain.kernel.event import Event, Retracted, as_json
from domain.kernel.refusals import Refusal
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Ruleset

_MOST_CONSEQUENCES = 100
# What later play stands on, and so cannot be taken from under it.
_INSTEAD: dict[ResultKind | type[Event[Any]], str] = {
    CreatedCampaign: "A campaign's founding cannot be retracted. Edit the campaign, or erase it.",
    "ruleset": "A change of rules cannot be retracted. Adopt the earlier ruleset again.",
    "session": (
        "A session's start, end or edit cannot be retracted. Edit the session to change its title "
        "or who attended, and correct a sheet for XP that its end gave."
    ),
    "scene": "A scene cannot be retracted. Edit it, or start another.",
    CreatedCharacter: "A character's creation cannot be retracted. Remove or correct them.",
    Respawned: "A respawn cannot be retracted. Undo it, or correct the sheet.",
    "rewind": "An undo or a rewind cannot be retracted. Undo it instead.",
}


def _obstacle(result: ResultRef, entries: Iterable[AnyEntry]) -> str | None:
    """Of one command or step: why not, and what to do instead."""
    marks = (*(type(entry.data) for entry in entries), result.kind)
    return next((_INSTEAD[mark] for mark in marks if mark in _INSTEAD), None)


def require_retractable(command: Sequence[AnyEntry], timeline: Timeline) -> None:
    for step, entries in steps_of(command):
        if entries and (obstacle := _obstacle(step.result, entries)):
            raise Refusal(Code.CANNOT_RETRACT, obstacle)
    if not any(map(timeline.is_live, command)):
        was = "retracted" if timeline.is_logged(command[0]) else "undone"
        raise Refusal(Code.ALREADY_UNDONE, f"That command is {was} already.")


def backdated(result: ResultRef, entries: Sequence[AnyEntry], place: AnyEntry) -> list[AnyEntry]:
    """A step that is recorded instead of a command, in that command's session and scene."""
    if _obstacle(result, entries):
        detail = "What cannot be retracted cannot be told in the past either. Send it by itself."
        raise Refusal(Code.INVALID_STEP, detail)
    return [
        replace(entry, session=place.session, interlude=place.interlude, scene_id=place.scene_id)
        for entry in entries
    ]


def plays_begun_by(command: Iterable[AnyEntry]) -> set[str]:
    return {str(entry.play_id) for entry in command if isinstance(entry.data, Declared)}


def first_seq_borne_on(taken: Iterable[AnyEntry]) -> int:
    """To retract a retraction brings back what that took, which is earlier still."""
    return min(e.data.since if isinstance(e.data, Retracted) else e.seq for e in taken)


class Target(NamedTuple):
    """A command's first event, all the events that go with it, and its place in the story."""

    first: AnyEntry
    taken: Sequence[AnyEntry]
    told_at: int


def retract(
    work: CampaignUnitOfWork,
    target: Target,
    retelling: Retelling,
    describe: Callable[[Sequence[AnyEntry]], str],
    *,
    reason: str | None,
    accept: bool,
) -> None:
    """`retelling` has read the log to its end, and each aggregate that it follows is loaded.

    One that the command wrote gets an event even if it stays as it is, to say what it has lost.
    A balance may be left below nothing, for what is recorded instead to cover: see `settle_debts`.
    """
    own: dict[UUID, list[AnyEntry]] = defaultdict(list)
    for entry in target.taken:
        own[entry.originator_id].append(entry)
    consequences = tuple(retelling.new_consequences()[:_MOST_CONSEQUENCES])
    for key in dict.fromkeys((*own, *retelling.told)):
        aggregate = work.load(AGGREGATES[work.snapshots[key].kind], key)
        now, told = aggregate.state_or_none, retelling.state_of(key)
        if told == now and key not in own:
            if key in retelling.diverged:  # As is one who was given the gear, and dropped it.
                work.rely_on(key, aggregate.tip)
            continue
        if not accept:
            _require_nothing_revealed(aggregate, told, retelling.seen_by_table[key])
        causes = own.get(key, target.taken)
        secrecy = _secrecy(aggregate, told, causes)
        known = [e for e in causes if secrecy == GMS_ONLY or e.secrecy in (PUBLIC, secrecy)]
        text, restores, of_a_secret = _wording(known or causes, describe)
        event = Retracted(
            retracts=target.first.command_id,
            text=text,
            restores=restores,
            reason=reason,
            of_a_secret=of_a_secret or not known,
            events=tuple(entry.seq for entry in own.get(key, ())),
            since=first_seq_borne_on(target.taken),
            told_at=target.told_at,
            fields=_changed(now, told),
            forgiven={},
            consequences=consequences,
        )
        work.record(aggregate, event, secrecy)
        consequences = ()


def _wording(
    causes: Sequence[AnyEntry], describe: Callable[[Sequence[AnyEntry]], str]
) -> tuple[str | None, bool, bool]:
    """What is taken back, whether it is rather brought back, and whether that is a secret."""
    if isinstance(earlier := causes[0].data, Retracted):
        return earlier.text, not earlier.restores, earlier.of_a_secret
    return describe(causes), False, False


def settle_debts(work: CampaignUnitOfWork, recorded: Iterable[AnyEntry], *, accept: bool) -> None:
    """The last step of a retraction, which has so far `recorded` these."""
    for entry in recorded:
        if isinstance(entry.data, Retracted) and entry.aggregate == "character":
            character = work.load(Character, entry.originator_id)
            state = character.state
            owed = {n: -getattr(state, n) for n in SheetFields.BALANCES if getattr(state, n) < 0}
            if owed and not accept:
                raise Refusal(
                    Code.WOULD_FALL_SHORT,
                    f"{state.name} has spent it since, and would be {in_words(owed, work.rules)} "
                    "short. Send `accept` to take what there is.",
                )
            if owed:
                fields = _changed(state, replace(state, **dict.fromkeys(owed, 0)))
                event = replace(
                    entry.data, events=(), fields=fields, forgiven=owed, consequences=()
                )
                work.record(character, event, entry.secrecy)


def in_words(balances: Mapping[str, int], rules: Ruleset) -> str:
    return " and ".join(f"{n} {getattr(rules.terms, name, name)}" for name, n in balances.items())


def _require_nothing_revealed(aggregate: Aggregate[Any], told: Any, known: set[str]) -> None:
    if new := sorted(texts_seen_by_table(told) - known - {"table"}):
        raise Refusal(
            Code.WOULD_REVEAL,
            f"The table would see what {aggregate.label(told) or 'a note'} said only in secret: "
            f"{'; '.join(text[:60] for text in new[:3])}. Send `accept` to let them.",
        )


def _secrecy(aggregate: Aggregate[Any], told: Any, taken: Sequence[AnyEntry]) -> Secrecy:
    """As secret as what it takes back, and as the aggregate. The table sees a thing come or go."""
    sides = [state and aggregate.secrecy(state) for state in (aggregate.state_or_none, told)]
    if sides.count(PUBLIC) == 1 and aggregate.KIND != "attribute":
        return PUBLIC
    secrecies = {entry.secrecy for entry in taken}
    own = next(filter(None, sides), PUBLIC)
    if PUBLIC in secrecies:
        return own
    return own if own != PUBLIC else secrecies.pop() if len(secrecies) == 1 else GMS_ONLY


def _changed(now: Any, told: Any) -> dict[str, str] | None:
    old = as_json(now)
    return told and {name: each for name, each in as_json(told).items() if each != old.get(name)}
