"""Rules that span several turns, or that the book gives away from the move itself."""

import pytest

from tests.domain.games.dungeon_world.adventurers import (
    adventurer,
    bonus,
    carried,
    dealt,
    dummy,
    gear,
    hp,
    hurt,
    items,
    level,
    put,
    taken,
)
from tests.support.campaign import refused


def test_a_master_gains_no_xp(gm):
    master, friend = adventurer(gm, "thief"), adventurer(gm, "bard")
    master.correct(level=10, xp=2)
    master.advance("apprentice")
    session = gm.start_session()

    master.move("spout-lore", 1, 1)
    missed = master.move("spout-lore", 3, 3)
    gm.choose(friend.move("aid-or-interfere", 6, 6, play=missed), "aid")
    gm.end_session(session, answers={"learned": True, "overcame": True, "looted": False})

    assert (master.sheet["xp"], friend.sheet["xp"]) == (2, 2)


def test_bless_ends_with_its_own_casters_spell_or_with_the_scene(gm):
    cleric, paladin = adventurer(gm, "cleric"), adventurer(gm, "paladin")
    level(paladin, "divine-favor")
    gm.start_session()
    gm.start_scene(place="The bridge")
    for caster, target in ((cleric, paladin), (paladin, cleric)):
        caster.move("commune", inputs={"spells": ["bless"]})
        caster.move("bless", 6, 6, target=target)

    ended = cleric.move("end-a-spell", inputs={"spell": "bless"})

    assert ended.warnings == []
    assert (bonus(paladin, "spout-lore"), bonus(cleric, "spout-lore")) == (0, 1)
    gm.start_scene(place="The inn")
    assert (bonus(cleric, "spout-lore"), bonus(paladin, "bless")) == (0, 0)


def test_a_thrown_weapon_deals_its_damage_and_leaves_the_gear(gm):
    thief = adventurer(gm, "thief", "called-shot", ranged="throwing-daggers", race="halfling")
    foe = dummy(gm)

    def throw(move, *dice, **fields):
        dagger = gear(thief, "throwing-dagger")["id"]
        return thief.move(move, *dice, target=foe, weapon=dagger, **fields)

    gm.choose(throw("volley", 3, 3), "danger", damage_dice=[5])
    throw("called-shot", 1, 1, inputs={"aim": "head"})
    assert items(thief).count("throwing-dagger") == 1
    throw("volley", 6, 6, damage_dice=[1])

    assert ("throwing-dagger" in items(thief), gm.npc(foe)["health"]) == (False, 90)


@pytest.mark.parametrize(
    ("class_", "move", "spell", "other"),
    [
        ("wizard", "prepare-spells", "alarm", "invisibility"),
        ("cleric", "commune", "sanctuary", "bless"),
    ],
)
def test_a_spell_prepared_twice_costs_twice_and_outlasts_one_forgetting(
    gm, class_, move, spell, other
):
    hero = adventurer(gm, class_)
    with refused("too-many-spells"):
        hero.move(move, inputs={"spells": [spell, other], "again": [spell]})
    hero.move(move, inputs={"spells": [spell], "again": [spell]})

    for _ in range(2):
        gm.choose(hero.move(spell, 4, 4), "forget")

    assert spell not in hero.sheet["moves"]


def test_a_counterspell_takes_one_of_two_copies(gm):
    wizard = adventurer(gm, "wizard", "counterspell")
    wizard.move("prepare-spells", inputs={"spells": ["alarm"], "again": ["alarm"]})

    for left in (True, False):
        wizard.move("counterspell", 4, 4, inputs={"spell": "alarm"})
        assert ("alarm" in wizard.sheet["moves"]) == left


def test_a_spell_that_has_become_a_cantrip_or_a_rote_takes_no_room(gm):
    spells = ["detect-magic", "alarm", "telepathy"]
    elf, cleric = adventurer(gm, "wizard", spellbook=spells), adventurer(gm, "cleric", "first-aid")

    elf.move("prepare-spells", inputs={"spells": spells})

    assert set(spells) <= set(elf.sheet["moves"])
    with refused("unknown-option"):
        cleric.move("commune", inputs={"spells": ["cure-light-wounds"]})


def test_a_mirror_image_takes_one_blow_on_4_or_more(gm):
    wizard = adventurer(gm, "wizard")
    put(wizard, prepared=["mirror-image"])
    wizard.move("mirror-image", 6, 6)

    for die, lost in ((3, 5), (4, 0)):
        wizard.move("mirror-image-roll", die)
        assert taken(wizard, 5) == lost

    assert ("mirror-image-roll" in wizard.sheet["moves"], wizard.sheet["xp"]) == (False, 0)


def test_repair_undoes_an_events_damage_and_debilities(gm):
    cleric, friend = adventurer(gm, "cleric"), hurt(adventurer(gm, "bard"))
    put(cleric, granted_spells=["repair"])
    for debility in ("sick", "weak"):
        friend.mark_debility(debility=debility)

    cleric.move("repair", 6, 6, target=friend, inputs={"damage": 9, "debilities": ["sick"]})

    assert (hp(friend), friend.sheet["stats"]["con"], friend.sheet["stats"]["str"]) == (16, 1, 1)


def test_one_healing_has_a_healers_bonuses_once(gm):
    cleric = adventurer(gm, "cleric", "devoted-healer", "invigorate", "martyr")
    friend = hurt(adventurer(gm, "bard"), 18)
    cleric.move("commune", inputs={"spells": ["sanctuary", "cure-light-wounds"]})
    cleric.move("sanctuary", 6, 6)
    cleric.move("martyr")

    cleric.move("cure-light-wounds", 6, 6, target=friend, effect_dice=[5])
    cleric.move("sanctuary-healing", 3, target=friend)

    assert (hp(friend), carried(friend)) == (1 + 5 + 1 + 1 + 3, [("damage", 2)])


def test_a_borrowed_devoted_healer_counts_levels_from_when_it_was_taken(gm):
    bard, friend = adventurer(gm, "bard"), hurt(adventurer(gm, "bard"))
    bard.correct(level=3)
    level(bard, "multiclass-dabbler", multiclass="devoted-healer")
    level(bard, "bamboozle")

    bard.move("arcane-art", 6, 6, target=friend, inputs={"effects": ["heal"]}, effect_dice=[1])

    assert hp(friend) == 7 + 1 + 2


def test_borrowed_moves_suit_a_fighters_die_and_signature_weapon(gm):
    moves = ("shapeshifter", "red-of-tooth-and-claw", "dirty-fighter")
    fighter = adventurer(gm, "fighter", *moves, weapon_range="hand")

    assert dealt(fighter, 10, 4, weapon=gear(fighter, "signature-weapon")["id"]) == 12
    fighter.move("shapeshifter", 6, 6)
    assert dealt(fighter, 10) == 8


def test_goodwill_counts_for_one_order_and_an_unpaid_cost_for_all(gm):
    hero = adventurer(gm, "bard")
    porter = gm.add_npc(
        template="hireling", attributes={"loyalty": 2, "goodwill": 1, "unpaid": True}
    )

    assert [bonus(hero, "order-hirelings", target=porter) for _ in range(2)] == [2, 1]


def test_a_recap_counts_neither_starting_picks_nor_todays_spells_as_gains(gm):
    gm.start_session()
    adventurer(gm, "fighter")
    wizard = adventurer(gm, "wizard")
    wizard.move("prepare-spells", inputs={"spells": ["magic-missile"]})
    wizard.move("spout-lore", 1, 1)

    for recap in (gm.recap(1), gm.recap()):
        assert [each["text"] for each in recap["changes"]] == ["Wizard earned 1 XP."]


def test_an_elf_is_not_offered_the_spell_that_is_a_cantrip_to_elves(gm):
    with refused("unknown-option"):
        level(adventurer(gm, "wizard"), "logical", spell="detect-magic")
    human = adventurer(gm, "wizard", race="human", cleric_spell="bless")
    level(human, "logical", spell="detect-magic")
    assert "detect-magic" in human.sheet["attributes"]["spellbook"]
