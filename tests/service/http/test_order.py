"""Every list in time order can be read from its newest end."""

import pytest

from tests.support.furnished import OPERATIONS, Furnished

# In the order of the rules, of their kinds, of their names, or of how well they match.
NOT_IN_TIME_ORDER = {
    "list_creation_picks",
    "list_level_picks",
    "list_moves",
    "list_pending",
    "list_rulesets",
    "search_campaign",
}


def parameters(operation):
    return {each.get("name") for each in OPERATIONS[operation][2].get("parameters", [])}


LISTS = [each for each in OPERATIONS if {"after", "limit"} <= parameters(each)]
ORDERED = [each for each in LISTS if "order" in parameters(each)]


def paged(member, path, **query):
    page = member.get(path, **query)
    yield from page["items"]
    if page["next"] is not None:
        yield from paged(member, path, **query | {"after": page["next"]})


def test_each_list_takes_order_unless_it_has_none_in_time():
    assert set(LISTS) - set(ORDERED) == NOT_IN_TIME_ORDER


def test_newest_first_is_the_same_list_backwards_page_by_page(server):
    host = server.owner.host()
    campaign = Furnished(host)
    gm = campaign.gm
    host.found(), host.found(), host.post("/v1/me/tokens")
    for name in ("Second", "Undone", "Third"):
        gm.post("sessions/current/end")
        gm.post("sessions")
        gm.post("scenes", place=name)
        gm.post("threads", title=name)
        gm.post("clocks", name=name, segments=4)
        gm.post("notes", text=name)
        gm.post("invites", role="viewer")
        added = gm.post("npcs", name=name)
        if name == "Undone":
            gm.undo(added)

    for operation in ORDERED:
        member, path = server.owner if operation == "list_users" else gm, campaign.path(operation)
        oldest_first = list(paged(member, path, limit=1000))
        by = max(1, len(oldest_first) // 3)

        assert list(paged(member, path, order="desc", limit=by)) == oldest_first[::-1], operation


@pytest.mark.parametrize("path", ["events", "commands", "plays", "npcs", "scenes", "characters"])
def test_nothing_is_older_than_the_first_event(sqlite_server, path):
    gm = sqlite_server.owner.found()
    gm.create().move("take-cover")
    gm.post("npcs", name="Goose")
    gm.post("scenes", place="The weir")

    assert gm.items(path, order="desc", after=1) == []
