"""A recap reads little of a long log, and what is kept between reads never shows."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from domain.kernel.refusals import Refusal
from service.queries import recap_digests
from service.validation import Invalid
from tests.support import THOROUGH
from tests.support.campaign import Seat, found
from tests.support.memory_routes import Seen, retract, send
from tests.support.memory_service import MemoryLog
from tests.support.random_play import Improviser


def afresh(gm):
    """The same campaign, of which nothing has been read."""
    return Seat(gm.campaign.copy(), gm.user)


def so_far(gm, at=None):
    return [gm.recap(at=at, secrets=secrets) for secrets in (False, True)]


@pytest.fixture
def past(gm, pip):
    """A first session with one of each thing in it, and the second under way."""
    gm.start_session()
    it = SimpleNamespace(pip=pip, scene=gm.start_scene(place="Mill"), npc=gm.add_npc(name="Zed"))
    it.note, it.thread = gm.add_note(text="It rained."), gm.add_thread(title="Find Odo")
    gm.edit_thread(it.thread, status="resolved")
    it.clock, it.key = gm.add_clock(name="Flood", segments=4), pip.gain(name="Brass key")
    it.play = pip.move("hard-words", 6, 6, target=it.npc, note="At the door")
    recap = gm.recap(1)
    gm.edit_recap(1, pin=[recap[part][0]["id"] for part in ("loot", "open_threads", "left_off")])
    gm.end_session(1)
    gm.start_session()
    return it


AFTERTHOUGHTS = {
    "undo": lambda gm, it: gm.undo(it.note),
    "retraction": lambda gm, it: retract(gm, it.play, accept=True),
    "amendment": lambda gm, it: gm.amend_move(it.play, reason="Misread", dice=[1, 1]),
    "roll's note": lambda gm, it: gm.edit_play(it.play, note="At the window"),
    "note mended": lambda gm, it: gm.edit_note(it.note, text="It snowed."),
    "note moved": lambda gm, it: gm.edit_note(it.note, session=2),
    "note hidden": lambda gm, it: gm.edit_note(it.note, visibility="gm"),
    "note written up": lambda gm, it: gm.add_note(text="Nobody slept.", session=1),
    "thread renamed": lambda gm, it: gm.edit_thread(it.thread, title="Find Tansy"),
    "thread written up": lambda gm, it: gm.add_thread(title="Feud", status="resolved", session=1),
    "NPC renamed": lambda gm, it: gm.edit_npc(it.npc, name="Zedd"),
    "NPC hidden": lambda gm, it: gm.edit_npc(it.npc, visibility="gm"),
    "clock hidden": lambda gm, it: gm.edit_clock(it.clock, visibility="gm"),
    "character renamed": lambda gm, it: send(
        gm, f"characters/{it.pip.id}", {"name": "Pipp"}, "PATCH"
    ),
    "gear renamed": lambda gm, it: send(
        gm,
        f"characters/{it.pip.id}/gear/{it.pip.sheet['gear'][-1]['id']}",
        {"name": "Iron key"},
        "PATCH",
    ),
    "scene renamed": lambda gm, it: send(
        gm, f"scenes/{it.scene['id']}", {"place": "Weir"}, "PATCH"
    ),
    "session renamed": lambda gm, it: send(gm, "sessions/1", {"title": "Rain"}, "PATCH"),
    "recap edited": lambda gm, it: gm.edit_recap(1, summary="A wet night"),
}


@pytest.mark.parametrize("name", AFTERTHOUGHTS)
def test_the_story_so_far_follows_a_later_change_to_a_session_and_its_undo(gm, past, name):
    point, before = gm.head, so_far(gm)

    change = AFTERTHOUGHTS[name](gm, past)

    after = so_far(gm)
    assert after[0]["story"][0] != before[0]["story"][0]
    assert after == so_far(afresh(gm))
    assert so_far(gm, at=point) == before
    undone = gm.undo(change)
    assert so_far(gm) == before
    gm.undo(undone)
    assert so_far(gm) == after


@pytest.mark.parametrize("seed", range(20 if THOROUGH else 1))
def test_after_any_play_the_story_so_far_is_what_a_first_read_gives(seed):
    rng, gm, sent = random.Random(seed), found(), []
    ideas = ("run_the_table", "tell_the_story", "edit_a_recap")
    for step in range(150 if THOROUGH else 60):
        order = Improviser(rng, Seen(gm)).order(only=rng.choice([(), ideas]))
        with suppress(Refusal, Invalid):
            if not sent or rng.random() < 0.8:
                sent.append(send(gm, order.path, order.body, order.method))
            elif rng.random() < 0.5:
                sent.append(gm.undo(rng.choice(sent[-12:]), cascade=True))
            else:
                instead = [order._asdict()] * rng.randint(0, 1)
                sent.append(retract(gm, rng.choice(sent), accept=True, instead=instead))
        if step % 3 == 0:
            at = rng.choice([None, None, sent[-5:][0].receipt["seq"] if sent else None])
            assert so_far(gm, at) == so_far(afresh(gm), at), step


@pytest.fixture
def events_read(monkeypatch):
    """A function that calls another, and counts the events that the log gave it."""
    given, scan = [], MemoryLog.scan

    async def counting(*arguments, **options):
        async for record in scan(*arguments, **options):
            given.append(record)
            yield record

    def count(read):
        given.clear()
        read()
        return len(given)

    monkeypatch.setattr(MemoryLog, "scan", counting)
    return count


def write_sessions(gm, numbers):
    for number in numbers:
        gm.start_session()
        for _ in range(4):
            gm.add_note(text="It rained.")
        gm.edit_thread(gm.add_thread(title="An errand"), status="resolved")
        gm.edit_clock(gm.add_clock(name="Dusk", segments=4), filled=4)
        gm.end_session(number)


def test_a_sessions_recap_reads_no_notes_threads_or_clocks_of_other_sessions(gm, events_read):
    counts = []
    for numbers in (range(1, 3), range(3, 9)):
        write_sessions(gm, numbers)
        gm.recap(1)
        counts += (events_read(lambda s=s: gm.recap(1, secrets=s)) for s in (False, True))

    assert len(set(counts)) == 1


def test_the_story_so_far_reads_one_event_for_each_past_session(gm, events_read):
    counts = []
    for numbers in (range(1, 3), range(3, 9)):
        write_sessions(gm, numbers)
        gm.recap()
        gm.add_note(text="Dawn came.")
        counts.append(events_read(gm.recap))

    assert counts[1] - counts[0] == 6


def test_digests_that_do_not_fit_in_memory_are_not_kept(gm, events_read, monkeypatch):
    write_sessions(gm, range(1, 3))
    gm.recap(1)
    monkeypatch.setattr(recap_digests, "_MOST_BYTES", 1000)

    assert events_read(gm.recap) == events_read(gm.recap)
