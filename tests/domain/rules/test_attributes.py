"""Attributes of every type and owner, changed by hand."""

import pytest

from tests.support.campaign import found, refused
from tests.support.homebrew import bare, pool, recruit, table, told, value, warned

TYPES = """
    attributes:
      - {id: heat, name: Heat, min: -1, max: 3}
      - {id: wanted, name: Wanted, type: flag}
      - {id: look, name: Look, type: text}
      - {id: vice, name: Vice, type: one-of, options: [luxury, old-faith]}
      - {id: trades, name: Trades, type: set, options: [smith, scribe, spy], max: 2}
      - {id: punch, name: Punch, type: dice, start: 1d4}
"""
BLANK = {"heat": 0, "wanted": False, "look": "", "vice": None, "trades": [], "punch": "1d4"}
CHANGES = [
    ("heat", {"by": 2}, 2, "Heat went from 0 to 2."),
    ("heat", {"to": -1, "reason": "Lay low"}, -1, "Heat went from 0 to -1 (Lay low)."),
    ("wanted", {"to": True}, True, "Wanted was marked."),
    ("look", {"to": "Scarred"}, "Scarred", 'Look is now "Scarred".'),
    ("vice", {"to": "Old Faith"}, "old-faith", 'Vice is now "Old Faith".'),
    ("trades", {"add": ["spy", "Smith"]}, ["spy", "smith"], "Trades gained Spy and Smith."),
    ("punch", {"to": "b[2D8] + -1"}, "2d8kh1-1", 'Punch is now "2d8kh1-1", where it was "1d4".'),
]


def owned_by(per):
    return TYPES.replace(", name:", f", per: {per}, name:")


@pytest.mark.parametrize(("name", "how", "after", "sentence"), CHANGES)
def test_each_type_changes_on_a_sheet_and_the_change_can_be_undone(name, how, after, sentence):
    gm, ada, _ = table(TYPES)

    changed = ada.change_attribute(name, **how)

    assert (changed["attributes"], told(changed)) == (BLANK | {name: after}, [f"Ada's {sentence}"])
    gm.undo(changed)
    assert ada.sheet["attributes"] == BLANK


@pytest.mark.parametrize(("name", "how", "after", "sentence"), CHANGES)
def test_each_type_can_belong_to_the_campaign_an_npc_or_a_pair(name, how, after, sentence):
    gm = found(bare(owned_by("campaign")))
    changed = gm.change_attribute(name, **how)
    assert (changed["attributes"], told(changed)) == (BLANK | {name: after}, [sentence])
    gm.undo(changed)
    assert gm.overview["attributes"] == BLANK

    gm = found(bare(owned_by("npc")))
    changed = gm.change_npc_attribute(gm.add_npc(name="Rat"), name, **how)
    assert (changed["attributes"], told(changed)) == (BLANK | {name: after}, [f"Rat's {sentence}"])

    _, ada, bo = table(owned_by("pair"))
    assert ada.change_attribute(name, with_=bo, **how)["attributes"][name] == {bo.id: after}


@pytest.mark.parametrize(
    ("name", "how", "code"),
    [
        ("heat", {}, "one-change-only"),
        ("heat", {"by": 1, "to": 1}, "one-change-only"),
        ("heat", {"to": 4}, "wrong-value"),
        ("heat", {"to": True}, "wrong-value"),
        ("heat", {"to": None}, "wrong-value"),
        ("heat", {"add": "spy"}, "wrong-value"),
        ("wanted", {"by": 1}, "wrong-value"),
        ("look", {"to": 3}, "wrong-value"),
        ("vice", {"to": "greed"}, "unknown-option"),
        ("vice", {"to": ["luxury"]}, "wrong-value"),
        ("trades", {"to": ["smith", "scribe", "spy"]}, "wrong-value"),
        ("punch", {"to": "hard"}, "wrong-value"),
        ("haet", {"by": 1}, "unknown-attribute"),
    ],
)
def test_a_change_that_does_not_fit_its_attribute_is_refused(name, how, code):
    _, ada, _ = table(TYPES)

    with refused(code):
        ada.change_attribute(name, **how)


def test_a_change_stops_at_its_bound_and_says_so():
    _, ada, _ = table(TYPES)

    assert warned(ada.change_attribute("heat", by=9)) == ["Heat cannot go above 3."]
    assert warned(ada.change_attribute("trades", remove="spy")) == ["Trades lacks Spy."]
    full = ada.change_attribute("trades", add=["spy", "smith", "scribe"])
    assert warned(full) == ["Trades has room for only 2."]
    assert (value(ada, "heat"), value(ada, "trades")) == (3, ["spy", "smith"])


def test_a_pair_needs_someone_else_whom_the_table_knows():
    gm, ada, _ = table(owned_by("pair"))
    spy = gm.add_npc(name="Spy", visibility="gm")

    for other, code in ((None, "with-required"), (ada, "same-character"), (spy, "secret-npc")):
        with refused(code):
            ada.change_attribute("heat", by=1, with_=other)


def test_creation_takes_attributes_and_a_start_from_an_expression_does_not_drift():
    gm, ada, _ = table(
        """
        attributes:
          - {id: look, name: Look, type: text}
          - {id: nerve, name: Nerve, start: stats.grit + 2, max: 5}
        """,
        stats={"grit": 1},
        attributes={"Look": "Tall"},
    )

    ada.correct(stats={"grit": 3})

    assert ada.sheet["attributes"] == {"look": "Tall", "nerve": 3}
    with refused("wrong-value", "Nerve is at most 5"):
        recruit(gm, attributes={"nerve": 6})


def test_an_attribute_of_one_class_is_on_no_other_sheet():
    gm, ada, _ = table(
        """
        classes: [{id: mage, name: Mage}, {id: thug, name: Thug}]
        attributes: [{id: mana, name: Mana, start: 2, classes: [mage]}]
        """,
        class_="mage",
    )
    thug = recruit(gm, class_="thug")

    assert (ada.sheet["attributes"], thug.sheet["attributes"]) == ({"mana": 2}, {})
    with refused("unknown-attribute"):
        thug.change_attribute("mana", by=1)


def test_stats_health_and_armour_can_follow_from_assigned_scores():
    gm = found(bare("""
        stats: [{id: con, name: CON, derived: "lookup(modifier, constitution)"}]
        tables: {modifier: {1: -3, 9: 0, 16: 2}}
        creation: {assigns: [constitution], arrays: [[16]]}
        attributes: [{id: constitution, name: Constitution, min: 3, max: 18}]
        health: {max: constitution + 4}
        armour: worn_armour + stats.con
    """))  # fmt: skip
    ada = gm.create("Ada", attributes={"constitution": 16})
    assert (ada.sheet["stats"], ada.sheet["armour"]) == ({"con": 2}, 2)
    ada.suffer_harm(amount=17, ignores_armour=True)

    sheet = ada.change_attribute("constitution", to=8)

    assert (sheet["stats"], sheet["health"]["current"], sheet["health"]["max"]) == (
        {"con": -3},
        1,
        12,
    )
    with refused("wrong-stats", "Assign 16"):
        gm.create("Bo", attributes={"constitution": 18})
    with refused("derived-value"):
        ada.correct(stats={"con": 1})


def test_a_correction_to_a_stat_that_health_follows_gives_the_maximum_that_it_names():
    _, ada, _ = table("health: {max: 10 + stats.grit}")

    sheet = ada.correct(stats={"grit": 2}, max_health=15)

    assert sheet["health"]["max"] == 15


def test_a_player_changes_neither_what_is_derived_nor_what_is_the_gms():
    gm = found(bare("""
        attributes:
          - {id: fame, name: Fame, edited_by: gm}
          - {id: rank, name: Rank, derived: fame / 2}
    """))  # fmt: skip
    ada = recruit(gm.invite())

    with refused("forbidden"):
        ada.change_attribute("fame", by=1)
    with refused("forbidden"):
        recruit(ada.seat, attributes={"fame": 9})
    with refused("derived-value"):
        ada.change_attribute("rank", to=1)
    assert gm.acting_for(ada).change_attribute("fame", by=5)["attributes"]["rank"] == 2


def test_attributes_reset_with_their_scene_session_or_respawn():
    gm, ada, bo = table("""
        legacies: {}
        attributes:
          - {id: breath, name: Breath, start: 2, resets: scene}
          - {id: favour, name: Favour, per: pair, resets: session}
          - {id: taint, name: Taint, resets: respawn}
          - {id: alarm, name: Alarm, per: campaign, resets: scene}
    """)
    gm.start_session()
    for name, other in (("breath", None), ("favour", bo), ("taint", None)):
        ada.change_attribute(name, to=1, with_=other)
    gm.change_attribute("alarm", to=1)

    gm.start_scene(place="The yard")
    assert (ada.sheet["attributes"], pool(gm, "alarm")) == (
        {"breath": 2, "favour": {bo.id: 1}, "taint": 1},
        0,
    )
    gm.end_session(1)
    assert (value(ada, "favour"), value(ada, "taint")) == ({bo.id: 0}, 1)
    ada.die()
    assert ada.respawn()["attributes"]["taint"] == 0


def test_without_scenes_what_resets_each_scene_resets_with_the_session():
    gm, ada, _ = table("""
        attributes:
          - {id: breath, name: Breath, resets: scene}
          - {id: alarm, name: Alarm, per: campaign, resets: scene}
    """)
    gm.start_session()
    ada.change_attribute("breath", to=1)
    gm.change_attribute("alarm", to=1)

    gm.end_session(1)

    assert (value(ada, "breath"), pool(gm, "alarm")) == (0, 0)


def test_a_pool_and_a_scene_never_stand_in_the_way_of_undoing_each_other():
    gm, _, _ = table("attributes: [{id: team, name: Team, per: campaign}]")
    first = gm.change_attribute("team", by=2)
    scene = gm.start_scene(place="The yard")
    gm.undo(first)
    gm.change_attribute("team", by=5)

    gm.undo(scene)

    assert (pool(gm, "team"), gm.overview["scenes"]) == (5, [])


@pytest.mark.parametrize(
    ("per", "old", "new", "loss"),
    [
        ("character", "id: heat", "id: glow", "Ada would lose the attribute heat"),
        ("character", "type: flag", "type: text", "Ada would lose the attribute wanted"),
        ("pair", "scribe, spy", "scribe", "Ada would lose spy from trades"),
        ("campaign", "id: heat", "id: glow", "The campaign would lose the attribute heat"),
    ],
)
def test_new_rules_are_refused_if_they_would_lose_a_value(per, old, new, loss):
    gm, ada, bo = table(owned_by(per))
    owner, towards = gm if per == "campaign" else ada, {"with_": bo} if per == "pair" else {}
    for name, to in (("heat", 2), ("wanted", True), ("trades", ["spy"])):
        owner.change_attribute(name, to=to, **towards)

    with refused("sheets-would-lose", loss):
        gm.adopt_ruleset(bare(owned_by(per).replace(old, new)))
    without_look = bare(owned_by(per).replace("id: look", "id: garb"))
    assert gm.adopt_ruleset(without_look).types == ["AdoptedRuleset"]


def test_new_rules_can_drop_an_attribute_once_it_is_back_at_its_start():
    gm, ada, _ = table(TYPES)
    ada.change_attribute("heat", to=2)
    ada.change_attribute("heat", to=0)

    gm.adopt_ruleset(bare(TYPES.replace("id: heat", "id: glow")))

    assert "heat" not in ada.sheet["attributes"]
