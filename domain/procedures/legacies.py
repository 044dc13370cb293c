"""Saving a legacy, and respawning at it.

A respawn is a rule of the game, not a rewind: it takes unsaved advancements and keeps the rest.
"""

from uuid import UUID

from domain.character.changes import reset_attributes
from domain.character.gear import LostGear, use_item
from domain.character.legacy import Respawned, SavedLegacy
from domain.character.state import Character, CharacterState, Whereabouts
from domain.character.taking_back import revert_gains
from domain.kernel.codes import Code
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Request
from domain.procedures.moves.choices import lapse_choices
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Legacies, Ruleset


class Respawn(Request):
    restored_by: CharacterId | None = None


def _legacies(rules: Ruleset) -> Legacies:
    if rules.legacies is None:
        raise Refusal(Code.NOT_IN_THIS_GAME, f"{rules.name} has no legacies: death is final.")
    return rules.legacies


def save_legacy(work: CampaignUnitOfWork, character: Character) -> None:
    legacies = _legacies(work.rules)
    character.require_status(("active",))
    state = character.state
    MoveContext(work, character).require(legacies.requires)
    if state.level <= state.saved_level:
        raise Refusal(
            Code.NOTHING_TO_SAVE, f"Level {state.level} is saved already. Level up first."
        )
    event = SavedLegacy(
        level=state.level, previous_level=state.saved_level, place=state.where.place
    )
    work.record(character, event)


def respawn(work: CampaignUnitOfWork, character: Character, request: Respawn) -> None:
    legacies = _legacies(work.rules)
    character.require_status(("dead",))
    state = character.state
    if request.restored_by:
        where = _restore(work, work.character(request.restored_by), legacies)
    else:
        where = _in_last_town(work, state)
    lost = tuple(a for a in reversed(state.build.advancements) if a.level > state.saved_level)
    lapse_choices(work, character)
    event = Respawned(
        level=state.saved_level,
        previous_level=state.level,
        xp_lost=state.xp,
        lost=lost,
        where=where,
        last_town=where.place if where.town else state.last_town,
        restored_by=work.mention(request.restored_by) if request.restored_by else None,
    )
    work.record(character, event)
    revert_gains(work, character, (gain for each in lost for gain in each.gains), "Respawn")
    reset_attributes(work, character, "respawn")
    take_back_gear(work, {gear for each in lost for gear in each.gear})


def _restore(work: CampaignUnitOfWork, restorer: Character, legacies: Legacies) -> Whereabouts:
    if legacies.restore_item is None:
        raise Refusal(Code.NOT_IN_THIS_GAME, f"In {work.rules.name} nobody can restore another.")
    restorer.require_status(("active",))
    use_item(work, restorer, legacies.restore_item)
    return restorer.state.where


def _in_last_town(work: CampaignUnitOfWork, state: CharacterState) -> Whereabouts:
    """In the town's scene if one is running there, and otherwise between scenes."""
    if state.last_town is None:
        return Whereabouts()
    for other in work.roster():
        where = other.state.where
        if where.scene_id and where.town and where.place == state.last_town:
            return work.character(other.id).state.where
    return Whereabouts(place=state.last_town, town=True, downtime=True)


def take_back_gear(work: CampaignUnitOfWork, granted: set[UUID]) -> None:
    """Handing a move's weapon to a friend does not keep it from going with the move."""
    for holder in work.roster() if granted else ():
        for gear in holder.state.gear:
            if gear.id in granted:
                work.record(holder, LostGear(gear=gear, to=None))
