"""Campaigns that play one game share its rules in memory."""

from uuid import UUID

from tests.support.servers import Threaded


def rules_in_the_heads(server, campaign_ids):
    """Of the heads that the server keeps after a command in each campaign."""
    heads = {}
    server.services.campaigns.watchers.append(lambda head: heads.update({head.id: head}))
    for each in campaign_ids:
        server.owner.post(f"/v1/campaigns/{each}/notes", text="It rained.")
    return [heads[UUID(each)].rules for each in campaign_ids]


def test_campaigns_hold_the_very_same_rules_when_founded_and_when_loaded(sqlite_store):
    with Threaded(sqlite_store) as server:
        founded = [server.owner.found("dungeon-world").id for _ in range(2)]
        one, other = rules_in_the_heads(server, founded)
        assert one.id == "dungeon-world"
        assert one is other

    with Threaded(sqlite_store) as server:
        latecomer = server.owner.found("dungeon-world").id
        one, other, third = rules_in_the_heads(server, [*founded, latecomer])
        assert one is other is third
