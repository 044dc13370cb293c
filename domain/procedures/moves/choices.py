"""Choices that a play leaves pending. They block nothing."""

from domain.character.play_events import LapsedChoice, OfferedChoice
from domain.character.plays import Choice, OfferedOption
from domain.character.state import Character, OpenChoice
from domain.kernel.values import MAX_LIST
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import Choose


def offer(context: MoveContext, effect: Choose, extra: int = 0) -> None:
    answers = context.play.answers if context.play else ()
    taken = {option.id for each in answers if each.list == effect.list for option in each.options}
    options = tuple(
        OfferedOption(id=each.id, text=each.text, repeatable=each.repeatable, needs=each.needs)
        for each in context.move.options
        if each.list == effect.list and each.id not in taken and context.allows(each)
    )
    if not options:
        return
    most = effect.count + extra
    if not any(option.repeatable for option in options):
        most = min(most, len(options))
    # The GM speaks for everyone who has no player.
    chooser = (
        "gm" if effect.chooser == "target" and not context.target_character else effect.chooser
    )
    choice = Choice(
        id=context.work.chance.new_id(),
        chooser=chooser,
        min=1 if effect.up_to else most,
        max=most,
        options=options,
        list=effect.list,
        then=effect.then,
    )
    if len(context.state.choices) >= MAX_LIST:
        _lapse(context.work, context.character, context.state.choices[0])
    context.work.record(
        context.character, OfferedChoice(move_name=context.move.name, choice=choice)
    )


def lapse_choices(work: CampaignUnitOfWork, character: Character) -> None:
    for choice in character.state.choices:
        _lapse(work, character, choice)


def _lapse(work: CampaignUnitOfWork, character: Character, choice: OpenChoice) -> None:
    with work.within(choice.play_id, choice.secrecy):
        work.record(character, LapsedChoice(choice=choice.id))
