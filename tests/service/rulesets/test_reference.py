"""The format's reference and its schema, against the format itself."""

import json
import re
from typing import Literal, get_args, get_origin

import jsonschema_rs
import pytest
import yaml
from msgspec import to_builtins

from domain.rules import effects, passives
from domain.rules.ruleset import Ruleset
from service.annotations import alternatives, fields_of, structs_in
from service.rulesets.bundled import bundled
from tests.service.rulesets.files import GUIDE, LOWLIGHT, SPRING_TIDE, edited
from tests.support.servers import ROOT

REFERENCE = (ROOT / "docs/ruleset-format.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^##+ ([^\n]+)\n(.*?)(?=^##|\Z)", REFERENCE, re.DOTALL | re.MULTILINE))
SCHEMA = jsonschema_rs.validator_for(
    json.loads((ROOT / "openapi/ruleset.schema.json").read_bytes())
)
GAMES = {path.stem: path.read_text("utf-8") for path in ROOT.glob("domain/rules/games/*.yaml")}

# Where a part of the format is not under its own name.
HEADINGS = {
    "Ruleset": "Top level", "Described": "Situation", "Range": "Creation", "Formula": "Amount",
    "DebilityRule": "Debility", "CharacterClass": "Class", "AdvancementRule": "Advancement",
    "Blueprint": "Built weapon", "PartOption": "Part option", "StartingGear": "Move",
    "RollRule": "Roll", "Skip": "Roll", "DamageChange": "Option", "MeterLevel": "Condition",
    "Pick": "Other effects",
}  # fmt: skip


def within(annotation):
    for kind in alternatives(annotation):
        yield kind
        for inner in get_args(kind) if get_origin(kind) in (tuple, dict) else ():
            yield from within(inner)


def parts_of(struct):
    inner = (kind for field in fields_of(struct).values() for kind in within(field.type))
    return {struct}.union(*(parts_of(part) for kind in inner for part in structs_in(kind)))


def words_in(text):
    return set(re.findall("`([^`\n]+)`", text))


def text_about(part):
    config = part.__struct_config__
    if config.tag is None:
        return SECTIONS[HEADINGS.get(part.__name__, part.__name__)]
    if issubclass(part, passives.BasePassive):
        heading = "Passives"
    else:
        heading = "Effects on a sheet" if issubclass(part, effects.SheetEffect) else "Other effects"
    [row] = re.findall(rf"^\| `{config.tag}` .*", SECTIONS[heading], re.MULTILINE)
    shared = SECTIONS[heading].split("|")[0] + SECTIONS["Effects"]
    return row + shared + (SECTIONS["Modifier"] if part is effects.GiveModifier else "")


def test_the_reference_names_every_field_effect_and_passive_in_its_own_place():
    parts = parts_of(Ruleset)
    missing = {p.__name__: set(fields_of(p)) - words_in(text_about(p)) for p in parts}

    assert parts >= {*get_args(effects.Effect), *get_args(passives.Passive)}
    assert {part: fields for part, fields in missing.items() if fields} == {}


def test_the_reference_names_every_keyword():
    fields = [field for part in parts_of(Ruleset) for field in fields_of(part).values()]
    kinds = [kind for field in fields for kind in within(field.type) if get_origin(kind) is Literal]

    assert {word for kind in kinds for word in get_args(kind)} - words_in(REFERENCE) == {1}


def test_links_into_the_reference_lead_to_its_headings():
    linked = re.findall(r"\]\(#(.+?)\)", REFERENCE) + re.findall(r"format\.md#(.+?)\)", GUIDE)

    assert set(linked) <= {heading.lower().replace(" ", "-") for heading in SECTIONS}


@pytest.mark.parametrize("name", ["blorbs", "stonetop", "sword", "lowlight", "spring-tide"])
def test_the_editors_schema_accepts_the_bundled_files_and_the_guides(name):
    text = (GAMES | {"lowlight": LOWLIGHT, "spring-tide": SPRING_TIDE})[name]

    assert [error.message for error in SCHEMA.iter_errors(yaml.safe_load(text))] == []


def test_the_editors_schema_accepts_rules_as_the_server_gives_them():
    assert all(SCHEMA.is_valid(to_builtins(rules)) for rules in bundled().values())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("meters:", "metres:"), ("do: cure", "do: mend"), ("max: 4", "max: four"), ("name: Wits", "")],
)
def test_the_editors_schema_catches_a_slip(right, wrong):
    assert not SCHEMA.is_valid(yaml.safe_load(edited(LOWLIGHT, right, wrong)))
