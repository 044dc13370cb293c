"""Writing bonds and resolving them."""

import pytest

from tests.support.api import refused
from tests.support.rules import bond, now


@pytest.fixture
def pip(gm):
    return gm.invite().create("Pip")


@pytest.fixture
def bram(gm):
    return gm.invite().create("Bram")


def bonds(hero):
    return [(each["with"], each["text"]) for each in hero.sheet["bonds"]]


def answer(seat, hero, bond_id, agree=True):
    return seat.acting_for(hero).post(f"bonds/{bond_id}/agreement", agree=agree)


def test_a_bond_is_one_sided_and_can_be_rewritten_or_erased(pip, bram):
    first, second = bond(pip, bram, "One"), bond(pip, bram, "Two")

    pip.patch(f"bonds/{first}", text="Three")
    pip.delete(f"bonds/{second}")

    assert (bonds(pip), bonds(bram), now(pip, "xp")) == ([(bram.id, "Three")], [], 0)
    with refused("same-character"):
        bond(pip, pip)


def test_the_other_player_agrees_for_one_xp_and_a_new_bond_with_anyone(gm, pip, bram):
    cal, old = gm.create("Cal"), bond(pip, bram)
    gm.post("sessions")
    pip.post(f"bonds/{old}/resolution", new_bond={"with": cal.id, "text": "New"})
    with refused("forbidden"):
        answer(pip.table, pip, old)
    (waiting,) = bram.table.items("pending", for_="me")

    receipt = bram.table.post(waiting["href"], agree=True)

    assert "BondResolved" in [event["type"] for event in receipt["events"]]
    assert (bonds(pip), now(pip, "xp"), now(bram, "xp")) == ([(cal.id, "New")], 1, 0)


def test_declining_changes_nothing_and_another_may_be_proposed(gm, pip, bram):
    first, second = bond(pip, bram), bond(pip, bram)
    gm.post("sessions")
    before = pip.sheet
    pip.post(f"bonds/{first}/resolution")

    answer(bram.table, pip, first, agree=False)

    assert (pip.sheet, gm.items("pending")) == (before, [])
    pip.post(f"bonds/{second}/resolution")
    assert answer(gm, pip, second)["result"]["xp"] == 1


def test_one_bond_is_resolved_a_session_and_only_while_it_is_open(gm, pip, bram):
    first, second = bond(pip, bram), bond(pip, bram)

    for number, each in enumerate((first, second), 1):
        with refused("no-open-session"):
            pip.post(f"bonds/{each}/resolution")
        gm.post("sessions")
        pip.post(f"bonds/{each}/resolution")
        answer(bram.table, pip, each)
        with refused("bond-already-resolved"):
            pip.post(f"bonds/{bond(pip, bram)}/resolution")
        gm.post(f"sessions/{number}/end")

    assert now(pip, "xp") == 2


@pytest.mark.parametrize(
    "overtake",
    [
        lambda gm, pip, bond_id: gm.post("sessions/1/end"),
        lambda gm, pip, bond_id: pip.patch(f"bonds/{bond_id}", text="Other words"),
    ],
)
def test_a_proposal_ends_with_the_session_or_a_rewording(gm, pip, bram, overtake):
    bond_id = bond(pip, bram)
    gm.post("sessions")
    pip.post(f"bonds/{bond_id}/resolution")

    overtake(gm, pip, bond_id)

    with refused("no-proposal"):
        answer(bram.table, pip, bond_id)
