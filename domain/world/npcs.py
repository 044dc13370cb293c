"""The GM's characters. One with health suffers the damage that moves deal to it."""

from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.character.health import Blow, armour_counted
from domain.dice.free import FreeRoll
from domain.log.event import GMS_ONLY, Event
from domain.play.state import Party
from domain.refusals import Refusal
from domain.table import Table
from domain.values import Bonus, Count, Name, Names, Request, Visibility, given_fields
from domain.world import things


class NpcState(things.ThingState):
    """`exposed` is added to all harm that it suffers. Its health is untracked while null."""

    name: str
    health: int | None
    max_health: int | None
    armour: int
    exposed: int
    tags: tuple[str, ...]
    saving_throw: int | None


class Npc(things.Thing[NpcState]):
    KIND = "npc"

    @classmethod
    def label(cls, state: NpcState) -> str:
        return state.name

    @property
    def party(self) -> Party:
        secret = self.state.visibility == "gm"
        return Party(id=self.id, name=self.state.name, kind="npc", secret=secret)


class NpcShown(things.Shown[NpcState]):
    npc: NpcState

    def shown(self) -> NpcState:
        return self.npc


class AddedNpc(NpcShown):
    """An NPC entered the story."""


class ChangedNpc(NpcShown):
    """An NPC, as it now is."""


class RevealedNpc(NpcShown):
    """A secret NPC is now known to the table, as it is at this point."""


class HarmedNpc(NpcShown):
    """Of `amount`, `suffered` got past the NPC's `armour` and `lost` came off its health."""

    amount: int
    roll: FreeRoll | None
    armour: int
    suffered: int
    lost: int
    source: str | None

    @property
    def felled(self) -> bool:
        return self.npc.health == 0 and self.lost > 0


class RemovedNpc(things.Removed[NpcState]):
    """An NPC left the story or, if `hidden`, became a secret."""


class AddNpc(Request):
    name: Name
    health: Count | None = None
    armour: Count = 0
    tags: Names = ()
    saving_throw: Bonus | None = None
    visibility: Visibility = "table"


class EditNpc(Request):
    """`max_health` rises to meet a higher `health`."""

    name: Name | UnsetType = UNSET
    health: Count | UnsetType | None = UNSET
    max_health: Count | UnsetType = UNSET
    armour: Count | UnsetType = UNSET
    exposed: Bonus | UnsetType = UNSET
    tags: Names | UnsetType = UNSET
    saving_throw: Bonus | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET


def add_npc(table: Table, request: AddNpc) -> UUID:
    npc = table.wake(Npc, table.chance.new_id())
    state = NpcState(id=npc.id, max_health=request.health, exposed=0, **given_fields(request))
    things.show(table, npc, AddedNpc(npc=state))
    return npc.id


def edit_npc(table: Table, npc: Npc, request: EditNpc) -> None:
    new = replace(npc.state, **given_fields(request))
    most = None if new.health is None else max(new.health, new.max_health or 0)
    things.edit(
        table,
        npc,
        given_fields(request) | {"max_health": most},
        changed=lambda state: ChangedNpc(npc=state),
        revealed=lambda state: RevealedNpc(npc=state),
        removed=RemovedNpc,
    )


def remove_npc(table: Table, npc: Npc) -> None:
    things.remove(table, npc, RemovedNpc())


def strike_npc(table: Table, npc: Npc, blow: Blow) -> None:
    if npc.state.health is None:
        raise Refusal("health-untracked", f"{npc.state.name} has no health. Give it some first.")
    amount, roll = blow.strike(table)
    harm_npc(table, npc, amount, blow, roll)


def harm_npc(table: Table, npc: Npc, amount: int, blow: Blow, roll: FreeRoll | None = None) -> None:
    state = npc.state
    if state.health is None:
        return
    amount = max(0, amount + state.exposed) if amount else 0
    armour = armour_counted(state.armour, piercing=blow.piercing, ignored=blow.ignores_armour)
    suffered = max(0, amount - armour)
    event = HarmedNpc(
        npc=replace(state, health=max(0, state.health - suffered)),
        amount=amount,
        roll=roll,
        armour=armour,
        suffered=suffered,
        lost=min(suffered, state.health),
        source=blow.source,
    )
    record_during_play(table, npc, event)


def record_during_play(table: Table, npc: Npc, event: Event[NpcState]) -> None:
    """As secret as the play or as the NPC, whichever is more so."""
    table.record(npc, event, GMS_ONLY if npc.state.visibility == "gm" else None)
