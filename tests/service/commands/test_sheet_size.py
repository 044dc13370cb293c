"""A sheet's bytes are bounded, and one that is full, or was stored larger, can still be played."""

from uuid import UUID

import pytest

from service.commands import sheet_size
from service.repository import campaigns
from tests.support.campaign import found, refused
from tests.support.servers import Threaded

TAGS = [f"{n:03}{'x' * 197}" for n in range(500)]


@pytest.fixture
def hoarder(monkeypatch):
    """With a sheet of 600 KB, as an earlier release allowed."""
    pip = found().create("Pip")
    with monkeypatch.context() as earlier:
        earlier.setattr(sheet_size, "MAX_SHEET", 2**30)
        for _ in range(6):
            pip.gain(name="Hoard", tags=TAGS)
    return pip


def test_what_would_take_a_sheet_past_the_limit_is_refused_by_any_route():
    gm = found()
    pip, bram = gm.create("Pip"), gm.create("Bram")
    gift = bram.gain(name="Gift", tags=TAGS)
    pip.gain(name="Hoard", tags=TAGS)
    pip.gain(name="Hoard", tags=TAGS)
    pebble = pip.gain(name="Pebble")

    for grow in (
        lambda: pip.gain(name="Hoard", tags=TAGS),
        lambda: pip.edit_gear(pebble, tags=TAGS),
        lambda: bram.give_gear(gift, to=pip),
    ):
        with refused("sheet-too-large", "Pip's sheet would take 29"):
            grow()


def test_a_sheet_stored_past_the_limit_is_played_made_smaller_and_put_back(hoarder):
    hoarder.move("take-cover", 1, 1)
    hoarder.suffer_harm(amount=2)
    hoarder.add_modifier(label="Laden", value=-1, lasts="ongoing")
    with refused("sheet-too-large"):
        hoarder.gain(name="More", tags=TAGS[:10])

    dropped = hoarder.drop_gear(hoarder.sheet["gear"][-1]["id"])
    hoarder.seat.undo(dropped)

    assert [gear["name"] for gear in hoarder.sheet["gear"]].count("Hoard") == 6


def test_small_steps_do_not_add_up_for_ever(hoarder, monkeypatch):
    monkeypatch.setattr(sheet_size, "_CEILING", 4096)

    def creep():
        for _ in range(10):
            hoarder.gain(name="Crumb", tags=TAGS[:3])

    with refused("sheet-too-large"):
        creep()


@pytest.mark.parametrize("loaded", [False, True], ids=["as it is played", "as it is loaded"])
def test_large_sheets_take_more_room_in_the_cache_of_campaigns(sqlite_store, monkeypatch, loaded):
    monkeypatch.setattr(campaigns, "_CACHED_AGGREGATES", 20)
    with Threaded(sqlite_store) as server:
        repository, tables = server.services.campaigns, [server.owner.found() for _ in range(3)]
        for gm in tables:
            gm.create("Pip").gain(name="Hoard", tags=TAGS)
            if loaded:
                repository.forget(UUID(gm.id))
                gm.get()

        assert set(repository._cache) == {UUID(gm.id).int for gm in tables[1:]}
