"""The list of a character's moves says what making each would do."""

from collections import Counter
from functools import partial
from itertools import product

import pytest

from domain.kernel.refusals import Refusal
from tests.support.api import SIX_STATS
from tests.support.campaign import found, refused
from tests.support.rules import blorb, bond, hit, listed, npc, scene

GAMES = ["blorbs", "sword", "stonetop"]
DEFAULT = {"miss": -99, "weak": 7, "strong": 10}
HARDER = DEFAULT | {"strong": 11}
CAMP = {"catastrophe": -99, "miss": 5, "weak": 7, "strong": 11}


def counted(bonus, floors, mode=None, critical_from=None, at_least=-99):
    """The odds of each band, from every way that the dice can fall."""
    throws = [sorted(faces) for faces in product(range(1, 7), repeat=3 if mode else 2)]
    ways = Counter(dict.fromkeys([*floors, *["critical"] * (critical_from is not None)], 0))
    for faces in throws:
        natural = sum(faces[:2] if mode == "disadvantage" else faces[-2:])
        total = max(natural + bonus, at_least)
        if critical_from is not None and natural == 12 and total >= critical_from:
            ways["critical"] += 1
        else:
            ways[[band for band, floor in floors.items() if total >= floor][-1]] += 1
    return pytest.approx({band: count / len(throws) for band, count in ways.items()})


def fresh(gm, hero, other):
    scene(gm, "The road")


def thriving(gm, hero, other):
    hero.mark_xp(amount=30)
    other.suffer_harm(amount=1)
    hero.gain({"blorbs": "first-aid", "sword": "rations", "stonetop": "supplies"}[gm.game])
    hero.move({"blorbs": "guidance", "sword": "safe-rest", "stonetop": "recover"}[gm.game])
    if gm.game == "blorbs":
        bond(hero, other)
        hero.correct(level=2)
    gm.start_session()


def dying(gm, hero, other):
    hero.mark_xp(amount=30)
    hero.suffer_harm(amount=50)


def dead(gm, hero, other):
    hero.die()


def attempt(hero, move, other):
    """The refusal, if any, of a request that fills in what the list says is required."""
    procedures = {
        "end-of-session": partial(hero.seat.end_session, 1),
        "level-up": hero.level_up,
        "save-legacy": hero.save_legacy,
        "respawn": hero.respawn,
    }
    fields = {each["name"]: each for each in move["inputs"] if each["required"]}
    body = {name: each["options"][0] for name, each in fields.items() if each["options"]}
    if "advancement" in body:
        body["note"] = "Grew"
        body["advancement"] = "ally" if hero.seat.game == "blorbs" else body["advancement"]
    if "play" in fields:
        own = (each for each in hero.seat.events if each["character_id"] == hero.id)
        body["play"] = [e["play_id"] for e in own if e["play_id"] and not e["undone"]][-1]
    elif "target" in fields or (other and move["id"] not in procedures):
        body["target"] = other
    try:
        procedures.get(move["id"], partial(hero.move, move["id"]))(**body)
    except Refusal as refusal:
        return refusal.slug, refusal.detail
    return None, None


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("arrange", [fresh, thriving, dying, dead])
def test_a_move_is_available_exactly_when_making_it_works(ruleset, arrange):
    gm = found(ruleset)
    hero = blorb(gm, "guidance", "carouse") if ruleset == "blorbs" else gm.create()
    other = gm.create("Bram")
    arrange(gm, hero, other)
    if ruleset == "stonetop":
        move = {"active": "know-things", "dying": "deaths-door"}.get(hero.sheet["status"])
        (hero if move else other).move(move or "know-things", 4, 4)
    start = gm.head

    for move in listed(hero, target=other.id).values():
        if move["href"] is None or (move["id"], arrange) == ("burn-brightly", dead):
            assert not move["available"]
            assert move["why_not"]
        else:
            assert (move["why_not_code"], move["why_not"]) == attempt(hero, move, other.id)
            assert move["available"] == (move["why_not"] is None)
            gm.rewind(to=start)


@pytest.mark.parametrize("move", ["help-someone", "melee-attack", "recite-information"])
def test_availability_takes_account_of_who_the_target_is(move):
    gm = found("sword")
    hero = gm.create()

    for target in (hero.id, npc(gm)):
        shown = listed(hero, target=target)[move]

        assert (shown["why_not_code"], shown["why_not"]) == attempt(hero, shown, target)


def test_a_move_that_needs_another_character_is_available_if_any_will_do(gm, pip):
    assert listed(pip)["help-or-hinder"]["why_not_code"] == "target-required"
    _, friend = gm.create("Bram"), gm.create("Cal")
    assert listed(pip)["help-or-hinder"]["why_not_code"] == "no-bond"

    bond(pip, friend)

    assert listed(pip)["help-or-hinder"]["available"]


def test_only_the_characters_own_class_moves_are_listed_and_listing_spends_nothing(gm):
    bard = gm.create(class_="bard", moves=["carouse", "shout"])
    before = bard.sheet

    own = [move["id"] for move in bard.moves() if move["kind"] == "class"]

    assert (own, bard.sheet) == (["carouse", "shout"], before)


def test_inputs_name_the_fields_that_a_request_can_fill_in(gm):
    hero = blorb(gm, "strategist")
    limp = hero.mark_debility(text="A limp")["debilities"][0]["id"]
    hero.advance("ally")

    inputs = {m["id"]: {i["name"]: i for i in m["inputs"]} for m in hero.moves()}

    def field(move, name):
        return inputs[move][name]["required"], inputs[move][name]["options"]

    assert field("stat-roll", "stat") == (True, ["grace", "heart", "might", "spark", "unity"])
    assert field("epic-battle", "stat") == (False, ["heart", "unity"])
    assert [field("help-or-hinder", name)[0] for name in ("target", "play")] == [True, False]
    assert field("rest-and-relaxation", "situations") == (False, ["healer"])
    assert field("rest-and-relaxation", "inputs.debilities") == (False, [limp])
    assert inputs["rest-and-relaxation"]["inputs.days"]["min"] == 1
    assert "ally" not in field("level-up", "advancement")[1]
    assert (inputs["exchange-blows"].keys(), inputs["take-cover"].keys()) == (
        {"target", "weapon"},
        {"target"},
    )


def test_the_modifiers_listed_are_those_that_the_roll_then_has(pip):
    hit(pip, "soother")
    pip.move("whats-going-on", 4, 4)
    pip.add_modifier(label="Cursed", lasts="ongoing", value=-3, stat="grace")
    pip.suffer_harm(amount=2)
    request = {"situations": ["acting-on-answers"], "modifier": 4}

    for move, values in (("harm-move", [2, 4]), ("charm-creature", [2, 1, 1, -3, 4])):
        shown = listed(pip, **request)[move]["modifiers"]

        assert [term["value"] for term in shown] == values
        assert pip.move(move, **request)["roll"]["modifiers"] == shown


@pytest.mark.parametrize("mode", [None, "advantage", "disadvantage"])
def test_odds_equal_a_count_of_every_throw(pip, mode):
    for extra in (-12, -2, 0, 3, 12):
        moves = listed(pip, modifier=extra, **{"mode": mode} if mode else {})

        for move, stat in (("charm-creature", 2), ("take-cover", 0), ("empathy", -1)):
            assert moves[move]["odds"] == counted(stat + extra, DEFAULT, mode)
    assert moves["rest-and-relaxation"]["odds"] is None


def test_odds_follow_a_debility_stat_by_stat_and_the_advantage_that_cancels_it():
    hero = found("stonetop").create()
    hero.mark_debility(debility="dazed")

    for stat, value in SIX_STATS.items():
        dazed = stat in ("int", "wis")
        plain = listed(hero, stat=stat)["defy-danger"]
        helped = listed(hero, stat=stat, mode="advantage")["defy-danger"]

        assert plain["odds"] == counted(value, DEFAULT, "disadvantage" if dazed else None)
        assert helped["odds"] == counted(value, DEFAULT, None if dazed else "advantage")
    assert listed(hero, situations=["easy-shot"])["let-fly"]["odds"] is None


@pytest.mark.parametrize("value", [-3, -1, 0, 3])
def test_odds_count_criticals_and_a_moves_own_bands(value):
    gm = found("sword")
    hero = gm.create(stats=dict.fromkeys(SIX_STATS, value))

    moves = listed(hero)
    gm.create("Bea").move("help-someone", 6, 6, stat="str", target=hero)

    assert moves["melee-attack"]["odds"] == counted(value, HARDER, critical_from=12)
    assert moves["read-a-situation"]["odds"] == counted(value, HARDER, critical_from=-99)
    assert moves["perform-feat"]["odds"] == counted(value, DEFAULT, critical_from=-99)
    assert moves["make-camp"]["odds"] == counted(value, CAMP)
    helped = counted(value, HARDER, critical_from=12, at_least=12)
    assert listed(hero)["melee-attack"]["odds"] == helped
    with refused("not-in-this-game"):
        listed(hero, mode="advantage")
