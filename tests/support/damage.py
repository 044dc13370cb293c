"""Spoiling a stored event, as a disk fault would."""

from uuid import UUID

from tests.support.servers import Threaded, sql

CUT_SHORT = "UPDATE events SET body = substr(body, 1, 40) WHERE campaign_id = $1 AND seq = $2"
DELETED = "DELETE FROM events WHERE campaign_id = $1 AND seq = $2"


def harmed(server, gm, seq, how=CUT_SHORT):
    sql(server.settings, how, UUID(gm.id), seq)
    if isinstance(server, Threaded):
        server.services.campaigns.forget(UUID(gm.id))
