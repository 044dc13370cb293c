"""A command's events are bounded, but going back is not, and it stores each thing once."""

import pytest

from domain.kernel import unit_of_work
from domain.procedures import unit_of_work as procedures
from tests.support.campaign import found, refused

CROWDED = """
id: crowded
name: Crowded
extends: blorbs
moves:
  - {id: cheer, name: Cheer, outcome: {effects: [{do: xp, to: party}, {do: xp, to: party}]}}
  - {id: fuss, name: Fuss, outcome: {effects: [{do: cure, to: party}, {do: cure, to: party}]}}
"""


def seqs(spans):
    return [seq for span in spans for seq in range(span["first"], span["last"] + 1)]


def rolls_with_every_other_undone(gm, count):
    for number in range(count):
        roll = gm.roll_dice(roll="1d6", visibility="gm" if number < 3 else "table")
        if number % 2:
            gm.undo(roll)


def test_a_command_is_refused_at_its_first_event_past_the_limit(monkeypatch):
    gm = found(CROWDED)
    pip, *_ = (gm.create(name) for name in ("Pip", "Bram", "Sorrel"))
    before = gm.head

    monkeypatch.setattr(unit_of_work, "MAX_EVENTS", 6)
    with refused("too-many-events", "at most 6 events"):
        pip.move("cheer")
    monkeypatch.setattr(unit_of_work, "MAX_EVENTS", 7)
    pip.move("cheer")

    assert gm.head == before + 7


def test_effects_that_record_nothing_are_bounded_too(monkeypatch):
    gm = found(CROWDED)
    pip, *_ = (gm.create(name) for name in ("Pip", "Bram", "Sorrel"))

    monkeypatch.setattr(procedures, "MAX_EFFECTS", 8)
    assert pip.move("fuss").types == ["MadeMove"]
    gm.create("Wren")
    with refused("too-many-events", "at most 8 effects"):
        pip.move("fuss")


def test_a_rewind_and_its_undo_may_record_any_number(monkeypatch):
    gm = found()
    monkeypatch.setattr(unit_of_work, "MAX_EVENTS", 3)
    for _ in range(5):
        gm.roll_dice(roll="1d6")

    rewind = gm.rewind(to=2)

    assert rewind.types == gm.undo(rewind).types == ["Rewound"] * 5


def test_each_event_of_an_ordinary_rewind_describes_the_whole_command():
    gm = found()
    rolls_with_every_other_undone(gm, 8)

    rewind = gm.rewind(to=2)

    assert len(rewind["undone"]) == 4
    assert [event.undone for event in rewind.events] == [rewind.events[0].undone] * 4


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_long_list_of_spans_is_in_the_first_event_that_each_reader_sees(role):
    gm = found()
    reader = gm.invite(role)
    rolls_with_every_other_undone(gm, 40)

    rewind = gm.rewind(to=2)

    first, *later = (e for e in reader.events if e["command_id"] == rewind.receipt["command_id"])
    assert (first["data"]["undone"], len(rewind["undone"])) == (rewind["undone"], 20)
    assert all(set(seqs(e["data"]["undone"])) <= set(seqs(rewind["undone"])) for e in later)
    assert sorted(len(event.undone) for event in rewind.events) == [1] * 18 + [20] * 2


def test_a_long_reason_is_not_repeated_in_full_by_many_events():
    gm, reason = found(), "Why not? " * 1000
    for _ in range(20):
        gm.roll_dice(roll="1d6")

    first, *later = (event.reason for event in gm.rewind(to=2, reason=reason).events)

    assert (first, set(later)) == (reason, {f"{reason[:100]}…"})
