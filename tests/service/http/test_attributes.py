"""What the routes and the stores add to attributes, whose rules are tested in memory."""

from uuid import uuid4

import pytest

from tests.support.api import Table, refused, types_of
from tests.support.random_play import CAPES, CAPES_STATS
from tests.support.servers import OWNER_TOKEN, Process

STORMY = """
id: stormy
name: Stormy
extends: capes
attributes: [{id: storm, name: Storm, per: campaign}]
"""


@pytest.fixture
def gm(server):
    host = server.owner.host()
    host.upload(CAPES)
    return host.found("capes")


@pytest.fixture
def nova(gm):
    return gm.invite().create("Nova", stats=CAPES_STATS)


def goon(gm, **body):
    return gm.post("npcs", template="goon", **body)["result"]["id"]


def test_a_player_changes_only_what_the_rules_let_players_change(gm, nova):
    with refused("forbidden", saying="Score"):
        nova.post("attributes/score", to=18)
    with refused("unknown-attribute", saying="luck"):
        nova.post("attributes/lukc", by=1)
    with refused("not-found"):
        nova.table.post(f"npcs/{goon(gm, visibility='gm')}/attributes/morale", by=1)

    assert gm.acting_for(nova).post("attributes/Score", to=18)["result"]["stats"]["poise"] == 2


def test_a_pair_and_a_blow_are_handed_the_npc_that_they_name(gm, nova):
    npc, secret = goon(gm), goon(gm, visibility="gm")

    sheet = nova.post("attributes/strings", with_=npc, by=2)["result"]

    assert sheet["attributes"]["strings"] == {npc: 2}
    assert nova.post("harm", from_=npc, dice=[3])["result"]["health"]["current"] == 2
    with refused("not-found"):
        nova.post("attributes/strings", with_=secret, by=1)
    with refused("not-found"):
        nova.post("harm", from_=secret)


def test_history_events_diffs_and_the_audit_each_tell_of_an_attribute(gm, nova):
    npc, start = goon(gm), gm.head
    receipts = [
        nova.post("attributes/luck", by=2, reason="A penny"),
        nova.table.post("attributes/team", to=4),
        nova.table.post(f"npcs/{npc}/attributes/morale", by=-1),
    ]

    [*_, change] = nova.items("history", field="attributes.luck")
    diff = gm.request("GET", "diff", params={"from": start}).text

    assert (change["seq"], change["before"], change["after"]) == (receipts[0]["seq"], 2, 4)
    for name, receipt in zip(("luck", "Team", "morale"), receipts, strict=True):
        assert gm.items("events", attribute=name) == [gm.items("events")[receipt["seq"] - 1]]
    assert "attributes.luck" in diff
    assert "attributes.team" in diff
    assert [each["command_id"] for each in gm.items("audit", kind="manual")] == [
        each["command_id"] for each in receipts
    ]


def test_the_filter_by_attribute_finds_a_meter_too(server):
    host = server.owner.host()
    host.upload("{id: old, name: Old, extends: sword, meters: [{id: luck, name: Luck, max: 3}]}")
    gm = host.found("old")
    gm.ruleset = "sword"
    gm.create().post("meters/luck", amount=1)

    assert [each["type"] for each in gm.items("events", attribute="luck")] == ["ChangedMeter"]


def test_a_receipts_warnings_are_the_same_on_a_retry_and_when_it_is_fetched(gm, nova):
    sent = {"json": {"by": 9}, "headers": {"Idempotency-Key": "once"}}

    first, again = (nova.send("POST", "attributes/luck", **sent) for _ in range(2))

    assert first["warnings"] == [{"code": "stopped-at-bound", "text": "Luck cannot go above 4."}]
    assert first == again == nova.table.get(f"commands/{first['command_id']}")


def test_a_command_that_records_nothing_still_warns_and_so_does_its_retry(nova):
    nova.post("attributes/luck", to=4)
    sent = {"json": {"by": 1}, "headers": {"Idempotency-Key": "once"}}

    first, again = (nova.send("POST", "attributes/luck", **sent) for _ in range(2))

    assert (first["events"], len(first["warnings"])) == ([], 1)
    assert again == first


def test_a_secret_plays_warnings_are_as_secret_as_it_is(gm, nova):
    body = {"stat": "danger", "dice": [6, 6], "effect_dice": [1], "visibility": "gm"}
    receipt = nova.post("moves/engage", **body)

    assert receipt["warnings"]
    assert gm.invite().request("GET", f"commands/{receipt['command_id']}").text.count("act on") == 0


def test_a_move_is_handed_the_clock_that_its_inputs_name(gm, nova):
    clock, secret = (
        gm.post("clocks", name="Fuse", segments=6, visibility=each)["result"]["id"]
        for each in ("table", "gm")
    )

    nova.move("race", inputs={"clock": clock}, effect_dice=[2])

    assert gm.get(f"clocks/{clock}")["filled"] == 2
    for unknown in (secret, str(uuid4()), goon(gm), nova.id):
        with refused("not-found"):
            nova.move("race", inputs={"clock": unknown})


def test_a_choice_a_hold_and_an_amendment_are_handed_their_clocks(gm):
    gm.upload("""
id: fuses
name: Fuses
extends: capes
moves:
  - id: race
    outcome: null
    roll: {}
    outcomes:
      weak: {effects: [{do: choose}]}
      strong: {effects: [{do: hold, amount: 1}, {do: change, path: input.clock, by: 3}]}
    options: [{id: burn, text: Burn., effects: [{do: change, path: input.clock, by: 1}]}]
""")
    gm.put("ruleset", ruleset="fuses")
    nova = gm.create("Nova", stats=CAPES_STATS)
    clock = gm.post("clocks", name="Fuse", segments=9)["result"]["id"]
    play = nova.move("race", 6, 6, inputs={"clock": clock})

    gm.post(f"plays/{play['id']}/amendments", reason="A slip", modifier=-4)
    assert gm.get(f"clocks/{clock}")["filled"] == 0
    gm.choose(play, "burn")
    assert gm.get(f"clocks/{clock}")["filled"] == 1
    nova.move("race", 6, 6, inputs={"clock": clock})
    nova.post("holds/race/spend", option="burn", inputs={"clock": clock})
    assert gm.get(f"clocks/{clock}")["filled"] == 5


def test_joining_a_scene_brings_the_others_and_leaves_those_there_their_hold(gm, nova):
    zed = gm.create("Zed", stats=CAPES_STATS)
    left = gm.post("scenes", place="The Roof", characters=[nova.id])["result"]["id"]
    scene = gm.post("scenes", place="The Lab", characters=[nova.id])["result"]["id"]
    nova.move("comfort", 4, 4, target=zed)

    receipt = gm.post(f"scenes/{scene}/join")

    assert types_of(receipt) == ["SceneChanged", "Moved"]
    assert (receipt["result"]["present"], len(nova.sheet["holds"])) == ([nova.id, zed.id], 1)
    with refused("scene-over"):
        gm.post(f"scenes/{left}/join")
    with refused("not-found"):
        gm.post(f"scenes/{uuid4()}/join")


def test_any_process_has_the_campaigns_attributes_through_adoptions_and_rewinds(store):
    with Process(store) as first, Process(store) as second:
        first.owner.upload(CAPES)
        first.owner.upload(STORMY)
        here = first.owner.found("capes")
        there = Table(second.http, OWNER_TOKEN, here.id)

        def values(**query):
            assert here.get(**query) == there.get(**query)
            shown = there.get(**query)["attributes"]
            return shown["team"], shown.get("storm")

        plain = here.post("attributes/team", by=1)["seq"]
        assert values() == (2, None)
        here.put("ruleset", ruleset="stormy")
        here.post("attributes/storm", by=5)
        stormy = there.post("attributes/storm", by=1)["seq"]
        assert values() == (2, 6)

        there.post("rewinds", to=plain)
        assert (values(), values(at=stormy)) == ((2, None), (2, 6))
        # A fork is cold in both processes, and its log has an attribute that its rules lack.
        for seat in (here, there):
            redone, adopted = (here.post("forks", name="Cold")["result"]["id"] for _ in range(2))
            fork = Table(seat.http, OWNER_TOKEN, redone)
            fork.post("rewinds", to=stormy)
            assert fork.get()["attributes"]["storm"] == 6
            assert fork.post("attributes/storm", by=1)["result"]["attributes"]["storm"] == 7
            fork = Table(seat.http, OWNER_TOKEN, adopted)
            fork.put("ruleset", ruleset="stormy")
            assert fork.post("attributes/storm", by=1)["result"]["attributes"]["storm"] == 1
            assert fork.get("verification")["ok"]

        here.post("rewinds", to=stormy)
        there.post("attributes/storm", by=1)
        assert values() == (2, 7)

    with Process(store) as restarted:
        gm = Table(restarted.http, OWNER_TOKEN, here.id)
        assert gm.post("attributes/storm", by=1)["result"]["attributes"]["storm"] == 8
        assert gm.get("verification")["ok"]
