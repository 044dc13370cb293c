"""What each enforced move does. Everyone has STR +2, DEX +1, CON +1, INT 0, WIS 0 and CHA -1."""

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
    items,
    put,
    taken,
)
from tests.support.campaign import refused


def test_hack_and_slash_and_volley_deal_damage_at_their_prices(gm):
    hero, foe = adventurer(gm, "ranger", "blot-out-the-sun"), dummy(gm, armour=1)

    gm.choose(hero.move("hack-and-slash", 6, 6, target=foe), "press", damage_dice=[8, 6])
    gm.choose(hero.move("volley", 3, 3, target=foe), "poor-shot", damage_dice=[8, 2])
    gm.choose(hero.move("volley", 3, 3, target=foe), "ammo", damage_dice=[4])
    hero.move("called-shot", 6, 6, target=foe, inputs={"aim": "legs"}, damage_dice=[2])
    thrown = hero.move("volley", 3, 3, weapon=hero.gain("throwing-dagger"))
    hero.move("blot-out-the-sun", 1, 1, inputs={"extra": 4})

    assert gm.npc(foe)["health"] == 100 - 13 - 5 - 3 - 1
    assert [each["id"] for each in thrown["pending"][0]["options"]] == ["danger", "poor-shot"]
    assert sum(each["uses"] for each in hero.sheet["gear"] if "ammo" in each["tags"]) == 1
    assert hero.sheet["xp"] == 1


def test_a_precise_weapon_rolls_dex(gm):
    bard = adventurer(gm, "bard")
    elf = adventurer(gm, "fighter", race="elf", favored_weapon="mace")

    assert bonus(bard, "hack-and-slash", weapon=gear(bard, "bards-rapier")["id"]) == 1
    assert bonus(bard, "hack-and-slash", weapon=bard.gain("mace")) == 2
    assert bonus(elf, "hack-and-slash", weapon=elf.gain("mace"), stat="dex") == 1
    with refused("stat-not-allowed"):
        bonus(elf, "hack-and-slash", weapon=elf.gain("club"), stat="dex")


def test_a_signature_weapon_has_its_enhancements(gm):
    spiked = adventurer(gm, "fighter", enhancements=["hooks-and-spikes", "sharp"])
    fine = adventurer(gm, "fighter", enhancements=["perfectly-weighted", "well-crafted"])

    assert dealt(spiked, 5, weapon=gear(spiked, "signature-weapon")["id"]) == 6
    assert dealt(spiked, 5) == 3
    assert bonus(fine, "hack-and-slash", weapon=gear(fine, "signature-weapon")["id"]) == 1
    assert [each.sheet["attributes"]["weight"] for each in (spiked, fine)] == [9, 7]


def test_hold_from_defend_buys_its_options(gm):
    hero, friend, foe = adventurer(gm, "bard"), adventurer(gm, "wizard"), dummy(gm)
    hero.move("defend", 6, 6)

    hero.spend_hold("defend", option="halve", target=friend)
    hero.spend_hold("defend", option="open-up", target=friend)
    hero.spend_hold("defend", option="strike-back", target=foe)

    assert (taken(friend, 8), gm.npc(foe)["health"], held(hero)) == (4, 99, 0)
    assert bonus(friend, "spout-lore", situations=["against-them"]) == 1


def test_aid_adds_bonds_and_changes_a_roll_once(gm):
    bard, ranger = adventurer(gm, "bard", "a-little-help-from-my-friends"), adventurer(gm, "ranger")
    for text in "abcd":
        bard.write_bond(with_=ranger, text=text)
    bard.move("arcane-art", 6, 6, target=ranger, inputs={"effects": ["aid"]})
    first = ranger.move("spout-lore", 3, 3)
    aid = bard.move("aid-or-interfere", 3, 3, play=first)
    gm.choose(aid, "aid")
    assert (aid["roll"]["total"], gm.play(first)["roll"]["total"]) == (10, 8)
    assert carried(bard) == [("roll", 1)]

    second = ranger.move("spout-lore", 4, 4)
    hindering = {"play": second, "situations": ["hindering-their-companion"]}
    hinder = bard.move("aid-or-interfere", 3, 3, **hindering)
    gm.choose(hinder, "interfere")
    assert (hinder["roll"]["total"], gm.play(second)["roll"]["total"]) == (13, 6)
    with refused("once-per-roll"):
        gm.choose(bard.move("aid-or-interfere", 3, 3, play=second), "aid")


@pytest.mark.parametrize(
    ("die", "option", "status"),
    [(5, None, "stable"), (4, "accept", "stable"), (4, "refuse", "dead"), (1, "now", "dead")],
)
def test_last_breath_adds_nothing_but_the_scales(gm, die, option, status):
    hero = hurt(adventurer(gm, "bard"), 99)
    hero.add_modifier(label="Luck", lasts="ongoing", value=3)

    play = hero.move("last-breath", die, 4, situations=["scales-of-life-and-death"])
    if option:
        gm.choose(play, option)

    assert (play["roll"]["total"], hero.sheet["status"]) == (die + 5, status)


def test_weight_and_clumsy_armor_hinder_rolls(gm):
    hero, fighter = adventurer(gm, "bard"), adventurer(gm, "fighter")
    hero.change_barter(amount=700)
    assert bonus(hero, "spout-lore") == 0
    hero.change_barter(amount=200)
    assert bonus(hero, "spout-lore") == -1
    hero.change_barter(amount=100)
    assert hero.move("spout-lore", 6, 6)["band"] == "miss"
    assert bonus(hero, "spout-lore", situations=["dropped-weight"]) == -1
    hero.change_barter(amount=-1000)
    hero.gain("plate")
    hero.gain("scale-mail")
    assert (bonus(hero, "spout-lore"), bonus(fighter, "spout-lore")) == (-2, 0)


def test_camp_and_the_road_take_rations_from_those_who_eat(gm):
    bard, ranger = hurt(adventurer(gm, "bard")), hurt(adventurer(gm, "ranger"))
    druid = adventurer(gm, "druid", race="halfling")

    bard.move("make-camp", target=dummy(gm, attributes={"priest": 1}))
    ranger.move("make-camp", situations=["dungeon-or-city"])
    druid.move("make-camp", effect_dice=[1])
    druid.move("undertake-a-perilous-journey", 6, 6, inputs={"job": "quartermaster"})
    bard.move("mark-rations", inputs={"rations": 3})

    assert (hp(bard), hp(ranger)) == (7 + 9 + 1 + 1, 9 + 10 + 1)
    assert [gear(each, "dungeon-rations")["uses"] for each in (bard, ranger)] == [2, 5]
    with refused("item-needed"):
        bard.move("mark-rations", inputs={"rations": 3})


def test_an_elf_ranger_or_a_good_tracker_needs_no_roll_to_travel(gm):
    elf, bard = adventurer(gm, "ranger", race="elf"), adventurer(gm, "bard")
    sure = {"situations": ["sure-guide"], "inputs": {"job": "scout", "rations": 2}}
    good, poor = (dummy(gm, attributes={"tracker": skill}) for skill in (3, 2))

    assert elf.move("undertake-a-perilous-journey", **sure)["band"] == "strong"
    assert bard.move("undertake-a-perilous-journey", target=good, **sure)["band"] == "strong"
    with refused("requirement-not-met"):
        bard.move("undertake-a-perilous-journey", target=poor, **sure)


@pytest.mark.parametrize(("first", "second"), [(1, 5), (5, 1)])
def test_a_strider_keeps_the_better_of_two_rolls(gm, first, second):
    hero = adventurer(gm, "ranger", "strider")
    journey = hero.move("undertake-a-perilous-journey", first, first, inputs={"job": "scout"})

    hero.move("strider", second, second, play=journey)

    assert (gm.play(journey)["roll"]["total"], hero.sheet["xp"]) == (10, 0)


def test_the_moves_of_town_cost_and_give_what_the_book_says(gm):
    hero = hurt(adventurer(gm, "bard"))
    hero.change_barter(amount=300)
    hero.gain("keg-of-dwarven-stout")
    hero.move("keg-of-dwarven-stout")
    assert (bonus(hero, "carouse", inputs={"extra": 2}), hero.sheet["barter"]) == (3, 3)

    gm.choose(hero.move("recruit", 3, 3, situations=["generous-pay", "open-purpose"]), "turn-away")
    assert bonus(hero, "recruit", situations=["share-of-loot", "good-reputation"]) == 1

    hero.move("bolster", inputs={"weeks": 4})
    play = hero.move("spout-lore", 3, 3)
    hero.move("spend-preparation", play=play)
    assert (gm.play(play)["band"], hero.sheet["attributes"]["preparation"]) == ("weak", 2)

    hero.mark_debility(debility="weak")
    hero.move("recover", inputs={"days": 2})
    assert (hp(hero), len(hero.sheet["debilities"])) == (19, 1)
    hero.move("recover", inputs={"days": 2}, situations=["with-a-healer"])
    assert hero.sheet["debilities"] == []


def test_the_end_of_a_session_pays_for_a_bond_alignment_and_three_questions(gm):
    hero, friend = adventurer(gm, "bard"), adventurer(gm, "thief")
    session, bond = gm.start_session(), hero.write_bond(with_=friend, text="We go far back.")
    hero.propose_resolution(bond)
    hero.answer_resolution(bond, agree=True)
    answers = dict.fromkeys(("learned", "overcame", "looted"), True)

    gm.end_session(session, answers=answers, personal={hero.id: ["alignment"]})

    assert (hero.sheet["xp"], friend.sheet["xp"]) == (5, 3)


def test_hirelings_lend_their_loyalty_and_skills(gm):
    hero = hurt(adventurer(gm, "wizard"), 6)
    skills = {"loyalty": 2, "priest": 2, "protector": 3, "warrior": 4, "burglar": 1}
    help_ = gm.add_npc(template="hireling", attributes=skills)
    assert bonus(hero, "order-hirelings", target=help_) == 2

    for skill in ("priest", "protector", "warrior", "burglar"):
        hero.move("call-on-a-hireling", target=help_, inputs={"skill": skill})
    assert (hp(hero), taken(hero, 5, situations=["against-the-trap"])) == (15, 1)
    assert (dealt(hero, 4), gm.npc(help_)["attributes"]["protector"]) == (6, 2)
    assert bonus(hero, "spout-lore") == -1

    for die, total in ((3, 7), (6, 9)):
        play = hero.move("defy-danger", die, die, stat="int")
        hero.move("intervene", play=play)
        assert gm.play(play)["roll"]["total"] == total


def test_gear_is_used_up_for_its_effect(gm):
    hero, friend = adventurer(gm, "wizard"), hurt(adventurer(gm, "fighter"), 22)
    for item in ("bandages", "poultices-and-herbs", "halfling-pipeleaf", "adventuring-gear"):
        hero.gain(item)
        hero.move(item, target=friend)
    hurt(hero).mark_debility(debility="sick")
    for move in ("healing-potion", "antitoxin", "bag-of-books"):
        hero.move(move)
    hero.move("healing-potion", inputs={"debility": ["sick"]})

    assert (hp(friend), hp(hero), hero.sheet["debilities"]) == (12, 15, [])
    assert (bonus(hero, "spout-lore"), bonus(hero, "parley")) == (1, 0)
    assert (items(hero).count("healing-potion"), items(hero).count("antitoxin")) == (1, 2)
    assert [each["uses"] for each in hero.sheet["gear"][-4:]] == [2, 1, 4, 4]


@pytest.mark.parametrize(
    ("class_", "move", "rolled", "fields", "total"),
    [
        ("fighter", "halfling-fighter", "defy-danger",
         {"stat": "int", "situations": ["small-size"]}, 1),
        ("fighter", "seeing-red", "discern-realities", {"situations": ["in-combat"]}, 1),
        ("fighter", "dwarf-fighter", "parley", {"stat": "con"}, 1),
        ("fighter", "interrogator", "parley", {"stat": "str"}, 2),
        ("thief", "human-thief", "spout-lore", {"situations": ["about-crime"]}, 1),
        ("paladin", "voice-of-authority", "order-hirelings", {}, 1),
        ("paladin", "divine-authority", "order-hirelings", {}, 1),
        ("ranger", "command", "hunt-and-track", {"situations": ["with-companion"]}, 1),
        ("ranger", "familiar-prey", "spout-lore", {"stat": "wis"}, 0),
        ("ranger", "hunters-prey", "spout-lore", {"stat": "wis"}, 0),
        ("wizard", "fount-of-knowledge", "spout-lore", {"situations": ["obscure-lore"]}, 1),
        ("wizard", "logical", "discern-realities", {"stat": "int"}, 0),
        ("wizard", "highly-logical", "discern-realities", {"stat": "int"}, 0),
    ],
)  # fmt: skip
def test_a_move_changes_a_roll(gm, class_, move, rolled, fields, total):
    assert bonus(adventurer(gm, class_, move), rolled, **fields) == total


def test_moves_add_to_damage(gm):
    """Against 2 armor."""
    for move, dice, situation, total in [
        ("merciless", [8, 4], None, 10), ("bloodthirsty", [8, 8], None, 14),
        ("vipers-strike", [8, 4], "two-weapons", 10), ("vipers-fangs", [8, 8], "two-weapons", 14),
        ("smaugs-belly", [8], "weakest-point", 8), ("command", [8], "with-companion", 9),
        ("smite", [8, 4], None, 10), ("holy-smite", [8, 8], None, 14),
        ("cheap-shot", [8, 6], "backstabbing", 12), ("dirty-fighter", [8, 8], "backstabbing", 14),
        ("dirty-fighter", [8, 4], None, 10),
    ]:  # fmt: skip
        hero = adventurer(gm, "ranger", move)
        put(hero, quest="slay")
        fields = {"situations": [situation] if situation else [], "weapon": hero.gain("dagger")}
        assert dealt(hero, *dice, **fields) == total, move


def test_moves_add_to_armor(gm):
    for move, situation, armor in [
        ("iron-hide", None, 1), ("steel-hide", None, 2), ("barkskin", None, 1),
        ("barkskin", "off-the-ground", 0), ("underdog", None, 0), ("underdog", "outnumbered", 1),
        ("serious-underdog", None, 1), ("serious-underdog", "outnumbered", 2),
        ("divine-protection", None, 2), ("divine-armor", None, 3), ("holy-protection", None, 1),
        ("divine-protection-paladin", None, 2), ("arcane-ward", None, 2), ("arcane-armor", None, 4),
    ]:  # fmt: skip
        hero = adventurer(gm, "wizard", move)
        put(hero, quest="slay", prepared=["alarm"])
        assert taken(hero, 5, situations=[situation] if situation else []) == 5 - armor, move
    assert adventurer(gm, "cleric", "divine-armor", "arcane-ward").sheet["armour"] == 1


def test_moves_leave_modifiers(gm):
    for move, made, dice, expected in [
        ("duelists-parry", "hack-and-slash", [1, 1], [("armour", 1)]),
        ("duelists-block", "hack-and-slash", [1, 1], [("armour", 2)]),
        ("bamboozle", "parley", [4, 4], [("roll", 1)]), ("con", "parley", [6, 6], [("roll", 1)]),
        ("reaper", "discern-realities", [4, 4], [("roll", 1)]),
        ("reaper", "take-watch", [6, 6], [("roll", 1)]),
        ("communion-of-whispers", None, [1, 1], [("roll", -1)]),
        ("through-deaths-eyes", None, [1, 1], [("roll", -1)]),
        ("i-am-the-law", None, [1, 1], [("roll", -1)]),
        ("i-am-the-law", None, [6, 6], [("roll", 1)]),
        ("armored-perfection", None, [], [("harm", 0), ("roll", 1)]),
        *((each, None, [], [("roll", 1)]) for each in (
            "unforgettable-face", "an-ear-for-magic", "reaper", "evidence-of-faith", "heist",
            "quick-study", "a-safe-place",
        )),
    ]:  # fmt: skip
        hero = adventurer(gm, "bard", move)
        hero.move(made or move, *dice)
        assert carried(hero) == expected, move


def test_moves_leave_modifiers_on_allies(gm):
    for move, option, expected in [
        ("charge", None, [("roll", 1)]), ("ever-onward", None, [("roll", 1), ("armour", 2)]),
        ("setup-strike", None, [("damage", 3)]),
        ("tandem-strike", None, [("damage", 3), ("roll", 1)]),
        ("know-it-all", "follow", [("roll", 1)]), ("a-safer-place", "morning", [("roll", 1)] * 2),
    ]:  # fmt: skip
        hero, friend = adventurer(gm, "bard", move), adventurer(gm, "bard")
        play = hero.move(move, target=friend, **({"effect_dice": [3]} if "strike" in move else {}))
        if option:
            gm.choose(play, option)
        assert carried(friend) == expected, move
        assert carried(hero) == (expected if move == "a-safer-place" else [])
        assert hero.sheet["xp"] == (move == "know-it-all")


def test_moves_give_hold(gm):
    for move, made, amounts in [
        ("armored", "defend", [0, 1, 3, 3]), ("staunch-defender", "defend", [1, 2, 4, 4]),
        ("impervious-defender", "defend", [1, 2, 4, 0]), ("armored", "trap-expert", [0, 1, 3, 3]),
        ("cautious", "trap-expert", [1, 2, 4, 4]), ("evil-eye", "evil-eye", [0, 1, 1, 2]),
        ("extremely-cautious", "trap-expert", [1, 2, 4, 4]),
        ("shapeshifter", "shapeshifter", [1, 2, 3, 3]),
    ]:  # fmt: skip
        hero = adventurer(gm, "thief", move)
        for die, amount in zip((1, 4, 5, 6), amounts, strict=True):
            hero.move(made, die, die)
            assert held(hero) == amount, move


def test_moves_cancel_damage_at_their_prices(gm):
    hero = adventurer(gm, "ranger", "armor-mastery", "bloody-aegis", "indomitable", "commune")
    hero.correct(add_moves=["mans-best-friend", "divine-invincibility", "shapeshifter", "shed"])
    hero.move("commune")
    hero.move("shapeshifter", 6, 6)

    for move in (
        "armor-mastery",
        "bloody-aegis",
        "mans-best-friend",
        "divine-invincibility",
        "shed",
    ):
        hero.move(move, inputs={"debility": "sick"} if move == "bloody-aegis" else {})
        assert taken(hero, 9) == 0, move

    assert (held(hero), hero.sheet["attributes"]["divine-hold"]) == (0, 1)
    assert (hero.sheet["stats"]["con"], carried(hero)) == (0, [("roll", 1)])
    assert dealt(hero, 8, situations=["with-companion"]) == 6
    hero.move("make-camp")
    assert dealt(hero, 8, situations=["with-companion"]) == 9
    assert taken(hero, 9, situations=["with-companion"]) == 7


def test_arcane_art_grows_with_the_bards_moves(gm):
    for moves, dice, double, healed, damage in [
        (["eldritch-tones"], [8, 4], [], 8, 4),
        (["eldritch-tones", "healing-song", "vicious-cacophony"], [8, 1, 4, 1], [], 9, 5),
        (["eldritch-chord", "healing-chorus", "vicious-blast"], [1] * 6, ["heal"], 6, 3),
    ]:
        bard, friend = adventurer(gm, "bard", *moves), hurt(adventurer(gm, "bard"))
        inputs = {"effects": ["heal", "damage"], "double": double}
        bard.move("arcane-art", 4, 4, target=friend, inputs=inputs, effect_dice=dice)
        assert (hp(friend) - 7, carried(friend)) == (healed, [("damage", damage)])
    with refused("requirement-not-met"):
        friend.move("arcane-art", inputs={"effects": ["heal", "aid"]})


def test_metal_hurlant_spills_onto_a_bystander(gm):
    bard, foe, other = adventurer(gm, "bard", "metal-hurlant"), dummy(gm), dummy(gm, armour=1)
    play = bard.move("metal-hurlant", 3, 3, target=foe)

    gm.choose(play, "bystander", target=other, damage_dice=[10], effect_dice=[5])

    assert [gm.npc(each)["health"] for each in (foe, other)] == [90, 96]


def test_healers_add_to_the_healing_of_others(gm):
    for move, dice, healed in [
        ("hospitaller", [2, 8], 10), ("perfect-hospitaller", [2, 4, 4], 10),
        ("devoted-healer", [2], 3), ("invigorate", [2], 2),
    ]:  # fmt: skip
        hero, friend = adventurer(gm, "paladin", move), hurt(adventurer(gm, "bard"))
        hero.move("lay-on-hands", 6, 6, target=friend, effect_dice=dice)
        assert hp(friend) - 7 == healed, move
    assert carried(friend) == [("damage", 2)]

    hero.move("lay-on-hands", 4, 4, target=friend, effect_dice=[5])
    assert (hp(friend), hp(hero)) == (14, 18)


def test_a_druids_shape_changes_damage_stats_and_armor(gm):
    druid = adventurer(gm, "druid", "red-of-tooth-and-claw", "formcrafter", "embracing-no-form")
    druid.correct(add_moves=["formshaper", "doppelgangers-dance", "balance"])
    play = druid.move("shapeshifter", 6, 6, effect_dice=[4])
    gm.choose(play, "armor", choice=play["pending"][1]["id"])
    gm.choose(play, "int")
    gm.choose(play, "cha")
    assert (held(druid), druid.sheet["armour"], dealt(druid, 8)) == (7, 2, 6)
    assert (bonus(druid, "spout-lore"), bonus(druid, "parley")) == (1, -2)

    druid.correct(add_moves=["blood-and-thunder"])
    druid.move("doppelgangers-dance")
    assert (dealt(druid, 10), bonus(druid, "spout-lore")) == (8, 0)

    druid.let_go("shapeshifter")
    assert (druid.sheet["armour"], bonus(druid, "parley")) == (1, -1)
    hurt(druid).move("balance", target=druid, effect_dice=[4])
    assert (hp(druid), druid.sheet["attributes"]["balance"]) == (11, 1)


@pytest.mark.parametrize(("move", "die"), [("scent-of-blood", 4), ("taste-of-blood", 8)])
def test_blood_adds_to_the_next_attack_on_the_same_foe(gm, move, die):
    hero = adventurer(gm, "fighter", move)

    hero.move("hack-and-slash", 3, 3, damage_dice=[1], effect_dice=[die])

    assert (dealt(hero, 5), dealt(hero, 5, situations=["same-foe"])) == (3, 3 + die)


def test_a_paladins_quest_and_oath(gm):
    hero = adventurer(gm, "paladin", "exterminatus", "orison-for-guidance", "human-fighter")
    three = {"goal": "slay", "boons": ["voice", "authority", "no-hunger"]}
    with refused("requirement-not-met"):
        hero.move("quest", inputs=three)
    hero.correct(add_moves=["perfect-knight"])

    gm.choose(hero.move("quest", inputs=three), "honor", "truth")
    for move in ("make-camp", "exterminatus", "orison-for-guidance", "human-fighter"):
        hero.move(move)

    assert (hero.sheet["attributes"]["vows"], hero.sheet["xp"]) == (["honor", "truth"], 1)
    assert gear(hero, "dungeon-rations")["uses"] == 5
    assert (dealt(hero, 10), dealt(hero, 10, 4, 4, situations=["sworn-enemy"])) == (4, 16)
    with refused("requirement-not-met"):
        hero.move("human-fighter")


def test_a_thief_stabs_throws_and_brews(gm):
    hero = adventurer(
        gm, "thief", "poison-master", "brewer", "strong-arm-true-aim", race="halfling"
    )
    foe, dagger = dummy(gm, armour=2), gear(hero, "dagger")["id"]

    play = hero.move("backstab", 6, 6, target=foe)
    gm.choose(play, "reduce-armor", "damage", damage_dice=[8, 6])
    hero.move("volley", 6, 6, target=foe, weapon=dagger, damage_dice=[8])
    assert (gm.npc(foe)["health"], "dagger" in items(hero)) == (100 - 13 - 9, False)

    hero.gain("bloodweed")
    hero.move("use-poison", inputs={"poison": "bloodweed"})
    hero.move("brewer", inputs={"poison": "bloodweed"})
    hero.correct(add_moves=["alchemist"])
    hero.move("alchemist", inputs={"poison": ["bloodweed"]})
    hero.move("poisoner")
    assert (items(hero).count("bloodweed"), items(hero).count("goldenroot")) == (6, 6)
    assert set(hero.sheet["attributes"]["safe-poisons"]) == {"bloodweed", "goldenroot"}
