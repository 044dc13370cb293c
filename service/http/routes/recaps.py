from typing import Annotated, Any, Literal
from uuid import UUID

from litestar import Response
from msgspec import Meta

from domain.kernel.actors import Actor
from domain.kernel.refusals import Forbidden
from domain.kernel.values import Request, Seq
from projections.recap.discord import DiscordMessages, as_discord
from projections.recap.markup import as_html, as_markdown
from projections.recap.model import Recap
from service.http.handlers.base import Options
from service.http.handlers.read import ReadContext
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.router import SubjectRouter
from service.queries import recaps

router = SubjectRouter("Recaps", "The story, told from the log alone and the same every time.")

_FORMATS = Options(
    answers=(Recap, DiscordMessages), produces={"text/markdown": None, "text/html": None}
)


class RecapQuery(Request):
    format: Literal["json", "markdown", "html", "discord"] = "json"
    audience: Annotated[
        Literal["table", "gm"], Meta(description="With `gm`, which is for GMs, secrets are told.")
    ] = "table"


def _audience(context: ReadContext, query: RecapQuery) -> Actor:
    if query.audience == "table":
        return recaps.THE_TABLE
    if not context.reader.is_gm:
        raise Forbidden("Only a GM may ask for `audience=gm`.")
    return recaps.THE_GMS


def _rendered(recap: Recap, query: RecapQuery) -> Response[Any]:
    if query.format == "markdown":
        return Response(as_markdown(recap).encode(), media_type="text/markdown")
    if query.format == "html":
        return Response(as_html(recap).encode(), media_type="text/html")
    return Response(as_discord(recap) if query.format == "discord" else recap)


@router.read(CAMPAIGN + "/sessions/{session}/recap", **_FORMATS)
async def get_session_recap(context: ReadContext, session: Seq, query: RecapQuery) -> Response[Any]:
    """Get the recap of one session."""
    return _rendered(
        await recaps.session_recap(context.as_of, _audience(context, query), session), query
    )


@router.read(CAMPAIGN + "/recap", **_FORMATS)
async def get_campaign_recap(context: ReadContext, query: RecapQuery) -> Response[Any]:
    """Get the story so far."""
    return _rendered(await recaps.long_recap(context.as_of, _audience(context, query)), query)


@router.read(CHARACTER + "/recap", **_FORMATS)
async def get_character_recap(
    context: ReadContext, character: UUID, query: RecapQuery
) -> Response[Any]:
    """Get one character's arc."""
    return _rendered(
        await recaps.long_recap(context.as_of, _audience(context, query), character), query
    )
