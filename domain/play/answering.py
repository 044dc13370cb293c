"""Answering a pending choice."""

from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

from msgspec import Meta, field

from domain.dice.cup import Faces
from domain.lookup import find, find_uuid
from domain.play.arguments import TypedInputs, checked_inputs, party_for
from domain.play.choices import Chose, offer
from domain.play.conditions import Circumstances
from domain.play.resolution import finish_if_settled, run
from domain.play.state import Answer, Choice, OfferedOption, Play
from domain.refusals import Forbidden, Refusal
from domain.rules.effects import Choose
from domain.rules.moves import Need
from domain.table import Actor, Table
from domain.values import Name, Request, Statement


class Details(Request):
    """What some options need to know: the words of a debility, a stat to boost, an ally."""

    text: Statement | None = None
    stat: Name | None = None
    target: UUID | None = None
    inputs: TypedInputs = field(default_factory=dict)
    damage_dice: Faces | None = None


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


def answer_choice(table: Table, play_id: UUID, request: AnswerChoice) -> None:
    play = table.play(play_id)
    choice = _pending(table.actor, play, request.choice)
    if character_id := answerer(play, choice):
        table.character(character_id).require_status()
    now = Circumstances.of(table, play)
    picked = _picked(choice, request.options)
    add_details(now, request, (need for option in picked for need in option.needs))
    answer = Answer(
        choice=choice.id,
        chooser=choice.chooser,
        list=choice.list,
        options=picked,
        text=now.text,
        stat=now.stat,
    )
    rules = {option.id: option for option in now.move.options if option.list == choice.list}
    with table.within(play.id, play.secrecy):
        table.record(
            now.character, Chose(move_name=play.move_name, answer=answer, target=now.named)
        )
        for option in picked:
            run(now, find(option.id, rules.values(), "option").effects, must_pay=True)
        if then := choice.then:
            offer(now, Choose(list=then.list, chooser=then.chooser, count=then.count))
        finish_if_settled(now)


def add_details(now: Circumstances, details: Details, needs: Iterable[Need]) -> None:
    for need in needs:
        if getattr(details, need) is None:
            raise Refusal(f"{need}-required", f"That option also needs `{need}`.")
    now.text = details.text
    now.stat = now.table.rules.stat(details.stat).id if details.stat else None
    now.named = party_for(now.table, details.target)
    now.inputs = now.inputs | checked_inputs(now.move, details.inputs)
    now.entered_damage_dice = details.damage_dice


def _pending(actor: Actor, play: Play, choice_id: UUID | None) -> Choice:
    if not play.pending:
        raise Refusal("nothing-pending", f"That {play.move_name} has no choice pending.")
    named = [find_uuid(choice_id, play.pending, "pending choice")] if choice_id else play.pending
    open_to_actor = [choice for choice in named if may_answer(actor, play, choice)]
    if not open_to_actor:
        who = {"player": "the roller's player", "target": "the target's player", "gm": "a GM"}
        raise Forbidden(f"This choice is for {who[named[0].chooser]} to answer.")
    if len(open_to_actor) > 1:
        raise Refusal("choice-required", "Several choices are pending. Say which in `choice`.")
    return open_to_actor[0]


def _picked(choice: Choice, typed: Iterable[str]) -> tuple[OfferedOption, ...]:
    picked = tuple(find(each, choice.options, "option") for each in typed)
    for option in picked:
        if picked.count(option) > 1 and not option.repeatable:
            raise Refusal("repeated-option", f"{option.id} can be picked only once.")
    if not choice.min <= len(picked) <= choice.max:
        count = str(choice.max) if choice.min == choice.max else f"{choice.min} to {choice.max}"
        offered = ", ".join(option.id for option in choice.options)
        raise Refusal("wrong-option-count", f"Pick {count} of: {offered}.")
    return picked
