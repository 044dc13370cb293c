"""A GM's edits to a recap."""

import json

import pytest

from tests.support.campaign import refused
from tests.support.golden_recaps import statements


@pytest.fixture(autouse=True)
def session(gm, pip):
    gm.start_session()


def id_of(gm, words, **options):
    body = {key: part for key, part in gm.recap(1, **options).items() if key != "headline"}
    return next(each["id"] for each in statements(body) if words in each["text"])


def all_told(seat, **options):
    """The session and the story so far, at each length."""
    return [
        seat.markdown_recap(session, length=length, **options)
        for session in (1, None)
        for length in ("full", "short")
    ]


def test_each_kind_of_edit_shows_at_each_length_and_in_the_story_so_far(gm, pip):
    pip.move("take-cover", 6, 6, note="lol")
    gm.add_note(text="The goose left.")
    pip.die()
    for number in range(30):
        gm.add_note(text=f"Then the miller told Odo a very long story, for the {number}th time.")
    before = all_told(gm)
    pinned, rewritten, hidden = (id_of(gm, words) for words in ("lol", "goose", "died"))

    edited = gm.edit_recap(
        1, summary="A quiet night", pin=[pinned], hide=[hidden], rewrite={rewritten: "It flew."}
    )

    assert edited == gm.recap(1)
    assert edited["headline"]["text"] == "A quiet night."
    assert edited["turning_points"][0]["id"] == pinned
    for told in all_told(gm):
        assert all(words in told for words in ("A quiet night.", "lol", "It flew."))
        assert not any(words in told for words in ("goose", "died"))
    gm.edit_recap(1, restore=[pinned, rewritten, hidden, edited["headline"]["id"]])
    assert all_told(gm) == before


def test_the_later_of_a_summary_and_a_rewritten_headline_is_told(gm):
    headline = gm.recap(1)["headline"]["id"]
    edits = ({"summary": "One."}, {"rewrite": {headline: "Two."}}, {"summary": "Three."})

    told = [gm.edit_recap(1, **each)["headline"]["text"] for each in (*edits, {"summary": None})]

    assert told == ["One.", "Two.", "Three.", "The session has just begun."]


def test_ids_and_edits_survive_later_play(gm, pip):
    rats = [gm.add_npc(name=f"Rat {number}", health=1) for number in (1, 2)]
    pip.move("take-cover", 1, 1)
    gm.strike_npc(rats[0], amount=1)
    pip.suffer_harm(amount=2)
    ids = {each["id"] for each in statements(gm.recap(1))}
    gm.edit_recap(1, rewrite={id_of(gm, "rat"): "The rats were routed."})

    gm.strike_npc(rats[1], amount=1)
    gm.add_note(text="Dawn came.")
    pip.suffer_harm(amount=1)
    pip.move("take-cover", 1, 1)
    gm.end_session(1)
    gm.start_session()

    assert ids <= {each["id"] for each in statements(gm.recap(1))}
    assert "The rats were routed." in gm.markdown_recap(1)


def test_an_edit_goes_with_the_events_that_it_told_and_comes_back_with_them(gm):
    rats = [gm.add_npc(name=f"Rat {number}", health=1) for number in (1, 2)]
    _, second = (gm.strike_npc(rat, amount=1) for rat in rats)
    gm.edit_recap(1, rewrite={id_of(gm, "rats"): "Both rats died."})

    undone = gm.undo(second)
    assert "A rat fell." in gm.markdown_recap(1)
    assert "Both" not in "".join(all_told(gm))
    gm.undo(undone)
    assert "Both rats died." in gm.markdown_recap(1)


def test_edits_and_play_never_block_each_others_undo(gm, pip):
    roll, ended = pip.move("take-cover", 1, 1), gm.end_session(1)
    edited, published = gm.edit_recap(1, summary="Cover"), gm.publish_recap(1)
    started = gm.start_session()
    again = gm.edit_recap(1, summary="No cover")

    for command in (started, ended, roll, again):
        gm.undo(command)
    assert gm.recap(1)["headline"]["text"] == "Cover."
    gm.start_scene(place="Mill")
    gm.undo(edited)
    gm.undo(published)
    assert "over" not in gm.markdown_recap(1)


def test_a_session_that_is_begun_again_has_none_of_the_old_edits(gm):
    gm.end_session(1)
    started = gm.start_session()
    gm.edit_recap(2, summary="A false start")

    gm.undo(started)
    gm.start_session()

    assert gm.recap(2)["headline"]["text"] == "The session has just begun."


def test_an_edit_to_a_secret_statement_stays_secret_even_once_that_is_revealed(gm):
    player = gm.invite()
    note = gm.add_note(text="Odo lied.", visibility="gm")
    secret = id_of(gm, "Odo", secrets=True)

    edited = gm.edit_recap(1, pin=[secret], rewrite={secret: "Odo is Zed."})
    gm.edit_note(note, visibility="table")

    assert all("Odo is Zed." in told for told in all_told(gm, secrets=True))
    assert "Odo lied." in player.markdown_recap(1)
    assert "Zed" not in json.dumps([*all_told(player), player.events, edited])


def test_a_statement_that_the_gms_are_told_otherwise_has_an_id_of_its_own(gm, pip):
    spy = gm.add_npc(name="Zed", visibility="gm")
    pip.move("hard-words", 6, 6, target=spy, note="At the keyhole")
    public, secret = id_of(gm, "keyhole"), id_of(gm, "keyhole", secrets=True)
    headline = gm.recap(1, secrets=True)["headline"]["id"]

    gm.edit_recap(1, rewrite={secret: "Zed ran.", headline: "Zed!"}, pin=[public])

    assert "Zed" not in "".join(all_told(gm))
    assert gm.recap(1, secrets=True)["turning_points"][0]["text"] == "Zed ran."


def test_a_rewrite_leaves_the_tables_recap_with_whatever_is_hidden_again(gm, pip):
    npc, note = gm.add_npc(name="Zed"), gm.add_note(text="Zed came.")
    pip.move("hard-words", 6, 6, target=npc, note="At the door")
    ids = (id_of(gm, "came"), id_of(gm, "door"), gm.recap(1)["headline"]["id"])
    gm.edit_recap(1, rewrite=dict.fromkeys(ids, "Zed was here."))

    gm.edit_npc(npc, visibility="gm")
    gm.edit_note(note, visibility="gm")

    assert "Zed" not in "".join(all_told(gm))
    assert "Zed was here." in gm.markdown_recap(1, secrets=True)


def test_edits_that_make_no_sense_are_refused_and_those_that_change_nothing_record_nothing(gm):
    for number in range(11):
        gm.add_note(text=f"Note {number}.")
    recap = gm.recap(1)
    ids = [each["id"] for each in statements(recap["story"])]

    with refused("unknown-statement", "`play-99`"):
        gm.edit_recap(1, hide=["play-99"])
    with refused("conflicting-edits", "both"):
        gm.edit_recap(1, pin=ids[:1], hide=ids[:1])
    with refused("conflicting-edits", "summary"):
        gm.edit_recap(1, hide=[recap["headline"]["id"]])
    with refused("list-full", "10 pinned"):
        gm.edit_recap(1, pin=ids)
    assert gm.edit_recap(1, restore=ids, summary=None).types == []
