from typing import Annotated, Any, Literal
from uuid import UUID

from litestar import Response
from msgspec import Meta
from msgspec.structs import asdict

from domain.campaign import recaps as edits
from domain.kernel.actors import THE_GMS, THE_TABLE, Actor
from domain.kernel.refusals import Forbidden
from domain.kernel.values import Request, Seq
from projections.recap.discord import DiscordMessages, as_discord
from projections.recap.markup import as_html, as_markdown
from projections.recap.model import Length, Recap
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.base import Options
from service.http.handlers.read import ReadContext
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.router import SubjectRouter
from service.queries import entities, recaps

router = SubjectRouter("Recaps", "The story, told from the log alone and the same every time.")

RECAP = CAMPAIGN + "/sessions/{session}/recap"
_FORMATS = Options(
    answers=(Recap, DiscordMessages), produces={"text/markdown": None, "text/html": None}
)


class RecapQuery(Request):
    format: Literal["json", "markdown", "html", "discord"] = "json"
    audience: Annotated[
        Literal["table", "gm"], Meta(description="With `gm`, which is for GMs, secrets are told.")
    ] = "table"
    length: Annotated[
        Length, Meta(description="`short` fits one Discord message of 1,500 characters.")
    ] = "full"


class ListedRecapEdits(edits.RecapEdits):
    """All that the GMs have changed in one session's recap.

    `originals` has Scribe's own words for each edited statement that it still has to tell.
    """

    originals: dict[str, str]


def _audience(context: ReadContext, query: RecapQuery) -> Actor:
    if query.audience == "table":
        return THE_TABLE
    if not context.reader.is_gm:
        raise Forbidden("Only a GM may ask for `audience=gm`.")
    return THE_GMS


def _rendered(recap: Recap, query: RecapQuery) -> Response[Any]:
    if query.format == "markdown":
        return Response(as_markdown(recap).encode(), media_type="text/markdown")
    if query.format == "html":
        return Response(as_html(recap).encode(), media_type="text/html")
    return Response(as_discord(recap) if query.format == "discord" else recap)


@router.read(RECAP, **_FORMATS)
async def get_session_recap(context: ReadContext, session: Seq, query: RecapQuery) -> Response[Any]:
    """Get the recap of one session."""
    audience = _audience(context, query)
    return _rendered(
        await recaps.session_recap(context.as_of, audience, session, query.length), query
    )


@router.command(
    "PATCH",
    RECAP,
    allow=roles.gms,
    result="recap",
    example={"summary": "The goose was calmed, and led the way to the dam."},
)
async def edit_recap(context: CommandContext, session: Seq, body: edits.EditRecap) -> int:
    """Edit a session's recap. The result is the recap as the table now reads it."""
    found = await entities.session_at(context.before, session)
    await context.load_aggregate(edits.recap_id(found))
    edits.edit_recap(
        context.work, found, await recaps.editable_statements(context.before, found), body
    )
    return session


@router.read(RECAP + "/edits", allow=roles.gms)
async def get_recap_edits(context: ReadContext, session: Seq) -> ListedRecapEdits:
    """List the edits to a session's recap, which is how to find a hidden statement's `id`."""
    found = await entities.session_at(context.as_of, session)
    made = await recaps.edits_of(context.as_of, found)
    told = await recaps.editable_statements(context.as_of, found) if made.statements else {}
    originals = {each.id: told[each.id].text for each in made.statements if each.id in told}
    return ListedRecapEdits(**asdict(made), originals=originals)


@router.command("POST", RECAP + "/publication", allow=roles.gms, result="recap", status=201)
async def publish_recap(context: CommandContext, session: Seq) -> int:
    """Publish a session's recap, to each webhook that has `when: published`."""
    edits.publish_recap(context.work, await entities.session_at(context.before, session))
    return session


@router.read(CAMPAIGN + "/recap", **_FORMATS)
async def get_campaign_recap(context: ReadContext, query: RecapQuery) -> Response[Any]:
    """Get the story so far."""
    audience = _audience(context, query)
    return _rendered(await recaps.long_recap(context.as_of, audience, None, query.length), query)


@router.read(CHARACTER + "/recap", **_FORMATS)
async def get_character_recap(
    context: ReadContext, character: UUID, query: RecapQuery
) -> Response[Any]:
    """Get one character's arc."""
    audience = _audience(context, query)
    return _rendered(
        await recaps.long_recap(context.as_of, audience, character, query.length), query
    )
