"""Reports resume from checkpoints, and answer just as if they had read the whole log."""

import random
from collections import Counter
from contextlib import contextmanager
from unittest import mock
from uuid import UUID

import pytest

from service.repository import folds, indexes
from service.store.database import StoreUnavailable
from service.store.tables import checkpoints
from service.store.tables.events import Log
from tests.support import THOROUGH
from tests.support.api import Hero, Table
from tests.support.long_logs import HIDDEN_ROWS, long_export
from tests.support.machine import STORY, read
from tests.support.random_play import Improviser, Order
from tests.support.revising import retraction, undo
from tests.support.servers import sql
from tests.support.venue import Venue

NAMES = ("summary", "dice", "lives", "findings", "rolls", "words", "fields")
WORDS = ("goose", "pip ii", "bram harm", "weir", "bell", "shield", "o", "rain", "nowhere")


@pytest.fixture
def venue(store, monkeypatch):
    """Its reports store checkpoints often enough for a short campaign to have many."""
    monkeypatch.setattr(folds, "_SPACING", 16)
    monkeypatch.setattr(indexes, "_STRETCH", 32)
    venue = Venue(store)
    yield venue
    venue.server.stop()


on_sqlite = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@contextmanager
def plain_reports():
    """Each fold begins at the first event, and each index offers every event that it files."""

    async def at(fold, campaign, _):
        await fold.advance(state := fold.state(), campaign, 0, campaign.seq)
        return state

    async def seqs(finder, _, after, upto, *, descending=False):
        campaign = finder._campaign
        filed = finder._index.terms(campaign, await campaign.rules(), 0, campaign.seq)
        if every := [seq async for seq, terms in filed if terms and after < seq <= upto]:
            yield sorted(every, reverse=descending)

    with mock.patch.object(folds.Fold, "at", at), mock.patch.object(indexes.Finder, "seqs", seqs):
        yield


def questions(rng, gm, player, **point):
    campaign = gm.get(**point)
    reader, order = rng.choice([gm, player]), {"order": rng.choice(["asc", "desc"])}
    asked = [(gm, "audit/summary", {}), (reader, "stats", {})]
    asked += [(reader, "search", {"q": rng.choice(WORDS)})]
    filters = [{"actor": player.user_id}, {"q": "pip xp"}, {"field": "stats"}, {"kind": "undo"}, {}]
    for hero in rng.sample(campaign["characters"], min(1, len(campaign["characters"]))):
        field = {"field": rng.choice(["xp", "gear", "health", "name"])}
        asked += [(reader, f"characters/{hero}/lives", {})]
        asked += [(reader, f"characters/{hero}/history", field | order)]
        filters += [{"character": hero}]
    for session in gm.items("sessions", **point)[-2:][:1]:
        filters += [within := {"session": session["number"]}]
        asked += [rng.choice([(gm, "audit/summary", within), (reader, "stats", within)])]
    asked += [(gm, "audit", rng.choice(filters) | order)]
    return [(member, path, query | point) for member, path, query in asked]


def going_back(rng, sent, going_backs):
    """Mostly a little way, and as often as not over an earlier undo, rewind or retraction."""
    target = rng.choice(rng.choice([sent[-3:], sent[-30:], going_backs[-3:] or sent]))
    rewind = Order("POST", "rewinds", {"to": max(2, target["seq"] - rng.choice([0, 1, 6]))})
    command = target["command_id"]
    instead = [Order("POST", "characters/Twin/moves/empathy", {})._asdict()]
    ways = [undo(command, cascade=True), retraction(command), retraction(command, instead=instead)]
    return rng.choices([*ways, rewind], [3, 5, 1, 1])[0]


@pytest.mark.slow
@on_sqlite
@pytest.mark.parametrize("seed", range(20 if THOROUGH else 1))
def test_every_report_is_the_plain_fold_at_any_point_of_random_play(venue, seed):
    rng, gm = random.Random(seed), venue.server.owner.found()
    player, sent, going_backs, happened = gm.invite(), [], [], Counter()

    def send(order, member=gm):
        response = member.request(order.method, order.path, json=order.body)
        assert response.status_code < 500, response.text
        if events := response.is_success and response.json()["events"]:
            happened.update(each["type"] for each in events)
            sent.append(response.json())
        return bool(events)

    for turn in range(24):
        seen = {path: gm.get(path) for path in STORY}
        for _ in range(10):
            send(Improviser(rng, seen).order(), rng.choice([gm, gm, gm, player]))
        if turn % 6 == 2:
            gm.patch(f"members/{player.user_id}", characters=gm.get()["characters"][:1])
        for _ in range(rng.randint(0, 3) if turn > 2 else 0):
            going_backs += [sent[-1]] if send(going_back(rng, sent, going_backs)) else []
        if turn % 8 == 7:
            venue.restart()
            gm.http = player.http = venue.server.http
        point = {"at": rng.randint(2, gm.head)} if turn % 3 == 2 else {}
        for member, path, query in questions(rng, gm, player, **point):
            answer = read(member, path, **query)
            with plain_reports():
                assert answer == read(member, path, **query), (path, query)

    assert gm.get("verification")["problems"] == []
    assert {"Rewound", "Retracted", "Died", "RolledMove"} <= set(happened)


def played(venue):
    gm = venue.server.owner.found(name="Ours")
    pip = gm.create("Pip")
    gm.post("sessions")
    moves = [{"method": "POST", "path": "characters/Pip/moves/take-cover", "body": {}}] * 20
    gm.post("batches", steps=moves * 2)
    pip.post("xp", amount=1)
    return gm, pip


def reports(gm, pip):
    hero = Hero(gm, pip.id)
    return [
        *(gm.get(path) for path in ("audit", "audit/summary", "stats")),
        *(gm.get("stats", session=1), gm.get("search", q="cover")),
        *(hero.get("lives"), hero.get("history", field="xp")),
    ]


def stored(venue):
    return {name.split()[0] for [name] in sql(venue.settings, "SELECT name FROM checkpoints")}


def test_checkpoints_are_verified_dropped_by_a_rebuild_and_erased_with_their_campaign(venue):
    gm, pip = played(venue)
    assert stored(venue) == set()
    answers = reports(gm, pip)
    assert (stored(venue), gm.get("verification")["ok"]) == (set(NAMES), True)
    fork = gm.opening(gm.post("forks", name="Theirs"))
    assert reports(fork, pip)[2:] == answers[2:]
    fork.delete(confirm="Theirs")
    assert sql(venue.settings, HIDDEN_ROWS) == []

    sql(venue.settings, "UPDATE checkpoints SET body = $1 WHERE seq = 32", b"damaged")
    sql(venue.settings, "DELETE FROM checkpoints WHERE seq > 32")
    problems = gm.get("verification")["problems"]
    assert [each["seq"] for each in problems] == [32] * len(NAMES)
    assert "checkpoint of 'summary' differs" in problems[0]["detail"]

    venue.restart()
    gm.http = venue.server.http
    assert reports(gm, pip) == answers
    assert gm.get("verification")["ok"]

    venue.rebuild(UUID(gm.id))
    assert (stored(venue), reports(gm, pip)) == (set(), answers)


@on_sqlite
def test_a_store_that_takes_no_checkpoints_is_asked_once_and_reports_are_answered(venue):
    gm, _ = played(venue)

    with mock.patch.object(checkpoints, "insert", side_effect=StoreUnavailable("Full.")) as insert:
        assert gm.get("stats")["server"]["rolls"] == 40

    assert (insert.call_count, stored(venue)) == (1, set())


def play_on(gm):
    """Until what came before is behind a checkpoint."""
    gm.post("batches", steps=[{"method": "POST", "path": "dice", "body": {"roll": "1d6"}}] * 40)


@on_sqlite
def test_what_is_mended_behind_a_checkpoint_is_counted_as_mended(venue):
    gm, pip = played(venue)
    retracted = pip.post("moves/take-cover")
    play_on(gm)
    taken_back, counts = gm.post(f"commands/{retracted['command_id']}/retraction"), []
    for _ in range(4):
        counts.append(gm.get("stats")["server"]["rolls"])
        taken_back = gm.undo(taken_back)

    assert counts == [40, 41, 40, 41]

    play = pip.move("take-cover", 5, 5)
    play_on(gm)
    assert gm.get("stats")["table"]["mean"] == 10
    mended = gm.post(f"plays/{play['id']}/amendments", reason="Misread", dice=[6, 6])
    play_on(gm)
    for query in ({}, {"session": 1}):
        table = gm.get("stats", **query)["table"]
        assert (table["rolls"], table["mean"]) == (1, 12)
    gm.undo(mended)
    assert gm.get("stats")["table"]["mean"] == 10
    assert gm.get("verification")["ok"]


@on_sqlite
def test_an_index_finds_the_words_of_new_rules_and_of_a_text_too_long_to_file(venue):
    gm, _ = played(venue)
    gm.post("notes", title="Long", text=" ".join(f"word{n}" for n in range(900)))
    play_on(gm)

    def found(words, **point):
        return [len(gm.items(path, q=words, **point)) for path in ("search", "audit")]

    before, marks = gm.head, found("xp")
    assert [each["name"] for each in gm.items("search", q="word899", kind="note")] == ["Long"]
    assert (found("word900"), found("glory"), marks[1]) == ([0, 0], [0, 0], 1)

    gm.upload("{id: glorious, name: Ours, version: 1, extends: blorbs, terms: {xp: Glory}}")
    gm.put("ruleset", ruleset="glorious")

    assert (found("glory"), found("xp"), found("xp", at=before)) == (marks, [0, 0], marks)
    assert gm.get("verification")["ok"]


@on_sqlite
def test_after_a_restart_a_report_reads_only_the_end_of_the_log(venue, monkeypatch):
    owner = venue.server.owner
    campaign = owner.restore(long_export(owner, 400))["result"]
    gm = Table(venue.server.http, owner.token, campaign["id"])
    hero = f"characters/{campaign['characters'][0]}"
    asked = [
        ("audit/summary", {}), ("audit", {"kind": "undo"}), ("search", {"q": "nowhere"}),
        (f"{hero}/lives", {}), (f"{hero}/history", {"field": "level"}),
    ]  # fmt: skip
    answers = [gm.get(path, **query) for path, query in asked]
    venue.restart()
    gm.http, seqs, scan = venue.server.http, [], Log.scan
    gm.get()

    async def counting(*arguments, **options):
        async for record in scan(*arguments, **options):
            seqs.append(record.entry.seq)
            yield record

    monkeypatch.setattr(Log, "scan", counting)

    assert [gm.get(path, **query) for path, query in asked] == answers
    assert [seq for seq in seqs if 10 < seq < 300] == []
