"""Random legal and illegal play, checked against every answer that the server ever gave."""

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from service.store import records
from tests.support import THOROUGH
from tests.support.random_play import CAPES, CapesImproviser, Improviser
from tests.support.revising import RevisedCampaign
from tests.support.venue import Venue

CAMPAIGNS = 30 if THOROUGH else 2
IN_EVERY_GAME = [
    "refused", "looked back", "rebuilt", "restarted", "Rewound", "RolledMove", "Chose", "MarkedXP",
    "undone", "cascaded", "blocked", "redone", "forked", "imported", "AddedThread",
    "Retracted", "unretracted", "batched",
]  # fmt: skip
MUST_HAPPEN = {
    Improviser: ["LeveledUp", "SavedLegacy", "Died", "Respawned", "AmendedRoll", "SessionEnded"],
    # Only a trigger changes Doom by the rules.
    CapesImproviser: [
        "ChangedAttribute", "ChangedStat", "ChangedCampaignAttribute", "ChangedNpcAttribute",
        "RolledForEffect", "ChangedClock", "AmendedRoll", "strings by table", "team by rules",
        "doom by rules",
    ],
}  # fmt: skip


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
        run_state_machine_as_test(lambda: RevisedCampaign(venue, improviser), settings=run)
    finally:
        venue.server.stop()

    wanted = (*IN_EVERY_GAME, *MUST_HAPPEN[improviser])
    assert [each for each in wanted if not venue.tally[each]] == [], venue.tally
