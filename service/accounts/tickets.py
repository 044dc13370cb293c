"""The `stream_tickets` table, for browsers: an `EventSource` cannot send a bearer header."""

from datetime import datetime, timedelta
from uuid import UUID

from domain.kernel.actors import Author
from domain.kernel.values import Value
from service.accounts.users import Bearer, RepresentedUser, User, hashed, new_secret
from service.clock import Clock
from service.store.database import Database, Queries, Row, fetch_one
from service.store.grouping import Grouped, grouped_lookup

_LIFETIME = timedelta(hours=12)


class Ticket(Value):
    """Good for this campaign's stream only, and no longer than its token or its membership."""

    ticket: str
    expires: datetime


class Tickets:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def issue(self, bearer: Bearer, campaign_id: UUID) -> Ticket:
        now, user = self._clock(), bearer.user
        external_id = user.external_id if isinstance(user, RepresentedUser) else None
        ticket = Ticket(ticket=new_secret("ticket"), expires=now + _LIFETIME)
        async with self._database.transaction() as transaction:
            sql = "DELETE FROM stream_tickets WHERE token_id = $1 AND expires < $2"
            await transaction.execute(sql, bearer.token_id, now)
            # INSERT ... SELECT: a token or member just removed gives a dead ticket, not a 500.
            await transaction.execute(
                "INSERT INTO stream_tickets SELECT $1, t.id, m.campaign_id, m.user_id, $5, $6 "
                "FROM tokens t, members m "
                "WHERE t.id = $2 AND m.campaign_id = $3 AND m.user_id = $4",
                *(hashed(ticket.ticket), bearer.token_id, campaign_id, user.id),
                *(ticket.expires, external_id),
            )
        return ticket

    async def bearer_of(self, ticket: str, campaign_id: UUID) -> Bearer | None:
        sql = (
            "SELECT u.id, u.name, u.kind, s.token_id, s.external_id, holder.id, holder.name "
            "FROM stream_tickets s JOIN users u ON u.id = s.user_id "
            "JOIN tokens t ON t.id = s.token_id JOIN users holder ON holder.id = t.user_id "
            "WHERE s.hash = $1 AND s.campaign_id = $2 AND s.expires > $3"
        )
        row = await fetch_one(self._database, sql, hashed(ticket), campaign_id, self._clock())
        if row is None:
            return None
        user_id, name, kind, token_id, external_id, holder_id, holder_name = row
        if external_id is None:
            return Bearer(User(id=user_id, name=name, kind=kind), token_id)
        via = Author(id=holder_id, name=holder_name)
        user = RepresentedUser(
            id=user_id, name=name, kind="guest", via=via, external_id=external_id
        )
        return Bearer(user, token_id)


async def delete_undelegated(queries: Queries, campaign_id: UUID) -> None:
    """Those that a delegate got for a member, and could get no longer. A new grant revives none."""
    await queries.execute(
        "DELETE FROM stream_tickets WHERE campaign_id = $1 AND external_id IS NOT NULL "
        "AND NOT EXISTS (SELECT 1 FROM tokens t, members holder, members m "
        "WHERE t.id = stream_tickets.token_id "
        "AND holder.campaign_id = $1 AND holder.user_id = t.user_id AND holder.delegate = 1 "
        "AND m.campaign_id = $1 AND m.user_id = stream_tickets.user_id "
        "AND m.external_id = stream_tickets.external_id)",
        campaign_id,
    )


def ticket_lookup(database: Database) -> Grouped[Row, Row]:
    """From a ticket's hash to when it expires, if it still exists."""
    expires = "(SELECT expires FROM stream_tickets WHERE hash = wanted.ticket)"
    return grouped_lookup(database, expires, ticket="bytes")
