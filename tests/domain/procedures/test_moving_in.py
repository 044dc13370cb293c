"""Sheets written by hand, and sheets from the first release."""

import json
from uuid import UUID

import pytest

from domain.kernel.refusals import Refusal
from tests.compatibility.release import as_far_as, recorded
from tests.compatibility.transcript import SYMBOL
from tests.compatibility.transcript import UUID as AN_ID
from tests.domain.games.dungeon_world.adventurers import SCORES
from tests.support.api import BLORBS_STATS, SIX_STATS
from tests.support.campaign import found, refused
from tests.support.random_play import CAPES, CAPES_STATS

PIP = {"name": "Pip", "class_": "tamer", "stats": BLORBS_STATS}
NOVA = {"name": "Nova", "stats": CAPES_STATS}


@pytest.fixture
def gm():
    return found("blorbs")


def warnings(result):
    return [each["text"] for each in result.receipt["warnings"]]


def test_a_name_and_stats_are_enough_and_creations_limits_do_not_apply(gm):
    moved = gm.import_character(name="Pip", stats=dict.fromkeys(BLORBS_STATS, 4))

    assert (moved.types, moved["level"], moved["gear"]) == (["CreatedCharacter"], 1, [])
    assert (moved["stats"]["might"], moved["health"]["current"]) == (4, 6)
    assert warnings(moved) == ["Pip has no class. A correction can give one."]
    assert gm.acting_for(moved).move("take-cover", 3, 3)["roll"]["total"] == 10


def test_a_paper_sheet_is_read_loosely(gm):
    moved = gm.import_character(
        **PIP | {"class_": "Tamer"},
        level=4,
        health=2,
        moves=["Take Cover", "Best Friend"],
        gear=["Leather Armour", "A brass key", {"item": "small weapon", "tags": ["Touch"]}],
        debilities=["A limp"],
        holds=[{"move": "Empathy", "amount": 2}],
    )

    usual = gm.create(
        moves=["best-friend"], gear=[{"item": "small-weapon", "tags": ["touch"]}]
    ).sheet
    assert (moved["saved_level"], moved["armour"], moved["health"]["current"]) == (4, 1, 2)
    assert (moved["moves"], moved["gear"][2]["tags"]) == (usual["moves"], usual["gear"][2]["tags"])
    assert [each["item"] for each in moved["gear"]] == ["leather-armour", None, "small-weapon"]
    assert (moved["debilities"][0]["text"], moved.warnings) == ("A limp", [])
    assert moved["holds"] == [{"move": "empathy", "amount": 2, "until": "scene"}]


def test_a_respawn_takes_what_the_unsaved_advancements_gave(gm):
    pip = gm.move_in(
        **PIP,
        saved_level=2,
        moves=["best-friend", "customized"],
        gear=[{"name": gm.campaign.head.rules.move("customized").builds.name, "harm": 3}, "shield"],
        advancements=[
            {"advancement": "stat", "stat": "heart"},
            {"advancement": "other-move", "move": "customized"},
            {"advancement": "stat", "stat": "grace"},
        ],
    )
    assert (pip.sheet["level"], pip.sheet["stats"]) == (4, BLORBS_STATS)

    pip.die()
    after = pip.respawn()

    assert (after["level"], after["stats"]) == (2, BLORBS_STATS | {"grace": 1})
    assert ("customized" in after["moves"], "best-friend" in after["moves"]) == (False, True)
    assert [each["item"] for each in after["gear"]] == ["shield"]


def test_what_a_respawn_would_have_to_guess_is_warned_of(gm):
    bard = [{"advancement": "new-class", "class": "bard", "level": 3}]

    moved = gm.import_character(
        name="Pip", stats=BLORBS_STATS, level=5, saved_level=2, advancements=bard
    )
    trained = found(CAPES).import_character(
        **NOVA, saved_level=1, advancements=[{"advancement": "train"}]
    )

    assert (moved["class"], moved.warnings) == ("bard", ["respawn-incomplete"] * 2)
    assert "level 4, 5" in warnings(moved)[0]
    assert "`started_as`" in warnings(moved)[1]
    assert warnings(trained) == ["Level 2 lists no `gains`, so a respawn leaves what it changed."]


def test_started_as_says_what_a_respawn_makes_of_a_new_class(gm):
    pip = gm.move_in(
        name="Pip",
        stats=BLORBS_STATS,
        saved_level=1,
        started_as={"class": "tamer", "moves": ["pack-mentality"]},
        advancements=[{"advancement": "new-class", "class": "bard", "moves": ["shout"]}],
    )

    pip.die()
    after = pip.respawn()

    assert (after["class"], after["moves"]) == ("tamer", gm.create().sheet["moves"])


@pytest.mark.parametrize("game", ["blorbs", "stonetop", "dungeon-world"])
def test_a_character_without_a_class_has_moves_to_make(game):
    stats = {"blorbs": BLORBS_STATS, "stonetop": SIX_STATS}.get(game, SCORES)

    hero = found(game).move_in(name="Nobody", stats=stats)

    assert hero.sheet["health"]["current"] > 0
    assert any(move["available"] and move["odds"] for move in hero.moves())


def test_a_move_that_was_taken_away_and_taken_again_goes_with_the_second_taking(gm):
    pip = gm.create()
    pip.advance("other-move", move="bless")
    pip.correct(remove_moves=["bless"], saved_level=2)
    pip.advance("other-move", move="bless")

    for hero in (gm.move_in(**pip.sheet), pip):
        hero.die()
        assert "bless" not in hero.respawn()["moves"]


def test_all_that_the_game_lacks_is_named_at_once():
    gm = found(CAPES)
    sheet = {
        "name": "Pip",
        "class_": "tamer",
        "stats": CAPES_STATS | {"grace": 1},
        "moves": ["best-friend", "bless"],
        "gear": [{"item": "rope"}],
        "debilities": [{"id": "weak", "text": "Weak"}],
        "holds": [{"move": "empathy", "amount": 1}],
        "modifiers": [{"label": "Luck", "lasts": "forward", "situation": "rain"}],
        "meters": [{"id": "stress", "current": 1}],
        "attributes": {"mood": "grim", "highlighted": ["freak", "mundane"], "focus": "superior"},
        "advancements": [
            {"advancement": "homestead"},
            {"advancement": "train", "picks": {"sect": []}},
        ],
    }

    with pytest.raises(Refusal) as caught:
        gm.import_character(**sheet)

    lacking = "tamer grace best-friend bless rope weak empathy rain stress"
    lacking += " mood freak mundane superior homestead sect"
    assert caught.value.slug == "game-lacks"
    assert [each for each in lacking.split() if f"'{each}'" not in caught.value.detail] == []


@pytest.mark.parametrize(
    ("wrong", "code", "saying"),
    [
        ({"stats": {"danger": 1}}, "wrong-stats", "savior"),
        ({"stats": CAPES_STATS | {"Danger": 2}}, "wrong-value", "given twice"),
        ({"health": 6}, "above-max-health", "`health.max`"),
        ({"level": 2, "saved_level": 3}, "saved-above-level", ""),
        ({"level": 1, "advancements": [{"advancement": "train"}]}, "advancement-above-level", ""),
        ({"advancements": [{"advancement": "stat"}]}, "stat-required", ""),
        ({"attributes": {"luck": 5}}, "wrong-value", "at most 4"),
        ({"attributes": {"luck": {"Bram": 1}}}, "wrong-value", "whole number"),
        ({"attributes": {"strings": 1}}, "with-required", ""),
        ({"attributes": {"strings": {"Bram": 9}}}, "wrong-value", "at most 4"),
        ({"gear": [{"uses": 1}]}, "item-or-name", ""),
        ({"debilities": [{}]}, "debility-or-text", ""),
        *(
            ({"advancements": [{"advancement": "train", "gains": [gain]}]}, "wrong-value", "whole")
            for field in ("stats.danger", "attributes.score")
            for gain in [{"field": field, "before": "low", "after": 1}]
        ),
    ],
)
def test_a_sheet_that_contradicts_itself_or_the_rules_is_refused(wrong, code, saying):
    with refused(code, saying):
        found(CAPES).import_character(**NOVA | wrong)


def test_a_wizard_moves_in_with_scores_spells_and_another_classs_move():
    gm = found("dungeon-world")
    spells = {"spellbook": ["light", "magic-missile", "fireball"], "prepared": ["fireball"]}

    moved = gm.import_character(
        name="Isolde", class_="wizard", level=4, stats=SCORES, attributes=spells,
        moves=["fireball", "logical", "backstab"], debilities=["Shaky"],
    )  # fmt: skip
    isolde = gm.acting_for(moved)

    assert (moved["stats"]["dex"], moved["health"]["max"], moved.warnings) == (0, 17, [])
    assert {"cast-a-spell", "fireball", "logical", "backstab"} < set(moved["moves"])
    assert "fireball" not in isolde.change_attribute("prepared", to=[])["moves"]


def test_where_paper_and_rules_disagree_the_receipt_says_so():
    gm = found("dungeon-world")
    with refused("wrong-stats", "strength, dexterity"):
        gm.import_character(name="Hob", stats=SIX_STATS)

    moved = gm.import_character(
        name="Hob", class_="fighter", attributes=SCORES, stats={"str": 3}, armour=2,
        health={"max": 25}, moves=["fireball"],
    )  # fmt: skip

    assert (moved["stats"]["str"], moved["armour"], moved["health"]["max"]) == (2, 0, 25)
    assert moved.warnings == ["differs-from-rules"] * 4


def test_a_bond_is_a_relation_until_its_other_side_moves_in(gm):
    bonds = [{"with": "bram", "text": "I owe him."}, {"with": "Moss", "text": "Moss snores."}]
    moved = gm.import_character(**PIP, bonds=bonds, relations=["The miller"])
    assert (moved["bonds"], moved.warnings) == ([], ["other-side-absent"] * 2)
    assert moved["relations"] == ["The miller", "bram: I owe him.", "Moss snores."]

    moss = gm.import_character(**PIP | {"name": "Moss"}, bonds=[{"with": "Pip", "text": "Loud."}])
    bram = gm.import_character(**PIP | {"name": "Bräm"})

    pip = gm.acting_for(moved)
    assert [(each["with"], each["text"]) for each in pip.sheet["bonds"]] == [
        (bram["id"], "I owe him."),
        (moss["id"], "Moss snores."),
    ]
    assert (pip.sheet["relations"], moss["bonds"][0]["with"]) == (["The miller"], pip.id)
    gm.undo(bram)
    assert pip.sheet["relations"] == ["The miller", "bram: I owe him."]


def test_a_relation_that_was_struck_out_does_not_become_a_bond(gm):
    pip = gm.move_in(**PIP, bonds=[{"with": "Bram", "text": "I owe him."}])
    pip.describe_character(relations=[])

    assert gm.import_character(**PIP | {"name": "Bram"}).types == ["CreatedCharacter"]


def test_a_bond_with_one_of_two_namesakes_is_refused(gm):
    gm.create("Bram"), gm.create("bram")

    with refused("ambiguous-name"):
        gm.import_character(**PIP, bonds=[{"with": "Bram", "text": "I owe him."}])


def test_a_pair_attribute_can_be_towards_an_npc_but_no_secret_one():
    gm = found(CAPES)
    goon, _ = gm.add_npc(name="Goon"), gm.add_npc(name="Spy", visibility="gm")

    moved = gm.import_character(**NOVA, attributes={"strings": {"goon": 2, "Spy": 1}})

    assert (moved["attributes"]["strings"], moved.warnings) == (
        {goon["id"]: 2},
        ["other-side-absent"],
    )


def test_joining_the_running_scene_ends_nothing_on_the_sheet():
    gm = found(CAPES)
    scene = gm.start_scene(place="The roof")

    moved = gm.import_character(
        **NOVA, attributes={"masked": True}, holds=[{"move": "comfort", "amount": 1}]
    )

    assert (moved["scene_id"], moved["attributes"]["masked"], len(moved["holds"])) == (
        scene["id"],
        True,
        1,
    )


def test_a_copy_in_the_same_campaign_shares_no_id_with_another(gm):
    pip = gm.create()

    sheets = [pip.sheet, *(gm.import_character(**pip.sheet) for _ in range(2))]

    ids = [each["id"] for sheet in sheets for each in (sheet, *sheet["gear"])]
    assert len(ids) == len(set(ids)) == 9


def test_the_story_says_that_they_arrived_with_a_past_and_claims_no_growth(gm):
    gm.start_session()
    gm.import_character(**PIP, level=4, barter=9, gear=["shield"])

    told = gm.markdown_recap(1)

    assert "Pip the Tamer joined the party in mid-career, at level 4" in told
    assert [word for word in ("rose", "richer", "gained") if word in told] == []


def test_a_sheets_advancements_can_be_sent_back_in_a_correction(gm):
    pip = gm.move_in(**PIP, advancements=[{"advancement": "stat", "stat": "heart"}] * 2)

    assert pip.correct(advancements=pip.sheet["advancements"][:1])["stats"]["heart"] == 0


@pytest.mark.parametrize("game", ["blorbs", "sword", "stonetop"])
def test_every_sheet_that_the_release_answered_reads(game):
    sheets, seen = {}, []
    for number, step in enumerate(_steps(recorded(f"play-{game}.json.gz"))):
        for changed in step["outcome"].get("sheets", ()):
            sheets[changed["id"]] = sheets.get(changed["id"], {}) | changed
            if number % 10 == 0 or "advancements" in changed:
                seen.append(sheets[changed["id"]])
    assert max(sheet["level"] for sheet in seen) > 2

    for sheet in seen:
        moved = found(f"{game}@1").import_character(**_with_ids(sheet))

        assert _idless(as_far_as(sheet, dict(moved))) == _idless(sheet)


def _steps(recording):
    return recording["steps"] if isinstance(recording, dict) else recording


def _with_ids(sheet):
    text = SYMBOL.sub(lambda symbol: str(UUID(int=int(symbol[0][1:-1]))), json.dumps(sheet))
    return json.loads(text)


def _idless(sheet):
    """And without where they are, or the bonds that became relations."""
    left = {k: v for k, v in sheet.items() if k not in ("scene_id", "place", "bonds", "relations")}
    return json.loads(AN_ID.sub("", SYMBOL.sub("", json.dumps(left))))
