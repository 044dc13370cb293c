"""The limit on a sheet's bytes. Receipts, streams and histories all repeat whole sheets."""

from domain.campaign.setup import AdoptedRuleset
from domain.kernel.codes import Code
from domain.kernel.event import Rewound
from domain.kernel.refusals import Refusal
from service.commands.receipts import CommandOutcome
from service.pacing import give_way

MAX_SHEET = 256 * 1024
# A sheet that is full, or was stored larger, still takes what play adds: a modifier, a debility.
# So that such steps cannot add up for ever, they stop at the next multiple of the ceiling.
_SMALL_STEP = 1024
_CEILING = 2 * MAX_SHEET


async def require_sheets_fit(outcome: CommandOutcome) -> None:
    """Going back and changing the rules are never refused for a sheet's size.

    It also tells the cache of campaigns how much room each sheet takes.
    """
    first = outcome.entries[0].data if outcome.entries else None
    for character_id, sheet in (await outcome.sheets()).items():
        await give_way()
        size = len(sheet.json) if sheet else 0
        outcome.after.head.sheets.note_size(character_id, size)
        if sheet and size > MAX_SHEET and not isinstance(first, Rewound | AdoptedRuleset):
            existed = await outcome.before.character(character_id)
            was = len((await outcome.before.sheet(character_id)).json) if existed else 0
            if size > was + _SMALL_STEP or size // _CEILING > was // _CEILING:
                raise Refusal(
                    Code.SHEET_TOO_LARGE,
                    f"{sheet.name}'s sheet would take {size >> 10:,} KiB, and the limit is "
                    f"{MAX_SHEET >> 10}. Shorten or drop some of its gear, bonds or other text.",
                )
