"""Where a character is."""

from msgspec.structs import replace

from domain.character.carried import expire
from domain.character.changes import reset_attributes
from domain.character.state import Character, CharacterEvent, CharacterState, Whereabouts
from domain.kernel.edits import Edits, To
from domain.kernel.unit_of_work import UnitOfWork
from domain.rules.ruleset import Ruleset


class Moved(CharacterEvent):
    """The character entered or left a scene, or the scene changed around them."""

    where: Whereabouts
    last_town: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, where=self.where, last_town=self.last_town)

    def intended(self, before: CharacterState) -> Edits:
        return {("where",): To(self.where)}


def move_to(
    work: UnitOfWork[Ruleset], character: Character, where: Whereabouts, *, expiring: bool = True
) -> None:
    """Unless `expiring` is false, what was to last for a scene ends with a change of scene."""
    state = character.state
    if where == state.where:
        return
    last_town = where.place if where.town and state.living else state.last_town
    work.record(character, Moved(where=where, last_town=last_town))
    if expiring and where.scene_id != state.where.scene_id:
        expire(work, character, "scene")
        reset_attributes(work, character, "scene")
