"""The format's reference and its schema, against the format itself."""

import json
import re
from typing import Literal, get_args, get_origin

import jsonschema_rs
import pytest
import yaml
from msgspec import to_builtins

from domain.rules import effects, passives
from domain.rules.attributes import Meter
from domain.rules.expression_types import _FUNCTIONS
from domain.rules.expressions import OF_THE_PLAY, OWNERS
from domain.rules.extending import Removals
from domain.rules.fields import NPC_FIELDS, GameFields
from domain.rules.moves import RollRule
from domain.rules.ruleset import Ruleset
from domain.rules.terms import Condition, Formula, MeterLevel
from service.annotations import alternatives, fields_of, structs_in
from service.rulesets.bundled import bundled
from tests.service.rulesets.files import (
    FLOOD,
    GUIDE,
    LAMPLIGHT,
    LOWLIGHT,
    SPRING_TIDE,
    TINY,
    blocks,
    edited,
    read,
)
from tests.support.servers import ROOT

REFERENCE = (ROOT / "docs/ruleset-format.md").read_text(encoding="utf-8")
EXPRESSIONS = (ROOT / "docs/expressions.md").read_text(encoding="utf-8")
_SECTION = re.compile(r"^##+ ([^\n]+)\n(.*?)(?=^##|\Z)", re.DOTALL | re.MULTILINE)
SECTIONS = dict(_SECTION.findall(REFERENCE))
EXPRESSION_SECTIONS = dict(_SECTION.findall(EXPRESSIONS))
SCHEMA = jsonschema_rs.validator_for(
    json.loads((ROOT / "openapi/ruleset.schema.json").read_bytes())
)
GAMES = {path.stem: path.read_text("utf-8") for path in ROOT.glob("domain/rules/games/*.yaml")}
HOMEBREW = {
    "lamplight": LAMPLIGHT,
    "flood": FLOOD,
    "lowlight": LOWLIGHT,
    "spring-tide": SPRING_TIDE,
}

# Where a part of the format is not under its own name.
HEADINGS = {
    "Ruleset": "Top level", "Described": "Situation", "Range": "Creation",
    "DebilityRule": "Debility", "CharacterClass": "Class", "AdvancementRule": "Advancement",
    "Blueprint": "Built weapon", "PartOption": "Part option", "StartingGear": "Move",
    "RollRule": "Roll", "Skip": "Roll", "DamageChange": "Option",
    "Pick": "Other effects", "SheetPick": "Pick", "NpcTemplate": "NPC template",
    "MoveAmendment": "Amendment", "Removals": "Extending",
}  # fmt: skip
OLDER_PARTS = {
    Meter, MeterLevel, Condition, Formula, effects.ChangeBarter, effects.ChangeMeter,
    effects.Unmask, effects.Debilitate, effects.GainItem, effects.ReleaseHold, effects.Expose,
    passives.ExtraOption, passives.OtherStat, passives.WaiveCosts,
}  # fmt: skip
OLDER_FIELDS = {
    Ruleset: "meters",
    RollRule: "meter",
    effects.AdjustRoll: "xp_cost",
    **dict.fromkeys(get_args(passives.Passive), "situation"),
}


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
    if part in OLDER_PARTS:
        return SECTIONS["Older spellings"] + SECTIONS["Effects"]
    if part is effects.Change:
        return SECTIONS["Change"] + SECTIONS["Effects"]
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
    parts = parts_of(Ruleset) | {Removals}
    missing = {
        p.__name__: set(fields_of(p)) - {OLDER_FIELDS.get(p)} - words_in(text_about(p))
        for p in parts
    }

    assert parts >= {*get_args(effects.Effect), *get_args(passives.Passive)}
    assert {part: fields for part, fields in missing.items() if fields} == {}


def test_older_spellings_are_in_their_own_section_and_not_in_the_guide():
    tags = {part.__struct_config__.tag for part in OLDER_PARTS} - {None}

    assert {*tags, *OLDER_FIELDS.values()} <= words_in(SECTIONS["Older spellings"])
    assert tags.isdisjoint(re.findall(r"(?:do|gives): ([\w-]+)", GUIDE))
    assert set(OLDER_FIELDS.values()).isdisjoint(re.findall(r"(\w+):", LAMPLIGHT + FLOOD))


def test_every_built_in_name_is_on_the_page_of_expressions():
    fields = GameFields(read(TINY))

    def named_in(heading):
        return {word.replace("_", "-") for word in words_in(EXPRESSION_SECTIONS[heading])}

    own = {re.sub(r"^hold\..*", "hold.<move>", key) for key in fields.built_in} - {"stats.grit"}
    in_a_move = {
        f"{owner}.{key}"
        for owner, known in fields.by_owner.items()
        if owner not in ("self", "named")
        for key in known
        if owner != "target" or key not in {*fields.character, *fields.npc}
    }

    assert own - named_in("A character") == set()
    assert set(NPC_FIELDS) - named_in("An NPC") == set()
    assert (in_a_move | OF_THE_PLAY) - named_in("In a move") == set()
    assert OWNERS - set(re.findall(r"`(\w+)\.", EXPRESSIONS)) == set()


def test_every_function_is_on_the_page_of_expressions():
    assert set(re.findall(r"`(\w+)\(", EXPRESSION_SECTIONS["Functions"])) == set(_FUNCTIONS)


def test_the_references_attributes_triggers_and_option_load():
    [attributes], [triggers] = (blocks("yaml", SECTIONS[s]) for s in ("Attributes", "Trigger"))
    [option] = blocks("yaml", SECTIONS["Option"])
    game = yaml.safe_load(attributes + triggers)
    game["attributes"].append({"id": "hx", "name": "Hx", "per": "pair"})
    game["moves"] = [{"id": "go", "name": "Go", "options": yaml.safe_load(option)}]

    assert len(read(yaml.safe_load(TINY) | game).triggers) == 2


def test_the_reference_names_every_keyword():
    fields = [field for part in parts_of(Ruleset) for field in fields_of(part).values()]
    kinds = [kind for field in fields for kind in within(field.type) if get_origin(kind) is Literal]

    assert {word for kind in kinds for word in get_args(kind)} - words_in(REFERENCE) == {1}


def test_links_into_the_reference_lead_to_its_headings():
    linked = re.findall(r"\]\(#(.+?)\)", REFERENCE) + re.findall(r"format\.md#(.+?)\)", GUIDE)

    assert set(linked) <= {heading.lower().replace(" ", "-") for heading in SECTIONS}


@pytest.mark.parametrize("name", sorted(GAMES | HOMEBREW))
def test_the_editors_schema_accepts_the_bundled_files_and_the_guides(name):
    text = (GAMES | HOMEBREW)[name]

    assert [error.message for error in SCHEMA.iter_errors(yaml.safe_load(text))] == []


def test_the_editors_schema_accepts_rules_as_the_server_gives_them():
    assert all(SCHEMA.is_valid(to_builtins(rules)) for rules in bundled().values())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("meters:", "metres:"), ("do: cure", "do: mend"), ("max: 4", "max: four"), ("name: Wits", "")],
)
def test_the_editors_schema_catches_a_slip(right, wrong):
    assert not SCHEMA.is_valid(yaml.safe_load(edited(LOWLIGHT, right, wrong)))
