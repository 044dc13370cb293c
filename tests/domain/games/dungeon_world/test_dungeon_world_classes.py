"""The book's numbers, typed from the book."""

import pytest

from tests.domain.games.dungeon_world.adventurers import adventurer, hp, items, level, put
from tests.support.campaign import refused

# Base HP, damage die, base load, and the armor, weight and coin of the gear in `PICKS`.
NUMBERS = {
    "bard": (6, 6, 9, 1, 4, 3),
    "cleric": (8, 6, 10, 1, 3, 0),
    "druid": (6, 6, 6, 1, 2, 0),
    "fighter": (10, 10, 12, 3, 8, 22),
    "paladin": (10, 10, 12, 3, 8, 0),
    "ranger": (8, 8, 11, 1, 7, 0),
    "thief": (6, 8, 9, 1, 7, 10),
    "wizard": (4, 4, 7, 0, 5, 0),
}
STARTING = {
    "bard": "elf-bard arcane-art bardic-lore charming-and-open a-port-in-the-storm",
    "cleric": "dwarf-cleric deity divine-guidance turn-undead commune cast-a-spell",
    "druid": "elf-druid born-of-the-soil by-nature-sustained spirit-tongue shapeshifter "
    "studied-essence",
    "fighter": "halfling-fighter bend-bars-lift-gates armored signature-weapon",
    "paladin": "human-paladin lay-on-hands armored i-am-the-law quest",
    "ranger": "human-ranger hunt-and-track called-shot animal-companion command",
    "thief": "human-thief trap-expert tricks-of-the-trade backstab flexible-morals poisoner",
    "wizard": "elf-wizard spellbook prepare-spells cast-a-spell spell-defense ritual",
}
# The moves of levels 2 to 5, and of 6 to 10. `a<b` requires b, and `a=b` replaces it.
ADVANCED = {
    "bard": (
        "healing-song vicious-cacophony duelists-parry bamboozle it-goes-to-eleven metal-hurlant "
        "a-little-help-from-my-friends eldritch-tones multiclass-dabbler "
        "multiclass-initiate<multiclass-dabbler",
        "healing-chorus=healing-song vicious-blast=vicious-cacophony con=bamboozle reputation "
        "duelists-block=duelists-parry unforgettable-face eldritch-chord=eldritch-tones devious "
        "an-ear-for-magic multiclass-master<multiclass-initiate",
    ),
    "cleric": (
        "serenity first-aid penitent empower chosen-one invigorate the-scales-of-life-and-death "
        "divine-intervention orison-for-guidance divine-protection devoted-healer",
        "providence=serenity greater-first-aid<first-aid martyr=penitent greater-empower=empower "
        "reaper anointed<chosen-one apotheosis divine-invincibility=divine-intervention "
        "divine-armor=divine-protection multiclass-dabbler",
    ),
    "druid": (
        "red-of-tooth-and-claw thing-talker formcrafter shed hunters-brother communion-of-whispers "
        "barkskin eyes-of-the-tiger elemental-mastery balance",
        "blood-and-thunder=red-of-tooth-and-claw world-talker<thing-talker formshaper<formcrafter "
        "chimera weather-weaver embracing-no-form doppelgangers-dance the-druid-sleep "
        "stalkers-sister<hunters-brother",
    ),
    "fighter": (
        "merciless armor-mastery seeing-red scent-of-blood heirloom improved-weapon interrogator "
        "multiclass-dabbler iron-hide blacksmith",
        "bloodthirsty=merciless armored-perfection=armor-mastery evil-eye<seeing-red "
        "taste-of-blood=scent-of-blood superior-warrior multiclass-initiate<multiclass-dabbler "
        "steel-hide=iron-hide through-deaths-eyes eye-for-weaponry",
    ),
    "paladin": (
        "divine-favor smite charge hospitaller bloody-aegis exterminatus staunch-defender "
        "setup-strike holy-protection voice-of-authority",
        "evidence-of-faith<divine-favor holy-smite=smite ever-onward=charge indomitable "
        "perfect-hospitaller=hospitaller impervious-defender=staunch-defender perfect-knight "
        "tandem-strike=setup-strike divine-protection-paladin=holy-protection "
        "divine-authority=voice-of-authority",
    ),
    "ranger": (
        "half-elven wild-empathy familiar-prey follow-me vipers-strike camouflage mans-best-friend "
        "blot-out-the-sun well-trained god-amidst-the-wastes a-safe-place",
        "wild-speech=wild-empathy hunters-prey=familiar-prey strider=follow-me observant "
        "smaugs-belly vipers-fangs=vipers-strike a-safer-place=a-safe-place special-trick "
        "unnatural-ally",
    ),
    "thief": (
        "cheap-shot cautious brewer underdog wealth-and-taste shoot-first poison-master envenom "
        "connections",
        "dirty-fighter=cheap-shot extremely-cautious=cautious alchemist=brewer evasion "
        "serious-underdog=underdog strong-arm-true-aim escape-route disguise heist",
    ),
    "wizard": (
        "empowered-magic enchanter logical counterspell prodigy fount-of-knowledge know-it-all "
        "expanded-spellbook arcane-ward quick-study",
        "greater-empowered-magic=empowered-magic enchanters-soul<enchanter highly-logical=logical "
        "protective-counter<counterspell self-powered master<prodigy arcane-armor=arcane-ward "
        "ethereal-tether mystical-puppet-strings spell-augmentation",
    ),
}
# What each level raises, and then the CON score and the STR modifier.
RAISED = [
    ("constitution", 14, 2), ("strength", 14, 2), ("strength", 14, 3), ("constitution", 15, 3),
    ("constitution", 16, 3), ("wisdom", 16, 3), ("charisma", 16, 3), ("constitution", 17, 3),
    ("constitution", 18, 3),
]  # fmt: skip
SPELLS_LEARNED = [
    "telepathy", "fireball", "sleep", "cage", "mimic", "dominate", "cloudkill", "alert", "shelter",
]  # fmt: skip


def parsed(listed):
    """Each move, what it needs, and whether it replaces that."""
    parts = ((each.replace("=", "<").partition("<"), "=" in each) for each in listed.split())
    return [(move, needs, replaces) for (move, _, needs), replaces in parts]


def on_offer(hero):
    inputs = next(each for each in hero.moves() if each["id"] == "level-up")["inputs"]
    return set(next(each for each in inputs if each["name"] == "move")["options"])


@pytest.mark.parametrize("class_", NUMBERS)
def test_a_class_has_the_books_numbers_from_creation_to_level_10(gm, class_):
    base, die, load, armor, weight, coin = NUMBERS[class_]
    hero = adventurer(gm, class_)
    sheet = hero.sheet

    assert sheet["stats"] == {"str": 2, "dex": 1, "con": 1, "int": 0, "wis": 0, "cha": -1}
    assert (hp(hero), sheet["armour"], sheet["barter"]) == (base + 13, armor, coin)
    assert (sheet["attributes"]["load"], sheet["attributes"]["weight"]) == (load + 2, weight)
    assert set(STARTING[class_].split()) <= set(sheet["moves"])
    assert "DealtDamage" in hero.move("deal-damage", damage_dice=[die]).types
    with refused("wrong-dice"):
        hero.move("deal-damage", damage_dice=[die + 1])

    early, late = map(parsed, ADVANCED[class_])
    had, gone = set(), set()
    for new, (move, needs, replaces) in enumerate([*early[:4], *late[:5]], start=2):
        ability, constitution, strength = RAISED[new - 2]
        if new in (2, 5, 6):
            listed = early + (late if new == 6 else [])
            assert on_offer(hero) == {m for m, n, _ in listed if not n or n in had} - had
        assert hero.sheet["xp_to_level"] == new + 6
        spell = {"spell": SPELLS_LEARNED[new - 2]} if class_ == "wizard" else {}

        sheet = level(hero, move, ability, **spell)

        had.add(move)
        gone |= {needs} if replaces else set()
        assert (sheet["level"], sheet["xp"]) == (new, 0)
        assert sheet["health"]["current"] == sheet["health"]["max"] == base + constitution
        assert sheet["attributes"]["load"] == load + strength
        assert had & set(sheet["moves"]) == had - gone
    with refused("requirement-not-met", "Level 10 is the last"):
        level(hero, early[-1][0], "wisdom")


def test_each_advanced_move_has_the_books_gate(gm):
    moves = {each["id"]: each for each in gm.rules["moves"]}

    for class_ in gm.rules["classes"]:
        early, late = map(parsed, ADVANCED[class_["id"]])
        assert sorted(class_["moves"]) == sorted(move for move, _, _ in early + late)
        for move, needs, replaces in early + late:
            gates = [each.get("when") for each in moves[move]["requires"]]
            assert moves[move]["replace"] == (needs if replaces else None)
            assert (f"has(moves, '{needs}')" in gates) == bool(needs and not replaces)
            if not move.startswith(("multiclass", "half-elven")):
                assert f"level >= {2 if (move, needs, replaces) in early else 6}" in gates


def test_scores_give_the_books_modifiers_and_a_debility_takes_1_off(gm):
    hero = adventurer(gm, "bard")
    modifiers = [hero.change_attribute("wisdom", to=n)["stats"]["wis"] for n in range(1, 19)]
    for debility in ("weak", "shaky", "sick", "stunned", "confused", "scarred"):
        hero.mark_debility(debility=debility)

    assert modifiers == [-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert hero.sheet["stats"] == {"str": 1, "dex": 0, "con": 0, "int": -1, "wis": 2, "cha": -2}
    assert hp(hero) == 19


def test_no_score_is_raised_past_18(gm):
    hero = adventurer(gm, "thief")
    put(hero, strength=18)

    with refused("unknown-option"):
        level(hero, "cautious", "strength")


def test_starting_picks_fill_in_the_sheet(gm):
    thief, ranger, druid = (adventurer(gm, each) for each in ("thief", "ranger", "druid"))
    companion = ranger.sheet["attributes"]

    assert items(thief) == [
        "bundle-of-arrows", "dagger", "dungeon-rations", "goldenroot", "goldenroot", "goldenroot",
        "healing-potion", "leather-armor", "ragged-bow", "short-sword",
    ]  # fmt: skip
    assert [companion[n] for n in ("ferocity", "cunning", "companion-armor", "instinct")] == [
        3, 1, 1, 2,
    ]  # fmt: skip
    assert "camouflage" in set(companion["strengths"]) - set(ranger.sheet["moves"])
    assert druid.sheet["attributes"]["land"] == ["open-sea", "great-forests"]
    with refused("wrong-picks"):
        adventurer(gm, "ranger", companion_base="watcher")
    with refused("unknown-option"):
        adventurer(gm, "paladin", race="elf")


def test_moves_that_pick_something_add_it_to_the_sheet(gm):
    ranger, fighter, druid = (adventurer(gm, each) for each in ("ranger", "fighter", "druid"))
    assert {"elf-ranger", "human-ranger"} <= set(level(ranger, "half-elven")["moves"])
    for hero in (ranger, fighter, druid):
        hero.correct(level=6)

    level(ranger, "well-trained", "wisdom", trainings="guard")
    level(ranger, "special-trick", "wisdom", trick="merciless")
    animal = level(ranger, "unnatural-ally", trainings="scout")["attributes"]
    weapon = level(fighter, "improved-weapon", enhancements="versatile", weapon_range="hand")
    level(druid, "the-druid-sleep", land="vast-desert")

    assert (animal["ferocity"], animal["instinct"]) == (5, 3)
    assert animal["trainings"] == ["hunt", "guard", "scout"]
    assert "merciless" in ranger.sheet["moves"]
    assert weapon["attributes"]["weapon-range"] == ["close", "hand"]
    assert "vast-desert" in druid.sheet["attributes"]["land"]
    assert "observant" in level(druid, "hunters-brother", ranger_move="observant")["moves"]


def test_a_multiclass_move_counts_a_level_lower_and_a_caster_starts_at_1(gm):
    bard = adventurer(gm, "bard")
    for too_much in ("merciless", "fireball", "cast-a-spell", "dwarf-fighter", "arcane-art"):
        with refused("unknown-option"):
            level(bard, "multiclass-dabbler", multiclass=too_much)

    second = level(bard, "multiclass-dabbler", multiclass="commune")
    spells = ["alarm", "telepathy", "magic-missile"]
    third = level(bard, "multiclass-initiate", multiclass="spellbook", spellbook=spells)

    assert "cast-a-spell" in second["moves"]
    assert [each["attributes"]["cleric-level"] for each in (second, third)] == [1, 2]
    assert third["attributes"]["wizard-level"] == 1
    put(bard, wisdom=18)
    bard.move("commune", inputs={"spells": ["bless"]})
    bard.move("prepare-spells", inputs={"spells": ["alarm"]})
    assert [bard.move(each, 6, 6)["stat"] for each in ("bless", "alarm")] == ["wis", "int"]


@pytest.mark.parametrize(
    ("class_", "move"), [("paladin", "divine-favor"), ("ranger", "god-amidst-the-wastes")]
)
def test_taking_a_god_makes_a_cleric_of_level_1(gm, class_, move):
    sheet = level(adventurer(gm, class_), move)

    assert {"commune", "cast-a-spell"} <= set(sheet["moves"])
    assert sheet["attributes"]["cleric-level"] == 1


def test_beyond_level_10_a_new_class_keeps_the_hp(gm):
    hero = adventurer(gm, "thief")
    with refused("requirement-not-met"):
        hero.advance("retire")
    hero.correct(level=10)

    sheet = hero.advance("new-class", class_="paladin")

    assert (sheet["class"], sheet["health"]["max"]) == ("paladin", 19)
    assert hero.advance("retire")["status"] == "retired"
