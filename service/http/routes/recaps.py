from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta

from domain.kernel.actors import Actor
from domain.kernel.refusals import Forbidden
from domain.kernel.values import Request, Seq
from projections.recap.discord import DiscordMessages, as_discord
from projections.recap.markup import as_html, as_markdown
from projections.recap.model import Recap
from service.http.calls import JSON, Rendered
from service.http.operations import C, H
from service.http.routing import Options, Routes
from service.http.serving import View
from service.queries import recaps
from service.store.records import encode

routes = Routes("Recaps", "The story, told from the log alone and the same every time.")

_FORMATS = Options(
    answers=(Recap, DiscordMessages), produces={"text/markdown": None, "text/html": None}
)


class RecapQuery(Request):
    format: Literal["json", "markdown", "html", "discord"] = "json"
    audience: Annotated[
        Literal["table", "gm"], Meta(description="With `gm`, which is for GMs, secrets are told.")
    ] = "table"


def _audience(view: View, query: RecapQuery) -> Actor:
    if query.audience == "table":
        return recaps.THE_TABLE
    if not view.reader.is_gm:
        raise Forbidden("Only a GM may ask for `audience=gm`.")
    return recaps.THE_GMS


def _rendered(recap: Recap, query: RecapQuery) -> Rendered:
    if query.format == "markdown":
        return Rendered(as_markdown(recap).encode(), "text/markdown")
    if query.format == "html":
        return Rendered(as_html(recap).encode(), "text/html")
    return Rendered(encode(as_discord(recap) if query.format == "discord" else recap), JSON)


@routes.read(C + "/sessions/{session}/recap", **_FORMATS)
async def get_session_recap(view: View, session: Seq, query: RecapQuery) -> Rendered:
    """Get the recap of one session."""
    return _rendered(
        await recaps.session_recap(view.moment, _audience(view, query), session), query
    )


@routes.read(C + "/recap", **_FORMATS)
async def get_campaign_recap(view: View, query: RecapQuery) -> Rendered:
    """Get the story so far."""
    return _rendered(await recaps.long_recap(view.moment, _audience(view, query)), query)


@routes.read(H + "/recap", **_FORMATS)
async def get_character_recap(view: View, character: UUID, query: RecapQuery) -> Rendered:
    """Get one character's arc."""
    return _rendered(await recaps.long_recap(view.moment, _audience(view, query), character), query)
