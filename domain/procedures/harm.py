"""Harm that no move dealt, to a character or an NPC. It may be rolled."""

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import LostModifier
from domain.character.health import lose_health, require_health
from domain.character.state import Character
from domain.dice.notation import RollText
from domain.dice.throws import Faces, FreeRoll
from domain.kernel.codes import Code
from domain.kernel.names import NpcId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Count, Name, Names, Request
from domain.procedures.free_rolls import roll_expression
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.items import armour_counted
from domain.world.npc_changes import harm_npc
from domain.world.npcs import Npc, NpcState


class Blow(Request):
    """Give either `amount` or `roll`."""

    amount: Count | None = None
    roll: RollText | None = None
    dice: Faces | None = None
    piercing: Count = 0
    ignores_armour: bool = False
    source: Name | None = None

    def strike(self, work: CampaignUnitOfWork) -> tuple[int, FreeRoll | None]:
        if self.roll is not None and self.amount is None:
            roll = roll_expression(work, self.roll, self.dice)
            return max(0, roll.total), roll
        if self.amount is not None and self.roll is None and self.dice is None:
            return self.amount, None
        raise Refusal(Code.AMOUNT_OR_ROLL, "Give either `amount`, or `roll` with any `dice`.")


class SufferHarm(Blow):
    """With `from`, an NPC's `damage` is rolled unless `amount` or `roll` is given."""

    situations: Names = ()
    from_: NpcId | None = None
    effect_dice: Faces | None = None


def suffer_harm(work: CampaignUnitOfWork, character: Character, request: SufferHarm) -> None:
    character.require_status()
    require_health(work.rules)
    work.enter_effect_dice(request.effect_dice)
    if request.from_:
        request = _dealt_by(work.find(Npc, request.from_).state, request)
    situations = work.rules.known_situations(request.situations)
    amount, roll = request.strike(work)
    counts = amount and not request.ignores_armour
    extra_armour = _spend_armour(work, character, situations) if counts else 0
    armour = armour_counted(
        derived.armour(character.state, work.rules, situations) + extra_armour,
        piercing=request.piercing,
        ignored=request.ignores_armour,
    )
    for modifier in character.state.modifiers:
        if amount and modifier.applies == "harm" and modifier.situation in (None, *situations):
            amount = max(0, amount + modifier.value) * modifier.percent // 100
            if modifier.lasts == "forward":
                work.record(character, LostModifier(modifier=modifier, because="spent"))
    lose_health(work, character, amount, request.source, armour=armour, roll=roll, rollable=True)


def _spend_armour(
    work: CampaignUnitOfWork, character: Character, situations: tuple[str, ...]
) -> int:
    total = 0
    for modifier in character.state.modifiers:
        if modifier.applies == "armour" and modifier.situation in (None, *situations):
            total += modifier.value
            if modifier.lasts == "forward":
                work.record(character, LostModifier(modifier=modifier, because="spent"))
    return total


def _dealt_by(npc: NpcState, request: SufferHarm) -> SufferHarm:
    own_amount = request.amount is not None or request.roll is not None
    if not own_amount and npc.damage is None:
        raise Refusal(Code.NO_DAMAGE, f"{npc.name} has no `damage`. Give it some, or an `amount`.")
    return replace(
        request,
        roll=request.roll if own_amount else npc.damage,
        piercing=max(request.piercing, npc.piercing),
        ignores_armour=request.ignores_armour or npc.ignores_armour,
        # The harm is public, so it must not name an NPC that is not.
        source=request.source or (Npc.label(npc) if npc.visibility == "table" else None),
    )


def strike_npc(work: CampaignUnitOfWork, npc: Npc, blow: Blow) -> None:
    if npc.state.health is None:
        raise Refusal(Code.HEALTH_UNTRACKED, f"{npc.state.name} has no health. Give it some first.")
    amount, roll = blow.strike(work)
    harm_npc(
        work,
        npc,
        amount,
        blow.source,
        piercing=blow.piercing,
        ignores_armour=blow.ignores_armour,
        roll=roll,
    )
