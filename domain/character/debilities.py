"""Lasting conditions: the game's own, which may change rolls, or any described in words."""

from msgspec.structs import replace

from domain.character.state import Character, CharacterEvent, CharacterState, Debility
from domain.kernel.codes import Code
from domain.kernel.lookup import find, normalise
from domain.kernel.refusals import Missing, Refusal, require_room
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Request, Statement
from domain.rules.ruleset import DebilityRule, Ruleset


class GainedDebility(CharacterEvent):
    """A debility was marked."""

    debility: Debility

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, debilities=(*state.debilities, self.debility))


class LostDebility(CharacterEvent):
    """A debility was cleared."""

    debility: Debility

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, debilities=tuple(d for d in state.debilities if d != self.debility))


class MarkDebility(Request):
    """Give either one of the game's debilities or a description.

    A `lasting` one outlives a cure of everything.
    """

    debility: Name | None = None
    text: Statement | None = None
    lasting: bool = False


def mark_debility(work: UnitOfWork[Ruleset], character: Character, request: MarkDebility) -> None:
    character.require_status()
    if request.debility and not request.text:
        named = find(request.debility, work.rules.debilities, Code.UNKNOWN_DEBILITY).id
    elif request.text and not request.debility:
        named = request.text
    else:
        raise Refusal(Code.DEBILITY_OR_TEXT, "Give either `debility` or `text`.")
    gain_debility(work, character, named, lasting=request.lasting)


def gain_debility(
    work: UnitOfWork[Ruleset], character: Character, words: str, *, lasting: bool = False
) -> None:
    debility = new_debility(work, words, lasting=lasting)
    if all(marked.id != debility.id for marked in character.state.debilities):
        require_room(character.state.debilities, "debilities")
        work.record(character, GainedDebility(debility=debility))


def new_debility(work: UnitOfWork[Ruleset], words: str, *, lasting: bool) -> Debility:
    if rule := rule_named(work.rules, words):
        return Debility(id=rule.id, text=rule.name, lasting=lasting or rule.lasting)
    return Debility(id=str(work.chance.new_id()), text=words, lasting=lasting)


def rule_named(rules: Ruleset, words: str) -> DebilityRule | None:
    """The game's own debility, if these words are its id or its name."""
    wanted = normalise(words.rstrip(".!"))
    by_name = (each for each in rules.debilities if normalise(each.name) == wanted)
    return rules.debilities_by_id.get(wanted) or next(by_name, None)


def marked_debility(state: CharacterState, typed: str) -> Debility:
    """The debility with this id or, failing that, these words."""
    wanted = normalise(typed)
    by_text = {normalise(debility.text): debility for debility in state.debilities}
    by_id = {debility.id: debility for debility in state.debilities}
    debility = by_id.get(wanted) or by_text.get(wanted)
    if debility is None:
        raise Missing("debility on this sheet")
    return debility


def clear_debility(work: UnitOfWork[Ruleset], character: Character, typed: str) -> None:
    debility = marked_debility(character.state, typed)
    character.require_status()
    work.record(character, LostDebility(debility=debility))
