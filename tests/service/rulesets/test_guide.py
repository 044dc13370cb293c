"""The homebrew guide, played from its own text."""

import os
import re
import subprocess

import pytest

from tests.service.rulesets.files import FLOOD, LAMPLIGHT, WREN, blocks
from tests.support.api import refused
from tests.support.campaign import found
from tests.support.manual import shown
from tests.support.programs import needs
from tests.support.servers import SCRIBE, environment

STEPS = [block for block in blocks("yaml") if block in LAMPLIGHT]


@pytest.fixture
def table(author):
    author.upload(LAMPLIGHT)
    return author.found("lamplight")


@pytest.fixture
def wren(table):
    return table.create("Wren", **WREN, picks={"keepsake": ["lantern"]})


@pytest.fixture
def tam(table):
    return table.create("Tam", **WREN | {"class_": "ferrier"})


def stress(hero):
    return hero.sheet["attributes"]["stress"]


def oil(table):
    return table.get()["attributes"]["oil"]


def debilities(hero):
    return [each["id"] for each in hero.sheet["debilities"]]


@pytest.mark.parametrize("steps", range(1, len(STEPS) + 1))
def test_the_file_is_a_game_after_every_step(steps):
    gm = found("\n".join(STEPS[:steps]))
    hero = gm.create(stats=WREN["stats"], class_="ferrier" if gm.rules["classes"] else None)

    assert hero.move("stat-roll", 4, 4, stat="nerve")["band"] == "strong"


def test_every_band_does_what_it_says(table, wren):
    miss = wren.move("brave-the-dark", 2, 2, effect_dice=[2])
    assert (miss["band"], stress(wren), wren.sheet["xp"]) == ("miss", 2, 1)

    weak = wren.move("brave-the-dark", 3, 3)
    table.choose(weak, "rattled")
    assert (weak["roll"]["total"], weak["band"], stress(wren)) == (7, "weak", 3)

    table.choose(wren.move("brave-the-dark", 3, 4), "scraped")
    assert wren.sheet["health"]["current"] == 5

    assert (wren.move("brave-the-dark", 4, 5)["band"], stress(wren)) == ("strong", 2)


def test_a_bound_and_a_derived_value_follow_the_sheet(wren):
    wren.post("attributes/stress", by=3)

    assert wren.sheet["attributes"]["dread"] == 1
    assert wren.sheet["attribute_bounds"]["stress"] == {"min": 0, "max": 5}
    with refused("derived-value"):
        wren.post("attributes/dread", to=0)


def test_the_party_pays_for_rest_from_its_pool_until_it_is_empty(table, wren, tam):
    with refused("requirement-not-met", saying="calm already"):
        wren.move("tend-the-lamp")
    for hero in (wren, tam):
        hero.post("attributes/stress", to=4)

    wren.move("tend-the-lamp")
    tam.move("tend-the-lamp")

    assert (stress(wren), stress(tam), oil(table)) == (0, 0, 0)
    wren.post("attributes/stress", by=1)
    with refused("cannot-pay"):
        wren.move("tend-the-lamp")


def test_trust_is_won_from_one_character_and_adds_to_rolls_on_them(wren, tam):
    tam.post("attributes/stress", to=3)

    wren.move("kind-word", 6, 6, target=tam)

    assert (stress(tam), tam.sheet["attributes"]["trust"]) == (1, {wren.id: 1})
    assert wren.sheet["attributes"]["trust"] == {}
    assert tam.move("kind-word", 4, 4, target=wren)["roll"]["total"] == 8
    assert [each["value"] for each in wren.sheet["modifiers"]] == [1]


def test_full_stress_shakes_a_character_until_they_are_calm(wren):
    wren.post("attributes/stress", to=4)
    assert debilities(wren) == []
    wren.move("brave-the-dark", 1, 1, effect_dice=[4])
    assert (stress(wren), debilities(wren)) == (5, ["shaken"])
    assert wren.move("brave-the-dark", 6, 6)["roll"]["total"] == 12 + 2 - 2 - 1

    wren.post("attributes/stress", to=0)

    assert debilities(wren) == []


def test_a_session_brings_oil_once_however_many_attend(table, wren, tam):
    table.post("sessions")

    assert oil(table) == 4


def test_each_class_has_its_own_move(wren, tam):
    assert wren.move("brave-the-dark", 5, 5, stat="wits")["roll"]["total"] == 10
    assert tam.move("brave-the-dark", 5, 5, situations=["afloat"])["roll"]["total"] == 13
    assert tam.move("brave-the-dark", 5, 5)["roll"]["total"] == 12
    with refused("stat-not-allowed"):
        tam.move("brave-the-dark", stat="wits")


def test_a_lamplighter_picks_one_keepsake(table, wren):
    rook = table.create("Rook", **WREN, picks={"keepsake": ["savings"]})

    assert [each["item"] for each in wren.sheet["gear"]] == ["lantern"]
    assert (rook.sheet["gear"], rook.sheet["barter"]) == ([], 3)
    with refused("wrong-picks"):
        table.create("Ash", **WREN)


def test_a_level_raises_a_picked_stat_and_the_bound_on_stress(wren):
    wren.post("xp", amount=5)
    with refused("unknown-option"):
        wren.level_up("harden", picks={"stat": ["nerve"]})

    sheet = wren.level_up("harden", picks={"stat": ["wits"]})

    assert (sheet["stats"]["wits"], sheet["attribute_bounds"]["stress"]["max"]) == (1, 6)


def test_the_extension_can_be_adopted_and_played(author, table, wren):
    author.upload(FLOOD)
    table.put("ruleset", ruleset="flood")

    wren.move("dig-deep")

    assert (stress(wren), wren.sheet["attributes"]["dread"]) == (1, 1)
    assert wren.move("brave-the-dark", 4, 4)["roll"]["total"] == 8 + 2 - 1 + 1
    with refused("unknown-move"):
        wren.move("tend-the-lamp")


@needs("bash", "curl", "jq")
def test_the_guides_commands_print_what_it_shows(sqlite_server, tmp_path):
    (tmp_path / "lamplight.yaml").write_text(LAMPLIGHT, encoding="utf-8")
    (tmp_path / "flood.yaml").write_text(FLOOD, encoding="utf-8")
    session = shown("docs/homebrew.md", "console")
    commands = re.findall(r"^\$ (.*)", session, re.MULTILINE)
    variables = environment(
        PATH=f"{SCRIBE.parent}{os.pathsep}{os.environ['PATH']}",
        SCRIBE_URL=sqlite_server.url,
        TOKEN=sqlite_server.owner.host().token,
        no_proxy="*",
    )

    shell = subprocess.run(
        ["bash", "-c", "\n".join(["exec 2>&1", *commands])],
        cwd=tmp_path,
        env=variables,
        capture_output=True,
        text=True,
        timeout=120,
    )

    assert commands
    assert shell.stdout == re.sub(r"^\$ .*\n", "", session, flags=re.MULTILINE)
