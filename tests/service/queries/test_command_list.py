"""The list of commands, which is how a client finds one to undo."""

from tests.support.api import refused

MY_LAST = {"actor": "me", "undone": "false", "order": "desc", "limit": 1}


def test_undo_my_last_walks_back_through_ones_own_commands(gm):
    player = gm.invite(name="Ann")
    pip = player.create()
    paid = [pip.post("xp", amount=amount) for amount in (1, 2)]
    gm.post("notes", text="Rain")

    for receipt in reversed(paid):
        [last] = player.items("commands", **MY_LAST)
        assert (last["command_id"], last["seq"]) == (receipt["command_id"], receipt["seq"])
        assert (last["text"], last["actor"]["name"]) == (receipt["events"][0]["text"], "Ann")
        player.undo(last)

    assert pip.sheet["xp"] == 0
    listed = gm.items("commands", actor="ann")
    assert [each["undone"] for each in listed] == [False, True, True, False, False]
    assert gm.items("commands", undone="true") == listed[1:3]
    assert not any(each["undone"] for each in gm.items("commands", at=paid[-1]["seq"]))
    with refused("not-found", saying="Did you mean Ann?"):
        gm.get("events", actor="Anne")


def test_each_command_is_listed_once_wherever_the_cursor_falls(gm, pip):
    gm.post("sessions")
    missed = pip.post("moves/take-cover", dice=[1, 1])
    gm.post("notes", text="Rain")
    every, inside = gm.items("commands"), missed["seq"] - 1

    assert [e["command_id"] for e in every] == list(
        {e["command_id"]: 0 for e in gm.items("events")}
    )
    assert every[-2]["text"] == "Pip rolled 2 for Take Cover: a miss."
    assert gm.items("commands", after=inside) == every[-2:]
    assert gm.items("commands", after=missed["seq"], order="desc") == every[-3::-1]
    assert gm.items("commands", session="current") == every[-3:]
    assert gm.items("commands", after=10**9) == []


def test_a_secret_command_is_not_listed(gm, pip):
    viewer = gm.invite("viewer")
    before = viewer.items("commands")

    gm.undo(gm.post("npcs", name="Heron", visibility="gm"))
    pip.move("take-cover", 6, 6, visibility="gm")

    assert viewer.items("commands") == before
    assert [each["visibility"] for each in gm.items("commands")[-3:]] == ["gm"] * 3


def test_a_retracted_command_no_longer_stands(gm, pip):
    slip = pip.post("xp", amount=3)
    pip.post("xp", amount=1)

    gm.post(f"commands/{slip['command_id']}/retraction")

    assert [each["command_id"] for each in gm.items("commands", undone="true")] == [
        slip["command_id"]
    ]
