"""Random legal and illegal play, checked against every answer that the server ever gave."""

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from service.store import records
from tests.support import THOROUGH
from tests.support.revising import RevisedCampaign
from tests.support.venue import Venue

CAMPAIGNS = 40 if THOROUGH else 4
MUST_HAPPEN = [
    "refused", "looked back", "rebuilt", "restarted", "Rewound", "RolledMove", "Chose", "MarkedXP",
    "LeveledUp", "SavedLegacy", "Died", "Respawned", "AmendedRoll", "SessionEnded",
    "undone", "cascaded", "blocked", "redone", "forked", "imported",
]  # fmt: skip


def test_any_campaign_replays_exactly(store, monkeypatch):
    # Often enough that these short campaigns load through snapshots too.
    monkeypatch.setattr(records, "_SNAPSHOT_EVERY", 5)
    venue = Venue(store)
    run = settings(
        max_examples=CAMPAIGNS, stateful_step_count=25 if THOROUGH else 10, phases=[Phase.generate]
    )
    try:
        run_state_machine_as_test(lambda: RevisedCampaign(venue), settings=run)
    finally:
        venue.server.stop()

    assert [each for each in MUST_HAPPEN if not venue.tally[each]] == [], venue.tally
