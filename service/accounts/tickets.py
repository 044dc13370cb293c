"""The `stream_tickets` table, for browsers: an `EventSource` cannot send a bearer header."""

from datetime import datetime, timedelta
from uuid import UUID

from domain.kernel.values import Value
from service.accounts.users import Bearer, User, hashed, new_secret
from service.clock import Clock
from service.store.database import Database, Row, fetch_one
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
        now = self._clock()
        ticket = Ticket(ticket=new_secret("ticket"), expires=now + _LIFETIME)
        async with self._database.transaction() as transaction:
            sql = "DELETE FROM stream_tickets WHERE token_id = $1 AND expires < $2"
            await transaction.execute(sql, bearer.token_id, now)
            # INSERT ... SELECT: a token or member just removed gives a dead ticket, not a 500.
            await transaction.execute(
                "INSERT INTO stream_tickets SELECT $1, t.id, m.campaign_id, m.user_id, $4 "
                "FROM tokens t JOIN members m ON m.user_id = t.user_id "
                "WHERE t.id = $2 AND m.campaign_id = $3",
                *(hashed(ticket.ticket), bearer.token_id, campaign_id, ticket.expires),
            )
        return ticket

    async def bearer_of(self, ticket: str, campaign_id: UUID) -> Bearer | None:
        sql = (
            "SELECT u.id, u.name, u.kind, s.token_id FROM stream_tickets s "
            "JOIN users u ON u.id = s.user_id "
            "WHERE s.hash = $1 AND s.campaign_id = $2 AND s.expires > $3"
        )
        row = await fetch_one(self._database, sql, hashed(ticket), campaign_id, self._clock())
        return Bearer(User(id=row[0], name=row[1], kind=row[2]), row[3]) if row else None


def ticket_lookup(database: Database) -> Grouped[Row, Row]:
    """From a ticket's hash to when it expires, if it still exists."""
    expires = "(SELECT expires FROM stream_tickets WHERE hash = wanted.ticket)"
    return grouped_lookup(database, expires, ticket="bytes")
