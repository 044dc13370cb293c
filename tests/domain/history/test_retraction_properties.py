"""Retraction on long and random play: against a campaign that never sent the command, and back."""

import random
from collections import Counter
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

import pytest
from msgspec.structs import asdict

from domain.history.timeline import Jump
from domain.history.validation import LogValidator
from domain.kernel.event import Rewound
from domain.kernel.refusals import Refusal
from domain.world.things import ThingState
from service.validation import Invalid
from tests.support import THOROUGH
from tests.support.campaign import Result, Seat, found, refused
from tests.support.memory_routes import Seen, drowned_bell, read, retract, send
from tests.support.random_play import CAPES, CapesImproviser, Improviser, Order
from tests.support.scripted_sessions import dungeon_world, stonetop

GAMES = {"blorbs": ("blorbs", Improviser), "capes": (CAPES, CapesImproviser)}
NEVER_RETRACTED = {
    "create_campaign", "adopt_ruleset", "create_character", "import_character", "respawn",
    "start_session", "edit_session", "end_session", "start_scene", "edit_scene", "join_scene",
    "undo_command", "rewind",
}  # fmt: skip

# These note how other things stood when this one was written, such as which Rat it is.
_OF_OTHERS = ("ordinal", "secret_about")


def sheets(gm, at=None):
    return read(gm, "list_characters", at=at)["items"]


def present(gm):
    overview = gm.overview
    campaign = [overview[key] for key in ("name", "settings", "attributes")]
    things = {
        key: {name: value for name, value in asdict(state).items() if name not in _OF_OTHERS}
        for key, state in gm.campaign.things().items()
        if isinstance(state, ThingState)
    }
    return campaign, sheets(gm), things


def copy_of(gm):
    twin = Seat(gm.campaign.copy(), gm.user)
    twin.campaign.chance = Luck(gm.head)
    return twin


class Luck(random.Random):
    """The same seed gives the same dice and the same new ids."""

    def die(self, sides):
        return self.randint(1, sides)

    def new_id(self):
        return UUID(int=self.getrandbits(128), version=4)


class Sent(NamedTuple):
    order: Order
    luck: float
    before: Seat
    result: Result


def attempt(gm, order, luck):
    gm.campaign.chance = Luck(luck)
    with suppress(Refusal, Invalid):
        return send(gm, order.path, order.body, order.method)
    return None


def play_on(gm, improviser, rng, commands):
    sent = []
    while len(sent) < commands:
        order, luck, before = improviser(rng, Seen(gm)).order(), rng.random(), copy_of(gm)
        if (result := attempt(gm, order, luck)) is not None and result.events:
            sent.append(Sent(order, luck, before, result))
    return sent


_ASKED = ("amount", "by", "suffered", "cost", "spent", "harm_rolled", "damage", "attribute", "bond")


def as_judged(result):
    """What a command did, apart from where that left things, and from what merely ran out."""
    judged = []
    for event in result.events:
        name = type(event).__name__
        if name == "LapsedChoice" or getattr(event, "because", None) in ("scene", "reset"):
            continue
        roll = getattr(event, "roll", None)
        asked = {key: getattr(event, key, None) for key in _ASKED}
        corrected = [each.field for each in getattr(event, "changes", ())]
        judged.append((name, getattr(roll, "band", None), asked, corrected))
    return judged


def was_cut_short(result):
    """Healing that reached the maximum does not record how much was offered."""
    full = {each["health"]["max"] for each in result.receipt["sheets"]}
    healed = (each.health for each in result.events if type(each).__name__ == "Healed")
    return "stopped-at-bound" in result.warnings or not full.isdisjoint(healed)


def repeats(later, mistake):
    """To set a field to the value that it has leaves no trace in the log."""
    alike = later.method == mistake.method == "PATCH" and later.path == mistake.path
    return alike and any(each in mistake.body.items() for each in later.body.items())


def twin_without(gm, sent, position):
    """A campaign that never sent that command, unless a later one then goes otherwise."""
    twin = copy_of(sent[position].before)
    gone = {
        event["play_id"]
        for event in sent[position].result.receipt["events"]
        if "move" in event["data"]
    }
    for order, luck, _, result in sent[position + 1 :]:
        if result.get("id") in gone - {None}:
            continue
        again = attempt(twin, order, luck)
        if (
            again is None
            or repeats(order, sent[position].order)
            or as_judged(again) != as_judged(result)
        ):
            return None
        if was_cut_short(again) != was_cut_short(result):
            return None
    return twin


def assert_valid(gm):
    every = sheets(gm)
    for sheet in every:
        health = sheet["health"]
        assert min(sheet["xp"], sheet["barter"], health["masked"], health["harm_to_roll"]) >= 0
        assert 0 <= health["current"] <= health["max"]
        assert (sheet["saved_level"] or 1) <= sheet["level"]
        assert all(each["level"] <= sheet["level"] for each in sheet["advancements"])
        assert all(each["amount"] > 0 for each in sheet["holds"])
        assert sheet["deaths"] >= (sheet["status"] == "dead")
    carried = [each["id"] for sheet in every for each in sheet["gear"]]
    assert len(carried) == len(set(carried))


def assert_told(gm):
    """The whole story can be told, and cites nothing that has been taken out of it."""
    live = {event["seq"] for event in gm.events if not event["undone"]}
    for recap in (gm.recap(), gm.recap(secrets=True)):
        cited = {
            seq for part in recap["story"] for each in part["statements"] for seq in each["seqs"]
        }
        assert cited <= live
    for sheet in sheets(gm):
        assert read(gm, "list_lives", character=sheet["id"])["items"]


def assert_importable(gm):
    entries = [record.entry for record in gm.campaign.log.records]
    validator = LogValidator(Jump.of(each) for each in entries if isinstance(each.data, Rewound))
    for entry in entries:
        validator.read(entry)
    assert validator.replay.snapshots() == gm.campaign.head.aggregates


def retract_if_allowed(gm, command):
    try:
        return retract(gm, command, accept=True)
    except Refusal as refusal:
        if refusal.slug not in ("cannot-retract", "already-undone"):
            raise
        return None


@pytest.mark.parametrize("game", GAMES)
def test_a_retraction_equals_never_having_sent_the_command(game):
    rules, improviser = GAMES[game]
    compared = Counter()
    for seed in range(300 if THOROUGH else 4):
        gm, rng = found(rules), random.Random(seed)
        play_on(gm, improviser, rng, 15)
        sent = play_on(gm, improviser, rng, 22)
        before, head = present(gm), gm.head
        for position, (order, _, _, mistake) in enumerate(sent):
            twin = twin_without(gm, sent, position)
            trial = copy_of(gm)
            if (retraction := retract_if_allowed(trial, mistake)) is None:
                continue
            assert_valid(trial)
            if twin:
                assert present(trial) == present(twin), (seed, position, order)
                compared[bool(retraction["changes"])] += 1
            assert sheets(trial, at=head) == before[1]
            trial.undo(retraction) if position % 2 else retract(trial, retraction, accept=True)
            assert present(trial) == before, (seed, position, order)
    assert compared[True] >= 10


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_among_retractions_and_retractions_of_those(game):
    rules, improviser = GAMES[game]
    for seed in range(100 if THOROUGH else 2):
        gm, rng, commands = found(rules), random.Random(seed), []
        for _ in range(20):
            commands += (each.result for each in play_on(gm, improviser, rng, 4))
            before = present(gm)
            gm.campaign.chance = Luck(rng.random())
            if (retraction := retract_if_allowed(gm, rng.choice(commands[-30:]))) is None:
                continue
            assert_valid(gm)
            commands.append(retraction)
            if rng.random() < 0.4:
                commands.append(retract(gm, retraction, accept=True))
                assert present(gm) == before, seed
        assert_told(gm)
        assert_importable(gm)


@pytest.mark.slow
@pytest.mark.parametrize("played", [drowned_bell, dungeon_world.play, stonetop.play])
def test_every_command_of_a_long_game_can_be_retracted_and_brought_back(played):
    gm = played()
    gm.campaign.chance = Luck(1)
    before = present(gm)
    undone = {event["seq"] for event in gm.events if event["undone"]}
    commands = [r.entry for r in gm.campaign.log.records if r.entry.command]
    for first in reversed([each for each in commands if each.seq not in undone]):
        if first.command.name in NEVER_RETRACTED:
            with refused("cannot-retract"):
                retract(gm, first.command_id)
            continue
        trial = copy_of(gm)
        retraction = retract(trial, first.command_id, accept=True)
        assert_valid(trial)
        if THOROUGH or first.seq % 8 == 0:
            assert_told(trial)
        retract(trial, retraction, accept=True)
        assert present(trial) == before, first
