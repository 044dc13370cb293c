"""The index of names says what loading each thing would, and reads each event once."""

from contextlib import suppress
from random import Random

from domain.kernel.refusals import Refusal
from service.repository.campaign_at import CampaignAt
from service.repository.name_index import Listing, listings_at
from tests.support.campaign import found
from tests.support.memory_service import finish as finish


def test_it_agrees_with_the_snapshots_at_every_point_of_untidy_play():
    gm, random = found(), Random(1)
    log, made, done = gm.campaign.log, [gm.add_npc(name="Goose", health=3)["id"]], []
    acts = [
        lambda: made.append(gm.add_npc(name=f"Rat {len(made)}", health=3)["id"]),
        lambda: done.append(gm.edit_npc(random.choice(made), name=random.choice("ABC"))),
        lambda: done.append(
            gm.edit_npc(random.choice(made), visibility=random.choice(["gm", "table"]))
        ),
        lambda: done.append(gm.remove_npc(random.choice(made))),
        lambda: done and gm.undo(random.choice(done[-3:]), cascade=True),
        lambda: done.append(gm.rewind(to=max(1, gm.head - random.randint(1, 6)))),
    ]
    for _ in range(100):
        with suppress(Refusal):
            random.choice(acts)()
        finish(listings_at(log, random.randint(1, gm.head)))

    ids = {record.entry.originator_id for record in log.records if record.entry.aggregate == "npc"}
    assert gm.head > 50
    for seq in range(1, gm.head + 1):
        snapshots = filter(
            None, (finish(CampaignAt(gm.campaign.head, seq).snapshot(e)) for e in ids)
        )
        loaded = {each.id: Listing.of("npc", each.state) for each in snapshots if each.state}
        assert finish(listings_at(log, seq)) == loaded


def test_hundreds_of_npcs_cost_one_scan_and_then_only_what_is_new(monkeypatch):
    gm = found()
    for pack in range(6):
        gm.add_npc(name=f"Rat of pack {pack}", count=50)
    log, scanned = gm.campaign.log, []
    scan = log.scan
    monkeypatch.setattr(
        log, "scan", lambda *span, **only: scanned.append(span) or scan(*span, **only)
    )

    assert len(finish(listings_at(log, gm.head - 100))) == 200
    assert len(finish(listings_at(log, gm.head))) == 300

    assert scanned == [(0, gm.head - 100), (gm.head - 100, gm.head)]
