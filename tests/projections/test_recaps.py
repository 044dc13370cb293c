"""Recaps, as a table would read them."""

import random

import msgspec
import pytest

from projections.recap.digest import Digest
from service.queries import recaps
from tests.support import one_shots
from tests.support.campaign import restored
from tests.support.golden_recaps import GOLDEN, assert_golden, exported_events
from tests.support.memory_routes import drowned_bell
from tests.support.scripted_sessions import dungeon_world, stonetop
from tests.support.servers import ROOT


def assert_told_as(name, gm, session=None, of=None, **options):
    told = gm.markdown_recap(session, of, **options), gm.recap(session, of, **options)
    assert_golden(name, *told, gm.events)


def sample_campaign():
    """As the first release stored it, without the epilogue that follows its three sessions."""
    events = exported_events("format-1/campaign.jsonl")
    ends = [each["seq"] for each in restored(events).events if each["type"] == "SessionEnded"]
    return restored(events[: ends[2]])


def test_the_sample_campaigns_recaps():
    gm = sample_campaign()

    for number in (1, 2, 3):
        assert_told_as(f"blorbs-session-{number}", gm, number)
    assert_told_as("blorbs-so-far", gm)
    assert_told_as("blorbs-pip", gm, of=gm.overview["characters"][0])


def test_a_recap_in_each_of_the_other_games():
    assert_told_as("sword", one_shots.the_sword(), 1)
    assert_told_as("stonetop", one_shots.stonetop(), 1)


@pytest.mark.parametrize(("name", "script"), [("bees", dungeon_world), ("cistern", stonetop)])
def test_the_recaps_of_a_long_untidy_session(name, script):
    gm = script.play()

    assert_told_as(name, gm, 1)
    assert_told_as(f"{name}-short", gm, 1, length="short")


def test_the_recaps_of_the_drowned_bell():
    gm = drowned_bell()

    for number in (1, 2):
        assert_told_as(f"bell-session-{number}", gm, number)
        assert_told_as(f"bell-session-{number}-short", gm, number, length="short")
    assert_told_as("bell-so-far", gm)


def test_the_readme_shows_a_golden_recap():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")

    assert (GOLDEN / "bees-short.md").read_text(encoding="utf-8") in readme


def test_play_that_is_undone_after_the_session_leaves_its_recap(gm, pip):
    gm.start_session()
    pip.mark_xp(amount=2)
    note, death = gm.add_note(text="A mistake."), pip.die()
    ended = gm.end_session(1).receipt["seq"]
    gm.start_session()

    gm.undo(note)
    gm.undo(death)

    assert "- Pip earned 2 XP." in gm.markdown_recap(1)
    for told in (gm.markdown_recap(1), gm.markdown_recap(), gm.markdown_recap(of=pip)):
        assert not any(word in told for word in ("mistake", "died", "dead"))
    assert all(each in gm.markdown_recap(1, at=ended) for each in ("A mistake.", "Pip died."))


def test_a_death_that_an_amendment_took_back_is_not_told(gm, pip):
    gm.start_session()
    pip.suffer_harm(amount=6)
    gm.amend_move(pip.move("hold-on", 1, 1), reason="Misread", dice=[6, 6])

    assert "Pip was left dying, but pulled through." in gm.markdown_recap(1)
    assert "died" not in gm.markdown_recap(1)


def test_open_threads_are_those_of_that_sessions_end(gm, pip):
    gm.start_session()
    pip.advance("homestead")
    clock = gm.add_clock(name="Flood", segments=4, filled=1)["id"]
    gm.end_session(1)
    gm.start_session()
    pip.save_legacy()
    gm.edit_clock(clock, filled=4)

    threads = [[t["text"] for t in gm.recap(n)["open_threads"]] for n in (1, 2)]

    assert threads == [
        ["The clock “Flood” stands at 1 of 4.", "Pip has one unsaved level to lose."],
        [],
    ]


def test_secrets_are_told_only_when_they_are_asked_for(gm):
    author = gm.invite()
    gm.start_session()
    author.add_note(text="I am the goose.", visibility="gm")

    assert "goose" in gm.markdown_recap(1, secrets=True)
    assert "goose" not in gm.markdown_recap(1) + author.markdown_recap(1)


def test_an_empty_campaign_and_an_empty_session_have_recaps(gm):
    assert gm.recap()["headline"]["text"] == "The story has yet to begin."
    gm.start_session()
    assert gm.markdown_recap(1) == "# Session 1\n\nThe session has just begun.\n"


def test_a_session_of_200_events_fits_two_screens(gm):
    rng, party = random.Random(1), [gm.create(name) for name in ("Pip", "Bram", "Sorrel", "Moss")]
    foe = gm.add_npc(name="Goose")["id"]
    start = gm.start_session().receipt["seq"]
    while gm.head - start < 200:
        gm.start_scene(place=rng.choice(["Mill", "Pond"]))
        for _ in range(25):
            dice = rng.randint(1, 6), rng.randint(1, 6)
            rng.choice(party).move(
                rng.choice(["take-cover", "soother"]), *dice, target=rng.choice([foe, None])
            )

    recap = gm.markdown_recap(1)

    assert sum(len(line) // 100 + 1 for line in recap.splitlines()) < 70
    assert "Goose" in recap


def test_a_sessions_digest_is_plain_data_that_does_not_grow_with_its_rolls(gm, pip, monkeypatch):
    digests, digest_of = [], recaps.digest_of
    monkeypatch.setattr(
        recaps, "digest_of", lambda *given: digests.append(digest_of(*given)) or digests[-1]
    )
    for number, rolls in enumerate((50, 150), start=1):
        gm.start_session()
        for _ in range(rolls):
            pip.move("take-cover", 1, 2, note="Ducking")
        gm.end_session(number)

    gm.recap()

    few, many = map(msgspec.json.encode, digests[1:])
    assert len(many) < 1.1 * len(few)
    assert msgspec.json.decode(many, type=Digest) == digests[-1]
