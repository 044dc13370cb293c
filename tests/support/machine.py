"""A campaign played at random, which remembers every byte that it was ever served."""

import asyncio
import json
import random
from collections import Counter
from contextlib import contextmanager
from itertools import count
from uuid import UUID

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from service.history.rebuilding import rebuild
from service.sources import SystemChance, system_clock
from service.store.opening import open_database
from tests.support.random_play import Improviser, Order
from tests.support.servers import Threaded

seeds = st.integers(0, 2**32)
STORY = ("", "characters", "plays", "pending", "sessions", "scenes", "npcs", "notes")


class Fate(SystemChance):
    """Seeded dice and the real clock, which can both be made to raise."""

    def __init__(self):
        self.rng, self.forbidden = random.Random(0), False

    def die(self, sides):
        assert not self.forbidden, "replay rolled a die"
        return self.rng.randint(1, sides)

    def now(self):
        assert not self.forbidden, "replay read the clock"
        return system_clock()


class Venue:
    """The server that a run's campaigns share, and a tally of what happened in them."""

    def __init__(self, settings):
        self.settings, self.fate, self.tally = settings, Fate(), Counter()
        self.server = Threaded(settings, self.fate.now, self.fate)

    def restart(self):
        self.server.stop()
        self.server = Threaded(self.settings, self.fate.now, self.fate)

    @contextmanager
    def without_dice_or_clock(self):
        self.fate.forbidden = True
        try:
            yield
        finally:
            self.fate.forbidden = False

    def rebuild(self, campaign_id):
        async def run():
            database = await open_database(self.settings)
            await rebuild(database, campaign_id)
            await database.close()

        asyncio.run(run())


def read(member, path, **query):
    response = member.request("GET", path, params=query or None)
    assert response.status_code == 200, response.text
    return response.content


class PlayedCampaign(RuleBasedStateMachine):
    def __init__(self, venue):
        super().__init__()
        self.venue = venue
        self.gm = venue.server.owner.found()
        self.members = {
            "gm": self.gm,
            "player": self.gm.invite(),
            "viewer": self.gm.invite("viewer"),
        }
        self.served = {}
        self.receipts = []
        self.draws = count()
        self.remember()

    @property
    def head(self):
        return max(self.served)

    def rng(self, seed):
        # Hypothesis favours small seeds, which should still not repeat one command for ever.
        return random.Random(f"{seed} {next(self.draws)}")

    def everything(self, gm, player, **query):
        pages = {("gm", path): read(gm, path, **query) for path in (*STORY, "events")}
        pages |= {
            ("player", path): read(player, path, **query) for path in ("plays", "npcs", "events")
        }
        paths = [f"characters/{each}" for each in json.loads(pages["gm", ""])["characters"][:4]]
        if sessions := json.loads(pages["gm", ""])["sessions"]:
            paths.append(f"sessions/{sessions}/log")
        return pages | {("player", path): read(player, path, **query) for path in paths}

    def look(self, **query):
        return self.everything(self.gm, self.members["player"], **query)

    def remember(self):
        self.served[self.gm.head] = self.look()

    def story_at(self, seq):
        return {key: body for key, body in self.served[seq].items() if key[1] != "events"}

    def send(self, member, order, **options):
        """The receipt, or None after seeing that a refusal recorded nothing."""
        response = member.request(order.method, order.path, json=order.body, **options)
        assert response.status_code < 500, response.text
        if response.is_error:
            self.venue.tally["refused"] += 1
            assert self.gm.head == self.head
            assert read(self.gm, "characters") == self.served[self.head]["gm", "characters"]
            return None
        receipt = response.json()
        self.venue.tally.update(event["type"] for event in receipt["events"])
        if receipt["events"] or receipt["seq"] != self.head:
            self.receipts.append((member, receipt["command_id"], response.content))
            self.remember()
        return receipt

    def improvise(self, rng):
        seen = {path: json.loads(self.served[self.head]["gm", path]) for path in STORY}
        role = rng.choices(list(self.members), [12, 3, 1])[0]
        return self.members[role], Improviser(rng, seen).order()

    @initialize(seed=seeds)
    def gather(self, seed):
        self.venue.fate.rng.seed(seed)
        self.play(seed)

    @rule(seed=seeds)
    def play(self, seed):
        rng = self.rng(seed)
        for _ in range(6):
            self.send(*self.improvise(rng))

    @rule(seed=seeds)
    def a_past_read_gives_the_bytes_that_were_served_then(self, seed):
        rng = self.rng(seed)
        inside = rng.randint(1, self.head)
        end = min(seq for seq in self.served if seq >= inside)
        assert self.look(at=inside) == self.served[end]
        self.venue.tally["looked back"] += 1
        self.play(seed)

    @rule(seed=seeds)
    def a_rewind_gives_the_bytes_of_its_point(self, seed):
        rng = self.rng(seed)
        points = sorted(self.served)
        to = rng.choice(rng.choice([points, points[-8:], points[-8:]]))
        receipt = self.send(self.gm, Order("POST", "rewinds", {"to": to}))
        assert self.story_at(receipt["seq"]) == self.story_at(to)

    @rule(seed=seeds)
    def a_receipt_can_be_had_again(self, seed):
        for member, command_id, first in self.rng(seed).choices(
            self.receipts, k=min(5, len(self.receipts))
        ):
            assert read(member, f"commands/{command_id}") == first
        self.play(seed)

    @rule(seed=seeds)
    def a_rebuild_changes_nothing(self, seed):
        with self.venue.without_dice_or_clock():
            self.venue.rebuild(UUID(self.gm.id))
            self.check_present_and_past(seed)
        self.venue.tally["rebuilt"] += 1

    def teardown(self):
        # Hypothesis switches rules off at random, but no campaign should end without these.
        self.a_rebuild_changes_nothing(0)
        self.a_restart_changes_nothing(0)

    def check_present_and_past(self, seed):
        past = self.rng(seed).choice(sorted(self.served))
        assert self.look() == self.served[self.head]
        assert self.look(at=past) == self.served[past]

    @rule(seed=seeds)
    def a_restart_changes_nothing(self, seed):
        self.venue.restart()
        for member in self.members.values():
            member.http = self.venue.server.http
        with self.venue.without_dice_or_clock():
            self.check_present_and_past(seed)
        self.venue.tally["restarted"] += 1
        self.play(seed)
