"""Answering a pending choice."""

from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

from msgspec import Meta, field

from domain.character.play_events import Chose
from domain.character.plays import Answer, Choice, OfferedOption, Play
from domain.dice.throws import Faces
from domain.kernel.actors import Actor
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.names import PartyId
from domain.kernel.refusals import Forbidden, Missing, Refusal
from domain.kernel.values import Name, Request, Statement
from domain.procedures.moves.arguments import TypedInputs, checked_inputs, party_for
from domain.procedures.moves.choices import offer, rule_of
from domain.procedures.moves.context import OPTION, MoveContext
from domain.procedures.moves.resolution import finish_if_settled, run_until_choices
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import Choose
from domain.rules.features import Need


class Details(Request):
    """What some options need to know: the words of a debility, a stat to boost, an ally."""

    text: Statement | None = None
    stat: Name | None = None
    target: PartyId | None = None
    inputs: TypedInputs = field(default_factory=dict)
    damage_dice: Faces | None = None
    effect_dice: Faces | None = None


class AnswerChoice(Details):
    """`choice` is needed when several are pending."""

    options: Annotated[tuple[Name, ...], Meta(max_length=100)]
    choice: UUID | None = None


def answerer(play: Play, choice: Choice) -> UUID | None:
    """The character whose player answers, or None if only a GM may."""
    if choice.chooser == "player":
        return play.character_id
    return play.target.id if choice.chooser == "target" and play.target else None


def may_answer(actor: Actor, play: Play, choice: Choice) -> bool:
    return actor.is_gm or answerer(play, choice) in actor.characters


def answer_choice(work: CampaignUnitOfWork, play_id: UUID, request: AnswerChoice) -> None:
    play = work.play(play_id)
    choice = _pending(work.actor, play, request.choice)
    if character_id := answerer(play, choice):
        work.character(character_id).require_status()
    context = MoveContext.of(work, play)
    picked = _picked(choice, request.options)
    add_details(context, request, (need for option in picked for need in option.needs))
    answer = Answer(
        choice=choice.id,
        chooser=choice.chooser,
        list=choice.list,
        options=picked,
        text=context.text,
        stat=context.stat,
    )
    with work.within(play.id, play.secrecy):
        work.record(
            context.character, Chose(move_name=play.move_name, answer=answer, target=context.named)
        )
        for option in picked:
            with context.binding({OPTION: option.id}):
                run_until_choices(
                    context, rule_of(context, choice.list, option).effects, must_pay=True
                )
        if then := choice.then:
            offer(context, Choose(list=then.list, chooser=then.chooser, count=then.count))
        finish_if_settled(context)


def answer_again(work: CampaignUnitOfWork, old: Play) -> None:
    """After an amendment. The first choice that is not as it was stays pending, to be made anew."""
    for answer, named in zip(old.answers, old.named, strict=True):
        play, picked = work.plays[old.id], tuple(each.id for each in answer.options)
        choice = next((each for each in play.pending if each.list == answer.list), None)
        if choice is None or (choice.chooser == "target" and play.target != old.target):
            return
        offered = {each.id for each in choice.options}
        if not choice.min <= len(picked) <= choice.max or not offered.issuperset(picked):
            return
        # An answer that named the play's target follows it.
        party = play.target if named and old.target and named.id == old.target.id else named
        request = AnswerChoice(
            choice=choice.id,
            options=picked,
            text=answer.text,
            stat=answer.stat,
            target=party.id if party else None,
        )
        answer_choice(work, play.id, request)


def add_details(context: MoveContext, details: Details, needs: Iterable[Need]) -> None:
    for need in needs:
        if getattr(details, need) is None:
            raise Refusal(Code.of(f"{need}-required"), f"That option also needs `{need}`.")
    context.text = details.text
    context.stat = context.work.rules.stat(details.stat).id if details.stat else None
    context.named = party_for(context.work, details.target)
    context.inputs = context.inputs | checked_inputs(context, details.inputs)
    context.entered_damage_dice = details.damage_dice
    context.work.enter_effect_dice(details.effect_dice)


def _pending(actor: Actor, play: Play, choice_id: UUID | None) -> Choice:
    if not play.pending:
        raise Refusal(Code.NOTHING_PENDING, f"That {play.move_name} has no choice pending.")
    named = [each for each in play.pending if choice_id in (None, each.id)]
    if not named:
        raise Missing("pending choice", "It may have been answered, or the roll may have changed.")
    open_to_actor = [choice for choice in named if may_answer(actor, play, choice)]
    if not open_to_actor:
        who = {"player": "the roller's player", "target": "the target's player", "gm": "a GM"}
        raise Forbidden(f"This choice is for {who[named[0].chooser]} to answer.")
    if len(open_to_actor) > 1:
        raise Refusal(Code.CHOICE_REQUIRED, "Several choices are pending. Say which in `choice`.")
    return open_to_actor[0]


def _picked(choice: Choice, typed: Iterable[str]) -> tuple[OfferedOption, ...]:
    picked = tuple(find(each, choice.options, Code.UNKNOWN_OPTION) for each in typed)
    for option in picked:
        if picked.count(option) > 1 and not option.repeatable:
            raise Refusal(Code.REPEATED_OPTION, f"This can be picked only once: {option.text}")
    if not choice.min <= len(picked) <= choice.max:
        count = str(choice.max) if choice.min == choice.max else f"{choice.min} to {choice.max}"
        raise Refusal(Code.WRONG_OPTION_COUNT, f"Pick {count} of the options, not {len(picked)}.")
    return picked
