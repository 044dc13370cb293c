from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.kernel.refusals import Forbidden
from domain.kernel.values import Name, Request
from service.accounts.users import NewToken, Token, User
from service.http.calls import Call
from service.http.paging import IdPage, IdPaging, id_page
from service.http.routing import Routes

routes = Routes("Users", "Accounts and their tokens. A token is shown once, when it is made.")


class CreateUser(Request):
    name: Name


class NewUser(User):
    token: str


class EditMe(Request):
    name: Name | UnsetType = UNSET


class CreateToken(Request):
    label: Name | None = None


def _require_owner(call: Call) -> None:
    if call.user.kind != "owner":
        raise Forbidden("Only the server's owner may manage users.")


@routes.plain(
    "POST", "/v1/users", status=201, example={"name": "Friday table"}, yields={"user": "/id"}
)
async def create_user(call: Call, body: CreateUser) -> NewUser:
    """Add a user who may host campaigns.

    For the owner.
    """
    _require_owner(call)
    user, token = await call.services.users.add_host(body.name)
    return NewUser(id=user.id, name=user.name, kind=user.kind, token=token)


@routes.plain("GET", "/v1/users")
async def list_users(call: Call, query: IdPaging) -> IdPage[User]:
    """List every user.

    For the owner.
    """
    _require_owner(call)
    users = await call.services.users.after(query.start, query.limit + 1)
    return id_page(users, query, lambda user: user.id)


@routes.plain("DELETE", "/v1/users/{user}/tokens", status=204, other_statuses=(409,))
async def revoke_user_tokens(call: Call, user: UUID) -> None:
    """Revoke all of another user's tokens.

    For the owner.
    """
    _require_owner(call)
    await call.services.users.revoke_all(user)


@routes.plain("GET", "/v1/me")
def get_me(call: Call) -> User:
    """Get the caller."""
    return call.user


@routes.plain("PATCH", "/v1/me", example={"name": "Pip's player"})
async def edit_me(call: Call, body: EditMe) -> User:
    """Change the caller's name.

    Past events keep the name that was used then.
    """
    if not isinstance(body.name, UnsetType):
        await call.services.users.rename(call.user.id, body.name)
    return await call.services.users.get(call.user.id)


@routes.plain("GET", "/v1/me/tokens")
async def list_tokens(call: Call, query: IdPaging) -> IdPage[Token]:
    """List the caller's tokens."""
    return id_page(await call.services.users.tokens(call.user.id), query, lambda token: token.id)


@routes.plain(
    "POST",
    "/v1/me/tokens",
    status=201,
    example={"label": "phone"},
    yields={"token": "/id"},
    other_statuses=(409,),
)
async def create_token(call: Call, body: CreateToken) -> NewToken:
    """Make another token for the caller."""
    return await call.services.users.add_token(call.user.id, body.label)


@routes.plain("DELETE", "/v1/me/tokens/{token}", status=204)
async def revoke_token(call: Call, token: UUID) -> None:
    """Revoke one of the caller's tokens.

    It fails within two seconds on every process.
    """
    await call.services.users.revoke(call.user.id, token)
