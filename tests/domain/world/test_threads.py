"""Threads, and what they and notes are about."""

import pytest

from tests.support.campaign import refused

SECRET = {"visibility": "gm"}


def told(result):
    return [event["text"] for event in result.receipt["events"]]


def test_each_change_of_status_is_an_event_of_its_own(gm):
    thread = gm.add_thread(title="Rescue Wick", text="He is in the crypt")

    changes = [
        gm.edit_thread(thread, status="abandoned", outcome="Too deep"),
        gm.edit_thread(thread, status="open"),
        gm.edit_thread(thread, status="resolved", outcome="Home by dawn"),
        gm.edit_thread(thread, status="resolved", outcome="Home by dawn"),
    ]

    assert [each.types for each in changes] == [
        ["AbandonedThread"], ["ReopenedThread"], ["ResolvedThread"], [],
    ]  # fmt: skip
    assert changes[1]["outcome"] is None
    assert told(thread) + told(changes[2]) == [
        'The thread "Rescue Wick" was opened: He is in the crypt.',
        'The thread "Rescue Wick" was resolved: Home by dawn.',
    ]
    gm.undo(changes[2])
    assert gm.thread(thread)["status"] == "open"


@pytest.mark.parametrize(
    ("change", "sessions"),
    [
        ({"session": 2}, (2, None)),
        ({"status": "open", "session": 2}, (2, None)),
        ({"status": "resolved"}, (1, None)),
        ({"status": "resolved", "session": 2}, (1, 2)),
        ({"status": "resolved", "session": 2, "status_session": 3}, (2, 3)),
    ],
)
def test_a_session_beside_a_status_dates_that_status_however_often_it_is_sent(gm, change, sessions):
    thread = gm.add_thread(title="Rescue Wick", session=1)

    for _ in range(2):
        edited = gm.edit_thread(thread, **change)
        assert (edited["session"], edited["status_session"]) == sessions


def test_a_thread_written_up_afterwards_may_have_ended_already(gm):
    thread = gm.add_thread(title="Rescue Wick", status="resolved", outcome="Saved", session=2)

    assert (thread["session"], thread["status_session"]) == (2, 2)
    assert told(thread) == ['The thread "Rescue Wick" was opened and resolved: Saved.']


def test_a_link_shows_to_the_table_only_while_its_far_end_does(gm, pip):
    player, mayor = gm.invite(), gm.add_npc(name="The mayor", **SECRET)
    note = gm.add_note(text="A hooded figure", about=[mayor["id"], pip, pip])
    assert (note["about"], note["secret_about"]) == ([mayor["id"], pip.id], [mayor["id"]])
    assert player.note(note)["about"] == [pip.id]
    assert mayor["id"] not in str(player.events)

    gm.edit_npc(mayor, visibility="table")
    assert player.note(note)["about"] == [mayor["id"], pip.id]
    gm.edit_note(note, text="The mayor, hooded")

    gm.edit_npc(mayor, **SECRET)
    gm.edit_note(note, text="Somebody, hooded")
    assert player.note(note)["about"] == player.events[-1]["data"]["note"]["about"] == [pip.id]
    gm.remove_npc(mayor)
    assert player.note(note)["about"] == [pip.id]


def test_the_table_is_not_told_of_a_change_to_secret_links_alone(gm):
    player, mayor = gm.invite(), gm.add_npc(name="The mayor")
    note = gm.add_note(text="A hooded figure", about=[mayor["id"]])
    gm.edit_npc(mayor, **SECRET)
    plot, seen = gm.add_thread(title="The plot", **SECRET), player.events

    gm.undo(gm.undo(gm.edit_note(note, about=[plot["id"]])))

    assert player.events == seen
    assert gm.note(note)["about"] == [plot["id"]]


def test_a_player_neither_drops_nor_detects_the_secret_links_of_their_own_note(gm, pip):
    player, mayor = gm.invite(), gm.add_npc(name="The mayor", **SECRET)
    note = player.add_note(text="A hooded figure", about=[pip])
    gm.edit_note(note, about=[mayor["id"], pip])

    assert player.edit_note(note, about=[pip]).types == []
    with refused("not-found", saying="about[1]"):
        player.edit_note(note, about=[pip, mayor["id"]])
    assert mayor["id"] not in str(player.edit_note(note, about=[]).receipt)
    assert gm.note(note)["about"] == [mayor["id"]]


def test_a_secret_note_is_not_in_the_way_of_undoing_what_it_is_about(gm):
    goose = gm.add_npc(name="Goose")
    note = gm.add_note(text="It is the miller", about=[goose["id"]], **SECRET)

    gm.undo(goose)

    assert gm.edit_note(note, about=[goose["id"]], text="It was")["secret_about"] == [goose["id"]]


def test_only_characters_npcs_threads_and_clocks_can_be_linked(gm, pip):
    pip.remove_character()

    for nothing in (gm.add_note(text="Rain")["id"], pip.id):
        with refused("not-found"):
            gm.add_thread(title="Why?", about=[nothing])


def test_no_sentence_names_a_link_whose_far_end_was_hidden_and_renamed_since(gm):
    player, mayor = gm.invite(), gm.add_npc(name="The mayor")
    note = gm.add_note(text="A hooded figure", about=[mayor["id"]])
    thread = gm.add_thread(title="Who?", about=[mayor["id"]])
    gm.edit_npc(mayor, name="The high priest", **SECRET)
    seen = len(player.events)

    gm.edit_note(note, text="A cloaked figure")
    gm.undo(gm.edit_thread(thread, status="resolved", about=[]))

    since = str(player.events[seen:])
    assert "cloaked" in since
    assert [each for each in ("priest", mayor["id"]) if each in since] == []
