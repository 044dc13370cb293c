"""Choices that a play leaves pending. They block nothing."""

from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.character.state import Character, CharacterState, OpenChoice
from domain.log.event import Change
from domain.lookup import without
from domain.play.conditions import Circumstances
from domain.play.state import Answer, Choice, OfferedOption, Play, PlayEvent, Targeted
from domain.rules.effects import Choose
from domain.table import Table
from domain.values import MAX_LIST


class OfferedChoice(PlayEvent):
    """A choice is pending on the play."""

    move_name: str
    choice: Choice

    def apply_at(self, state: CharacterState, change: Change[Any]) -> CharacterState:
        if change.play_id is None:
            raise ValueError("a choice was offered outside any play")
        opened = OpenChoice(id=self.choice.id, play_id=change.play_id, secrecy=change.secrecy)
        return replace(state, choices=(*state.choices, opened))

    def onto(self, play: Play) -> Play:
        return replace(play, pending=(*play.pending, self.choice))


class Chose(Targeted):
    """A pending choice was answered. `target` is whoever the answer named."""

    move_name: str
    answer: Answer

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, choices=without(state.choices, self.answer.choice))

    def onto(self, play: Play) -> Play:
        pending = without(play.pending, self.answer.choice)
        return replace(play, pending=pending, answers=(*play.answers, self.answer))


class LapsedChoice(PlayEvent):
    """A choice was still unanswered when the session ended or the character respawned."""

    choice: UUID

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, choices=without(state.choices, self.choice))

    def onto(self, play: Play) -> Play:
        return replace(play, pending=without(play.pending, self.choice), lapsed=True)


def offer(now: Circumstances, effect: Choose, extra: int = 0) -> None:
    answers = now.play.answers if now.play else ()
    taken = {option.id for each in answers if each.list == effect.list for option in each.options}
    options = tuple(
        OfferedOption(id=each.id, text=each.text, repeatable=each.repeatable, needs=each.needs)
        for each in now.move.options
        if each.list == effect.list and each.id not in taken and now.allows(each)
    )
    if not options:
        return
    most = effect.count + extra
    if not any(option.repeatable for option in options):
        most = min(most, len(options))
    # The GM speaks for everyone who has no player.
    chooser = "gm" if effect.chooser == "target" and not now.target_character else effect.chooser
    choice = Choice(
        id=now.table.chance.new_id(),
        chooser=chooser,
        min=1 if effect.up_to else most,
        max=most,
        options=options,
        list=effect.list,
        then=effect.then,
    )
    if len(now.state.choices) >= MAX_LIST:
        _lapse(now.table, now.character, now.state.choices[0])
    now.table.record(now.character, OfferedChoice(move_name=now.move.name, choice=choice))


def lapse_choices(table: Table, character: Character) -> None:
    for choice in character.state.choices:
        _lapse(table, character, choice)


def _lapse(table: Table, character: Character, choice: OpenChoice) -> None:
    with table.within(choice.play_id, choice.secrecy):
        table.record(character, LapsedChoice(choice=choice.id))
