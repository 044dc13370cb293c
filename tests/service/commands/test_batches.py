"""A batch is one command, and keeps every guarantee of one."""

import pytest

from tests.support.api import BLORBS_STATS, Refused, refused, types_of

TAMER = {"class": "tamer", "stats": BLORBS_STATS, "moves": ["pack-mentality"]}


def step(path, method="POST", **body):
    return {"method": method, "path": path, "body": body}


def batch(member, *steps, **options):
    return member.send("POST", "batches", json={"steps": steps}, **options)


def problem_of(member, *steps):
    with pytest.raises(Refused) as caught:
        batch(member, *steps)
    problem = caught.value.problem
    return problem["status"], problem["code"], [each["pointer"] for each in problem["errors"]]


def test_a_fireball_on_three_is_one_receipt_and_one_undo(gm):
    party = [gm.create(name) for name in ("Pip", "Bram", "Moss")]
    before = [each.sheet for each in party]

    sent = batch(gm, *(step(f"characters/{each['name']}/harm", amount=2) for each in before))

    assert types_of(sent) == ["SufferedHarm"] * 3
    assert {event["command_id"] for event in sent["events"]} == {sent["command_id"]}
    assert sent["result"] == sent["sheets"] == [each.sheet for each in party]
    assert gm.get(f"commands/{sent['command_id']}") == sent
    gm.undo(sent)
    assert [each.sheet for each in party] == before


def test_each_step_sees_those_before_it_and_has_its_own_result(gm):
    sent = batch(
        gm,
        step("characters", name="Moss Hollow", **TAMER),
        step("sessions", title="The weir"),
        step("scenes", place="Mill"),
        step("npcs", name="Pike", health=5),
        step("npcs/Pike/harm", amount=2),
        step("npcs/Pike", "PATCH", name="Old Pike"),
        step("npcs/Old%20Pike", "DELETE"),
        step("characters/Moss Hollow/xp", amount=1),
        step("/characters/moss-hollow/xp/", amount=2),
        step("sessions/current/end"),
        step("sessions"),
        step("", "PATCH", name="Renamed"),
    )

    results = sent["result"]
    assert [(each["name"], each["health"]) for each in results[3:7]] == [
        ("Pike", 5), ("Pike", 3), ("Old Pike", 3), ("Old Pike", 3),
    ]  # fmt: skip
    assert [each["xp"] for each in results[7:9]] == [1, 3]
    assert [event["session"] for event in sent["events"]] == [None, *[1] * 10, 2, 2]
    assert "Pike" in sent["events"][4]["text"]
    assert gm.get(at_session=1) == gm.get()
    assert gm.get("verification")["ok"]
    assert (
        gm.opening(gm.restore(gm.export())).get(f"commands/{sent['command_id']}")["seq"] == gm.head
    )


def test_a_roll_can_be_amended_and_then_answered_in_one_batch(gm, pip):
    play = pip.move("charm-creature", 1, 2)

    sent = batch(
        gm,
        step(f"plays/{play['id']}/amendments", reason="Misread", modifier=4),
        step(f"plays/{play['id']}/amendments", reason="Misread again", modifier=4),
        step(f"{gm.path}/plays/{play['id']}/choices", options=["ride", "errand"]),
    )

    assert [each["roll"]["total"] for each in sent["result"]] == [9, 13, 13]
    assert sent["result"][-1] == gm.get(f"plays/{play['id']}")
    assert pip.sheet["xp"] == 0


def test_a_refused_step_is_named_and_nothing_is_recorded(gm, pip):
    head, fine = gm.head, step("characters/Pip/xp", amount=1)

    def failing(bad):
        return problem_of(gm, fine, fine, bad)

    assert failing(step("characters/Pip/barter", amount=-999)) == (
        409, "not-enough-barter", ["/steps/2"],
    )  # fmt: skip
    assert failing(step("characters/Nobody/xp", amount=1)) == (404, "not-found", ["/steps/2"])
    assert failing(step("characters/Pip/xp", amount="lots")) == (
        409, "invalid-step", ["/steps/2/body/amount"],
    )  # fmt: skip
    for path in ("rewinds", "batches", "invites", "forks", "nowhere", "notes?dry_run=true"):
        assert failing(step(path)) == (409, "invalid-step", ["/steps/2/path"])
    with refused("invalid-step", saying="`method` PATCH or DELETE"):
        batch(gm, step("characters/Pip"))
    with refused("invalid-request"):
        batch(gm, *[fine] * 51)
    assert gm.head == head


def test_each_step_needs_the_role_that_its_route_does(gm, pip):
    player = gm.invite()
    own = [step("characters", name="Moss", **TAMER), step("characters/Moss/xp", amount=1)]

    assert problem_of(player, *own, step("characters/Pip/xp", amount=1)) == (
        403, "forbidden", ["/steps/2"],
    )  # fmt: skip
    assert problem_of(player, *own, step("sessions"))[:2] == (403, "forbidden")
    assert [each["characters"] for each in gm.items("members")] == [[], []]
    moss = batch(player, *own)["result"][-1]
    assert [each["characters"] for each in gm.items("members")] == [[], [moss["id"]]]


def test_a_secret_step_stays_secret_beside_a_public_one(gm, pip):
    player = gm.invite()

    sent = batch(
        gm,
        step("npcs", name="The traitor", visibility="gm"),
        step("characters/Pip/moves/take-cover", dice=[6, 6], visibility="gm", note="traitor"),
        step("npcs/The traitor", "PATCH", name="The mayor", visibility="table"),
        step("notes", text="All is well"),
    )

    seen = player.get(f"commands/{sent['command_id']}")
    assert [bool(each) for each in seen["result"]] == [False, False, True, True]
    assert "traitor" not in str([seen, player.items("events")])
    gm.post("npcs", name="A spy", visibility="gm")
    assert problem_of(player, step("characters", name="Moss", **TAMER), step(
        "characters/Moss/moves/empathy", target="A spy"
    ))[:2] == (404, "not-found")  # fmt: skip


def test_a_dry_run_gives_the_same_results_and_records_nothing(gm, pip):
    steps = [step("characters/Pip/xp", amount=1), step("characters/Pip/harm", amount=1)]
    head = gm.head

    rehearsed = batch(gm, *steps, params={"dry_run": "true"})

    assert gm.head == head
    assert rehearsed["result"] == batch(gm, *steps)["result"]
    with refused("dry-run-needs-dice"):
        batch(gm, step("dice", roll="2d6"), params={"dry_run": "true"})


@pytest.mark.parametrize("sent", [step("dice", roll="20d20"), step("", "PATCH")])
def test_a_retry_gets_the_first_receipt(gm, sent):
    key = {"Idempotency-Key": gm.id}

    first = batch(gm, sent, sent, headers=key)

    assert batch(gm, sent, sent, headers=key) == first
    assert (len(first["result"]), gm.head) == (2, first["seq"])


def test_barter_changes_hands_whole_or_not_at_all(gm, pip):
    bram = gm.create("Bram")
    purse = pip.post("barter", amount=3)["result"]["barter"]
    other = bram.sheet["barter"]

    sent = pip.post("barter/give", to="Bram", amount=2, reason="a bet")

    assert [each["barter"] for each in sent["sheets"]] == [purse - 2, other + 2]
    with refused("not-enough-barter"):
        pip.post("barter/give", to=bram, amount=purse)
    with refused("same-character"):
        pip.post("barter/give", to=pip, amount=1)
