"""The events of saving a legacy and of respawning at it."""

from msgspec.structs import replace

from domain.character.build import Advancement, build_from
from domain.character.state import CharacterEvent, CharacterState, Standing, Whereabouts
from domain.kernel.actors import Party
from domain.kernel.edits import Edits, Like, To
from domain.kernel.lookup import without


class SavedLegacy(CharacterEvent):
    """The character will respawn at `level` from now on."""

    level: int
    previous_level: int
    place: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, saved_level=self.level)

    def intended(self, before: CharacterState) -> Edits:
        return {("saved_level",): Like("level")}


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

    def intended(self, before: CharacterState) -> Edits:
        after = self.apply(before)
        whole = ({*Standing.__struct_fields__} - {"barter", "gear"}) | {"where"}
        edits: Edits = {(name,): To(getattr(after, name)) for name in sorted(whole)}
        return edits | {("level",): Like("saved_level")}
