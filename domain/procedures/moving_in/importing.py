"""Importing a sheet. Its `CreatedCharacter` holds a whole career, so nothing is played through."""

from collections.abc import Sequence
from uuid import UUID

from domain.character.build import Advancement
from domain.character.creation import CreatedCharacter
from domain.character.state import Character, CharacterState
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal, require_room
from domain.procedures.moving_in import belongings, growth, ties, values
from domain.procedures.moving_in.doubts import warn_of_doubts
from domain.procedures.moving_in.reading import Reading
from domain.procedures.moving_in.written import ImportCharacter
from domain.procedures.scenes import join_latest_scene
from domain.procedures.unit_of_work import CampaignUnitOfWork


def import_character(work: CampaignUnitOfWork, request: ImportCharacter) -> UUID:
    require_room(work.roster(), "characters in this campaign")
    state = _state_from(Reading(work, request))
    character = work.load(Character, work.chance.new_id())
    work.record(character, CreatedCharacter.in_mid_career(state))
    if state.status != "retired":
        join_latest_scene(work, character, expiring=False)
    ties.restore_ties(work, character)
    return character.id


def _state_from(reading: Reading) -> CharacterState:
    sheet = reading.sheet
    given, health = values.read_values(reading), values.read_health(reading)
    moves = growth.read_moves(reading, sheet.moves)
    added = growth.read_moves(reading, sheet.started_as.added_moves if sheet.started_as else ())
    gear, gear_ids = belongings.read_gear(reading)
    advancements = growth.read_advancements(reading, gear, gear_ids)
    build = growth.read_build(reading, values.settable_stats(reading, given), advancements)
    debilities = belongings.read_debilities(reading)
    modifiers, holds = belongings.read_modifiers(reading), belongings.read_holds(reading)
    reading.require_nothing_lacking()

    values.require_stats(reading, given)
    level, saved_level = _levels(reading, advancements)
    state = CharacterState(
        former_id=sheet.id,
        name=sheet.name,
        outfit=sheet.outfit,
        description=sheet.description,
        pronouns=sheet.pronouns,
        relations=sheet.relations,
        build=build,
        level=level,
        saved_level=saved_level,
        xp=sheet.xp,
        barter=sheet.barter,
        gear=gear,
        debilities=debilities,
        modifiers=modifiers,
        holds=holds,
        last_town=sheet.last_town,
    )
    # Each of these may follow from those before it.
    state = ties.with_ties(
        reading, values.with_attributes(reading, state, given.attributes), given.pairs
    )
    state = values.with_health(reading, growth.with_moves(reading, state, moves, added), health)
    values.require_attributes_fit(reading, state, given)
    warn_of_doubts(reading, state, given.stats)
    return state


def _levels(reading: Reading, advancements: Sequence[Advancement]) -> tuple[int, int]:
    """The level and the saved level. Unless the sheet says otherwise, nothing is at risk."""
    sheet, highest = reading.sheet, max((each.level for each in advancements), default=1)
    level = sheet.level or highest
    # A correction in the first release could leave a sheet so, and such a sheet must still read.
    if highest > level and not sheet.is_complete:
        detail = f"An advancement is listed at level {highest}, which is above the level, {level}."
        raise Refusal(Code.ADVANCEMENT_ABOVE_LEVEL, detail)
    saved_level = sheet.saved_level or level
    if saved_level > level:
        raise Refusal(
            Code.SAVED_ABOVE_LEVEL, f"The saved level cannot be above the level, {level}."
        )
    return level, saved_level if reading.rules.legacies else 1
