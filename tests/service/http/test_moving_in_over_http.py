"""A running campaign moves in: its characters, and its session numbers."""

from tests.support.api import BLORBS_STATS, refused
from tests.support.random_play import CAPES, CAPES_STATS
from tests.support.servers import ROOT

HUGE = 10**9


def test_four_characters_of_level_four_move_in_with_four_requests(gm):
    names = ["Pip", "Bram", "Sorrel", "Moss"]

    for name in names:
        bonds = [{"with": each, "text": f"I trust {each}."} for each in names if each != name]
        gm.post(
            "characters/import", name=name, class_="tamer", level=4, stats=BLORBS_STATS, bonds=bonds
        )

    sheets = gm.items("characters")
    for sheet in sheets:
        others = [(each["id"], f"I trust {each['name']}.") for each in sheets if each is not sheet]
        assert [(bond["with"], bond["text"]) for bond in sheet["bonds"]] == others
        assert (sheet["level"], sheet["relations"]) == (4, [])
    assert len(gm.items("audit", kind="manual")) == 4
    assert gm.opening(gm.restore(gm.export())).items("characters") == sheets
    assert gm.get("verification")["problems"] == []


def test_a_party_moves_in_as_one_batch(gm):
    sheets = [
        {"name": name, "stats": BLORBS_STATS, "bonds": [{"with": other, "text": "We rowed."}]}
        for name, other in (("Pip", "Bram"), ("Bram", "Pip"))
    ]

    gm.post(
        "batches",
        steps=[{"method": "POST", "path": "characters/import", "body": each} for each in sheets],
    )

    pip, bram = gm.items("characters")
    assert [pip["bonds"][0]["with"], bram["bonds"][0]["with"]] == [bram["id"], pip["id"]]


def test_the_party_of_a_long_campaign_moves_to_a_sequel(sqlite_server):
    owner = sqlite_server.owner
    export = (ROOT / "tests/fixtures/campaigns/drowned-bell.jsonl").read_bytes()
    gm = owner.found()
    sheets = gm.opening(owner.restore(export)).items("characters")

    for sheet in sheets:
        gm.send("POST", "characters/import", json=sheet)

    def kept(sheet):
        same = (
            "name",
            "level",
            "saved_level",
            "xp",
            "stats",
            "health",
            "moves",
            "armour",
            "barter",
        )
        return [sheet[name] for name in same], [bond["text"] for bond in sheet["bonds"]]

    assert list(map(kept, gm.items("characters"))) == list(map(kept, sheets))


def test_a_pair_attribute_finds_an_npc_by_name(sqlite_server):
    sqlite_server.owner.upload(CAPES)
    gm = sqlite_server.owner.found("capes")
    goon = gm.post("npcs", name="Goon")["result"]["id"]

    moved = gm.post(
        "characters/import", name="Nova", stats=CAPES_STATS, attributes={"strings": {"goon": 2}}
    )

    assert moved["result"]["attributes"]["strings"] == {goon: 2}


def test_sessions_may_have_gaps_and_every_read_of_them_copes(gm, pip):
    for asked, number in ((12, 12), (None, 13), (HUGE, HUGE), (None, HUGE + 1)):
        assert gm.post("sessions", number=asked)["result"]["number"] == number
        pip.post("barter", amount=1, reason=f"During {number}.")
        gm.post(f"sessions/{number}/end")
        pip.post("barter", amount=1, reason=f"After {number}.")

    first = gm.get("sessions", limit=2)
    rest = gm.items("sessions", after=first["next"])
    assert [each["number"] for each in (*first["items"], *rest)] == [12, 13, HUGE, HUGE + 1]
    assert gm.items("sessions", order="desc", after=HUGE) == first["items"][::-1]
    log = gm.request("GET", "sessions/13/log").text
    assert [each in log for each in ("After 12.", "After 13.", f"During {HUGE}.")] == [
        False,
        True,
        False,
    ]
    assert f"Session {HUGE}" in gm.request("GET", "recap").text
    assert gm.get("sessions/13/recap")["title"].startswith("Session 13")
    assert pip.get(at_session=13)["barter"] == pip.sheet["barter"] - 5
    for path in (
        "sessions/1",
        "sessions/14/log",
        "sessions/14/recap",
        "stats?session=14",
        "characters?at_session=5",
    ):
        with refused("not-found"):
            gm.get(path)
    assert gm.opening(gm.restore(gm.export())).items("sessions") == gm.items("sessions")


def test_a_sessions_number_must_be_above_the_last_that_stands(gm):
    before = gm.head
    gm.post("sessions", number=120)
    gm.post("sessions/120/end")

    with refused("session-number-too-low", saying="120"):
        gm.post("sessions", number=120)
    gm.post("rewinds", to=before)
    gm.post("sessions", number=12)

    assert [each["number"] for each in gm.items("sessions")] == [12]
    with refused("not-found"):
        gm.get("sessions/120")
    assert gm.get("verification")["problems"] == []
