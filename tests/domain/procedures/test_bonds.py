"""Writing bonds and resolving them."""

import pytest

from tests.support.campaign import refused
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
    return seat.acting_for(hero).answer_resolution(bond_id, agree=agree)


def test_a_bond_is_one_sided_and_can_be_rewritten_or_erased(pip, bram):
    first, second = bond(pip, bram, "One"), bond(pip, bram, "Two")

    pip.rewrite_bond(first, text="Three")
    pip.erase_bond(second)

    assert (bonds(pip), bonds(bram), now(pip, "xp")) == ([(bram.id, "Three")], [], 0)
    with refused("same-character"):
        bond(pip, pip)


def test_the_other_player_agrees_for_one_xp_and_a_new_bond_with_anyone(gm, pip, bram):
    cal, old = gm.create("Cal"), bond(pip, bram)
    gm.start_session()
    pip.propose_resolution(old, new_bond={"with": cal.id, "text": "New"})
    with refused("forbidden"):
        answer(pip.seat, pip, old)
    (waiting,) = bram.seat.pending

    agreed = answer(bram.seat, pip, waiting["bond"])

    assert "BondResolved" in agreed.types
    assert (bonds(pip), now(pip, "xp"), now(bram, "xp")) == ([(cal.id, "New")], 1, 0)


def test_declining_changes_nothing_and_another_may_be_proposed(gm, pip, bram):
    first, second = bond(pip, bram), bond(pip, bram)
    gm.start_session()
    before = pip.sheet
    pip.propose_resolution(first)

    answer(bram.seat, pip, first, agree=False)

    assert (pip.sheet, gm.pending) == (before, [])
    pip.propose_resolution(second)
    assert answer(gm, pip, second)["xp"] == 1


def test_one_bond_is_resolved_a_session_and_only_while_it_is_open(gm, pip, bram):
    first, second = bond(pip, bram), bond(pip, bram)

    for number, each in enumerate((first, second), 1):
        with refused("no-open-session"):
            pip.propose_resolution(each)
        gm.start_session()
        pip.propose_resolution(each)
        answer(bram.seat, pip, each)
        with refused("bond-already-resolved"):
            pip.propose_resolution(bond(pip, bram))
        gm.end_session(number)

    assert now(pip, "xp") == 2


@pytest.mark.parametrize(
    "overtake",
    [
        lambda gm, pip, bond_id: gm.end_session(1),
        lambda gm, pip, bond_id: pip.rewrite_bond(bond_id, text="Other words"),
    ],
)
def test_a_proposal_ends_with_the_session_or_a_rewording(gm, pip, bram, overtake):
    bond_id = bond(pip, bram)
    gm.start_session()
    pip.propose_resolution(bond_id)

    overtake(gm, pip, bond_id)

    with refused("no-proposal"):
        answer(bram.seat, pip, bond_id)
