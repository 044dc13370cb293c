"""What goes into a roll: dice, modes, carried modifiers and the campaign's settings."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import hit, miss, now, result_of, watching


def test_kept_dice_and_listed_modifiers_add_up_to_the_total(pip):
    pip.add_modifier(label="Lucky", lasts="ongoing", value=2)

    for mode, dropped in ((None, 0), ("advantage", 1), ("disadvantage", 1)):
        roll = pip.move("charm-creature", modifier=-1, mode=mode)["roll"]

        assert (roll["source"], len(roll["dice"]), len(roll["dropped"])) == ("server", 2, dropped)
        assert [term["value"] for term in roll["modifiers"]] == [2, 2, -1]
        assert roll["total"] == sum(roll["dice"]) + 3


@pytest.mark.parametrize(
    ("mode", "kept", "dropped"), [("advantage", [4, 6], [2]), ("disadvantage", [2, 4], [6])]
)
def test_a_mode_keeps_two_of_three_dice(pip, mode, kept, dropped):
    roll = pip.move("take-cover", 2, 4, 6, mode=mode)["roll"]

    assert (roll["dice"], roll["dropped"], roll["source"]) == (kept, dropped, "table")


def test_advantage_and_disadvantage_cancel_however_many_sources_each_has(pip):
    for label in ("High ground", "Surprise"):
        pip.add_modifier(label=label, lasts="ongoing", mode="advantage")

    assert pip.move("take-cover", 1, 2, 3, mode="advantage")["roll"]["dice"] == [2, 3]
    assert pip.move("take-cover", 1, 2, mode="disadvantage")["roll"]["dropped"] == []


def test_dice_that_could_not_have_been_rolled_are_refused_and_spend_nothing(gm, pip):
    pip.add_modifier(label="Once", lasts="forward", value=1)
    head = gm.head

    for faces, mode in (
        ([3], None),
        ([3, 3, 3], None),
        ([3, 3], "advantage"),
        ([0, 3], None),
        ([3, 7], None),
    ):
        with refused("wrong-dice"):
            pip.move("take-cover", *faces, mode=mode)

    assert gm.head == head


def test_a_move_without_a_roll_takes_no_dice(pip):
    with refused("no-roll"):
        pip.move("rest-and-relaxation", 3, 3)


def test_ids_are_forgiving_and_an_unknown_one_names_its_neighbours(pip):
    assert pip.move("What\u2019s Going_On", stat=" SPARK ")["move"] == "whats-going-on"
    with refused("unknown-move", saying="take-cover"):
        pip.move("take-covr")
    with refused("unknown-situation", saying="healer"):
        pip.move("take-cover", situations=["heeler"])


@pytest.mark.parametrize(
    ("ruleset", "stat"), [("blorbs", "might"), ("sword", "int"), ("stonetop", "int")]
)
def test_a_stat_roll_has_the_default_bands_and_changes_nothing(ruleset, stat):
    hero = found(ruleset).create()

    with watching(hero) as changed:
        plays = [hero.move("stat-roll", *f, stat=stat) for f in ((3, 3), (3, 4), (4, 5), (5, 5))]

    assert [result_of(play)[1] for play in plays] == ["miss", "weak", "weak", "strong"]
    assert changed == {}
    with refused("stat-required"):
        hero.move("stat-roll")


def test_a_miss_marks_xp_without_a_ceiling_unless_the_campaign_says_not(gm, pip):
    pip.correct(xp=500)
    miss(pip, "take-cover")

    gm.edit_campaign(settings={"xp_on_miss": False})
    miss(pip, "take-cover")

    assert now(pip, "xp") == 501


@pytest.mark.parametrize(
    ("setting", "for_player", "for_gm"),
    [("gm", "forbidden", None), ("nobody", "table-dice-off", "table-dice-off")],
)
def test_the_campaign_says_who_may_enter_dice_of_any_kind(setting, for_player, for_gm):
    gm = found("stonetop", settings={"table_dice": setting})
    hero = gm.invite().create()
    clash = hero.move("clash", modifier=20)
    entering = [
        lambda who: who.move("know-things", 3, 4),
        lambda who: who.move("let-fly", situations=["easy-shot"], damage_dice=[3]),
        lambda who: who.suffer_harm(roll="1d6", dice=[1]),
        lambda who: who.seat.choose(clash, "avoid-attack", damage_dice=[3]),
    ]

    for enter in entering:
        for who, code in ((hero, for_player), (gm.acting_for(hero), for_gm)):
            if code is None:
                assert enter(who)
            else:
                with refused(code):
                    enter(who)


def test_forwards_stack_and_each_waits_for_a_roll_in_its_scope(pip):
    pip.add_modifier(label="Any", lasts="forward", value=1)
    pip.add_modifier(label="Any", lasts="forward", value=2)
    pip.add_modifier(label="Strong", lasts="forward", value=4, stat="might")
    pip.move("rest-and-relaxation")

    moves = ("take-cover", "take-cover", "hard-words", "hard-words")

    assert [pip.move(move, 4, 4)["roll"]["total"] for move in moves] == [11, 8, 12, 8]


def test_an_ongoing_lasts_until_it_is_ended(pip):
    sheet = pip.add_modifier(label="Cursed", lasts="ongoing", value=-1)
    assert pip.move("take-cover", 4, 4)["roll"]["total"] == 7

    pip.end_modifier(sheet["modifiers"][0]["id"])

    assert pip.move("take-cover", 4, 4)["roll"]["total"] == 8


def test_modifiers_do_not_touch_damage(gm, pip):
    pip.add_modifier(label="Keen", lasts="ongoing", value=3)
    play = hit(pip, "exchange-blows", weapon=pip.gain("simple-weapon"))
    pip.add_modifier(label="Once", lasts="forward", value=3)

    settled = gm.choose(play, "objective", "little-harm", "little-attention")

    assert (settled["damage"]["total"], len(now(pip, "modifiers"))) == (2, 2)


def test_only_a_modifier_that_names_the_harm_move_touches_it(pip):
    pip.add_modifier(label="Once", lasts="forward", value=3, mode="advantage")
    pip.add_modifier(label="Always", lasts="ongoing", value=3)
    pip.add_modifier(label="Numb", lasts="forward", value=-1, move="harm-move")
    pip.suffer_harm(amount=2)

    assert pip.move("harm-move", 3, 3)["roll"]["total"] == 7
    assert [each["label"] for each in pip.sheet["modifiers"]] == ["Once", "Always"]
