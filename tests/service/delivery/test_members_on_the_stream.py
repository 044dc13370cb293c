"""Changes of membership, as frames of their own."""

from tests.support.streams import following


def next_members(frames):
    """Whether a commit came first, and the members."""
    skipped = []
    while (frame := next(frames)).get("event") != "members":
        skipped.append(frame.get("event"))
    assert "id" not in frame
    return "commit" in skipped, frame["data"]["members"]


def test_each_change_sends_the_list_as_it_then_reads(gm):
    with following(gm) as frames:
        player = gm.invite()
        assert next_members(frames) == (False, gm.items("members"))

        pip = player.create()
        assert next_members(frames) == (True, gm.items("members"))

        removal = gm.acting_for(pip).delete()
        assert next_members(frames)[1][1]["characters"] == []
        gm.undo(removal)
        assert next_members(frames)[1][1]["characters"] == [pip.id]

        player.delete(f"members/{player.user_id}")
        assert next_members(frames) == (False, gm.items("members"))


def test_a_player_hears_neither_of_invites_nor_of_others_external_ids(gm):
    player = gm.invite()

    with following(gm) as gms, following(player) as players:
        gm.post("invites", role="gm")
        gm.patch(f"members/{gm.user_id}", external_id="discord:1")
        assert next_members(gms)[1][0]["external_id"] == "discord:1"
        gm.post("members", name="Ann", role="viewer", external_id="discord:2")

        _, members = next_members(players)

    assert (members, len(members)) == (player.items("members"), 3)
    assert [each["external_id"] for each in members] == [None] * 3


def test_the_first_releases_example_client_takes_the_frame_for_no_event(gm):
    bearer = {"Authorization": f"Bearer {gm.token}"}
    with gm.http.stream("GET", f"{gm.path}/stream", headers=bearer) as answer:
        lines = answer.iter_lines()
        next(lines)
        gm.invite()

        assert "event: members" in lines
        assert next(lines).startswith("data:{")
