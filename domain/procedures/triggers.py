"""Triggers: a game's effects that follow an event, in the same command."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.attributes import CampaignScope, ChangedCampaignAttribute
from domain.character import derived
from domain.character.advancement import LeveledUp
from domain.character.bonds import RestoredTies
from domain.character.changes import ChangedAttribute, settle_at_bounds
from domain.character.corrections import CorrectedSheet
from domain.character.creation import CreatedCharacter
from domain.character.health import Healed, SufferedHarm
from domain.character.legacy import Respawned
from domain.character.play_events import AmendedRoll, DealtDamage, RolledMove, TookBackOutcome
from domain.character.state import Character, CharacterState
from domain.dice.grammar import Name, read
from domain.kernel.codes import Code
from domain.kernel.event import Retracted, Rewound
from domain.kernel.refusals import Refusal
from domain.procedures.moves.changing import change_for_campaign
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.resolution import run
from domain.procedures.unit_of_work import CampaignUnitOfWork, Happening
from domain.rules import effects as do
from domain.rules.expressions import Reference, allows, holds
from domain.rules.features import Feature, Trigger, TriggerEvent
from domain.rules.moves import Move

MAX_DEPTH = 8
MAX_TRIED = 10_000
_ANSWERS = Reference("session", "answers")
_HARM = Reference("harm", "amount")

# What puts a whole sheet in place, or puts it right, is no play for a trigger to answer.
_NOT_PLAY = (CreatedCharacter, RestoredTies, CorrectedSheet, Respawned, TookBackOutcome)

Bound = Mapping[Reference, Any]


def finish_command(work: CampaignUnitOfWork) -> None:
    """Every command ends with this, before its events are stored."""
    run_triggers(work)
    work.require_effect_dice_used()


def run_triggers(work: CampaignUnitOfWork) -> None:
    """For each event that they have not seen, and for each that they record themselves."""
    while work.happenings:
        happening = work.happenings.popleft()
        work.trigger_depth = happening.depth + 1
        with work.within(happening.change.play_id, happening.change.secrecy):
            _react(work, happening)
    work.trigger_depth = 0


def announce(
    work: CampaignUnitOfWork,
    event: TriggerEvent,
    characters: Iterable[Character],
    answers: Mapping[UUID | None, tuple[str, ...]] | None = None,
) -> None:
    """For the start or end of a scene or a session. `answers` has the group's under None."""
    if event in work.rules.trigger_events:
        yes, work.trigger_depth = answers or {}, 1
        _for_campaign(work, event, {_ANSWERS: yes.get(None, ())})
        for each in characters:
            own = {_ANSWERS: yes.get(None, ()) + yes.get(each.id, ())}
            for source, trigger in _triggers_of(work, each, event):
                _run(MoveContext(work, each, bound=own), source, trigger)
    run_triggers(work)


def _react(work: CampaignUnitOfWork, happening: Happening) -> None:
    event = happening.change.data
    because = getattr(event, "because", None)
    is_play = not isinstance(event, _NOT_PLAY) and because not in ("reset", "taken-back")
    if isinstance(event, ChangedCampaignAttribute) and is_play:
        _campaign_changed(work, event)
    elif isinstance(happening.after, CharacterState) and not isinstance(event, Rewound | Retracted):
        character = work.load(Character, happening.change.originator_id)
        settle_at_bounds(work, character)
        if is_play:
            _sheet_changed(work, character, happening)
            _happened_to(work, character, happening)
            _done_to_another(work, character, happening)


def _happened_to(work: CampaignUnitOfWork, character: Character, happening: Happening) -> None:
    event, play_id = happening.change.data, happening.change.play_id
    if isinstance(event, RolledMove | AmendedRoll) and play_id:
        for source, trigger in _triggers_of(work, character, "rolled"):
            _run(MoveContext.of(work, work.plays[play_id]), source, trigger)
    elif isinstance(event, SufferedHarm) and event.suffered:
        for source, trigger in _triggers_of(work, character, "harmed"):
            _run(MoveContext(work, character, bound={_HARM: event.suffered}), source, trigger)
    elif isinstance(event, LeveledUp):
        for source, trigger in _triggers_of(work, character, "leveled"):
            _run(MoveContext(work, character), source, trigger)


def _done_to_another(work: CampaignUnitOfWork, character: Character, happening: Happening) -> None:
    """Damage is recorded on its dealer's sheet, and healing on that of whoever is healed."""
    event, play_id = happening.change.data, happening.change.play_id
    if isinstance(event, DealtDamage) and event.damage.total:
        dealt = {_HARM: event.damage.total}
        for source, trigger in _triggers_of(work, character, "dealt-damage"):
            _run(MoveContext(work, character, target=event.target, bound=dealt), source, trigger)
    # What a trigger heals is left out, or a bonus to healing would earn itself again.
    elif isinstance(event, Healed) and play_id in work.plays and not happening.depth:
        healer = work.load(Character, work.plays[play_id].character_id)
        if healer.id != character.id:
            for source, trigger in _triggers_of(work, healer, "gave-healing"):
                _run(MoveContext(work, healer, target=work.mention(character.id)), source, trigger)


def _sheet_changed(work: CampaignUnitOfWork, character: Character, happening: Happening) -> None:
    event = happening.change.data
    for source, trigger in _triggers_of(work, character, "changed"):
        owner, key = _watched(trigger)
        other = event.with_ if isinstance(event, ChangedAttribute) else None
        if owner == "self" and happening.before is not happening.after:
            before, after = (
                derived.read(s, work.rules, key) for s in (happening.before, happening.after)
            )
        elif owner == "pair" and other and event.attribute == key.removeprefix("attributes."):
            before, after = event.before, event.value
        else:
            continue
        if before != after:
            context = MoveContext(work, character, target=other, bound=_change(before, after))
            _run(context, source, trigger)


def _campaign_changed(work: CampaignUnitOfWork, event: ChangedCampaignAttribute) -> None:
    watched = [
        Reference("campaign", key) for key in (event.attribute, f"attributes.{event.attribute}")
    ]
    bound = _change(event.before, event.value)
    _for_campaign(work, "changed", bound, watched)
    for character in work.roster():
        for source, trigger in _triggers_of(work, character, "changed"):
            if _watched(trigger) in watched:
                _run(MoveContext(work, character, bound=bound), source, trigger)


def _watched(trigger: Trigger) -> Reference:
    name = read(trigger.path or "")
    assert isinstance(name, Name)
    return Reference.of(name.path)


def _change(before: Any, after: Any) -> Bound:
    before, after = ("" if each is None else each for each in (before, after))
    by = (
        len(after) - len(before)
        if isinstance(after, tuple)
        else after - before
        if type(after) is int
        else 0
    )
    return {
        Reference("change", key): each
        for key, each in (("before", before), ("after", after), ("by", by))
    }


def _triggers_of(
    work: CampaignUnitOfWork, character: Character, event: TriggerEvent
) -> list[tuple[Feature | None, Trigger]]:
    rules = work.rules
    if event not in rules.trigger_events or not character.state.living:
        return []
    found: list[tuple[Feature | None, Trigger]] = [
        (None, t) for t in rules.own_triggers if (t.event, t.per) == (event, "character")
    ]
    for feature in (*rules.shared_features, *derived.features(character.state, rules)):
        if feature.triggers:
            found += ((feature, each) for each in feature.triggers if each.event == event)
    _count_tried(work, len(found))
    return found


def _run(context: MoveContext, source: Feature | None, trigger: Trigger) -> None:
    """A move's trigger acts as that move, so that it can give the move's hold."""
    context.trigger_name = trigger.name or (source or context.rules).name
    if isinstance(source, Move):
        context.move, context.amendments = replace(source, roll=context.move.roll), ()
    if context.state.living and holds(trigger.when, context):
        context.work.character(context.character.id)  # The command now relies on this sheet.
        _require_shallow(context.work, context.cause)
        run(context, trigger.effects)


class _CampaignTriggerScope(CampaignScope):
    bound: Bound

    def read(self, reference: Reference) -> Any:
        return self.bound[reference] if reference in self.bound else super().read(reference)


def _for_campaign(
    work: CampaignUnitOfWork, event: TriggerEvent, bound: Bound, watched: Collection[Reference] = ()
) -> None:
    scope = _CampaignTriggerScope.of(work)
    scope.bound = bound
    _count_tried(work, sum(each.per == "campaign" for each in work.rules.own_triggers))
    for trigger in work.rules.own_triggers:
        wanted = (trigger.event, trigger.per) == (event, "campaign")
        if (
            wanted
            and (event != "changed" or _watched(trigger) in watched)
            and holds(trigger.when, scope)
        ):
            name = trigger.name or work.rules.name
            _require_shallow(work, name)
            for effect in trigger.effects:
                if isinstance(effect, do.Change) and allows(effect, scope):
                    change_for_campaign(work, scope, effect, name)


def _count_tried(work: CampaignUnitOfWork, count: int) -> None:
    """Those that do not fire take time too."""
    work.triggers_tried += count
    if work.triggers_tried > MAX_TRIED:
        detail = f"This would try the game's triggers more than {MAX_TRIED:,} times in all."
        raise Refusal(
            Code.TRIGGERS_TOO_DEEP, f"{detail} The ruleset needs a `when` that ends the chain."
        )


def _require_shallow(work: CampaignUnitOfWork, name: str) -> None:
    if work.trigger_depth > MAX_DEPTH:
        detail = f"The triggers of {name} set each other off more than {MAX_DEPTH} deep."
        raise Refusal(
            Code.TRIGGERS_TOO_DEEP, f"{detail} The ruleset needs a `when` that ends the chain."
        )
