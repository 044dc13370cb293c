"""Warning of a name that no longer picks out one thing."""

from typing import Any

from domain.kernel.actors import THE_TABLE
from domain.kernel.aggregate import Aggregate
from domain.kernel.names import NamedKind, namesakes, noun
from domain.kernel.unit_of_work import CommandWarning
from domain.procedures.unit_of_work import CampaignUnitOfWork
from service.commands.context import CommandContext
from service.queries.directory import Directory
from service.repository.name_index import Listing

# A move's `target` may be a character or an NPC, so those two can clash.
_RIVALS: dict[str, tuple[NamedKind, ...]] = {
    "character": ("character", "npc"),
    "npc": ("character", "npc"),
    "clock": ("clock",),
    "thread": ("thread",),
}


async def warn_of_namesakes(context: CommandContext) -> None:
    """For whatever the command has made, renamed or revealed.

    It looks only at what the table sees, since the table can read a command's warnings.
    """
    work = context.work
    named = [each for each in work.loaded.values() if _is_newly_listed(work, each)]
    for kinds in dict.fromkeys(_RIVALS[each.KIND] for each in named):
        directory = Directory(context.before, THE_TABLE, work.loaded.values())
        others = namesakes([each for kind in kinds for each in await directory.candidates(kind)])
        for other in (others[each.id] for each in named if each.id in others):
            text = f"Another {noun([other.kind])} is already named {other.name}."
            work.warn(CommandWarning(code="same-name", text=text))


def _is_newly_listed(work: CampaignUnitOfWork, aggregate: Aggregate[Any]) -> bool:
    kind, before = aggregate.KIND, work.snapshots.get(aggregate.id)
    old, new = before and before.state, aggregate.state_or_none
    if kind not in _RIVALS or new is old or new is None:
        return False
    return Listing.of(kind, new) != Listing.of(kind, old)
