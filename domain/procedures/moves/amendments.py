"""Changing a roll afterwards: by the GM's amendment, or by a move such as helping."""

from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.character import carried
from domain.character.play_events import AmendedRoll, TookBackOutcome
from domain.character.plays import Play
from domain.character.resources import spend_xp
from domain.character.state import Character, Modifier
from domain.dice import throws
from domain.dice.throws import Throw
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Bonus, Name, Request, Statement
from domain.procedures.moves import rolling, sheet_effects
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import effects as do
from domain.rules.effects import AdjustRoll
from domain.rules.rolls import Roll, Term, pools_for, read_roll
from domain.world.npcs import ChangedNpc, Npc, record_during_play

_LONGEST_CHAIN = 8


def require_changeable(work: CampaignUnitOfWork, play: Play) -> Roll:
    if play.roll is None:
        raise Refusal(
            Code.NO_ROLL, f"That {play.move_name} rolled no dice, so there is none to change."
        )
    if obstacle := _obstacle(work, play):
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


def _obstacle(work: CampaignUnitOfWork, play: Play) -> str | None:
    if play.answers or play.lapsed:
        return "one of its choices is closed"
    outcome = work.rules.move(play.move).outcome_of(play.band)
    if play.about and any(isinstance(e, AdjustRoll) for e in outcome.effects + outcome.afterwards):
        return "it has changed another roll"
    for then in work.outcomes[play.id].after.values():
        if then.kind == "npc":
            if work.load(Npc, then.id).state_or_none != then.state:
                return "someone that it affected has changed since"
        elif _sheet_part(state := work.character(then.id).state) != _sheet_part(then.state):
            return f"{state.name} has changed since"
    return None


def _sheet_part(state: Any) -> Any:
    return replace(state, choices=())


def _take_back(work: CampaignUnitOfWork, play: Play) -> None:
    """Put everyone that the outcome touched back as they were: not its inverse, but what was."""
    for before in work.outcomes[play.id].before.values():
        state: Any = before.state
        if before.kind == "npc":
            record_during_play(work, work.load(Npc, before.id), ChangedNpc(npc=state))
        elif (character := work.load(Character, before.id)).state.standing != state.standing:
            event = TookBackOutcome(move_name=play.move_name, standing=state.standing)
            work.record(character, event)


def _record_amendment(
    work: CampaignUnitOfWork,
    play: Play,
    roll: Roll,
    *,
    stat: str | None,
    by: str | None,
    reason: str,
    helper: Party | None = None,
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
        text=work.rules.move(play.move).outcome_of(roll.band).text,
    )
    work.record(work.character(play.character_id), event)


class Amend(Request):
    """`modifier` is added. `dice` and `stat` replace the roll's; its other modifiers stay."""

    reason: Statement
    modifier: Bonus = 0
    dice: throws.Faces | None = None
    stat: Name | None = None


def amend_roll(work: CampaignUnitOfWork, play_id: UUID, request: Amend) -> Play:
    """Returns the play, for its new outcome to be applied."""
    play = work.play(play_id)
    if not request.modifier and request.dice is None and request.stat is None:
        raise Refusal(Code.NOTHING_TO_AMEND, "Give a `modifier`, `dice` or a `stat`.")
    old = require_changeable(work, play)
    context = MoveContext.of(work, play)
    with work.within(play.id, play.secrecy):
        _take_back(work, play)
        stat, terms = play.stat, list(old.modifiers)
        if request.stat and context.move.roll:
            stat = rolling.pick_stat(context, context.move.roll, request.stat)
            # The stat, or the bond that it stands in for, is always the first term.
            replaced = (
                1 if play.stat or (context.move.roll.bond and context.target_character) else 0
            )
            terms[:replaced] = rolling.base_terms(context, context.move.roll, stat)[:1]
        if request.modifier:
            terms.append(Term(label="GM's amendment", value=request.modifier, kind="amendment"))
        throw = throws.Throw(faces=old.dropped + old.dice, source=old.source)
        if request.dice is not None:
            throw = work.throw(pools_for(old.mode), request.dice)
        roll = read_roll(throw, old.mode, terms, work.rules.bands_of(context.move))
        _record_amendment(work, play, roll, stat=stat, by=None, reason=request.reason)
    return work.plays[play.id]


def adjust_roll(context: MoveContext, effect: do.AdjustRoll) -> Play | None:
    """Returns the play that it changed, if any, for its new outcome to be applied."""
    work, move = context.work, context.move
    label = move.name if move.target == "own-play" else f"{move.name} ({context.state.name})"
    if context.about is None:
        _pay_for_adjustment(context, effect)
        for who in sheet_effects.recipients(context, do.SheetEffect(to="target")):
            forward = Modifier(
                id=work.chance.new_id(),
                label=label,
                lasts="forward",
                value=effect.value,
                at_least=effect.at_least,
            )
            carried.gain_modifier(work, who, forward)
        return None
    if (play := work.plays.get(context.about)) is None:
        raise Missing("play")
    if effect.once and move.id in play.adjusted_by:
        raise Refusal(Code.ONCE_PER_ROLL, f"{move.name} has been used on that roll already.")
    old = require_changeable(work, play)
    with work.within(play.id, play.secrecy):
        _take_back(work, play)
    _pay_for_adjustment(context, effect)
    with work.within(play.id, play.secrecy):
        term = Term(label=label, value=effect.value, kind="amendment", at_least=effect.at_least)
        throw = Throw(faces=old.dropped + old.dice, source=old.source)
        bands = work.rules.bands_of(work.rules.move(play.move))
        roll = read_roll(throw, old.mode, (*old.modifiers, term), bands)
        helper = (
            None
            if context.character.id == play.character_id
            else work.mention(context.character.id)
        )
        _record_amendment(work, play, roll, stat=play.stat, by=move.id, reason=label, helper=helper)
    return work.plays[play.id]


def _pay_for_adjustment(context: MoveContext, effect: do.AdjustRoll) -> None:
    context.require(effect.requires)
    spend_xp(context.work, context.character, effect.xp_cost, context.move.name)
