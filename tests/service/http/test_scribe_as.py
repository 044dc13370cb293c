"""Every route, tried by a member in person and by a delegate for them."""

import pytest

from tests.support.furnished import OPERATIONS, Furnished

IN_A_CAMPAIGN = [name for name, (_, path, _) in OPERATIONS.items() if "{campaign}" in path]
IN_PERSON = {"create_invite", "add_member", "create_webhook", "fork_campaign", "erase_campaign"}
# Its example makes a GM, which no delegate may.
NEVER = IN_PERSON | {"edit_member"}
SAME_ID = {"X-Request-Id": "the-same"}


def parameters(operation):
    listed = OPERATIONS[operation][2].get("parameters", [])
    return {each.get("name") or each["$ref"].rpartition("/")[2] for each in listed}


def call(campaign, member, operation):
    """Commands are only rehearsed, so that each finds the campaign as it was."""
    params = {"dry_run": "true"} if "dry_run" in parameters(operation) else {}
    return campaign.example_call(member, operation, params=params, headers=SAME_ID)


def leaves_a_mark(operation):
    return OPERATIONS[operation][0] != "GET" and "dry_run" not in parameters(operation)


def seated(server, role, bot_role):
    """A campaign with secrets, a member with this role, and a delegate acting for them."""
    campaign = Furnished(server.owner)
    gm = campaign.gm
    member = {"gm": gm, "own player": campaign.player}.get(role) or gm.invite(role)
    bot = gm.invite_delegate(bot_role)
    gm.patch(f"members/{member.user_id}", external_id="chat:1")
    gm.patch(f"members/{bot.user_id}", external_id="chat:bot")
    gm.post("npcs", name="The Eel", visibility="gm")
    gm.post("clocks", name="The Eel wakes", segments=4, visibility="gm")
    for author in (gm, campaign.player, *([bot] if bot_role != "viewer" else [])):
        author.post("notes", text="Mine alone", visibility="gm")
    return campaign, member, bot


# The delegate's own role is the opposite of the member's, so that any of it would show.
@pytest.mark.parametrize(
    ("role", "bot_role"),
    [("viewer", "gm"), ("player", "gm"), ("own player", "gm"), ("gm", "viewer")],
)
def test_a_delegate_has_the_members_rights_and_sight_and_no_more(sqlite_server, role, bot_role):
    campaign, member, bot = seated(sqlite_server, role, bot_role)
    twin, in_person, _ = seated(sqlite_server, role, bot_role)

    for operation in sorted(
        IN_A_CAMPAIGN, key=lambda op: (leaves_a_mark(op), op == "remove_member")
    ):
        delegated = call(campaign, bot.acting_as("chat:1"), operation)
        if operation in NEVER:
            assert delegated.status_code == 403, operation
            continue
        own = call(
            *((twin, in_person) if leaves_a_mark(operation) else (campaign, member)), operation
        )

        assert delegated.status_code == own.status_code, (operation, delegated.text, own.text)
        if OPERATIONS[operation][0] == "GET" or own.status_code == 403:
            assert delegated.content == own.content, operation
        elif own.is_success and "dry_run" in parameters(operation):
            shown = [
                [(e["type"], e["actor"]) for e in r.json()["events"]] for r in (delegated, own)
            ]
            assert shown[0] == shown[1], operation
            assert all(event["via"]["name"] == "Bot" for event in delegated.json()["events"])


@pytest.mark.parametrize("ending", ["delegate removed", "member removed", "no longer a delegate"])
def test_no_route_answers_once_the_delegation_has_ended(server, ending):
    campaign, member, bot = seated(server, "own player", "gm")
    campaign.gm.patch(f"members/{member.user_id}", role="gm")
    assert bot.acting_as("chat:1").get("audit")["items"]

    if ending == "no longer a delegate":
        campaign.gm.patch(f"members/{bot.user_id}", delegate=False)
    else:
        campaign.gm.delete(f"members/{(bot if ending == 'delegate removed' else member).user_id}")

    statuses = {op: call(campaign, bot.acting_as("chat:1"), op).status_code for op in IN_A_CAMPAIGN}
    assert statuses == dict.fromkeys(IN_A_CAMPAIGN, 403)


def test_outside_a_campaign_no_route_takes_the_header(sqlite_server):
    campaign, _, bot = seated(sqlite_server, "gm", "gm")
    headers = {"Authorization": f"Bearer {bot.token}", "Scribe-As": "chat:1"}

    for operation in OPERATIONS.keys() - {*IN_A_CAMPAIGN, "check_live", "check_ready"}:
        answer = campaign.example_call(bot, operation, headers=headers)
        assert (answer.status_code, "Scribe-As" in answer.text) == (403, True), operation


def test_the_document_lists_the_header_wherever_it_is_taken():
    listed = {operation for operation in OPERATIONS if "Scribe-As" in parameters(operation)}

    assert listed == set(IN_A_CAMPAIGN) - IN_PERSON
