"""Recaps, as a table would read them."""

import os
import random
from pathlib import Path

import pytest

from tests.support import one_shots
from tests.support.api import Table, refused
from tests.support.servers import OWNER_TOKEN, ROOT, Process

GOLDEN = Path(__file__).with_name("recaps")


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


def markdown(member, path="sessions/1/recap", **query):
    return (
        member.request("GET", path, params={"format": "markdown"} | query).raise_for_status().text
    )


def statements(node):
    if isinstance(node, dict) and "seqs" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from statements(child)


def assert_golden(name, gm, path):
    """After a change of wording, SCRIBE_TEST_REWRITE=1 writes the files again. Read the diff."""
    if os.environ.get("SCRIBE_TEST_REWRITE"):
        (GOLDEN / f"{name}.md").write_text(markdown(gm, path), encoding="utf-8")
    assert markdown(gm, path) == (GOLDEN / f"{name}.md").read_text(encoding="utf-8")
    citable = {e["seq"] for e in gm.items("events", undone=False) if e["visibility"] == "table"}
    for statement in statements(gm.get(path)):
        assert statement["seqs"], statement
        assert set(statement["seqs"]) <= citable, statement


def test_the_sample_campaigns_recaps(store):
    with Process(store, "--demo") as server:
        [campaign] = server.owner.items("/v1/campaigns")
        gm = Table(server.http, OWNER_TOKEN, campaign["id"])

        for number in (1, 2, 3):
            assert_golden(f"blorbs-session-{number}", gm, f"sessions/{number}/recap")
        assert_golden("blorbs-so-far", gm, "recap")
        assert_golden("blorbs-pip", gm, f"characters/{campaign['characters'][0]}/recap")


def test_a_recap_in_each_of_the_other_games(server):
    assert_golden("sword", one_shots.the_sword(server.owner), "sessions/1/recap")
    assert_golden("stonetop", one_shots.stonetop(server.owner), "sessions/1/recap")


def test_the_readme_shows_a_golden_recap():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")

    assert (GOLDEN / "blorbs-session-3.md").read_text(encoding="utf-8") in readme


def test_play_that_is_undone_after_the_session_leaves_its_recap(gm, pip):
    gm.post("sessions")
    pip.post("xp", amount=2)
    note, death = gm.post("notes", text="A mistake."), pip.post("death")
    ended = gm.post("sessions/1/end")["seq"]
    gm.post("sessions")

    gm.undo(note)
    gm.undo(death)

    assert "- Pip earned 2 XP." in markdown(gm)
    for path in ("sessions/1/recap", "recap", f"characters/{pip.id}/recap"):
        assert not any(word in markdown(gm, path) for word in ("mistake", "died", "dead"))
    assert "A mistake. Pip died." in markdown(gm, at=ended)


def test_a_death_that_an_amendment_took_back_is_not_told(gm, pip):
    gm.post("sessions")
    pip.post("harm", amount=6)
    gm.post(f"plays/{pip.move('hold-on', 1, 1)['id']}/amendments", reason="Misread", dice=[6, 6])

    assert "Pip fell, dying. Pip clung to life." in markdown(gm)
    assert "died" not in markdown(gm)


def test_open_threads_are_those_of_that_sessions_end(gm, pip):
    gm.post("sessions")
    pip.level_up("homestead")
    clock = gm.post("clocks", name="Flood", segments=4, filled=1)["result"]["id"]
    gm.post("sessions/1/end")
    gm.post("sessions")
    pip.post("save-legacy")
    gm.patch(f"clocks/{clock}", filled=4)

    threads = [[t["text"] for t in gm.get(f"sessions/{n}/recap")["open_threads"]] for n in (1, 2)]

    assert threads == [
        ["Pip has one unsaved level to lose.", 'The clock "Flood" stands at 1 of 4.'],
        [],
    ]


def test_secrets_are_told_only_when_a_gm_asks_for_them(gm):
    author = gm.invite()
    gm.post("sessions")
    author.post("notes", text="I am the goose.", visibility="gm")

    assert "goose" in markdown(gm, audience="gm")
    assert "goose" not in markdown(gm) + markdown(author)
    with refused("forbidden"):
        author.get("sessions/1/recap", audience="gm")


def test_an_empty_campaign_and_an_empty_session_have_recaps(gm):
    assert gm.get("recap")["headline"]["text"] == "The story has yet to begin."
    gm.post("sessions")
    assert markdown(gm) == "# Session 1\n\nThe session has just begun.\n"


def test_a_session_of_200_events_fits_two_screens(gm):
    rng, party = random.Random(1), [gm.create(name) for name in ("Pip", "Bram", "Sorrel", "Moss")]
    foe = gm.post("npcs", name="Goose")["result"]["id"]
    start = gm.post("sessions")["seq"]
    while gm.head - start < 200:
        gm.post("scenes", place=rng.choice(["Mill", "Pond"]))
        for _ in range(25):
            dice = rng.randint(1, 6), rng.randint(1, 6)
            rng.choice(party).move(
                rng.choice(["take-cover", "soother"]), *dice, target=rng.choice([foe, None])
            )

    recap = markdown(gm)

    assert sum(len(line) // 100 + 1 for line in recap.splitlines()) < 70
    assert "other moves" in recap
