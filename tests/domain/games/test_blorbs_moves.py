"""Every Blorbs move at the edges of its bands: what it offers, and all that it changes."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import blorb, carried, dice, move_ids, now, offers, pick, watching

# All different, so that a total shows which stat was added.
STATS = {"grace": 1, "heart": 2, "might": 3, "spark": -1, "unity": -2}
SPELL = "unhurt full-effect allies-safe unnoticed"
QUESTIONS = (
    "happened about-to-happen lookout useful in-control not-as-it-seems wants vulnerable "
    "best-way biggest-threat"
)

NARRATED = {
    "familiar-faces": "unity",
    "live-dangerously": "heart",
    "pluck-heartstrings": "grace",
    "take-cover": "spark",
    "soother": "grace",
    "diplomacy": "heart",
    "once-more": "grace",
    "cantrips": "grace",
    "bardic-lore": "grace",
    "salvage": "might",
    "detect-magic": "spark",
}
# stat, options on a strong hit, on a weak hit, the options, and who picks if not the player
CHOICES = {
    "charm-creature": ("grace", 2, 1, "ride errand fight secret"),
    "epic-battle": ("heart", 3, 2, "objective little-harm terrible-harm impress"),
    "exchange-blows": ("might", 3, 2, "objective little-harm terrible-harm little-attention"),
    "follow-up": ("unity", 1, 0, "extra-harm dominate secure avoid-harm opportunity", "gm"),
    "go-shopping": ("grace", 0, 1, "pricey contacts just-sold inferior", "gm"),
    "hard-words": ("might", 0, 1, "get-away dig-in near-enough back-off talk", "gm"),
    "whats-going-on": ("spark", 3, 1, QUESTIONS),
    "backstab": ("might", 2, 1, "stay-hidden significant-harm break-defences"),
    "larceny": ("grace", 0, 1, "suspicion danger cost"),
    "blood-magic": (None, 1, 2, "not-enough flawed disloyal mundane"),
    "elemental-magic": ("spark", 3, 2, SPELL),
    "illusion-magic": ("spark", 3, 2, SPELL),
    "nature-magic": ("spark", 3, 2, SPELL),
    "carouse": ("grace", 3, 2, "befriend opportunity information no-trouble"),
    "shout": ("grace", 3, 2, "knock-back knock-down some-harm no-collapse"),
    "rampage": ("might", 3, 2, "quick nothing-valuable quiet fixable"),
    "adventure": ("unity", 3, 2, "quickly safely unnoticed no-waste"),
    "ward-off": ("heart", 2, 1, "allies-safe self-safe it-leaves"),
    "face-the-beast": ("heart", 3, 2, "significant-harm minimal-harm scare-off allies-safe"),
    "blueprints": ("spark", 3, 2, "sellable detailed cheap vehicle"),
    "build": ("spark", 3, 2, "fast sturdy repairable secret"),
    "challenge": ("might", 0, 1, "barely-win they-dont-care"),
    "tactical-retreat": ("unity", 1, 2, "allies objective half-gear trail"),
    "charge": ("might", 0, 1, "great-harm allies-harmed great-danger"),
    "anti-magic": ("spark", 2, 1, "shield-others shield-self unnoticed"),
    "bless": ("unity", 3, 2, "stat-boost harm-boost no-strain unnoticed"),
}
# stat, hold on a strong hit, on a weak hit, what it buys
HOLDS = {
    "empathy": ("unity", 3, 1, "truth feeling intent wish leverage"),
    "protect-target": ("heart", 3, 1, "redirect halve opening"),
    "trap-sense": ("grace", 3, 1, "trap-here trap-effect else-hidden"),
    "hold-the-line": ("heart", 5, 3, "redirect halve opening"),
}
ON_ANSWERS = carried("ongoing", 1, until="scene", situation="acting-on-answers")
ALSO_CHANGES = {
    ("soother", 10): {"modifiers": [carried("forward", 1, move="charm-creature")]},
    ("whats-going-on", 7): {"modifiers": [ON_ANSWERS]},
    ("carouse", 6): {"barter": 4},
    ("carouse", 7): {"barter": 3},
    ("carouse", 9): {"barter": 2},
    ("carouse", 10): {"barter": 1},
}
PASSIVE = (
    "best-friend pack-mentality underdog customized merciless press-the-advantage field-medic "
    "wanderer strategist"
)
PROCEDURES = "end-of-session level-up save-legacy respawn"
# These need a state or a target, and have tests of their own in the files beside this one.
BESPOKE = (
    "hold-on mend-wounds harm-move help-or-hinder rest-and-relaxation detect-monsters blacksmith "
    "guidance stat-roll"
)
EDGES = {6: "miss", 7: "weak", 9: "weak", 10: "strong"}


@pytest.fixture
def class_moves(gm):
    return [move["id"] for move in gm.rules["moves"] if move["kind"] == "class"]


@pytest.fixture
def hero(gm, class_moves, move):
    return blorb(gm, *{move} & set(class_moves), **STATS)


def across_the_bands(hero, move, stat):
    """For each edge: the band, what is pending, and what changed besides a miss's XP."""
    for total, band in EDGES.items():
        with watching(hero) as changed:
            play = hero.move(move, *dice(total - STATS.get(stat, 0)))
        assert (play["stat"], play["roll"]["total"], play["roll"]["band"]) == (stat, total, band)
        assert changed.pop("xp", None) == (1 if band == "miss" else None)
        for field, value in ALSO_CHANGES.get((move, total), {}).items():
            assert changed.pop(field) == value
        yield band, offers(play), changed


def test_the_tables_cover_every_move_of_the_game(gm):
    others = f"{PASSIVE} {PROCEDURES} {BESPOKE}".split()

    assert sorted([*NARRATED, *CHOICES, *HOLDS, *others]) == sorted(move_ids(gm))


@pytest.mark.parametrize("move", NARRATED)
def test_a_narrated_move_adds_its_stat_and_leaves_nothing_pending(hero, move):
    for _, pending, changed in across_the_bands(hero, move, NARRATED[move]):
        assert (pending, changed) == ([], {})


@pytest.mark.parametrize("move", CHOICES)
def test_a_move_offers_its_options_in_each_band(hero, move):
    stat, strong, weak, *what = CHOICES[move]

    for band, pending, changed in across_the_bands(hero, move, stat):
        count = {"strong": strong, "weak": weak, "miss": 0}[band]
        assert (pending, changed) == (pick(count, *what) if count else [], {})


@pytest.mark.parametrize("move", sorted(CHOICES.keys() - {"follow-up", "blueprints", "bless"}))
def test_options_that_are_fiction_change_no_sheet(gm, hero, move):
    stat, strong, weak, options = CHOICES[move][:4]
    count, total = (strong, 10) if strong else (weak, 7)
    options = options.split()

    for start in range(0, len(options), count):
        taken = (options * 2)[start : start + count]
        play = hero.move(move, *dice(total - STATS.get(stat, 0)))
        answered = gm.choose(play, *taken)

        assert answered["chosen"] == taken
        assert set(answered.types) <= {"Chose", "OfferedChoice", "DealtDamage"}


@pytest.mark.parametrize("move", HOLDS)
def test_a_move_gives_its_hold_and_each_option_costs_one(hero, move):
    stat, strong, weak, options = HOLDS[move]

    bands = list(across_the_bands(hero, move, stat))

    held = [{}, {"holds": {move: weak}}, {}, {"holds": {move: strong}}]
    assert [(pending, changed) for _, pending, changed in bands] == [([], each) for each in held]
    for option in options.split():
        hero.move(move, 6, 6)
        hero.spend_hold(move, option=option)
        assert now(hero, "holds") == {move: strong - 1}


@pytest.mark.parametrize("move", PASSIVE.split())
def test_a_passive_move_is_not_made(hero, move):
    with refused("passive-move"):
        hero.move(move)


def test_a_class_move_is_refused_to_those_who_lack_it(gm, class_moves):
    rogue = gm.create(class_="rogue", moves=["backstab", "larceny"])

    for move in set(class_moves) - {"backstab", "larceny"}:
        with refused("move-not-known"):
            rogue.move(move)


def test_a_miss_without_a_result_of_its_own_says_that_the_gm_moves(gm):
    hero = blorb(gm)
    own = {"charm-creature": "turns on you", "familiar-faces": "hate", "take-cover": "Move now"}

    for move, words in (own | {"live-dangerously": "The GM makes a move"}).items():
        assert words in hero.move(move, 1, 1)["text"]
