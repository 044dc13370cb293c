"""Saving a legacy and respawning."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, bond, hit, now, scene, uses


def reborn(hero):
    hero.die()
    return hero.respawn()


def weapons(hero):
    return sum(gear["item"] is None for gear in hero.sheet["gear"])


def test_a_legacy_is_saved_in_a_town_and_only_for_a_new_level(gm, pip):
    with refused("nothing-to-save"):
        pip.save_legacy()
    pip.advance("ally")
    scene(gm, "A campfire", downtime=True)
    with refused("not-in-town"):
        pip.save_legacy()
    scene(gm, "Puddlewick", town=True, downtime=False)

    assert pip.save_legacy()["saved_level"] == 2
    with refused("nothing-to-save"):
        pip.save_legacy()


def test_only_the_dead_respawn(pip):
    with refused("character-active"):
        pip.respawn()
    pip.suffer_harm(amount=6)
    with refused("character-dying"):
        pip.respawn()


def test_a_respawn_clears_what_was_carried_and_keeps_what_was_owned(gm, pip):
    bond(pip, gm.create("Bram"))
    pip.describe_character(relations=["Aunt Maud"])
    pip.gain("first-aid", price=2)
    hit(pip, "empathy")
    pip.suffer_harm(amount=2)
    pip.move("mend-wounds", 4, 4, target=pip)
    pip.suffer_harm(amount=4)
    pip.add_modifier(label="Cursed", lasts="ongoing", value=-1)
    pip.mark_debility(text="A limp")
    before = pip.mark_xp(amount=5)

    after = reborn(pip)

    assert now(pip, "xp", "health", "masked", "deaths", "place") == (0, 6, 0, 1, None)
    assert now(pip, "debilities", "modifiers", "holds") == ([], [], {})
    for field in ("gear", "barter", "bonds", "relations"):
        assert after[field] == before[field]
    with refused("no-harm-to-roll"):
        pip.move("harm-move")


def test_an_unsaved_new_class_gives_way_to_the_old_class_and_its_moves(pip):
    pip.advance("other-move", move="larceny")
    saved = pip.save_legacy()
    pip.advance("class-move", move="diplomacy")
    pip.advance("new-class", class_="warrior", moves=["rampage"], setup=LONGSWORD)
    pip.advance("class-move", move="merciless")

    assert reborn(pip) == saved | {"deaths": 1}
    assert pip.advance("new-class", class_="mage", moves=["blood-magic"])["level"] == 3


def test_a_saved_new_class_outlasts_death_after_death(pip):
    pip.advance("new-class", class_="warrior", moves=["rampage"], setup=LONGSWORD)
    saved = pip.save_legacy()

    for deaths in (1, 2):
        pip.advance("great-stat", stat="grace")
        assert reborn(pip) == saved | {"deaths": deaths}


def test_a_respawn_that_takes_customized_takes_its_weapon_from_whoever_has_it(gm, pip):
    bram = gm.create("Bram")
    weapon = pip.advance("other-move", move="customized", setup=LONGSWORD)["gear"][-1]
    pip.give_gear(weapon["id"], to=bram)

    reborn(pip)

    assert (weapons(pip), weapons(bram)) == (0, 0)


@pytest.mark.parametrize("taken_in_play", [True, False])
def test_the_weapon_goes_with_an_advancement_that_the_gm_wrote_in(pip, taken_in_play):
    if taken_in_play:
        pip.advance("ally")
        pip.advance("other-move", move="customized", setup=LONGSWORD)
    slots = [
        {"advancement": "homestead", "level": 2},
        {"advancement": "other-move", "level": 3, "move": "customized"},
    ]
    pip.correct(level=3, advancements=slots)
    assert weapons(pip) == 1

    reborn(pip)

    assert weapons(pip) == 0


def test_the_dead_wake_in_their_last_town_among_whoever_is_still_there(gm, pip):
    bram = gm.create("Bram")
    town = scene(gm, "Puddlewick", town=True)
    scene(gm, "The pond", pip)

    sheet = reborn(pip)

    assert (sheet["place"], sheet["scene_id"], now(bram, "scene_id")) == ("Puddlewick", town, town)


def test_a_restorer_spends_a_use_and_the_dead_wake_beside_them(gm):
    pip, bram = gm.invite().create(), gm.invite().create("Bram")
    pip.advance("ally")
    scene(gm, "Puddlewick", town=True)
    cave = scene(gm, "A cave", bram)
    pip.die()
    with refused("item-needed"):
        bram.seat.acting_for(pip).respawn(restored_by=bram)
    bram.gain("restore")

    bram.seat.acting_for(pip).respawn(restored_by=bram)

    assert now(pip, "place", "scene_id", "last_town", "level") == ("A cave", cave, "Puddlewick", 1)
    assert uses(bram, "restore") == [2]


def test_the_dead_cannot_restore_themselves(pip):
    pip.gain("restore")
    pip.die()

    with refused("character-dead"):
        pip.respawn(restored_by=pip)
