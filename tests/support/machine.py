"""A campaign played at random, which remembers every byte that it was ever served."""

import json
import random
from itertools import count
from typing import NamedTuple
from uuid import UUID

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.support.api import Table
from tests.support.random_play import Order

_MOST_TRIES = 60
seeds = st.integers(0, 2**32)
STORY = (
    "",
    "characters",
    "plays",
    "pending",
    "sessions",
    "scenes",
    "npcs",
    "clocks",
    "notes",
    "threads",
)


def read(member, path, **query):
    response = member.request("GET", path, params=query or None)
    assert response.status_code == 200, response.text
    return response.content


def _kinds(event):
    yield event["type"]
    if event["type"].endswith("Attribute"):
        yield f"{event['data']['attribute']} by {event['data']['because']}"


class Sent(NamedTuple):
    member: Table
    order: Order
    luck: str
    after: int
    command_id: str
    receipt: bytes


class PlayedCampaign(RuleBasedStateMachine):
    def __init__(self, venue, improviser):
        super().__init__()
        self.venue, self.improviser = venue, improviser
        venue.fate.rng.seed()
        self.gm = venue.server.owner.found(improviser.GAME)
        self.members = {
            "gm": self.gm,
            "player": self.gm.invite(),
            "viewer": self.gm.invite("viewer"),
        }
        self.served = {}
        self.sent = []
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
            ("player", path): read(player, path, **query)
            for path in ("", "plays", "npcs", "notes", "threads", "events")
        }
        pages["player", "search"] = read(player, "search", q="goose", **query)
        paths = [f"characters/{each}" for each in json.loads(pages["gm", ""])["characters"][:4]]
        if sessions := json.loads(pages["gm", ""])["sessions"]:
            paths += [f"sessions/{sessions}/log", f"sessions/{sessions}/recap"]
        return pages | {("player", path): read(player, path, **query) for path in paths}

    def look(self, **query):
        return self.everything(self.gm, self.members["player"], **query)

    def remember(self):
        self.served[self.gm.head] = self.look()

    def story_at(self, seq):
        return {key: body for key, body in self.served[seq].items() if key[1] != "events"}

    def request(self, member, order, luck):
        """The same `luck` gives the same dice and the same new ids."""
        self.venue.fate.rng.seed(luck)
        return member.request(order.method, order.path, json=order.body)

    def send(self, member, order):
        """The receipt, or None after seeing that a refusal recorded nothing."""
        luck = f"{self.seed} {next(self.draws)}"
        response = self.request(member, order, luck)
        assert response.status_code < 500, response.text
        if response.is_error:
            self.venue.tally["refused"] += 1
            assert self.gm.head == self.head
            assert read(self.gm, "characters") == self.served[self.head]["gm", "characters"]
            return None
        receipt = response.json()
        self.venue.tally.update(kind for event in receipt["events"] for kind in _kinds(event))
        if receipt["seq"] != self.head:
            self.sent.append(
                Sent(member, order, luck, self.head, receipt["command_id"], response.content)
            )
            self.remember()
        return receipt

    def improvise(self, rng, only=()):
        seen = {path: json.loads(self.served[self.head]["gm", path]) for path in STORY}
        role = rng.choices(list(self.members), [12, 3, 1])[0]
        return self.members[role], self.improviser(rng, seen).order(only)

    @initialize(seed=seeds)
    def gather(self, seed):
        self.seed = seed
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
        for sent in self.rng(seed).sample(self.sent, min(5, len(self.sent))):
            assert read(sent.member, f"commands/{sent.command_id}") == sent.receipt
        self.play(seed)

    @rule(seed=seeds)
    def a_rebuild_changes_nothing(self, seed):
        with self.venue.without_dice_or_clock():
            self.venue.rebuild(UUID(self.gm.id))
            self.check_present_and_past(seed)
        self.venue.tally["rebuilt"] += 1

    def teardown(self):
        # Hypothesis switches rules off at random, but no campaign should end without these.
        self.a_past_read_gives_the_bytes_that_were_served_then(0)
        self.a_rebuild_changes_nothing(0)
        self.a_restart_changes_nothing(0)

    def play_towards(self, wanted):
        """Whatever luck has left out so far. `wanted` has the ideas that lead to each event."""
        rng = self.rng(0)
        for event, ideas in wanted.items():
            for _ in range(_MOST_TRIES):
                if not self.venue.tally[event]:
                    self.send(self.gm, self.improvise(rng, ideas.split())[1])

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
