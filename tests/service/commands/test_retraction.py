"""A mistake from the first of two long sessions that the first release recorded, put right."""

import pytest

from tests.support.api import refused
from tests.support.servers import ROOT

EXPORT = (ROOT / "tests/fixtures/campaigns/drowned-bell.jsonl").read_bytes()
PAST = ("", "characters", "events?limit=1000", "sessions/1/recap", "sessions/1/log", "stats")


@pytest.fixture
def gm(server):
    return server.owner.found().opening(server.owner.restore(EXPORT))


def xp_of(gm):
    return {each["name"]: each["xp"] for each in gm.items("characters")}


def told_in(gm, session):
    scenes = gm.get(f"sessions/{session}/log")["scenes"]
    return [(scene["place"], item["text"]) for scene in scenes for item in scene["items"]]


def test_the_xp_that_vex_was_given_in_session_1_becomes_sorrels_in_one_request(gm):
    [mistake] = gm.items("events", type="MarkedXP", q="roleplay with Tansy")
    head, xp = gm.head, xp_of(gm)
    past = [gm.request("GET", path).content for path in PAST]
    logs = [told_in(gm, session) for session in (1, 2)]
    recaps = [gm.get(f"sessions/{session}/recap") for session in (1, 2)]
    path = f"commands/{mistake['command_id']}"
    step = {"path": "characters/Sorrel/xp", "body": {"amount": 2, "reason": "Talked Tansy round"}}
    with refused("has-dependents", saying="retract"):
        gm.post(f"{path}/undo")

    body = {"reason": "That was Sorrel", "instead": [step]}
    rehearsed = gm.send("POST", f"{path}/retraction", json=body, params={"dry_run": "true"})
    sent = gm.send("POST", f"{path}/retraction", json=body, headers={"Idempotency-Key": gm.id})

    # Vex has respawned since, which took the XP anyway.
    assert xp_of(gm) == xp | {"Sorrel": xp["Sorrel"] + 2}
    assert rehearsed["result"] == sent["result"]
    assert sent == gm.get(f"commands/{sent['command_id']}")
    assert sent == gm.send(
        "POST", f"{path}/retraction", json=body, headers={"Idempotency-Key": gm.id}
    )

    given = gm.items("characters/Vex/history", field="xp")
    [flagged] = [each for each in given if each["seq"] == mistake["seq"]]
    assert (flagged["undone"], flagged["retracted"]) == (True, True)
    assert "Talked Tansy round" in gm.items("characters/Sorrel/history", field="xp")[-1]["text"]
    [finding] = gm.items("audit", kind="retraction")
    assert "Great roleplay with Tansy" in finding["text"]

    [(was, now), respawn] = [
        pair for pair in zip(logs[0], told_in(gm, 1), strict=True) if pair[0] != pair[1]
    ]
    assert (was[1], now) == (mistake["text"], (was[0], sent["events"][-1]["text"]))
    assert [
        text.endswith(f"{lost} XP.") for (_, text), lost in zip(respawn, (13, 11), strict=True)
    ] == [True] * 2
    assert told_in(gm, 2) == logs[1]
    for recap, vex, sorrel in ((recaps[0], 8, 5), (gm.get("sessions/1/recap"), 6, 7)):
        told = " ".join(each["text"] for each in recap["changes"])
        assert f"Vex earned {vex} XP" in told
        assert f"Sorrel earned {sorrel} XP" in told
    assert gm.get("sessions/2/recap") == recaps[1]

    assert [
        gm.request("GET", f"{each}{'&' if '?' in each else '?'}at={head}").content for each in PAST
    ] == past
    for copy in (gm.post("forks", name="A fork"), gm.restore(gm.export())):
        assert gm.opening(copy).get("verification") == gm.get("verification")
        assert xp_of(gm.opening(copy)) == xp_of(gm)
    assert gm.get("verification")["ok"]
    gm.undo(sent)
    assert (xp_of(gm), gm.get("sessions/1/recap")) == (xp, recaps[0])
