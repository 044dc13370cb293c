"""The heaviest requests that one campaign is known to be able to make.

Each row prepares its campaign on one server, and returns what to do to a fresh one. That returns
any figures of its own.
"""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import pairwise

from tests.benchmarks.long_campaign import HOARD_TAGS, export_of, hoard_of, rolls_of
from tests.benchmarks.report import Figure
from tests.support.api import Hero, Table, refused
from tests.support.receiver import Receiver
from tests.support.servers import SCRIBE, environment

EVENTS, GEAR, ROLLS, CHARACTERS, HANDS, MOVES = 100_000, 100, 10_000, 500, 400, 250
PICKS = EFFECTS = 20
SLOW_HOOKS_A_CAMPAIGN, SLOW_CAMPAIGNS, OWED, RECEIVER_SECONDS = 20, 2, 15, 3


class Stage:
    """One store. What several rows need is made once, on whichever `server` is running."""

    def __init__(self, settings, scale):
        self.settings, self._scale, self.server = settings, scale, None
        self.imported = None

    def scaled(self, size):
        return max(3, round(size * self._scale))

    def table(self, campaign, token=None):
        return Table(self.server.http, token or self.settings.owner_token, campaign)

    def restore(self, file):
        with file.open("rb") as content:
            return self.server.owner.restore(content)["result"]

    @cached_property
    def long_file(self):
        return export_of(self.scaled(EVENTS))

    @cached_property
    def long(self):
        """The campaign, and the tokens of two GMs."""
        gm = self.table((self.imported or self.restore(self.long_file))["id"])
        return gm.id, [gm.invite("gm").token for _ in range(2)]

    @cached_property
    def hoard(self):
        """A sheet far past the limit, as the first release would store it."""
        return self.restore(hoard_of(self.scaled(GEAR)))

    @cached_property
    def crowd(self):
        self.server.owner.upload(json.dumps(_crowded(self.scaled(MOVES))), "application/json")
        gm = self.server.owner.found("crowded")
        gm.ruleset = "blorbs"
        party = [gm.create(f"Pip {n}").id for n in range(self.scaled(CHARACTERS))]
        gm.post("scenes", place="The square")
        return gm.id, party


def _crowded(targeted):
    party_effects = [{"do": "xp", "to": "party"}] * EFFECTS
    rally = {
        "id": "rally",
        "name": "Rally",
        "outcome": {"effects": [{"do": "choose", "count": PICKS}]},
        "options": [
            {"id": f"cheer-{n}", "text": "Cheer.", "effects": party_effects} for n in range(PICKS)
        ],
    }
    # Nobody is hurt, so every character has to be tried.
    tending = {
        "target": "other-character",
        "requires": [{"when": {"that": "target-hurt"}, "code": "unhurt", "why": "Nobody is hurt."}],
        "outcome": {"text": "They feel better."},
    }
    moves = [{"id": f"tend-{n}", "name": f"Tend {n}", **tending} for n in range(targeted)]
    return {"id": "crowded", "name": "Crowded", "extends": "blorbs", "moves": [rally, *moves]}


def _megabytes_of(client, path, **query):
    """Reads an answer without keeping it."""
    headers = {"Authorization": f"Bearer {client.token}"}
    with client.http.stream(
        "GET", f"{client.path}/{path}", params=query, headers=headers
    ) as answer:
        return sum(map(len, answer.raise_for_status().iter_raw())) / 1e6


def forks(count):
    def row(stage):
        campaign, tokens = stage.long

        def fork(number):
            stage.table(campaign, tokens[number % 2]).post("forks", name="What if")

        def act():
            with ThreadPoolExecutor(count) as threads:
                list(threads.map(fork, range(count)))

        return act

    return row


def erase(stage):
    fork = stage.table(stage.long[0]).post("forks", name="Doomed")["result"]["id"]
    return lambda: stage.table(fork).delete(confirm="Doomed")


def import_(stage):
    file = stage.long_file

    def act():
        stage.imported = stage.restore(file)

    return act


def import_beside(stage):
    command = [SCRIBE, "import", stage.long_file]

    def act():
        subprocess.run(command, env=environment(stage.settings), check=True, capture_output=True)

    return act


def gear(stage):
    gm = stage.server.owner.found()
    pip = gm.create("Pip").id

    def act():
        hero, body = Hero(stage.table(gm.id), pip), {"name": "Hoard", "tags": HOARD_TAGS}
        answers = [hero.request("POST", "gear", json=body) for _ in range(stage.scaled(GEAR))]
        assert answers[-1].json()["code"] == "sheet-too-large"

    return act


def gear_history(stage):
    hoard = stage.hoard

    def act():
        hero = Hero(stage.table(hoard["id"]), hoard["characters"][0])
        sizes, after = [], b"0"
        while after != b"null":
            query = {"field": "gear", "after": int(after)}
            page = hero.request("GET", "history", params=query).raise_for_status().content
            sizes.append(len(page) / 1e6)
            after = re.search(rb'"next":(\w+)', page[:40] + page[-40:])[1]
        for query in ({}, {"field": "gear"}):
            hero.request("GET", "history", params={"order": "desc", **query}).raise_for_status()
        return [Figure(f"the largest of {len(sizes)} pages", max(sizes), "MB")]

    return act


def gear_stream(stage):
    hoard = stage.hoard

    def act():
        sent = _megabytes_of(stage.table(hoard["id"]), "stream", after=0, follow="false")
        return [Figure("sent", sent, "MB")]

    return act


def rewind(stage):
    campaign = stage.restore(rolls_of(stage.scaled(ROLLS)))["id"]
    before = _megabytes_of(stage.table(campaign), "export")

    def act():
        gm = stage.table(campaign)
        gm.post("rewinds", to=2)
        after = _megabytes_of(gm, "export")
        return [Figure("its export grows to", after, "MB", (before, after))]

    return act


def picks(stage):
    campaign, party = stage.crowd
    play = Hero(stage.table(campaign), party[-1]).move("rally")

    def act():
        with refused("too-many-events"):
            stage.table(campaign).choose(play, *(f"cheer-{n}" for n in range(PICKS)))

    return act


def undo(stage):
    campaign, party = stage.crowd
    gm = stage.table(campaign)
    gained = Hero(gm, party[0]).post("gear", name="A parcel")
    parcel, hands = gained["result"]["gear"][-1]["id"], party[: stage.scaled(HANDS)]
    for giver, taker in pairwise(hands):
        Hero(gm, giver).post(f"gear/{parcel}/give", to=taker)

    def act():
        path = f"commands/{gained['command_id']}/undo?dry_run=true"
        assert len(stage.table(campaign).post(path, cascade=True)["sheets"]) == len(hands)

    return act


def moves(stage):
    campaign, party = stage.crowd

    def act():
        assert len(Hero(stage.table(campaign), party[0]).items("moves")) > stage.scaled(MOVES)

    return act


class _Slowly:
    """Stands for a receiver's `awake`."""

    def wait(self):
        time.sleep(RECEIVER_SECONDS)

    def set(self):
        pass


def webhooks(stage):
    def act():
        with Receiver() as slow, Receiver() as quick:
            slow.awake = _Slowly()
            *busy, third = (stage.server.owner.found() for _ in range(SLOW_CAMPAIGNS + 1))
            third.post("webhooks", url=quick.url)
            for gm in busy:
                for _ in range(SLOW_HOOKS_A_CAMPAIGN):
                    gm.post("webhooks", url=slow.url)
                for _ in range(OWED):
                    gm.post("notes", text="One more")
            time.sleep(RECEIVER_SECONDS)
            waits = [_wait_for_webhook(third, quick) for _ in range(5)]
            for gm in (*busy, third):
                gm.delete(confirm="A campaign")
        return [Figure("a third campaign's webhook waits up to", max(waits), "s")]

    return act


def _wait_for_webhook(gm, receiver):
    received, started = len(receiver.requests), time.perf_counter()
    gm.post("notes", text="Urgent")
    while len(receiver.requests) == received:
        assert time.perf_counter() - started < 120
        time.sleep(0.01)
    return time.perf_counter() - started


ROWS = {
    "import": import_,
    "import-beside": import_beside,
    "fork": forks(1),
    "four-forks": forks(4),
    "twelve-forks": forks(12),
    "erase": erase,
    "gear": gear,
    "gear-history": gear_history,
    "gear-stream": gear_stream,
    "rewind": rewind,
    "picks": picks,
    "undo": undo,
    "moves": moves,
    "webhooks": webhooks,
}
