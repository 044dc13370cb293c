from contextlib import suppress
from functools import partial
from uuid import UUID

from litestar import Response

from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset, Source
from service.accounts.members import campaigns_of
from service.http.paging import Page, Paging, page_by_position
from service.http.requests import JSON, ApiRequest
from service.http.router import SubjectRouter
from service.pacing import computed
from service.rulesets.bundled import bundled
from service.rulesets.library import Shelf
from service.rulesets.reading import Draft
from service.store.tables.events import DamagedLog

router = SubjectRouter(
    "Rulesets", "The games: all that a frontend needs to draw a sheet or a form."
)

_YAML = ("application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml")
_MOST_CAMPAIGNS_SEARCHED = 1000


class RulesetSummary(Value):
    """`version` is the newest of `versions`."""

    id: str
    name: str
    text: str
    version: int
    versions: tuple[int, ...]
    bundled: bool
    source: Source | None


async def shelf_for(request: ApiRequest, wanted: str | None = None) -> Shelf:
    """The caller's campaigns are opened only if `wanted` is not found without them."""
    services, user = request.services, request.user
    if wanted:
        with suppress(Refusal):
            await (shelf := await services.library.shelf([user.id])).get(wanted)
            return shelf
    in_use = []
    for each in await campaigns_of(
        services.database, user.id, UUID(int=0), _MOST_CAMPAIGNS_SEARCHED
    ):
        with suppress(Missing, DamagedLog):
            in_use.append((await services.campaigns.readable(each)).rules)
    return await services.library.shelf([user.id], in_use)


@router.plain("GET", "/v1/rulesets", yields={"ruleset": "/items/0/id"})
async def list_rulesets(request: ApiRequest, query: Paging) -> Page[RulesetSummary]:
    """List the bundled games, the caller's homebrew, and what the caller's campaigns play."""
    shelf = await shelf_for(request)
    ids = page_by_position(dict.fromkeys(entry.id for entry in shelf.entries), query)
    return Page(
        items=tuple([_summary(await shelf.get(i), shelf) for i in ids.items]), next=ids.next
    )


@router.plain("GET", "/v1/rulesets/{ruleset}")
async def get_ruleset(request: ApiRequest, ruleset: str) -> Ruleset:
    """Get a ruleset, by `id` for its newest version or by `id@version`."""
    try:
        return await (await shelf_for(request, ruleset)).get(ruleset)
    except Refusal as unknown:
        raise Missing("ruleset", hint=unknown.detail) from None


@router.plain(
    "POST",
    "/v1/rulesets",
    status=201,
    other_statuses=(200, 409),
    accepts={JSON: "RulesetFile", _YAML[0]: "RulesetFile"},
    example={
        "id": "gentle-blorbs",
        "name": "Gentle Blorbs",
        "extends": "blorbs",
        "levels": {"base_cost": 4},
    },
    yields={"ruleset": "/id"},
)
async def upload_ruleset(request: ApiRequest) -> Response[Ruleset]:
    """Upload a version of a homebrew ruleset.

    Versions never change. Without `version` it takes the next, and a repeat answers 200.
    """
    data = await request.read_body(*_YAML[:1], JSON, *_YAML[1:])
    # A large file takes long enough to read that other tables would notice.
    draft = await computed(partial(Draft.read, data, is_json=request.media_type == JSON))
    shelf = await shelf_for(request, draft.extends) if draft.extends else Shelf.of([])
    rules, new = await request.services.library.upload(request.user.id, draft, shelf)
    return Response(rules, status_code=201 if new else 200)


def _summary(rules: Ruleset, shelf: Shelf) -> RulesetSummary:
    return RulesetSummary(
        id=rules.id,
        name=rules.name,
        text=rules.text,
        version=rules.version,
        versions=tuple(shelf.versions(rules.id)),
        bundled=rules.id in bundled(),
        source=rules.source,
    )
