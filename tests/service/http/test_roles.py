"""Every route, tried by everyone."""

import pytest

from tests.support.api import Client, Table, refused
from tests.support.furnished import OPERATIONS, Furnished

IN_A_CAMPAIGN = [name for name, (_, path, _) in OPERATIONS.items() if "{campaign}" in path]
OPEN_TO_ALL = {"accept_invite", "check_live", "check_ready"}
GM_READS = {
    "list_invites",
    "list_findings",
    "get_audit_summary",
    "verify_campaign",
    "export_campaign",
    "list_webhooks",
    "list_deliveries",
    "get_recap_edits",
}
OWN_CHARACTER_ONLY = {
    "describe_character", "change_barter", "change_meter", "add_modifier", "end_modifier",
    "make_move", "answer_choice", "spend_hold", "release_hold", "suffer_harm", "heal",
    "mark_debility", "clear_debility", "die", "add_gear", "edit_gear", "drop_gear", "use_gear",
    "give_gear", "mark_xp", "level_up", "save_legacy", "respawn", "write_bond", "rewrite_bond",
    "erase_bond", "propose_resolution", "change_character_attribute",
    "put_character_metadata", "delete_character_metadata",
    "give_barter", "remove_character", "edit_play",
}  # fmt: skip
ANY_PLAYER = {
    "create_character",
    "roll_dice",
    "run_batch",
    "add_note",
    "change_campaign_attribute",
    "change_npc_attribute",
}
READS = {name for name in IN_A_CAMPAIGN if OPERATIONS[name][0] == "GET"} - GM_READS | {
    "create_stream_ticket"
}


@pytest.fixture
def campaign(server):
    return Furnished(server.owner)


def allowed(campaign, member, operations=IN_A_CAMPAIGN):
    """Commands are only rehearsed, so that each finds the campaign as it was."""
    statuses = {}
    for operation in operations:
        takes = [each.get("name") for each in OPERATIONS[operation][2].get("parameters", [])]
        params = {"dry_run": "true"} if "dry_run" in takes else {}
        statuses[operation] = campaign.example_call(member, operation, params=params).status_code
    assert set(statuses.values()) <= {200, 201, 204, 403, 409}, statuses
    return {operation for operation, status in statuses.items() if status != 403}


def test_without_a_token_every_route_is_401(campaign):
    for token in (None, "scribe_not-a-real-token"):
        nobody = Client(campaign.gm.http, token)
        for operation in set(OPERATIONS) - OPEN_TO_ALL:
            response = campaign.example_call(nobody, operation)
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_to_an_outsider_a_campaign_is_exactly_like_one_that_never_was(server, campaign):
    outsider = server.owner.host()
    headers = {"X-Request-Id": "the-same"}
    real = {op: campaign.example_call(outsider, op, headers=headers) for op in IN_A_CAMPAIGN}
    campaign.ids["campaign"] = campaign.ids["scene"]

    for operation, response in real.items():
        assert response.status_code == 404, operation
        assert (
            response.content == campaign.example_call(outsider, operation, headers=headers).content
        )


def test_a_viewer_only_reads(campaign):
    assert allowed(campaign, campaign.gm.invite("viewer")) == READS


def test_a_player_acts_for_no_one_elses_character(campaign):
    assert allowed(campaign, campaign.gm.invite()) == READS | ANY_PLAYER


def test_a_player_acts_for_their_own_character_but_is_no_gm(campaign):
    staying = [operation for operation in IN_A_CAMPAIGN if operation != "remove_member"]

    assert allowed(campaign, campaign.player, staying) == READS | ANY_PLAYER | OWN_CHARACTER_ONLY


def test_the_owner_has_no_way_into_anothers_campaign(server):
    theirs = server.owner.host().found()

    with refused("not-found"):
        Table(server.http, server.owner.token, theirs.id).get()


def test_only_the_owner_manages_users_or_reads_metrics_and_guests_cannot_host(server, gm):
    host, guest = server.owner.host(), gm.invite("gm")

    with refused("forbidden"):
        host.post("/v1/users", name="Another")
    with refused("forbidden"):
        host.get("/v1/users")
    with refused("forbidden"):
        host.delete(f"/v1/users/{gm.user_id}/tokens")
    with refused("forbidden"):
        host.get("/metrics")
    with refused("forbidden", saying="host"):
        guest.found()
