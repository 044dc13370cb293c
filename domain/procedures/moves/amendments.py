"""Changing a roll afterwards: by the GM's amendment, or by a move such as helping."""

from typing import Any
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.campaign.attributes import CampaignAttribute, take_back_campaign_attribute
from domain.character import carried
from domain.character.play_events import Aim, AmendedRoll
from domain.character.plays import Play
from domain.character.state import Character, Modifier
from domain.character.taking_back import take_back_from_sheet
from domain.dice import throws
from domain.kernel.actors import Party
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.codes import Code
from domain.kernel.event import Kind
from domain.kernel.lookup import find_uuid
from domain.kernel.names import GearId, PartyId
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.reverting import without_change
from domain.kernel.values import Bonus, Name, Request, Statement, given
from domain.procedures.moves import rolling
from domain.procedures.moves.arguments import party_for, require_fit_target
from domain.procedures.moves.changing import apply_change, subjects, warn_of_no_effect
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import effects as do
from domain.rules.attribute_values import Operation
from domain.rules.effects import AdjustRoll
from domain.rules.rolls import Roll, Term, read_roll, shape_of, with_terms
from domain.world.clocks import Clock, change_clock
from domain.world.npc_changes import put_back_npc
from domain.world.npcs import Npc

_LONGEST_CHAIN = 8
_AFFECTED: dict[Kind, type[Aggregate[Any]]] = {
    "npc": Npc,
    "clock": Clock,
    "attribute": CampaignAttribute,
}


def require_changeable(
    work: CampaignUnitOfWork, play: Play, by: UUID | None = None, *, reanswering: bool = False
) -> Roll:
    """`by` is the play that would change it, whose own costs are no obstacle.

    Nor are its answers, to one who is `reanswering` them as they were.
    """
    if play.roll is None:
        raise Refusal(
            Code.NO_ROLL, f"That {play.move_name} rolled no dice, so there is none to change."
        )
    closed = play.lapsed or (play.answers and not reanswering)
    if obstacle := "one of its choices is closed" if closed else _obstacle(work, play, by):
        raise Refusal(Code.PLAY_SETTLED, f"That roll can no longer be changed: {obstacle}.")
    return play.roll


def require_short_chain(work: CampaignUnitOfWork, play: Play) -> None:
    """Help for a help for a help: changing the last may change them all, so there is an end."""
    link: Play | None = play
    for _ in range(_LONGEST_CHAIN):
        link = work.plays.get(link.about) if link and link.about else None
    if link:
        detail = f"That roll is the last of {_LONGEST_CHAIN} that each change the one before."
        raise Refusal(Code.CHAIN_TOO_LONG, detail)


def _obstacle(work: CampaignUnitOfWork, play: Play, by: UUID | None) -> str | None:
    if work.outcomes[play.id].interrupted:
        return "something that it affected changed while its choice waited"
    outcome = work.rules.move(play.move).outcome_of(play.band)
    if play.about and any(isinstance(e, AdjustRoll) for e in outcome.effects + outcome.afterwards):
        return "it has changed another roll"
    since = work.outcomes[by].after if by in work.outcomes else {}
    for left in work.outcomes[play.id].after.values():
        expected = max(left, since.get(left.id, left), key=lambda each: each.seq).state
        aggregate = _aggregate(work, left)
        # What this command has done so far is the changing play's own doing, unless it has changed
        # this roll once already.
        found = (
            aggregate.state_or_none if play.id in work.amended else work.snapshots[left.id].state
        )
        if left.kind != "character":
            if found != expected:
                return "something that it affected has changed since"
        elif _sheet_part(found) != _sheet_part(expected):
            return f"{aggregate.state.name} has changed since"
    return None


def _aggregate(work: CampaignUnitOfWork, snapshot: Snapshot[Any]) -> Aggregate[Any]:
    if snapshot.kind == "character":
        return work.character(snapshot.id, or_removed=True)
    return work.load(_AFFECTED[snapshot.kind], snapshot.id)


def _sheet_part(state: Any) -> Any:
    return replace(state, choices=())


def _take_back(work: CampaignUnitOfWork, play: Play) -> None:
    """Put all that the outcome touched back as it was, but for what has been paid since."""
    outcome = work.outcomes[play.id]
    work.amended.add(play.id)
    for left in outcome.after.values():
        found = outcome.before.get(left.id)
        before: Any = found.state if found else None
        after: Any = left.state
        aggregate = _aggregate(work, left)
        if isinstance(aggregate, Character):
            take_back_from_sheet(work, aggregate, before, after, play.move_name)
        elif isinstance(aggregate, CampaignAttribute):
            take_back_campaign_attribute(work, aggregate, before, after, play.move_name)
        elif isinstance(aggregate, Npc):
            put_back_npc(work, aggregate, without_change(before, after, aggregate.state))
        elif isinstance(aggregate, Clock):
            filled = without_change(before, after, aggregate.state).filled
            change_clock(work, aggregate, Operation("to", filled, "taken-back"))


def _record_amendment(
    work: CampaignUnitOfWork,
    play: Play,
    roll: Roll,
    *,
    stat: str | None,
    by: str | None,
    reason: str,
    helper: Party | None = None,
    aim: Aim | None = None,
) -> None:
    assert play.roll is not None
    event = AmendedRoll(
        move_name=play.move_name,
        by=by,
        helper=helper,
        reason=reason,
        previous_total=play.roll.total,
        previous_band=play.roll.band,
        stat=stat,
        roll=roll,
        text=MoveContext.of(work, play).move.outcome_of(roll.band).text,
        aim=aim,
    )
    work.record(work.character(play.character_id), event)


class Amend(Request):
    """`modifier` is added. `dice` and `stat` replace the roll's; its other modifiers stay.

    A new `target` or `weapon` has the outcome applied afresh, with the same dice and answers.
    """

    reason: Statement
    modifier: Bonus = 0
    dice: throws.Faces | None = None
    stat: Name | None = None
    effect_dice: throws.Faces | None = None
    target: PartyId | UnsetType | None = UNSET
    weapon: GearId | UnsetType | None = UNSET


def amend_roll(work: CampaignUnitOfWork, play_id: UUID, request: Amend) -> Play:
    """Returns the play, for its new outcome to be applied."""
    play = work.play(play_id)
    context = MoveContext.of(work, play)
    aim = _new_aim(context, play, request)
    rerolled = bool(request.modifier or request.dice is not None or request.stat)
    if not rerolled and aim is None:
        detail = "Give a `modifier`, `dice`, a `stat`, or another `target` or `weapon`."
        raise Refusal(Code.NOTHING_TO_AMEND, detail)
    # An answer's `inputs` are not in the log, so one that may have had any cannot be given again.
    old = require_changeable(work, play, reanswering=not rerolled and not context.move.inputs)
    work.enter_effect_dice(request.effect_dice)
    with work.within(play.id, play.secrecy):
        _take_back(work, play)
        stat, terms = _amended_terms(context, play, aim, request)
        shape = shape_of(work.rules, context.move)
        roll = with_terms(shape, old, terms)
        if request.dice is not None:
            roll = read_roll(
                shape, work.throw(shape.all_pools(old.mode), request.dice), old.mode, terms
            )
        _record_amendment(work, play, roll, stat=stat, by=None, reason=request.reason, aim=aim)
    return work.plays[play.id]


def _new_aim(context: MoveContext, play: Play, request: Amend) -> Aim | None:
    old_target = play.target.id if play.target else None
    target_id, weapon_id = given(request.target, old_target), given(request.weapon, play.weapon)
    if (target_id, weapon_id) == (old_target, play.weapon):
        return None
    target, weapon = play.target, context.weapon
    if target_id != old_target:
        if play.about:
            raise Refusal(
                Code.WRONG_TARGET, "Its `target` is whoever made the roll that it changes."
            )
        target = party_for(context.work, target_id)
        require_fit_target(context.move, play.character_id, target)
    if weapon_id != play.weapon:
        weapon = (
            find_uuid(weapon_id, context.state.gear, "gear on this sheet") if weapon_id else None
        )
    return Aim(
        retargeted=target_id != old_target,
        target=target,
        previous_target=play.target,
        weapon=weapon_id,
        weapon_name=weapon.name if weapon else None,
        previous_weapon=play.weapon,
        previous_weapon_name=context.weapon.name if context.weapon else None,
    )


def _amended_terms(
    context: MoveContext, play: Play, aim: Aim | None, request: Amend
) -> tuple[str | None, list[Term]]:
    """The stat, or the bond that it stands in for, is always the first term."""
    assert play.roll is not None
    rule, stat, terms = context.move.roll, play.stat, list(play.roll.modifiers)
    if rule and (request.stat or (rule.bond and aim and aim.retargeted)):
        replaced = 1 if play.stat or (rule.bond and context.target_character) else 0
        context.target = aim.target if aim else play.target
        kept = play.stat if play.stat in rolling.stats_offered(context, rule) else None
        stat = rolling.pick_stat(context, rule, request.stat or kept)
        has_first = stat or (rule.bond and context.target_character)
        terms[:replaced] = rolling.base_terms(context, rule, stat)[: 1 if has_first else 0]
    if request.modifier:
        terms.append(Term(label="GM's amendment", value=request.modifier, kind="amendment"))
    return stat, terms


def adjust_roll(context: MoveContext, effect: do.AdjustRoll) -> Play | None:
    """Returns the play that it changed, if any, for its new outcome to be applied."""
    work, move = context.work, context.move
    if context.about is None:
        _adjust_next_roll(context, _paid_for(context, effect))
        return None
    if (play := work.plays.get(context.about)) is None:
        raise Missing("play")
    if effect.once and move.id in play.adjusted_by:
        raise Refusal(Code.ONCE_PER_ROLL, f"{move.name} has been used on that roll already.")
    old = require_changeable(work, play, context.play_id)
    with work.within(play.id, play.secrecy):
        _take_back(work, play)
    term = _paid_for(context, effect)
    with work.within(play.id, play.secrecy):
        roll = with_terms(
            shape_of(work.rules, work.rules.move(play.move)), old, (*old.modifiers, term)
        )
        is_own = context.character.id == play.character_id
        helper = None if is_own else work.mention(context.character.id)
        _record_amendment(
            work, play, roll, stat=play.stat, by=move.id, reason=term.label, helper=helper
        )
    return work.plays[play.id]


def _adjust_next_roll(context: MoveContext, term: Term) -> None:
    targets = [who for who in subjects(context, "target") if isinstance(who, Character)]
    if not targets:
        warn_of_no_effect(context)
    for who in targets:
        forward = Modifier(
            id=context.work.chance.new_id(),
            label=term.label,
            lasts="forward",
            value=term.value,
            at_least=term.at_least,
        )
        carried.gain_modifier(context.work, who, forward)


def _paid_for(context: MoveContext, effect: do.AdjustRoll) -> Term:
    """Its size is read before its costs are paid, since they may use up what it reads."""
    move = context.move
    context.require(effect.requires)
    term = Term(
        label=move.name if move.target == "own-play" else f"{move.name} ({context.state.name})",
        value=context.number(effect.value),
        kind="amendment",
        at_least=None if effect.at_least is None else context.number(effect.at_least),
    )
    for cost in filter(context.allows, effect.costs):
        apply_change(context, cost, is_cost=True)
    return term
