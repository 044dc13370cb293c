"""The Sword's characters: creation, help, rest and levels."""

import pytest

from tests.support.api import SIX_STATS
from tests.support.campaign import found, refused
from tests.support.rules import hit, now, result_of, scene, uses, watching

ZEROES = dict.fromkeys(SIX_STATS, 0)


@pytest.fixture
def gm():
    return found("sword")


@pytest.fixture
def ash(gm):
    return gm.create("Ash")


def test_a_character_has_no_class_twenty_health_and_rations(ash):
    fields = ("class", "health", "gear", "moves", "saved_level", "xp_to_level")

    assert now(ash, *fields) == (None, 20, [("rations", 5)], [], None, 8)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"stats": ZEROES | {"str": 4}}, "wrong-stats"),
        ({"stats": ZEROES | {"str": -4}}, "wrong-stats"),
        ({"class_": "heavy"}, "unknown-class"),
    ],
)
def test_a_character_outside_the_rules_is_refused(gm, body, code):
    with refused(code):
        gm.create(**body)


def test_there_is_no_third_die(ash):
    with refused("not-in-this-game"):
        ash.move("melee-attack", mode="advantage")
    with refused("not-in-this-game"):
        ash.add_modifier(label="Edge", lasts="forward", mode="disadvantage")


def test_a_stat_roll_has_the_default_bands_and_no_critical(ash):
    plays = [ash.move("stat-roll", *faces, stat="wis") for faces in ((5, 5), (6, 6))]

    assert [result_of(play) for play in plays] == [(10, "strong"), (12, "strong")]


@pytest.mark.parametrize(
    ("help_dice", "own_dice", "result"),
    [
        ((3, 3), (5, 5), (10, "weak")),
        ((3, 4), (5, 5), (11, "strong")),
        ((5, 5), (5, 5), (11, "strong")),
        ((5, 6), (5, 5), (11, "strong")),
        ((6, 6), (1, 2), (12, "strong")),
    ],
)
def test_help_changes_a_roll_alike_before_it_or_after(gm, ash, help_dice, own_dice, result):
    bea = gm.create("Bea")

    earlier = ash.move("melee-attack", *own_dice)
    bea.move("help-someone", *help_dice, stat="str", target=ash, play=earlier)
    bea.move("help-someone", *help_dice, stat="str", target=ash)
    later = ash.move("melee-attack", *own_dice)

    assert result_of(gm.play(earlier)) == result_of(later) == result
    assert now(ash, "xp", "modifiers") == (0, [])


def test_critical_help_does_not_lower_a_better_total(gm, ash):
    play = hit(ash, "melee-attack")

    gm.create("Bea").move("help-someone", 6, 6, stat="str", play=play)

    assert result_of(gm.play(play)) == (20, "strong")


def test_every_total_of_make_camp_has_its_band_and_a_natural_twelve_is_no_critical(ash):
    ash.gain("rations", uses=30)
    bands = ["catastrophe"] * 10 + ["miss"] * 2 + ["weak"] * 4 + ["strong"] * 10

    plays = [ash.move("make-camp", 6, 6, modifier=total - 12) for total in range(-5, 21)]

    assert [result_of(play) for play in plays] == list(zip(range(-5, 21), bands, strict=True))


@pytest.mark.parametrize(
    ("faces", "body", "changes"),
    [
        ((5, 5), {"max_health": 30}, {"health": 30}),
        ((4, 5), {}, {"health": 11}),
        ((3, 3), {"base_health": 9}, {"health": 14}),
        ((2, 3), {}, {"health": 7, "xp": 1}),
        ((2, 2), {"stats": ZEROES | {"wis": 1, "con": -2}}, {"xp": 1}),
        ((1, 2), {}, {"xp": 1}),
    ],
)
def test_making_camp_spends_a_ration_and_heals_by_its_band(gm, faces, body, changes):
    hero = gm.create(**{"stats": ZEROES | {"wis": 1, "con": 2}} | body)
    hero.correct(health=5)
    hero.mark_debility(text="Chilled")

    with watching(hero) as changed:
        hero.move("make-camp", *faces)

    assert changed == changes | {"gear": [("rations", 4)]}


def test_there_is_no_camp_without_a_ration(ash):
    for _ in range(5):
        hit(ash, "make-camp")

    assert uses(ash, "rations") == [0]
    with refused("item-needed"):
        ash.move("make-camp")


def test_a_safe_rest_restores_health_and_removes_conditions(ash):
    ash.suffer_harm(amount=15)
    ash.mark_debility(text="Chilled")

    with watching(ash) as changed:
        play = ash.move("safe-rest")

    assert (play["roll"], changed) == (None, {"health": 20, "debilities": []})


def test_a_safe_rest_leaves_a_lasting_condition(ash):
    ash.mark_debility(text="Chilled")
    ash.mark_debility(text="One eye", lasting=True)

    ash.move("safe-rest")

    assert now(ash, "debilities") == ["One eye"]


@pytest.mark.parametrize(
    "rest", [lambda ash: ash.move("safe-rest"), lambda ash: hit(ash, "make-camp")]
)
@pytest.mark.parametrize(
    "carry_on",
    [
        lambda gm, ash: scene(gm, "The road"),
        lambda gm, ash: hit(ash, "recite-information"),
        lambda gm, ash: ash.move("make-camp", 4, 4),
        lambda gm, ash: ash.level_up(advancement="growth"),
    ],
)
def test_the_chance_to_level_ends_with_the_rest(gm, ash, rest, carry_on):
    ash.mark_xp(amount=20)
    rest(ash)

    carry_on(gm, ash)

    with refused("not-rested"):
        ash.level_up(advancement="growth")


def test_the_chance_to_level_outlives_anothers_roll_and_ones_own_undone(gm, ash):
    ash.mark_xp(amount=8)
    ash.move("safe-rest")

    hit(gm.create("Bea"), "recite-information")
    gm.undo(hit(ash, "recite-information"))

    assert ash.level_up(advancement="growth")["level"] == 2


def test_a_camp_amended_to_a_strong_hit_allows_a_level(gm, ash):
    ash.mark_xp(amount=8)

    gm.amend_move(ash.move("make-camp", 5, 5), modifier=1, reason="A dry cave")

    assert ash.level_up(advancement="growth")["level"] == 2


def test_each_level_needs_a_safe_rest_or_a_strong_camp_since_the_last(ash):
    ash.mark_xp(amount=18)
    growth = {"advancement": "growth", "note": "Learned to swim"}

    for rest in (lambda: ash.move("safe-rest"), lambda: hit(ash, "make-camp")):
        ash.move("make-camp", 5, 5)
        with refused("not-rested"):
            ash.level_up(**growth)
        rest()
        sheet = ash.level_up(**growth)

    assert (sheet["level"], sheet["xp"]) == (3, 1)
    assert [each["note"] for each in sheet["advancements"]] == ["Learned to swim"] * 2


def test_the_dying_have_no_move_of_their_own(gm, ash):
    ash.suffer_harm(amount=20)

    assert now(ash, "status") == "dying"
    assert [move["id"] for move in ash.moves() if move["available"]] == []


@pytest.mark.parametrize("ruleset", ["sword", "stonetop"])
def test_the_six_stat_games_have_no_bonds_and_no_legacy(ruleset):
    table = found(ruleset)
    hero, other = table.create("Ash"), table.create("Bea")

    with refused("not-in-this-game"):
        hero.write_bond(with_=other, text="Sisters")
    with refused("not-in-this-game"):
        hero.save_legacy()
    hero.die()
    with refused("not-in-this-game"):
        hero.respawn()


def test_a_session_ends_without_questions(gm):
    gm.start_session()

    with refused("unknown-question"):
        gm.end_session(1, answers={"learned": True})
    assert gm.end_session(1)["ended"]
