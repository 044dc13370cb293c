"""Choices that a play leaves pending. They block nothing, unless the rules say so."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.character.play_events import LapsedChoice, OfferedChoice
from domain.character.plays import Choice, OfferedOption
from domain.character.state import Character, OpenChoice
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.values import MAX_LIST
from domain.procedures.moves.changing import warn_of_no_effect
from domain.procedures.moves.context import OPTION, MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import MAX_PICKS, Choose
from domain.rules.expressions import listed_ids
from domain.rules.features import Option


def options_in(context: MoveContext, list_id: str) -> Iterator[OfferedOption]:
    """Those of one of the move's lists that are on offer now."""
    for rule in context.move.options:
        if rule.list != list_id:
            continue
        offered = OfferedOption(
            id=rule.id, text=rule.text, repeatable=rule.repeatable, needs=rule.needs
        )
        if rule.each is None:
            yield from [offered] if context.allows(rule) else []
            continue
        for each in listed_ids(rule.each, context)[:MAX_LIST]:
            with context.binding({OPTION: each}):
                allowed = context.allows(rule)
            if allowed:
                text = rule.text.replace("{option}", _name_of(context, each))
                yield replace(offered, id=each, text=text, drawn_from=rule.id)


def _name_of(context: MoveContext, rule_id: str) -> str:
    described = (each.text for each in context.state.debilities if each.id == rule_id)
    return next(described, None) or context.rules.name_of(rule_id)


def rule_of(context: MoveContext, list_id: str, option: OfferedOption) -> Option:
    """Refused if the rules, or the move that added it, have changed since it was offered."""
    rules = (each for each in context.move.options if each.list == list_id)
    return find(option.drawn_from or option.id, rules, Code.UNKNOWN_OPTION)


def options_taken(context: MoveContext) -> list[Option]:
    answers = context.play.answers if context.play else ()
    taken = {(a.list, each.drawn_from or each.id) for a in answers for each in a.options}
    return [option for option in context.move.options if (option.list, option.id) in taken]


def offer(context: MoveContext, effect: Choose, extra: int = 0) -> None:
    answers = context.play.answers if context.play else ()
    taken = {option.id for each in answers if each.list == effect.list for option in each.options}
    options = tuple(each for each in options_in(context, effect.list) if each.id not in taken)
    most = min(context.amount(effect.count), MAX_PICKS) + extra
    if not options or not most:
        warn_of_no_effect(context)
        return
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
        blocks=context.move.id if effect.blocks else None,
    )
    if len(context.state.choices) >= MAX_LIST:
        lapse(context.work, context.character, context.state.choices[0])
    context.work.record(
        context.character, OfferedChoice(move_name=context.move.name, choice=choice)
    )


def lapse_choices(work: CampaignUnitOfWork, character: Character) -> None:
    for choice in character.state.choices:
        lapse(work, character, choice)


def lapse(work: CampaignUnitOfWork, character: Character, choice: OpenChoice) -> None:
    with work.within(choice.play_id, choice.secrecy):
        work.record(character, LapsedChoice(choice=choice.id))
