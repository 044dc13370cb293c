"""Saving a legacy, and respawning at it.

A respawn is a rule of the game, not a rewind: it takes unsaved advancements and keeps the rest.
"""

from uuid import UUID

from msgspec.structs import replace

from domain.character.build import Advancement, build_from
from domain.character.gear import LostGear, use_item
from domain.character.state import Character, CharacterEvent, CharacterState, Standing, Whereabouts
from domain.lookup import without
from domain.play.choices import lapse_choices
from domain.play.conditions import Circumstances
from domain.play.state import Party
from domain.refusals import Refusal
from domain.rules.ruleset import Legacies, Ruleset
from domain.table import Table
from domain.values import Request


class SavedLegacy(CharacterEvent):
    """The character will respawn at `level` from now on."""

    level: int
    previous_level: int
    place: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, saved_level=self.level)


class Respawned(CharacterEvent):
    """Back at the saved `level`, whole, and without the advancements in `lost` (newest first)."""

    level: int
    previous_level: int
    xp_lost: int
    lost: tuple[Advancement, ...]
    where: Whereabouts
    last_town: str | None
    restored_by: Party | None

    def apply(self, state: CharacterState) -> CharacterState:
        steps = (step for step in state.build.steps if step not in self.lost)
        gear = without(state.gear, *(gear for each in self.lost for gear in each.gear))
        fresh = Standing(deaths=state.deaths, barter=state.barter, gear=gear)
        return replace(
            state.with_standing(fresh),
            level=self.level,
            build=build_from(state.build.origin, steps),
            where=self.where,
            last_town=self.last_town,
        )


class Respawn(Request):
    restored_by: UUID | None = None


def _legacies(rules: Ruleset) -> Legacies:
    if rules.legacies is None:
        raise Refusal("not-in-this-game", f"{rules.name} has no legacies: death is final.")
    return rules.legacies


def save_legacy(table: Table, character: Character) -> None:
    legacies = _legacies(table.rules)
    character.require_status(("active",))
    state = character.state
    Circumstances(table, character).require(legacies.requires)
    if state.level <= state.saved_level:
        raise Refusal("nothing-to-save", f"Level {state.level} is saved already. Level up first.")
    event = SavedLegacy(
        level=state.level, previous_level=state.saved_level, place=state.where.place
    )
    table.record(character, event)


def respawn(table: Table, character: Character, request: Respawn) -> None:
    legacies = _legacies(table.rules)
    character.require_status(("dead",))
    state = character.state
    if request.restored_by:
        where = _restore(table, table.character(request.restored_by), legacies)
    else:
        where = _in_last_town(table, state)
    lost = tuple(a for a in reversed(state.build.advancements) if a.level > state.saved_level)
    lapse_choices(table, character)
    event = Respawned(
        level=state.saved_level,
        previous_level=state.level,
        xp_lost=state.xp,
        lost=lost,
        where=where,
        last_town=where.place if where.town else state.last_town,
        restored_by=table.mention(request.restored_by) if request.restored_by else None,
    )
    table.record(character, event)
    _take_back_from_others(table, {gear for each in lost for gear in each.gear})


def _restore(table: Table, restorer: Character, legacies: Legacies) -> Whereabouts:
    if legacies.restore_item is None:
        raise Refusal("not-in-this-game", f"In {table.rules.name} nobody can restore another.")
    restorer.require_status(("active",))
    use_item(table, restorer, legacies.restore_item)
    return restorer.state.where


def _in_last_town(table: Table, state: CharacterState) -> Whereabouts:
    """In the town's scene if one is running there, and otherwise between scenes."""
    if state.last_town is None:
        return Whereabouts()
    for other in table.roster():
        where = other.state.where
        if where.scene_id and where.town and where.place == state.last_town:
            return table.character(other.id).state.where
    return Whereabouts(place=state.last_town, town=True, downtime=True)


def _take_back_from_others(table: Table, granted: set[UUID]) -> None:
    """Handing a move's weapon to a friend does not keep it from going with the move."""
    for holder in table.roster() if granted else ():
        for gear in holder.state.gear:
            if gear.id in granted:
                table.record(holder, LostGear(gear=gear, to=None))
