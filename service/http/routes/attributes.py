from uuid import UUID

from domain.procedures import attributes
from domain.world.npcs import Npc
from service.commands.context import CommandContext
from service.http import roles
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter(
    "Attributes", "The values that a game adds to its sheets, NPCs and campaign."
)


@router.command(
    "POST",
    CHARACTER + "/attributes/{attribute}",
    allow=roles.own_player,
    result="sheet",
    example={"by": 1, "reason": "A lucky break"},
)
async def change_character_attribute(
    context: CommandContext, character: UUID, attribute: str, body: attributes.ChangeSheetAttribute
) -> None:
    """Change one of a character's attributes.

    One that is `edited_by: gm` is for GMs.
    """
    await context.load_aggregate(body.with_)
    attributes.change_sheet_attribute(context.work, context.character(character), attribute, body)


@router.command(
    "POST",
    CAMPAIGN + "/attributes/{attribute}",
    allow=roles.players,
    result="campaign",
    example={"by": 1},
)
def change_campaign_attribute(
    context: CommandContext, attribute: str, body: attributes.ChangeAttribute
) -> None:
    """Change one of the campaign's attributes, such as a pool that the party shares.

    One that is secret or `edited_by: gm` is for GMs.
    """
    attributes.change_shared_attribute(context.work, attribute, body)


@router.command(
    "POST",
    CAMPAIGN + "/npcs/{npc}/attributes/{attribute}",
    allow=roles.players,
    result="npc",
    example={"by": 1},
)
async def change_npc_attribute(
    context: CommandContext, npc: UUID, attribute: str, body: attributes.ChangeAttribute
) -> None:
    """Change one of an NPC's attributes.

    One that is secret or `edited_by: gm` is for GMs.
    """
    await context.load_aggregate(npc)
    attributes.change_npc_attribute(context.work, context.work.find(Npc, npc), attribute, body)
