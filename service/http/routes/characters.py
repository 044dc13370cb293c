from collections.abc import Mapping
from typing import Any
from uuid import UUID

from domain.character import carried, corrections, creation, resources
from domain.procedures import joining
from domain.procedures.joining import CreateCharacter
from projections.sheet import Sheet
from service.commands.pipeline import CommandContext
from service.http import guards
from service.http.calls import Call
from service.http.operations import C, H
from service.http.paging import Page, Paging, page
from service.http.routing import Routes
from service.http.serving import View

routes = Routes("Characters", "Sheets, and the bookkeeping that no move does.")


@routes.command(
    "POST",
    C + "/characters",
    guards.players,
    status=201,
    example={
        "name": "Pip",
        "class": "tamer",
        "stats": {"grace": 2, "heart": 1, "might": 0, "spark": 0, "unity": -1},
        "moves": ["best-friend"],
        "gear": [{"item": "leather-armour"}, {"item": "small-weapon", "tags": ["touch"]}],
    },
    yields={"character": "/result/id"},
)
def create_character(context: CommandContext, body: CreateCharacter) -> UUID:
    """Create a character.

    A player's becomes their own. A GM's is unplayed until a member is given it.
    """
    character = joining.create_character(context.work, body)
    if context.member.role == "player":
        context.claimed.append(character)
    return character


@routes.read(C + "/characters")
async def list_characters(view: View, query: Paging) -> Page[Sheet]:
    """List every sheet, oldest first."""
    moment = view.moment
    numbered = [
        (moment.head.aggregates[each].first_seq, await moment.sheet(each))
        for each in await moment.characters()
    ]
    return page(numbered, query)


async def _stored_sheet(call: Call, path: Mapping[str, Any]) -> tuple[int, bytes] | None:
    return await call.services.lookups.sheet(path["campaign"], path["character"], call.user.id)


@routes.read(H, stored=_stored_sheet)
async def get_character(view: View, character: UUID) -> Sheet:
    """Get a sheet."""
    return await view.moment.sheet(character)


@routes.command("PATCH", H, example={"outfit": "A patched yellow raincoat"})
def describe_character(
    context: CommandContext, character: UUID, body: creation.DescribeCharacter
) -> None:
    """Change a character's name, outfit or relations."""
    creation.describe_character(context.work, context.character(character), body)


@routes.command("POST", H + "/barter", example={"amount": 2, "reason": "The miller's reward"})
def change_barter(context: CommandContext, character: UUID, body: resources.Adjust) -> None:
    """Gain barter or, with a negative amount, pay it."""
    resources.change_barter(context.work, context.character(character), body.amount, body.reason)


@routes.command("POST", H + "/meters/{meter}", example={"amount": 1})
def change_meter(
    context: CommandContext, character: UUID, meter: str, body: resources.Adjust
) -> None:
    """Raise or lower one of the game's meters, within its bounds."""
    resources.change_meter(
        context.work, context.character(character), meter, body.amount, body.reason
    )


@routes.command(
    "POST",
    H + "/modifiers",
    status=201,
    example={"label": "High ground", "lasts": "forward", "value": 1},
    yields={"modifier": "/events/0/data/modifier/id"},
)
def add_modifier(context: CommandContext, character: UUID, body: carried.AddModifier) -> None:
    """Carry a modifier: `forward` for one roll, `ongoing` until it is ended."""
    carried.add_modifier(context.work, context.character(character), body)


@routes.command("DELETE", H + "/modifiers/{modifier}")
def end_modifier(context: CommandContext, character: UUID, modifier: UUID) -> None:
    """End a modifier."""
    carried.end_modifier(context.work, context.character(character), modifier)


@routes.command(
    "POST",
    H + "/corrections",
    guards.gms,
    example={"reason": "Blessed by the pond spirit", "stats": {"might": 1}},
)
def correct_character(context: CommandContext, character: UUID, body: corrections.Correct) -> None:
    """Correct a sheet, whatever the character's status.

    Changes to stats, moves, class and maximum health outlast a respawn or a change of class.
    """
    corrections.correct(context.work, context.character(character), body)
