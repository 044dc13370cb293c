"""The Sword's rolled moves: bands, criticals, options and damage."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import (
    carried,
    hit,
    move_ids,
    now,
    npc,
    npc_health,
    offers,
    pick,
    result_of,
    scene,
    watching,
)

STATS = {"str": 3, "dex": 2, "con": 1, "int": -1, "wis": -2, "cha": -3}
ASK = (
    "happened about-to-happen lookout useful in-control not-as-it-seems best-way truthful "
    "really-them"
)
GUARD = pick(1, "be-defensive take-aggro counterattack")
# stats, least strong total, least total for a natural 12 to be critical, choices by band
MOVES = {
    "melee-attack": ("str", 11, 12, {
        "weak": pick(1, "leave-opening lose-positioning damage-weapon"),
        "strong": pick(1, "gain-advantage terrible-harm evade"),
        "critical": pick(1, "complete-advantage critical-harm evade"),
    }),
    "ranged-attack": ("dex", 11, 12, {
        "strong": pick(1, "precise-shot terrible-harm stay-hidden"),
        "critical": pick(1, "critical-precision critical-harm tactical-edge"),
    }),
    "perform-feat": ("str dex", 10, None, {}),
    "protect-someone": ("con", 11, None, {"strong": GUARD, "critical": GUARD}),
    "recite-information": ("int", 11, None, {}),
    "read-a-situation": ("wis", 11, None, {
        "weak": pick(1, ASK),
        "strong": pick(3, ASK, least=1),
        "critical": pick(3, f"{ASK} own-question", least=1),
    }),
    "manipulate-someone": ("cha", 11, None, {}),
    "help-someone": (" ".join(STATS), 11, None, {}),
    "saving-throw": (" ".join(STATS), 10, None, {}),
}  # fmt: skip


@pytest.fixture
def gm():
    return found("sword")


@pytest.fixture
def ash(gm):
    return gm.create("Ash", stats=STATS)


@pytest.fixture
def roll(gm, ash, move):
    """Rolls the move to a total with its first stat."""
    stat = MOVES[move][0].split()[0]
    body = {"stat": stat, "target": gm.create("Bea")}
    return lambda total, *faces: ash.move(
        move, *faces, modifier=total - sum(faces) - STATS[stat], **body
    )


def test_the_tables_cover_every_move_of_the_game(gm):
    assert move_ids(gm) == {*MOVES, "make-camp", "safe-rest", "level-up", "stat-roll"}


@pytest.mark.parametrize("move", MOVES)
def test_every_total_has_one_band_with_its_choice_and_only_a_miss_changes_the_sheet(
    ash, roll, move
):
    _, strong, _, choices = MOVES[move]

    with watching(ash) as changed:
        for total in range(-5, 21):
            play = roll(total, 5, 6)

            band = "miss" if total < 7 else "weak" if total < strong else "strong"
            assert (result_of(play), offers(play)) == ((total, band), choices.get(band, []))
    assert changed == {"xp": 12}


@pytest.mark.parametrize("move", MOVES)
def test_a_natural_twelve_is_critical_unless_the_move_also_asks_for_a_total(roll, move):
    *_, least, choices = MOVES[move]

    for total, plain in ((3, "miss"), (10, "weak"), (11, "strong"), (12, "strong")):
        play = roll(total, 6, 6)

        band = "critical" if least is None or total >= least else plain
        assert (result_of(play), offers(play)) == ((total, band), choices.get(band, []))


@pytest.mark.parametrize("move", MOVES)
def test_a_move_takes_only_its_own_stats(gm, ash, move):
    bea = gm.create("Bea")

    for stat, value in STATS.items():
        if stat in MOVES[move][0].split():
            assert ash.move(move, 4, 4, stat=stat, target=bea)["roll"]["total"] == 8 + value
        else:
            with refused("stat-not-allowed"):
                ash.move(move, stat=stat, target=bea)


@pytest.mark.parametrize(
    ("move", "stat", "value", "faces", "result", "pending"),
    [
        ("melee-attack", "str", 0, (5, 5), (10, "weak"), 1),
        ("melee-attack", "str", -1, (6, 6), (11, "strong"), 1),
        ("melee-attack", "str", 3, (6, 5), (14, "strong"), 1),
        ("perform-feat", "dex", -3, (6, 6), (9, "critical"), 0),
    ],
)
def test_the_worked_cases_come_out_as_written(gm, move, stat, value, faces, result, pending):
    play = gm.create(stats=STATS | {stat: value}).move(move, *faces, stat=stat)

    assert (result_of(play), len(play["pending"])) == (result, pending)


@pytest.mark.parametrize(
    ("move", "faces", "options"),
    [
        ("melee-attack", (2, 2), {"leave-opening": 5, "lose-positioning": 5, "damage-weapon": 5}),
        ("melee-attack", (5, 5), {"gain-advantage": 5, "terrible-harm": 7, "evade": 5}),
        ("melee-attack", (6, 6), {"complete-advantage": 5, "critical-harm": 10, "evade": 5}),
        ("ranged-attack", (5, 5), {"precise-shot": 5, "terrible-harm": 7, "stay-hidden": 5}),
        (
            "ranged-attack",
            (6, 6),
            {"critical-precision": 5, "critical-harm": 10, "tactical-edge": 5},
        ),
    ],
)
def test_an_attack_deals_the_weapons_five_damage_as_its_option_changes_it(
    gm, ash, move, faces, options
):
    blade, ogre = ash.gain(name="Blade", damage="1d8+1"), npc(gm, 50)

    for option, damage in options.items():
        play = ash.move(move, *faces, weapon=blade, target=ogre)
        assert gm.choose(play, option, damage_dice=[4])["damage"]["total"] == damage

    assert npc_health(gm, ogre) == 50 - sum(options.values())


def test_a_weak_ranged_attack_deals_its_damage_at_once(ash):
    play = ash.move(
        "ranged-attack", 3, 3, weapon=ash.gain(name="Bow", damage="d6"), damage_dice=[4]
    )

    assert (play["pending"], play["damage"]["total"]) == ([], 4)


@pytest.mark.parametrize(("strength", "added"), [(3, 3), (-2, 0)])
def test_strength_adds_no_less_than_nothing_to_damage(gm, strength, added):
    hero = gm.create(stats=STATS | {"str": strength})
    axe = hero.gain(name="Axe", damage="1d6+str")

    bare = gm.choose(hit(hero, "melee-attack"), "evade")
    armed = gm.choose(hit(hero, "melee-attack", weapon=axe), "evade", damage_dice=[4])

    assert (bare["damage"]["total"], armed["damage"]["total"]) == (added, 4 + added)


@pytest.mark.parametrize(
    ("move", "faces", "option"),
    [("melee-attack", (5, 5), "gain-advantage"), ("ranged-attack", (6, 6), "tactical-edge")],
)
def test_advantage_is_one_forward_for_the_roller_or_a_named_ally(gm, ash, move, faces, option):
    bea, ogre = gm.create("Bea"), npc(gm)

    gm.choose(ash.move(move, *faces, target=ogre), option, target=bea)
    assert (now(ash, "modifiers"), now(bea, "modifiers")) == ([], [carried("forward", 1)])

    gm.choose(ash.move(move, *faces, target=ogre), option)
    assert now(ash, "modifiers") == now(bea, "modifiers") == [carried("forward", 1)]


def test_complete_advantage_reaches_everyone_in_the_rollers_scene(gm, ash):
    near, far = gm.create("Bea"), gm.create("Cal")
    scene(gm, "The gate", ash, near)
    scene(gm, "The tower", far)

    gm.choose(ash.move("melee-attack", 6, 6), "complete-advantage")

    forward = [carried("forward", 1)]
    assert [now(hero, "modifiers") for hero in (ash, near, far)] == [forward, forward, []]


def test_only_a_counterattack_deals_damage_when_protecting_and_it_needs_no_new_roll(gm, ash):
    bea, ogre, blade = gm.create("Bea"), npc(gm), ash.gain(name="Blade", damage="1d8")
    plays = [hit(ash, "protect-someone", target=bea, weapon=blade) for _ in range(3)]

    assert gm.choose(plays[0], "be-defensive")["damage"] is None
    assert gm.choose(plays[1], "take-aggro")["damage"] is None
    gm.choose(plays[2], "counterattack", target=ogre, damage_dice=[6])
    assert (npc_health(gm, ogre), now(bea, "health")) == (14, 20)


@pytest.mark.parametrize(("faces", "healths"), [((5, 5), [17, 10]), ((6, 6), [13, 6])])
def test_being_defensive_halves_one_harm_unless_a_critical_left_none(gm, ash, faces, healths):
    play = ash.move("protect-someone", *faces, target=gm.create("Bea"))

    gm.choose(play, "be-defensive")

    assert [ash.suffer_harm(amount=7)["health"]["current"] for _ in range(2)] == healths


def test_a_critical_reading_takes_questions_of_your_own_more_than_once(gm, ash):
    play, asked = ash.move("read-a-situation", 6, 6), ["own-question", "own-question", "useful"]

    with refused("text-required"):
        gm.choose(play, *asked)
    assert gm.choose(play, *asked, text="Who paid? And why?")["chosen"] == asked
