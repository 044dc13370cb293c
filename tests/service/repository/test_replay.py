"""Random legal and illegal play, checked against every answer that the server ever gave."""

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from service.store import records
from tests.support import THOROUGH
from tests.support.api import Table
from tests.support.machine import read
from tests.support.random_play import CAPES, CapesImproviser, Improviser
from tests.support.revising import RevisedCampaign
from tests.support.servers import Threaded
from tests.support.venue import Venue

CAMPAIGNS = 30 if THOROUGH else 2
IN_EVERY_GAME = [
    "refused", "looked back", "rebuilt", "restarted", "Rewound",
    "undone", "cascaded", "blocked", "redone", "forked", "imported",
    "Retracted", "unretracted", "batched",
]  # fmt: skip
# Each with the improviser's ideas that lead to it.
_PLAY = {
    "MarkedXP": "grow", "RolledMove": "move", "Chose": "choose", "AddedThread": "tell_the_story",
    "AmendedRoll": "move change_a_roll",
}  # fmt: skip
MUST_HAPPEN = {
    Improviser: _PLAY | {
        "LeveledUp": "grow run_the_table", "SavedLegacy": "grow run_the_table respawn",
        "Died": "suffer", "Respawned": "suffer respawn", "SessionEnded": "run_the_table",
    },
    # Only a trigger changes Doom by the rules.
    CapesImproviser: _PLAY | {
        "ChangedAttribute": "change_an_attribute", "ChangedStat": "move", "RolledForEffect": "move",
        "ChangedCampaignAttribute": "change_an_attribute", "ChangedClock": "move",
        "ChangedNpcAttribute": "change_an_attribute", "strings by table": "change_an_attribute",
        "team by rules": "move change_a_roll", "doom by rules": "move change_an_attribute",
    },
}  # fmt: skip


class Campaign(RevisedCampaign):
    def __init__(self, venue, improviser, another_server):
        self.another_server = another_server
        super().__init__(venue, improviser)

    def remember(self):
        """Another server has to catch up from the log on what it has cached."""
        super().remember()
        gm = Table(self.another_server.http, self.gm.token, self.gm.id)
        for path in ("", "characters"):
            assert read(gm, path) == self.served[self.head]["gm", path]

    def teardown(self):
        self.play_towards(MUST_HAPPEN[self.improviser])
        super().teardown()


@pytest.mark.slow
@pytest.mark.parametrize("improviser", MUST_HAPPEN, ids=lambda each: each.GAME)
def test_any_campaign_replays_exactly(store, monkeypatch, improviser):
    # Often enough that these short campaigns load through snapshots too.
    monkeypatch.setattr(records, "_SNAPSHOT_EVERY", 5)
    venue = Venue(store)
    run = settings(
        max_examples=CAMPAIGNS, stateful_step_count=25 if THOROUGH else 10, phases=[Phase.generate]
    )
    try:
        venue.server.owner.upload(CAPES)
        with Threaded(store) as another:
            run_state_machine_as_test(lambda: Campaign(venue, improviser, another), settings=run)
    finally:
        venue.server.stop()

    wanted = (*IN_EVERY_GAME, *MUST_HAPPEN[improviser])
    assert [each for each in wanted if not venue.tally[each]] == [], venue.tally
