"""Preparing, casting and losing spells."""

import pytest

from tests.domain.games.dungeon_world.adventurers import (
    adventurer,
    bonus,
    carried,
    dealt,
    dummy,
    gear,
    held,
    hp,
    hurt,
    level,
    put,
    taken,
)
from tests.support.campaign import refused

CANTRIPS = ["light", "unseen-servant", "prestidigitation"]
LEVELS = {
    "wizard-spells": {
        1: "contact-spirits detect-magic telepathy charm-person invisibility magic-missile alarm",
        3: "dispel-magic visions-through-time fireball mimic mirror-image sleep",
        5: "cage contact-other-plane polymorph summon-monster",
        7: "dominate true-seeing-wizard shadow-walk contingency cloudkill",
        9: "antipathy alert soul-gem shelter perfect-summons",
    },
    "cleric-spells": {
        1: "bless cure-light-wounds detect-alignment cause-fear magic-weapon sanctuary "
        "speak-with-dead",
        3: "animate-dead cure-moderate-wounds darkness resurrection hold-person",
        5: "revelation cure-critical-wounds divination contagion words-of-the-unspeaking "
        "true-seeing trap-soul",
        7: "word-of-recall heal harm sever mark-of-death control-weather",
        9: "storm-of-vengeance repair divine-presence consume-unlife plague",
    },
}


def caster(gm, class_, spells, *moves):
    hero = adventurer(gm, class_, *moves)
    put(hero, **{"prepared" if class_ == "wizard" else "granted_spells": spells})
    return hero


def ready(hero, *spells):
    """Prepares or communes, and gives the spells that the hero then has."""
    wizard = hero.sheet["class"] == "wizard"
    hero.move("prepare-spells" if wizard else "commune", inputs={"spells": spells})
    return hero.sheet["attributes"]["prepared" if wizard else "granted-spells"]


def test_each_spell_has_the_books_level(gm):
    for name, levels in LEVELS.items():
        expected = {spell: n for n, spells in levels.items() for spell in spells.split()}
        assert {spell: n for spell, n in gm.rules["tables"][name].items() if n} == expected


def test_a_wizard_prepares_from_the_book_up_to_level_plus_1(gm):
    wizard = adventurer(gm, "wizard")

    assert ready(wizard, "alarm", "invisibility") == [
        "alarm", "invisibility", *CANTRIPS, "detect-magic",
    ]  # fmt: skip
    with refused("too-many-spells"):
        ready(wizard, "alarm", "invisibility", "magic-missile")
    with refused("unknown-option"):
        ready(wizard, "telepathy")
    with refused("move-not-known"):
        wizard.move("magic-missile")
    with refused("unknown-option"):
        level(wizard, "logical", spell="fireball")

    level(wizard, "prodigy", spell="telepathy", prodigy="fireball")
    level(wizard, "expanded-spellbook", spell="fireball", extra_spell="bless")
    assert "fireball" in ready(wizard, "fireball", "bless", "alarm")


def test_a_cleric_is_granted_no_spell_above_their_level(gm):
    cleric = adventurer(gm, "cleric", "first-aid", "greater-first-aid", "divine-intervention")
    assert set(ready(cleric, "bless", "sanctuary")) == {
        "bless", "sanctuary", "light", "sanctify", "guidance", "words-of-the-unspeaking",
        "cure-light-wounds", "cure-moderate-wounds",
    }  # fmt: skip
    assert cleric.sheet["attributes"]["divine-hold"] == 1
    with refused("too-many-spells"):
        ready(cleric, "bless", "sanctuary", "cause-fear")

    level(cleric, "chosen-one", chosen_one="darkness")

    assert "darkness" in ready(cleric, "darkness", "bless")
    with refused("unknown-option"):
        ready(cleric, "hold-person")


def test_a_human_borrows_one_spell_from_the_other_list(gm):
    cleric = adventurer(gm, "cleric", race="human", wizard_spell="magic-missile")
    wizard = adventurer(gm, "wizard", race="human", cleric_spell="bless")
    ready(cleric, "magic-missile")
    ready(wizard, "bless")

    assert (cleric.move("magic-missile")["stat"], wizard.move("bless")["stat"]) == ("wis", "int")


@pytest.mark.parametrize(("class_", "spell"), [("wizard", "alarm"), ("cleric", "sanctuary")])
def test_a_weak_casting_costs_a_penalty_or_the_spell_until_the_next_preparing(gm, class_, spell):
    hero = caster(gm, class_, [spell])

    gm.choose(hero.move(spell, 4, 4), "penalty")
    second = hero.move(spell, 4, 4)
    gm.choose(second, "forget")

    assert (second["roll"]["total"], spell in hero.sheet["moves"]) == (7, False)
    ready(hero, spell)
    assert bonus(hero, spell) == 0


def test_ongoing_spells_hinder_casting_until_they_end(gm):
    cleric, friend = (
        caster(gm, "cleric", ["bless", "magic-weapon", "plague"]),
        adventurer(gm, "bard"),
    )
    for spell in ("bless", "magic-weapon", "plague"):
        cleric.move(spell, 6, 6, target=friend, modifier=2)
    assert (bonus(cleric, "bless"), bonus(friend, "spout-lore")) == (-3, 1)
    assert dealt(cleric, 6, 4, weapon=gear(cleric, "mace")["id"]) == 8

    for move, penalty in (("serenity", -2), ("providence", -1)):
        cleric.correct(add_moves=[move])
        assert bonus(cleric, "bless") == penalty
    cleric.move("end-a-spell", inputs={"spell": "plague"})
    assert bonus(cleric, "bless") == 0


def test_some_spells_bar_casting_or_end_by_themselves(gm):
    wizard = caster(gm, "wizard", ["cage", "dominate", "mimic", "invisibility", "unseen-servant"])
    wizard.move("cage", 6, 6)
    wizard.move("dominate", 6, 6, effect_dice=[1])
    assert (wizard.sheet["attributes"]["ongoing"], held(wizard)) == (["dominate"], 1)
    wizard.spend_hold("dominate", option="speak")
    wizard.move("mimic", 6, 6)
    hurt(wizard, 1).move("unseen-servant", 6, 6)
    wizard.move("invisibility", 6, 6)

    assert wizard.sheet["attributes"]["load"] == 12
    with refused("cannot-cast"):
        wizard.move("cage")


def test_spells_harm_and_heal(gm):
    for spell, dice, lost in [("magic-missile", [4, 4], 6), ("fireball", [6, 6], 12)]:
        foe = dummy(gm, armour=2)
        caster(gm, "wizard", [spell]).move(spell, 6, 6, target=foe, damage_dice=dice)
        assert gm.npc(foe)["health"] == 100 - lost
    cures = {"cure-light-wounds": 1, "cure-moderate-wounds": 2, "cure-critical-wounds": 3}
    cleric = caster(gm, "cleric", [*cures, "heal", "harm", "consume-unlife"])
    friend = hurt(adventurer(gm, "fighter"), 22)
    for spell, dice in cures.items():
        cleric.move(spell, 6, 6, target=friend, effect_dice=[2] * dice)
    assert hp(friend) == 13
    cleric.move("heal", 6, 6, target=friend)
    foe = dummy(gm, health=20, armour=5)
    cleric.move("harm", 6, 6, target=foe, damage_dice=[8, 8], effect_dice=[6])
    gm.choose(cleric.move("consume-unlife", 6, 6, target=foe), "drain")
    assert (hp(friend), hp(cleric), gm.npc(foe)["health"]) == (23, 21 - 6 + 4, 0)


@pytest.mark.parametrize(
    ("spell", "situation"),
    [
        ("revelation", "acting-on-answers"),
        ("trap-soul", "against-trapped-soul"),
        ("soul-gem", "against-trapped-soul"),
    ],
)
def test_a_spell_gives_plus_1(gm, spell, situation):
    hero = caster(gm, "cleric", [spell])
    hero.move(spell, 6, 6)

    assert (bonus(hero, "spout-lore"), bonus(hero, "spout-lore", situations=[situation])) == (0, 1)


@pytest.mark.parametrize(
    ("move", "option", "free"),
    [
        ("empower", "doubled", False),
        ("greater-empower", "doubled", True),
        ("empowered-magic", "maximized", False),
        ("greater-empowered-magic", "doubled", True),
    ],
)
def test_an_empowered_spell_does_more_for_a_price(gm, move, option, free):
    hero, foe = caster(gm, "wizard", ["magic-missile"], move), dummy(gm)
    play = hero.move("magic-missile", 6, 6, target=foe, damage_dice=[2, 2])

    assert bool(gm.choose(play, option)["pending"]) != free
    if not free:
        gm.choose(play, "attention")
    assert gm.npc(foe)["health"] == 92


@pytest.mark.parametrize(("move", "healed"), [("penitent", 2), ("martyr", 3)])
def test_pain_helps_the_next_spell(gm, move, healed):
    hero = caster(gm, "cleric", ["cure-light-wounds"], move)

    hero.move(move, effect_dice=[4])
    play = hero.move("cure-light-wounds", 6, 6, target=hero, effect_dice=[2])

    assert (play["roll"]["total"], hp(hero), carried(hero)) == (13, 17 + healed, [])


def test_a_wizard_spends_spells_on_defense_and_attack(gm):
    wizard = caster(gm, "wizard", ["alarm"], "counterspell", "spell-augmentation")
    put(wizard, ongoing=["cage", "cloudkill"])

    wizard.move("spell-defense", inputs={"spell": "cage"})
    wizard.move("spell-augmentation", inputs={"spell": "cloudkill"})
    wizard.move("counterspell", 4, 4, inputs={"spell": "alarm"})

    assert (taken(wizard, 6), dealt(wizard, 4)) == (1, 9)
    assert not {"alarm", "end-a-spell"} & set(wizard.sheet["moves"])


def test_the_list_of_moves_has_the_prepared_spells_with_their_odds_and_no_others(gm):
    wizard = caster(gm, "wizard", ["fireball", "light"])
    put(wizard, intelligence=16, casting_penalty=1)

    listed = {each["id"]: each for each in wizard.moves()}

    assert {"fireball", "light", "sleep"} & set(listed) == {"fireball", "light"}
    assert listed["fireball"]["available"]
    assert listed["fireball"]["odds"]["strong"] == pytest.approx(10 / 36)
    assert len(listed) < 45


@pytest.mark.parametrize(
    ("spell", "move", "change"),
    [
        ("cloudkill", "cloudkill-damage", -4),
        ("divine-presence", "divine-presence-damage", -4),
        ("sanctuary", "sanctuary-healing", 4),
    ],
)
def test_a_spell_on_an_area_gives_a_move_for_those_in_it(gm, spell, move, change):
    hero, foe = caster(gm, "cleric", [spell]), dummy(gm, armour=3)
    gm.strike_npc(foe, amount=13)
    hero.move(spell, 6, 6)

    hero.move(move, target=foe, **{"dice" if change > 0 else "effect_dice": [4]})

    assert gm.npc(foe)["health"] == 90 + change
