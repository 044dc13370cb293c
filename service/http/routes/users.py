from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.kernel.refusals import Forbidden
from domain.kernel.values import Name, Request
from service.accounts.users import NewToken, Token, User
from service.http.paging import IdPage, IdPaging, id_page
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter

router = SubjectRouter(
    "Users", "Accounts and their tokens. A token is shown once, when it is made."
)


class CreateUser(Request):
    name: Name


class NewUser(User):
    token: str


class EditMe(Request):
    name: Name | UnsetType = UNSET


class CreateToken(Request):
    label: Name | None = None


def _require_owner(request: ApiRequest) -> None:
    if request.user.kind != "owner":
        raise Forbidden("Only the server's owner may manage users.")


@router.plain(
    "POST", "/v1/users", status=201, example={"name": "Friday table"}, yields={"user": "/id"}
)
async def create_user(request: ApiRequest, body: CreateUser) -> NewUser:
    """Add a user who may host campaigns.

    For the owner.
    """
    _require_owner(request)
    user, token = await request.services.users.add_host(body.name)
    return NewUser(id=user.id, name=user.name, kind=user.kind, token=token)


@router.plain("GET", "/v1/users")
async def list_users(request: ApiRequest, query: IdPaging) -> IdPage[User]:
    """List every user.

    For the owner.
    """
    _require_owner(request)
    users = await request.services.users.after(query.start, query.limit + 1, query.descending)
    return id_page(users, query, lambda user: user.id)


@router.plain("DELETE", "/v1/users/{user}/tokens", status=204, other_statuses=(409,))
async def revoke_user_tokens(request: ApiRequest, user: UUID) -> None:
    """Revoke all of another user's tokens.

    For the owner.
    """
    _require_owner(request)
    await request.services.users.revoke_all(user)


@router.plain("GET", "/v1/me")
def get_me(request: ApiRequest) -> User:
    """Get the caller."""
    return request.user


@router.plain("PATCH", "/v1/me", example={"name": "Pip's player"})
async def edit_me(request: ApiRequest, body: EditMe) -> User:
    """Change the caller's name.

    Past events keep the name that was used then, and each campaign's audit lists the change.
    """
    if not isinstance(body.name, UnsetType):
        await request.services.roster.rename(request.user.id, body.name)
    return await request.services.users.get(request.user.id)


@router.plain("GET", "/v1/me/tokens")
async def list_tokens(request: ApiRequest, query: IdPaging) -> IdPage[Token]:
    """List the caller's tokens."""
    tokens = await request.services.users.tokens(request.user.id, request.auth.token_id)
    return id_page(tokens, query, lambda token: token.id)


@router.plain(
    "POST",
    "/v1/me/tokens",
    status=201,
    example={"label": "phone"},
    yields={"token": "/id"},
    other_statuses=(409,),
)
async def create_token(request: ApiRequest, body: CreateToken) -> NewToken:
    """Make another token for the caller."""
    return await request.services.users.add_token(request.user.id, body.label)


@router.plain("DELETE", "/v1/me/tokens/{token}", status=204)
async def revoke_token(request: ApiRequest, token: UUID) -> None:
    """Revoke one of the caller's tokens.

    It fails within two seconds on every process.
    """
    await request.services.users.revoke(request.user.id, token)
