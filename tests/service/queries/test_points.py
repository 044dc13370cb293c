"""Reading the past, and going back to it."""

from uuid import UUID

from tests.support.api import refused, types_of
from tests.support.servers import sql


def test_a_seq_inside_a_command_means_its_end_and_before_means_its_start(pip):
    first, last = (event["seq"] for event in pip.post("moves/take-cover", dice=[1, 1])["events"])
    pip.post("xp", amount=5)

    inside = pip.request("GET", params={"at": first})

    assert (inside.json()["xp"], int(inside.headers["Scribe-Seq"])) == (1, last)
    assert pip.get(before=last)["xp"] == 0


def test_the_future_is_409_and_what_did_not_exist_yet_is_404(gm, pip):
    with refused("past-the-head"):
        pip.get(at=gm.head + 1)
    with refused("not-found"):
        pip.get(at=2)
    with refused("not-found"):
        gm.get(before=1)
    with refused("one-point-only"):
        gm.get(at=1, before=3)


def test_a_point_can_be_a_time_or_the_end_of_a_session(gm, pip):
    gm.post("sessions")
    time = pip.post("xp", amount=1)["events"][0]["time"]
    with refused("session-open"):
        pip.get(at_session=1)
    gm.post("sessions/1/end", answers={"learned": True})
    pip.post("xp", amount=10)

    assert pip.get(at_time=time)["xp"] == 1
    assert pip.send("GET", f"{pip.path}?at_time={time.replace('Z', '+00:00')}")["xp"] == 1
    assert pip.get(at_session=1)["xp"] == 2
    with refused("not-found"):
        pip.get(at_time="2001-01-01T00:00:00Z")


def test_a_rewind_appends_and_says_what_it_changed(gm, pip):
    untouched = gm.create("Bram")
    point = gm.head
    gm.post("sessions")
    pip.post("xp", amount=3)
    sorrel = gm.create("Sorrel")

    receipt = gm.post("rewinds", to=point, reason="A false start")

    assert types_of(receipt) == ["Rewound"] * 3
    assert untouched.id not in [event["character_id"] for event in receipt["events"]]
    subjects, _ = (receipt["result"].pop(name) for name in ("subjects", "changes"))
    assert [(each["name"], each["change"]) for each in subjects] == [
        ("A campaign", "changed"),
        ("Pip", "changed"),
        ("Sorrel", "removed"),
    ]
    assert receipt["result"] == {
        "undone": [{"first": point + 1, "last": point + 3}],
        "restored": [],
        "sessions": [1],
        "removed_characters": [sorrel.id],
        "truncated": False,
    }
    assert [event["undone"] for event in gm.items("events", after=point)] == [True] * 3 + [
        False
    ] * 3
    assert gm.items("events", undone=True, at=point + 3) == []
    assert gm.post("sessions")["result"]["number"] == 1


def test_a_rewind_lists_each_thing_that_changes_as_far_as_the_reader_may_see(gm):
    player = gm.invite()
    clock = gm.post("clocks", name="Flood", segments=4)["result"]["id"]
    npc = gm.post("npcs", name="The traitor", visibility="gm")["result"]["id"]
    point = gm.head
    gm.patch(f"clocks/{clock}", filled=3)
    gm.patch(f"npcs/{npc}", name="The miller")
    gm.patch(f"npcs/{npc}", visibility="table")
    gm.post("notes", text="A plot", visibility="gm")
    gm.post("dice", roll="1d6")

    receipt = gm.post("rewinds", to=point)

    def told(result):
        return [(each["kind"], each["name"], each["change"]) for each in result["subjects"]]

    assert told(receipt["result"]) == [
        ("clock", "Flood", "changed"),
        ("npc", "The traitor", "changed"),
        ("note", None, "removed"),
    ]
    assert receipt["result"]["changes"][0] == {
        "subject_id": clock,
        "field": "filled",
        "before": 3,
        "after": 0,
    }
    seen = player.get(f"commands/{receipt['command_id']}")["result"]
    assert told(seen) == [("clock", "Flood", "changed"), ("npc", "The miller", "removed")]
    assert "traitor" not in str(seen)


def test_a_rewind_of_over_a_hundred_things_lists_the_first_hundred(gm):
    point = gm.head
    for count in (50, 50, 1):
        gm.post("batches", steps=[{"path": "notes", "body": {"text": "A note"}}] * count)

    result = gm.post("rewinds", to=point)["result"]

    assert (len(result["subjects"]), result["truncated"]) == (100, True)


def test_rewinding_to_just_before_a_rewind_is_redo(gm, pip):
    start = gm.head
    played = pip.post("xp", amount=3)["seq"]
    gm.post("rewinds", to=start)

    redone = gm.post("rewinds", to=played)

    assert redone["result"]["restored"] == [{"first": played, "last": played}]
    assert (pip.sheet["xp"], gm.items("events", undone=True)) == (3, [])
    assert gm.post("rewinds", to=played)["events"] == []


def test_events_can_be_filtered_and_read_backwards(gm, pip):
    player = gm.invite()
    bram = player.create("Bram")
    gm.post("sessions")
    pip.move("take-cover", 1, 1, note="Behind the Old Mill")
    bram.post("xp", amount=2)

    def types(**query):
        return [event["type"] for event in gm.items("events", **query)]

    assert types(type="RolledMove,marked_xp") == ["RolledMove", "MarkedXP", "MarkedXP"]
    assert types(character=bram) == types(actor=player.user_id) == ["CreatedCharacter", "MarkedXP"]
    assert types(session=1)[0] == "SessionStarted"
    assert types(q="MILL pip") == ["RolledMove"]
    newest = gm.get("events", order="desc", limit=3)
    older = gm.items("events", order="desc", after=newest["next"])
    assert newest["items"] + older == gm.items("events")[::-1]
    with refused("unknown-event-type", saying="RolledMove"):
        types(type="RollMove")


def test_a_session_log_has_the_live_plays_and_changes_by_scene(gm, pip):
    gm.post("sessions")
    gm.post("scenes", place="Mill")
    play = pip.move("charm-creature", 4, 3)
    kept = pip.post("barter", amount=1)["seq"]
    pip.post("death")
    gm.post("rewinds", to=kept)
    gm.post("scenes", place="Pond")
    gm.choose(play, "ride")
    gm.post("sessions/1/end")
    pip.post("xp", amount=1)
    gm.post("sessions")

    scenes = gm.get("sessions/1/log")["scenes"]

    assert [(scene["place"], [types_of(item) for item in scene["items"]]) for scene in scenes] == [
        (None, [["SessionStarted"]]),
        (
            "Mill",
            [
                ["SceneStarted", "Moved"],
                ["RolledMove", "OfferedChoice", "Chose"],
                ["ChangedBarter"],
            ],
        ),
        ("Pond", [["SceneStarted", "Moved"], ["SessionEnded"], ["MarkedXP"]]),
    ]
    assert scenes[1]["items"][1]["play"]["chosen"] == ["ride"]
    assert [item["interlude"] for item in scenes[2]["items"]] == [False, False, True]


def test_erasing_takes_the_campaigns_name_and_leaves_no_row(server, gm, pip):
    pip.send("POST", "xp", json={"amount": 1}, headers={"Idempotency-Key": gm.id})
    gm.post("rewinds", to=2)
    gm.invite().create()
    gm.post("invites", role="gm")
    tables = [
        "events",
        "sheets",
        "snapshots",
        "idempotency_keys",
        "members",
        "seats",
        "invites",
        "membership_changes",
    ]

    def filled():
        return [
            t
            for t in tables
            if sql(server.settings, f"SELECT 1 FROM {t} WHERE campaign_id = $1", UUID(gm.id))
        ]

    with refused("not-confirmed"):
        gm.delete(confirm="Another")
    assert filled() == tables
    gm.delete(confirm="A campaign")

    assert filled() == []
    with refused("not-found"):
        gm.get()
