"""The campaign played at random, now also undone, retracted, batched, forked and imported."""

import json
from difflib import unified_diff

from hypothesis.stateful import rule

from tests.support.api import Client, Table
from tests.support.machine import STORY, PlayedCampaign, read, seeds
from tests.support.random_play import Order

# What a command leaves behind by having taken up a place in the log, and some time.
_BOOKKEEPING = {"seq", "start_seq", "end_seq", "started", "ended"}
_WITHOUT_LUCK = ("xp", "barter", "healing", "death", "respawn", "save-legacy", "use", "end")


def story_of(gm):
    def plain(fields):
        return {key: value for key, value in fields.items() if key not in _BOOKKEEPING}

    texts = (read(gm, path).decode().replace(gm.id, "") for path in STORY)
    return json.dumps([json.loads(text, object_hook=plain) for text in texts], indent=1)


def undo(command_id, **body):
    return Order("POST", f"commands/{command_id}/undo", body)


def retraction(command_id, **body):
    return Order("POST", f"commands/{command_id}/retraction", {"accept": True} | body)


class RevisedCampaign(PlayedCampaign):
    def seated(self, receipt):
        """The GM and the player of a copy of this campaign."""
        gm = self.gm.opening(receipt)
        player = Table(gm.http, self.members["player"].token, gm.id)
        Client(gm.http, player.token).post(
            "/v1/invites/accept", code=gm.post("invites", role="player")["code"]
        )
        gm.patch(f"members/{player.user_id}", characters=receipt["result"]["characters"])
        # Refreshes the server's cache: a command decided twice would draw other ids.
        gm.get()
        return gm, player

    def fork(self, at):
        self.venue.fate.rng.seed()
        return self.seated(self.gm.post("forks", at=at, name="A campaign"))

    def as_served(self, gm, player):
        pages = self.everything(gm, player).items()
        return {key: body.replace(gm.id.encode(), self.gm.id.encode()) for key, body in pages}

    @rule(seed=seeds)
    def undoing_a_command_equals_never_having_sent_it(self, seed):
        rng = self.rng(seed)
        start = len(self.sent)
        self.play(seed)
        self.play(seed)
        recent = self.sent[start:]
        if not recent:
            return
        target = rng.choice(recent)
        later = recent[recent.index(target) + 1 :]
        rehearsal = self.gm.request(
            "POST", undo(target.command_id).path, params={"dry_run": "true"}
        )
        in_the_way = [each["command_id"] for each in rehearsal.json().get("dependents", [])]
        assert rehearsal.is_success or rehearsal.json()["code"] == "has-dependents"

        assert self.send(self.gm, undo(target.command_id, cascade=bool(in_the_way)))

        twins = dict(zip((self.gm, self.members["player"]), self.fork(target.after), strict=True))
        for sent in later:
            if sent.command_id not in in_the_way:
                assert self.request(twins[sent.member], sent.order, sent.luck).is_success
        stories = (story_of(gm).splitlines() for gm in (self.gm, twins[self.gm]))
        assert not "\n".join(unified_diff(*stories, n=12)), [
            target.order,
            *(s.order for s in later),
        ]
        self.venue.tally["cascaded" if in_the_way else "undone"] += 1

    @rule(seed=seeds)
    def any_undo_can_be_undone(self, seed):
        rng, before = self.rng(seed), self.head
        for sent in rng.sample(self.sent, min(4, len(self.sent))):
            if undone := self.send(self.gm, undo(sent.command_id, cascade=rng.random() < 0.5)):
                redone = self.send(self.gm, undo(undone["command_id"]))
                assert self.story_at(redone["seq"]) == self.story_at(before)
                self.venue.tally["redone"] += 1
            else:
                self.venue.tally["blocked"] += 1

    @rule(seed=seeds)
    def undo_anything_and_play_on(self, seed):
        rng = self.rng(seed)
        for sent in rng.sample(self.sent[-10:], min(3, len(self.sent))):
            self.send(rng.choice([self.gm, sent.member]), undo(sent.command_id))
        self.play(seed)

    @rule(seed=seeds)
    def any_retraction_can_be_undone(self, seed):
        rng = self.rng(seed)
        for sent in rng.sample(self.sent, min(3, len(self.sent))):
            before = self.head
            if retracted := self.send(self.gm, retraction(sent.command_id)):
                undone = self.send(self.gm, undo(retracted["command_id"]))
                assert self.story_at(undone["seq"]) == self.story_at(before)
                self.venue.tally["unretracted"] += 1

    @rule(seed=seeds)
    def retract_anything_and_play_on(self, seed):
        rng = self.rng(seed)
        for sent in rng.sample(self.sent, min(3, len(self.sent))):
            instead = [self.improvise(rng)[1]._asdict() for _ in range(rng.randint(0, 1))]
            self.send(self.gm, retraction(sent.command_id, instead=instead))
        self.play(seed)

    @rule(seed=seeds)
    def a_batch_equals_its_steps_sent_one_by_one(self, seed):
        rng, twin = self.rng(seed), self.fork(self.head)[0]
        # Their luck would differ, so these are steps that roll nothing and make no new id.
        orders = [self.improvise(rng)[1] for _ in range(12)]
        orders = [
            each for each in orders if each.method != "POST" or each.path.endswith(_WITHOUT_LUCK)
        ]
        accepted = [each for each in orders if self.request(twin, each, 0).is_success]
        if accepted:
            assert self.send(
                self.gm, Order("POST", "batches", {"steps": [each._asdict() for each in accepted]})
            )
            assert story_of(self.gm) == story_of(twin), accepted
            self.venue.tally["batched"] += 1

    @rule(seed=seeds)
    def a_fork_and_its_parent_never_affect_each_other(self, seed):
        rng = self.rng(seed)
        at = rng.choice(sorted(self.served))
        gm, player = self.fork(at)
        self.play(seed)
        assert self.as_served(gm, player) == self.served[at]

        for _ in range(6):
            self.request(gm, self.improvise(rng)[1], rng.random())
        gm.post("rewinds", to=rng.randint(1, gm.head))
        assert gm.get("verification")["ok"]
        gm.delete(confirm="A campaign")

        self.check_present_and_past(seed)
        self.venue.tally["forked"] += 1

    @rule(seed=seeds)
    def an_export_imports_as_the_same_campaign(self, seed):
        verified = self.gm.get("verification")
        self.venue.fate.rng.seed()

        gm, player = self.seated(self.gm.restore(read(self.gm, "export")))

        assert verified["ok"], verified
        assert gm.get("verification") == verified
        assert self.as_served(gm, player) == self.served[self.head]
        self.venue.tally["imported"] += 1

    def teardown(self):
        # Whether an undo has to cascade is down to luck, and a run should see both kinds.
        for seed in range(4):
            self.undoing_a_command_equals_never_having_sent_it(seed)
            if self.venue.tally["cascaded"] and self.venue.tally["undone"]:
                break
        self.any_undo_can_be_undone(0)
        self.a_batch_equals_its_steps_sent_one_by_one(0)
        self.any_retraction_can_be_undone(0)
        self.retract_anything_and_play_on(0)
        self.a_fork_and_its_parent_never_affect_each_other(0)
        self.an_export_imports_as_the_same_campaign(0)
        super().teardown()
