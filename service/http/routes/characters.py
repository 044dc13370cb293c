from collections.abc import Mapping
from typing import Any
from uuid import UUID

from domain.character import carried, changes, creation, resources
from domain.character.corrections import Correct
from domain.procedures import corrections, giving, joining, removal
from domain.procedures.joining import CreateCharacter
from domain.procedures.moving_in import importing, ties
from domain.procedures.moving_in.written import ImportCharacter
from projections.sheet import Sheet
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, TimePaging, page
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter

router = SubjectRouter("Characters", "Sheets, and the bookkeeping that no move does.")


@router.command(
    "POST",
    CAMPAIGN + "/characters",
    allow=roles.players,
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


@router.command(
    "POST",
    CAMPAIGN + "/characters/import",
    allow=roles.gms,
    status=201,
    example={
        "name": "Moss",
        "class": "tamer",
        "level": 2,
        "stats": {"grace": 2, "heart": 2, "might": 0, "spark": 0, "unity": -1},
        "moves": ["best-friend"],
        "advancements": [{"advancement": "stat", "stat": "heart"}],
        "gear": [{"item": "first-aid", "uses": 1}, {"name": "A brass key"}],
    },
    yields={"character": "/result/id"},
)
async def import_character(context: CommandContext, body: ImportCharacter) -> UUID:
    """Import a character who has a past, from a sheet that was read elsewhere or written by hand.

    Creation's limits do not apply. The character is unplayed until a member is given it.
    """
    if context.work.rules.attributes_of["pair"]:
        for npc in ties.npcs_meant(body, await context.directory().candidates("npc")):
            await context.load_aggregate(npc)
    return importing.import_character(context.work, body)


@router.read(CAMPAIGN + "/characters")
async def list_characters(context: ReadContext, query: TimePaging) -> Page[Sheet]:
    """List every sheet, oldest first."""
    as_of = context.as_of
    numbered = [
        (as_of.head.aggregates[each].first_seq, await as_of.sheet(each))
        for each in await as_of.characters()
    ]
    return page(numbered, query)


async def _stored_sheet(request: ApiRequest, path: Mapping[str, Any]) -> tuple[int, bytes] | None:
    if request.delegate:  # The lookup checks a membership, but not a delegation.
        return None
    return await request.services.lookups.sheet(
        path["campaign"], path["character"], request.user.id
    )


@router.read(CHARACTER, fast_path=_stored_sheet)
async def get_character(context: ReadContext, character: UUID) -> Sheet:
    """Get a sheet."""
    return await context.as_of.sheet(character)


@router.command("PATCH", CHARACTER, example={"outfit": "A patched yellow raincoat"})
def describe_character(
    context: CommandContext, character: UUID, body: creation.DescribeCharacter
) -> None:
    """Change a character's name, pronouns, description, outfit or relations."""
    creation.describe_character(context.work, context.character(character), body)


@router.command("DELETE", CHARACTER)
async def remove_character(context: CommandContext, character: UUID) -> None:
    """Take a character out of the present: its lists, sessions, scenes and pending choices.

    Its history, its lives and old recaps stay. Undo or retract this to bring it back.
    """
    for play in removal.plays_waiting(context.work):
        await context.load_play(play, to_change=False)
    removal.remove_character(context.work, context.character(character))


@router.command(
    "POST", CHARACTER + "/barter", example={"amount": 2, "reason": "The miller's reward"}
)
def change_barter(context: CommandContext, character: UUID, body: resources.Adjust) -> None:
    """Gain barter or, with a negative amount, pay it."""
    resources.change_barter(context.work, context.character(character), body.amount, body.reason)


@router.command(
    "POST",
    CHARACTER + "/barter/give",
    example={"to": "019b52a0-7c00-7000-8000-000000000002", "amount": 1},
)
def give_barter(context: CommandContext, character: UUID, body: giving.GiveBarter) -> None:
    """Hand barter to another character."""
    giving.give_barter(context.work, context.character(character), body)


@router.command("POST", CHARACTER + "/meters/{meter}", example={"amount": 1})
def change_meter(
    context: CommandContext, character: UUID, meter: str, body: resources.Adjust
) -> None:
    """Raise or lower one of the game's meters, within its bounds."""
    changes.change_meter(context.work, context.character(character), meter, body)


@router.command(
    "POST",
    CHARACTER + "/modifiers",
    status=201,
    example={"label": "High ground", "lasts": "forward", "value": 1},
    yields={"modifier": "/events/0/data/modifier/id"},
)
def add_modifier(context: CommandContext, character: UUID, body: carried.AddModifier) -> None:
    """Carry a modifier: `forward` for one roll, `ongoing` until it is ended."""
    carried.add_modifier(context.work, context.character(character), body)


@router.command("DELETE", CHARACTER + "/modifiers/{modifier}")
def end_modifier(context: CommandContext, character: UUID, modifier: UUID) -> None:
    """End a modifier."""
    carried.end_modifier(context.work, context.character(character), modifier)


@router.command(
    "POST",
    CHARACTER + "/corrections",
    allow=roles.gms,
    example={"reason": "Blessed by the pond spirit", "stats": {"might": 1}},
)
def correct_character(context: CommandContext, character: UUID, body: Correct) -> None:
    """Correct a sheet, whatever the character's status.

    Changes to stats, moves, class and maximum health outlast a respawn or a change of class.
    """
    corrections.correct_character(context.work, context.character(character), body)
