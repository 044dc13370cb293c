"""What play does to an NPC: harm, a move's changes to its fields, and taking those back."""

from msgspec.structs import replace

from domain.dice.throws import FreeRoll
from domain.kernel.actors import GMS_ONLY
from domain.kernel.event import Event
from domain.kernel.unit_of_work import UnitOfWork
from domain.rules.attribute_values import Bounds, Operation
from domain.rules.fields import fields_of
from domain.rules.items import armour_counted
from domain.rules.ruleset import Ruleset
from domain.world.npcs import ChangedNpc, ChangedNpcAttribute, HarmedNpc, Npc, NpcScope, NpcState


def harm_npc(
    work: UnitOfWork[Ruleset],
    npc: Npc,
    amount: int,
    source: str | None,
    *,
    piercing: int,
    ignores_armour: bool,
    roll: FreeRoll | None = None,
) -> None:
    state = npc.state
    if state.health is None:
        return
    amount = max(0, amount + state.exposed) if amount else 0
    armour = armour_counted(state.armour, piercing=piercing, ignored=ignores_armour)
    suffered = max(0, amount - armour)
    event = HarmedNpc(
        npc=replace(state, health=max(0, state.health - suffered)),
        amount=amount,
        roll=roll,
        armour=armour,
        suffered=suffered,
        lost=min(suffered, state.health),
        source=source,
    )
    record_during_play(work, npc, event)


def change_npc_field(work: UnitOfWork[Ruleset], npc: Npc, key: str, operation: Operation) -> bool:
    """False if this NPC has no such field to change."""
    state, field = npc.state, fields_of(work.rules).npc.get(key)
    if field is None or not field.writable or (key == "health" and state.health is None):
        return False
    scope = NpcScope(state, work.rules)
    before = scope.own(key)
    if rule := field.attribute:
        told = replace(rule, visibility="gm") if state.visibility == "gm" else rule
        value = operation.on_attribute(work, told, before, scope)
        if value != before:
            event = ChangedNpcAttribute(
                **operation.facts(rule, before, value), visibility=rule.visibility
            )
            work.record(npc, event, GMS_ONLY if told.visibility == "gm" else None)
        return True
    bounds = {"health": Bounds(min=0, max=state.max_health), "armour": Bounds(min=0)}
    name = f"{state.name}'s {key}" if state.visibility == "table" else None
    after = operation.on_number(work, name, before, bounds.get(key, Bounds()))
    if after != before:
        record_during_play(work, npc, ChangedNpc(npc=replace(state, **{key: after})))
    return True


def put_back_npc(work: UnitOfWork[Ruleset], npc: Npc, state: NpcState) -> None:
    if state != npc.state and state.public() == npc.state.public():
        work.record(npc, ChangedNpc(npc=state), GMS_ONLY)
    else:
        record_during_play(work, npc, ChangedNpc(npc=state))


def record_during_play(work: UnitOfWork[Ruleset], npc: Npc, event: Event[NpcState]) -> None:
    """As secret as the play or as the NPC, whichever is more so."""
    work.record(npc, event, GMS_ONLY if npc.state.visibility == "gm" else None)
