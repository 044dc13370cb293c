"""What the first three games owe to released programs and to campaigns on their first version."""

import jsonschema_rs
import pytest

from tests.compatibility.release import recorded
from tests.support.campaign import found, refused
from tests.support.rules import hit, now

GAMES = ("blorbs", "sword", "stonetop")


def open_to_new_fields(schema):
    """A released client passes over a field that it does not know, and nothing else."""
    if isinstance(schema, list):
        return list(map(open_to_new_fields, schema))
    if isinstance(schema, dict):
        return {
            key: open_to_new_fields(value)
            for key, value in schema.items()
            if (key, value) != ("additionalProperties", False)
        }
    return schema


@pytest.fixture(scope="module")
def released():
    """The type of a ruleset in the released OpenAPI document."""
    schemas = open_to_new_fields(recorded("openapi.json")["components"]["schemas"])
    return jsonschema_rs.Draft202012Validator(
        {"$ref": "#/components/schemas/Ruleset", "components": {"schemas": schemas}}
    )


def ids_in(part, path=()):
    if isinstance(part, list):
        for each in part:
            yield from ids_in(each, path)
    elif isinstance(part, dict):
        if "id" in part:
            path += (part["id"],)
            yield path
        for key, each in part.items():
            yield from ids_in(each, (*path, key))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_types_that_released_clients_expect(released, game):
    assert [error.instance_path for error in released.iter_errors(found(game).rules)] == []


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "change", "path": "xp", "by": 1},
        {"do": "xp", "when": "level > 1"},
        {"do": "xp", "amount": "level"},
        {"do": "modifier", "value": "level"},
        {"do": "mark", "id": "seen", "until": "session"},
    ],
)
def test_a_new_spelling_in_an_old_place_does_not_pass_for_a_released_one(released, effect):
    rules = found("sword").rules

    rules["moves"][0]["costs"].append(effect)

    assert not released.is_valid(rules)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_every_id_of_its_first_version(game):
    first, newest = (set(ids_in(found(each).rules)) for each in (f"{game}@1", game))

    assert (game, "moves", "level-up") in first
    assert first - newest == set()


@pytest.mark.parametrize("game", GAMES)
def test_adopting_version_two_changes_no_sheet(game):
    gm = found(f"{game}@1")
    hero = gm.create()
    hero.suffer_harm(amount=2)
    hero.mark_debility(text="A limp")
    before = hero.sheet

    gm.adopt_ruleset(f"{game}@2")

    assert (gm.rules["version"], hero.sheet) == (2, before)


@pytest.mark.parametrize(("game", "move"), [("blorbs", "protect-target"), ("stonetop", "defend")])
def test_hold_from_version_one_halves_harm_only_once_version_two_is_adopted(game, move):
    def lost_to_a_halved_four():
        before = now(hero, "health")
        hero.spend_hold(move, option="halve")
        return before - hero.suffer_harm(amount=4)["health"]["current"]

    gm = found(f"{game}@1")
    hero = gm.create()
    hit(hero, move)
    assert lost_to_a_halved_four() == 4

    gm.adopt_ruleset(f"{game}@2")

    assert lost_to_a_halved_four() == 2


def test_a_rest_from_version_one_is_good_for_one_level_after_adopting():
    gm = found("sword@1")
    ash = gm.create()
    ash.mark_xp(amount=20)
    ash.move("safe-rest")

    gm.adopt_ruleset("sword@2")

    assert ash.level_up(advancement="growth")["level"] == 2
    with refused("not-rested"):
        ash.level_up(advancement="growth")


def test_adopting_gives_a_stonetop_campaign_a_new_steading():
    gm = found("stonetop@1")
    assert gm.overview["attributes"] == {}

    gm.adopt_ruleset("stonetop@2")

    assert gm.overview["attributes"] == found("stonetop").overview["attributes"]
