"""Warning of a name that no longer picks out one thing."""

from domain.kernel.names import NamedKind, noun, same_name
from domain.kernel.unit_of_work import CommandWarning
from service.commands.context import CommandContext
from service.queries.directory import Directory
from service.queries.recaps import THE_TABLE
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
    work, directory = context.work, None
    for each in work.loaded.values():
        if each.KIND not in _RIVALS or each.seq <= context.before.seq:
            continue
        before = work.snapshots.get(each.id)
        listing = Listing.of(each.KIND, each.state_or_none)
        if listing is None or listing == Listing.of(each.KIND, before and before.state):
            continue
        directory = directory or Directory(context.before, THE_TABLE, work.loaded.values())
        known = [one for kind in _RIVALS[each.KIND] for one in await directory.candidates(kind)]
        namesakes = [one for one in known if same_name(one.name, listing.name)]
        others = [one for one in namesakes if one.id != each.id]
        if others and others != namesakes:
            other = others[0]
            text = f"Another {noun([other.kind])} is already named {other.name}."
            work.warn(CommandWarning(code="same-name", text=text))
