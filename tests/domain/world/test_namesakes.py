"""NPCs who share a name: told apart in sentences, and minor by default."""

import msgspec
import pytest

from domain.world.namesakes import minor_npcs
from domain.world.npcs import NpcState


def test_three_rats_are_told_apart_in_every_sentence(gm, pip):
    rats = [gm.add_npc(name=name, health=3, damage="1d4") for name in ("Rat", "Rat", "rat")]

    pip.move("hard-words", 6, 6, target=rats[1])
    gm.strike_npc(rats[1], amount=1)
    pip.suffer_harm(from_=rats[1], amount=1)
    gm.remove_npc(rats[1])

    told = [event["text"] for event in gm.events if "rat" in event["text"].lower()]
    assert told[:3] == [f"{name} entered the story." for name in ("Rat", "Rat (2)", "rat (3)")]
    assert ["Rat (2)" in text for text in told[3:]] == [True] * 4
    assert [rat["name"] for rat in rats[:2]] == ["Rat", "Rat"]


def test_an_ordinal_tells_of_no_secret_namesake(gm):
    secret = [gm.add_npc(name="Rat", visibility="gm") for _ in range(3)]

    assert [each["ordinal"] for each in secret] == [1, 2, 3]
    assert gm.add_npc(name="Rat")["ordinal"] == 1
    assert gm.edit_npc(secret[2], visibility="table")["ordinal"] == 2


def test_an_ordinal_lasts_until_the_name_changes(gm):
    first, second = gm.add_npc(name="Rat"), gm.add_npc(name="Rat")
    gm.remove_npc(first)

    assert gm.edit_npc(second, name="Rat", armour=1)["ordinal"] == 2
    assert gm.edit_npc(second, name="Whiskers")["ordinal"] == 1
    assert gm.edit_npc(gm.add_npc(name="Mouse"), name="Whiskers")["ordinal"] == 2


@pytest.mark.parametrize(
    ("names", "minor"),
    [
        (["Cultist 1", "Cultist #12", "cultist", "Wick"], ["Cultist 1", "Cultist #12", "cultist"]),
        (["Guard A", "Guard (b)", "Guard Captain"], ["Guard A", "Guard (b)"]),
        (["Rat", "Rat"], ["Rat", "Rat"]),
        (["Agent 47", "Malcolm X", "Tom", "Tod", "7", "9"], []),
    ],
)
def test_by_default_those_whose_names_differ_by_a_number_or_a_letter_are_minor(gm, names, minor):
    npcs = [msgspec.convert(dict(gm.add_npc(name=name)), NpcState) for name in names]

    assert [npc.name for npc in npcs if npc.id in minor_npcs(npcs)] == minor


def test_the_gm_has_the_last_word_on_who_is_minor(gm):
    added = [("Cultist 1", None), ("Cultist 2", False), ("A passer-by", True)]
    npcs = [msgspec.convert(dict(gm.add_npc(name=n, minor=m)), NpcState) for n, m in added]

    assert minor_npcs(npcs) == {npcs[0].id, npcs[2].id}
