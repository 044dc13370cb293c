"""The GM's characters. One with health suffers the damage that moves deal to it."""

from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.dice.throws import FreeRoll
from domain.kernel.actors import GMS_ONLY, Party
from domain.kernel.event import Event
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Bonus, Count, Name, Names, Request, Visibility, given_fields
from domain.rules.items import armour_counted
from domain.rules.ruleset import Ruleset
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


def add_npc(work: UnitOfWork[Ruleset], request: AddNpc) -> UUID:
    npc = work.load(Npc, work.chance.new_id())
    state = NpcState(id=npc.id, max_health=request.health, exposed=0, **given_fields(request))
    things.show(work, npc, AddedNpc(npc=state))
    return npc.id


def edit_npc(work: UnitOfWork[Ruleset], npc: Npc, request: EditNpc) -> None:
    new = replace(npc.state, **given_fields(request))
    most = None if new.health is None else max(new.health, new.max_health or 0)
    things.edit(
        work,
        npc,
        given_fields(request) | {"max_health": most},
        changed=lambda state: ChangedNpc(npc=state),
        revealed=lambda state: RevealedNpc(npc=state),
        removed=RemovedNpc,
    )


def remove_npc(work: UnitOfWork[Ruleset], npc: Npc) -> None:
    things.remove(work, npc, RemovedNpc())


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


def record_during_play(work: UnitOfWork[Ruleset], npc: Npc, event: Event[NpcState]) -> None:
    """As secret as the play or as the NPC, whichever is more so."""
    work.record(npc, event, GMS_ONLY if npc.state.visibility == "gm" else None)
