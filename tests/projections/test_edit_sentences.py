"""A sentence about an edit says what changed, from what, to what. An undo's says what it undid."""

import json

import pytest
from msgspec.structs import replace

from tests.support.campaign import found
from tests.support.rules import bond, hit

SECRET = "xyzzy"
PLOTS = """
id: plots
name: Plots
extends: blorbs
attributes:
  - {id: plot, name: Plot, per: npc, type: text, visibility: gm}
meters: [{id: luck, name: Luck, max: 3}]
"""


def told(result):
    return " ".join(event["text"] for event in result.receipt["events"])


@pytest.fixture
def gm():
    """Each test also shows that what was stored is what would be worked out for an older log."""
    gm = found(PLOTS)
    yield gm
    for entry, _, _ in gm.campaign.log.records:
        assert gm.campaign.in_hindsight(replace(entry, replaced=None, undid=None)) == entry


def test_a_character(pip):
    assert told(pip.describe_character(name="Pippa", outfit="A cape", relations=["Ma"])) == (
        'Pip is now Pippa. Pippa\'s outfit went from nothing to "A cape". '
        'Pippa\'s relations gained "Ma".'
    )


def test_long_texts_are_quoted_from_where_they_part(pip):
    pip.describe_character(description="Tall. " * 100 + "Kind.")

    text = told(pip.describe_character(description="Tall. " * 100 + "Cruel."))

    assert 'Tall. Kind." to "\u2026' in text
    assert len(text) < 200


def test_gear_and_bonds(gm, pip):
    axe, ours = pip.gain(name="Axe", harm=2), bond(pip, gm.create("Bram"), "Old friends")

    assert told(pip.edit_gear(axe, name="Old axe", harm=1, worn=False)) == (
        "Pip's Axe is now Old axe. Pip's Old axe's harm went from 2 to 1. "
        "Pip's Old axe is no longer worn."
    )
    assert told(pip.rewrite_bond(ours, text="Rivals", with_=gm.create("Moss"))) == (
        'Pip rewrote a bond with Moss: from "Old friends" to "Rivals". '
        "The bond is now with Moss. The bond is no longer with Bram."
    )


def test_a_correction_and_a_meter(pip):
    assert told(
        pip.correct_character(reason="A slip", xp=3, max_health=8, add_moves=["shout"])
    ) == (
        "A GM corrected Pip's XP from 0 to 3; maximum health from 6 to 8; "
        'moves, which gained "Shout" (A slip).'
    )
    slots = [{"advancement": "other-move", "level": 2, "move": "trap-sense"}]
    assert '"level 2: A move of another class (Trap Sense)"' in told(
        pip.correct(advancements=slots)
    )
    assert told(pip.change_meter("luck", amount=2)) == "Pip's Luck rose from 0 to 2."


def test_npcs_clocks_and_notes(gm):
    goose = gm.add_npc(name="Goose", health=6)
    gm.strike_npc(goose, amount=4)
    flood, note = gm.add_clock(name="The flood", segments=8, filled=6), gm.add_note(text="Rain")

    assert told(gm.edit_npc(goose, health=5)) == "Goose's health went from 2 to 5."
    assert told(gm.edit_npc(goose, name="Gander")) == "Goose is now Gander."
    assert told(gm.edit_clock(flood, filled=2)) == "The flood went from 6 to 2 of 8."
    assert told(gm.edit_clock(flood, segments=4)) == "The flood went from 2 of 8 to 2 of 4."
    assert told(gm.edit_note(note, text="Hail", about=[goose["id"]])) == (
        'A GM changed a note from "Rain" to "Hail". The note is now about Gander.'
    )


def test_the_campaign_its_sessions_and_scenes(gm, pip):
    gm.start_session(title="One")
    bram, mill = gm.create("Bram"), gm.start_scene(place="The mill")

    assert told(gm.edit_campaign(name="Geese", settings={"table_dice": "gm"})) == (
        "A GM renamed the campaign from A campaign to Geese. "
        'A GM changed the settings: table dice went from "anyone" to "gm".'
    )
    assert told(gm.edit_session(1, title="Two", characters=[bram])) == (
        'Session 1 no longer includes Pip. Session 1\'s title went from "One" to "Two".'
    )
    assert 'place went from "The mill" to "The weir"' in told(gm.edit_scene(mill, place="The weir"))
    assert told(gm.adopt_ruleset("blorbs")).endswith("in place of Plots, version 1.")


def test_a_recap(gm, pip):
    gm.start_session()
    pip.advance("ally")
    [line, *_] = gm.recap(1)["changes"]

    assert told(gm.edit_recap(1, summary="Geese!", pin=[line["id"]])) == (
        'A GM edited the recap of session 1. Its summary went from nothing to "Geese!" '
        "A statement is now pinned."
    )
    assert told(gm.edit_recap(1, restore=[line["id"]])).endswith(
        "1 statement went back to Scribe's words."
    )


def test_what_something_was_while_secret_is_neither_told_nor_stored_in_the_open(gm):
    player, spy = gm.invite(), gm.add_npc(name=SECRET, visibility="gm", attributes={"plot": SECRET})
    note = gm.add_note(text="Watch out", about=[spy["id"]])
    gm.edit_note(note, text="Watch out!", about=[])
    gm.edit_npc(spy, name="Miller", visibility="table")
    gm.edit_npc(spy, armour=1)
    hidden = gm.edit_npc(spy, name=SECRET, visibility="gm")
    gm.undo(gm.edit_npc(spy, name="Baker", visibility="table"))

    assert told(hidden).endswith(f"Miller is now {SECRET}. {SECRET} is now a secret.")
    assert SECRET not in json.dumps(player.events)
    entries = (record.entry for record in gm.campaign.log.records)
    stored = [
        (e.replaced, e.undid and e.undid.text) for e in entries if e.secrecy.visibility == "table"
    ]
    assert SECRET not in str(stored)


def test_an_undo_says_what_it_took_back_and_a_redo_what_it_brought_back(gm, pip):
    undo = gm.undo(pip.suffer_harm(amount=2), reason="Not Pip")
    redo = gm.undo(undo)

    what = '"Pip suffered 2 harm and has 4 health"'
    assert [told(each) for each in (undo, redo, gm.undo(redo))] == [
        f"A GM undid {what} (Not Pip).",
        f"A GM redid {what}.",
        f"A GM undid {what}.",
    ]


def test_a_cascade_says_that_more_went(gm, pip):
    first = pip.mark_xp(amount=1)
    pip.mark_xp(amount=2)

    assert (
        told(gm.undo(first, cascade=True)) == 'A GM undid "Pip marked 1 XP" and what followed it.'
    )


@pytest.mark.parametrize("secret", ["roll", "target"])
def test_an_undo_tells_a_secret_only_to_the_gms(gm, pip, secret):
    player, spy = gm.invite(), gm.add_npc(name=SECRET, visibility="gm")
    play = hit(pip, "hard-words", target=spy, visibility="gm" if secret == "roll" else "table")

    gm.undo(gm.undo(gm.undo(play)))

    assert all(SECRET in event["text"] for event in gm.events[-3:])
    assert SECRET not in json.dumps(player.events)
    assert ("Hard Words" in player.events[-1]["text"]) == (secret == "target")


def test_a_redo_in_the_open_does_not_repeat_what_a_secret_undo_said(gm):
    player, note = gm.invite(), gm.add_note(text="Harmless", visibility="gm")
    undo = gm.undo(gm.edit_note(note, text=SECRET))
    gm.edit_note(note, visibility="table")

    redo = gm.undo(undo, cascade=True)

    assert SECRET in told(redo)
    assert player.events[-1]["type"] == "Rewound"
    assert SECRET not in json.dumps(player.events)
