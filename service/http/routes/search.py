from typing import Annotated

from msgspec import Meta

from domain.kernel.values import Name
from projections.search import Hit, HitKind
from service.http.handlers.read import ReadContext
from service.http.paging import Page, Paging, first_page
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.queries.search import Search

router = SubjectRouter("Search", "Things and events, by their present and former names and texts.")


class SearchQuery(Paging):
    q: Annotated[
        Name, Meta(description="Words that must all be there, in any case and with any accents.")
    ]
    kind: Annotated[
        tuple[HitKind, ...], Meta(description="Only these kinds; repeat it, or use commas.")
    ] = ()


@router.read(CAMPAIGN + "/search")
async def search_campaign(context: ReadContext, query: SearchQuery) -> Page[Hit]:
    """Search a campaign.

    First come the things whose name matches, then those whose text does, then live events, newest
    first. An event is also found by any other name that those in it have had.
    """
    search = Search(context.as_of, context.services.checkpoints, context.reader, query.q)
    return await first_page(search.hits(query.kind, query.after), query.limit)
