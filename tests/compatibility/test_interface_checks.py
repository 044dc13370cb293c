"""The checks of the interface notice each kind of break, and let each kind of addition pass."""

import pytest

from tests.compatibility import interface
from tests.compatibility.release import recorded

GONE = object()
S = "components schemas"
MOVE = "paths /v1/campaigns/{campaign}/characters/{character}/moves/{move} post"
TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
TELEPORT = {"type": "object", "properties": {"do": {"enum": ["teleport"]}}, "required": ["do"]}


def edited(name, path, change):
    """`change` is a new value, GONE, or a function of the old value. Spaces divide `path`."""
    node = document = recorded(name)
    *parents, last = (
        int(key[1:]) if key[0] == "#" else key.replace("+", " ") for key in path.split()
    )
    for key in parents:
        node = node[key]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return recorded(name), document


def plus(*more):
    return lambda old: [*old, *more]


def or_(other):
    return lambda old: {"anyOf": [old, other]}


def replacing(old, new):
    return lambda text: text.replace(old, new)


def query(**more):
    return plus({"name": "weather", "in": "query", "schema": TEXT} | more)


BREAKING = [
    ("paths /v1/me/tokens", GONE, "route GET /v1/me/tokens: is gone"),
    (f"{MOVE} operationId", "play_move", "operationId was make_move"),
    (f"{MOVE} tags", ["Moves"], "tags was ['Plays']"),
    (f"{MOVE} security", [{"ticket": []}], "no longer takes the same credentials"),
    ("paths /health/live get security", GONE, "no longer takes the same credentials"),
    ("components securitySchemes ticket name", "pass", "security scheme ticket: has changed"),
    (f"{MOVE} parameters #3", GONE, "query dry_run: is gone"),
    (f"{MOVE} parameters #3 schema default", True, "dry_run: the default was False"),
    (f"{MOVE} parameters", query(required=True), "query weather: is now required"),
    ("components parameters Idempotency-Key schema maxLength", 64, "maxLength fell to 64"),
    (f"{MOVE} requestBody required", True, "now needs a body"),
    ("paths /v1/rulesets post requestBody content application/yaml", GONE, "yaml: is gone"),
    (f"{MOVE} responses 201", GONE, "status 201: is gone"),
    (f"{MOVE} responses 201 headers ETag", GONE, "201 ETag: is gone"),
    ("components headers Scribe-Seq schema", TEXT, "Scribe-Seq: can no longer be integer"),
    (f"{S} Commit", GONE, "schema Commit: is gone"),
    (f"{S} Commit properties sheets", GONE, "Commit.sheets: is gone"),
    (f"{S} WebhookPayload properties timestamp", GONE, "WebhookPayload.timestamp: is gone"),
    (f"{S} MakeMove properties note", GONE, "MakeMove.note: is gone"),
    (f"{S} MakeMove required", plus("dice"), "MakeMove.dice: is now required"),
    (f"{S} MakeMove properties note anyOf #1", GONE, "MakeMove.note: can no longer be null"),
    (f"{S} MakeMove properties modifier minimum", -5, "minimum rose to -5"),
    (f"{S} MakeMove properties modifier multipleOf", 2, "has a new multipleOf"),
    (f"{S} MakeMove properties visibility enum", ["table"], "can no longer be 'gm'"),
    (f"{S} MakeMove properties situations items", {"enum": ["a"]}, "is now limited to ['a']"),
    (f"{S} MakeMove properties inputs propertyNames maxLength", 9, "keys: maxLength fell to 9"),
    (f"{S} RollDice properties roll pattern", replacing("hHlL", "hH"), "no longer matches"),
    (f"{S} RollDice properties roll pattern", replacing("1000|", ""), "no longer matches"),
    (f"{S} RollDice properties roll pattern", replacing(" *", ""), "no longer matches"),
    (f"{S} EffectDraft oneOf #0", GONE, "can no longer be MarkXpDraft"),
    (f"{S} Sheet properties xp", GONE, "Sheet.xp: is gone"),
    (f"{S} Sheet properties xp", TEXT, "Sheet.xp: can no longer be integer"),
    (f"{S} Sheet properties xp", or_(NULL), "Sheet.xp: may now be null"),
    (f"{S} Sheet properties xp", or_(TEXT), "Sheet.xp: may now be string"),
    (f"{S} Sheet properties place anyOf", plus(NUMBER), "Sheet.place: may now be integer"),
    (f"{S} Sheet properties id format", GONE, "Sheet.id: the format was uuid"),
    (f"{S} Sheet properties stats additionalProperties", TEXT, "Sheet.stats.*: can no longer"),
    (f"{S} Sheet properties status enum", ["active"], "Sheet.status: can no longer be 'dead'"),
    (f"{S} Sheet required", [], "Sheet.xp: may now be left out"),
    (f"{S} Sheet additionalProperties", False, "Sheet.*: can no longer be anything"),
    (f"{S} Event oneOf #0", GONE, "can no longer be CreatedCampaignEvent"),
    (f"{S} DiedEvent allOf #1 properties type const", "Perished", "can no longer be 'Died'"),
    (f"{S} EventBase properties seq", GONE, "DiedEvent.seq: is gone"),
    (f"{S} RolledMove properties roll", GONE, "RolledMove.roll: is gone"),
    (f"{S} Harm properties amount", TEXT, "Harm.amount: can no longer be Formula"),
]
HARMLESS = [
    ("paths /v1/weather", {"get": {"operationId": "get_weather", "responses": {}}}),
    (f"{MOVE} summary", "Play a move"),
    (f"{MOVE} parameters", query()),
    (f"{MOVE} responses 418", {"description": "A teapot"}),
    (f"{MOVE} responses 201 headers Age", {"schema": NUMBER}),
    (f"{S} MakeMove description", "Reworded."),
    (f"{S} MakeMove properties weather", TEXT),
    (f"{S} MakeMove properties modifier", or_(TEXT)),
    (f"{S} MakeMove properties modifier type", "number"),
    (f"{S} MakeMove properties modifier maximum", GONE),
    (f"{S} MakeMove properties visibility", TEXT),
    (f"{S} MakeMove properties visibility enum", plus("party")),
    (f"{S} CreateCharacter required", ["name"]),
    (f"{S} RollDice properties roll pattern", replacing("[dD]", "[dDwW]")),
    (f"{S} RollDice properties roll pattern", GONE),
    (f"{S} EffectDraft oneOf", plus(TELEPORT)),
    (f"{S} Sheet properties attributes", {"type": "object"}),
    (f"{S} Sheet properties status enum", plus("missing")),
    (f"{S} Gear properties damage anyOf #0 pattern", replacing("[dD]", "[dDwW]")),
    (f"{S} Event oneOf", plus({"type": "object"})),
    (f"{S} Corrected properties after anyOf", plus({"type": "boolean"})),
    (f"{S} Effect oneOf", plus(TELEPORT)),
    (f"{S} Harm properties when anyOf", plus(TEXT)),
    (f"{S} ChangeBarter properties amount", or_(TEXT)),
]


@pytest.mark.parametrize(("path", "change", "said"), BREAKING, ids=[case[2] for case in BREAKING])
def test_a_break_in_the_document_is_named(path, change, said):
    breaks = interface.breaks_in_openapi(*edited("openapi.json", path, change))

    assert any(said in each for each in breaks), breaks


@pytest.mark.parametrize(("path", "change"), HARMLESS, ids=[case[0] for case in HARMLESS])
def test_an_addition_to_the_document_passes(path, change):
    assert interface.breaks_in_openapi(*edited("openapi.json", path, change)) == []


@pytest.mark.parametrize(
    ("path", "change", "breaks"),
    [
        ("$defs Formula properties per", GONE, ["Formula.per: is gone"]),
        ("$defs Formula properties per default", 2, ["Formula.per: the default was 1, and is 2"]),
        ("$defs Move required", plus("deed"), ["Move.deed: is now required"]),
        ("anyOf #1", GONE, ["a ruleset: can no longer be RulesetExtension"]),
        ("$defs Harm properties amount anyOf", plus(TEXT), []),
        ("$defs Condition", or_(TEXT), []),
        ("$defs Effect oneOf", plus(TELEPORT), []),
    ],
)
def test_a_ruleset_may_be_written_in_more_ways_and_never_fewer(path, change, breaks):
    schemas = edited("ruleset.schema.json", path, change)

    assert interface.breaks_in_ruleset_schema(*schemas) == breaks


@pytest.mark.parametrize(
    ("path", "change", "breaks"),
    [
        ("backup", GONE, ["scribe.backup: is gone"]),
        ("export properties -o", GONE, ["scribe.export.-o: is gone"]),
        (
            "serve properties SCRIBE_PORT+for+--port",
            GONE,
            ["scribe.serve.SCRIBE_PORT for --port: is gone"],
        ),
        ("serve properties --workers maximum", 8, ["scribe.serve.--workers: maximum fell to 8"]),
        ("serve properties --demo", TEXT, ["scribe.serve.--demo: can no longer be boolean"]),
        ("verify required", plus("argument 1"), ["scribe.verify.argument 1: is now required"]),
        ("serve properties --log-level enum", plus("debug"), []),
        ("serve properties --quiet", {"const": True}, []),
    ],
)
def test_the_command_line_may_take_more_and_never_less(path, change, breaks):
    commands = edited("command-line.json", f"properties {path}", change)

    assert interface.breaks_in_command_line(*commands) == breaks


@pytest.mark.parametrize(
    ("code", "change", "breaks"),
    [
        ("wrong-dice", GONE, ["wrong-dice: is no longer a 409"]),
        ("invalid-ruleset", [422], ["invalid-ruleset: is no longer a 409"]),
        ("too-windy", [409], []),
    ],
)
def test_error_codes_may_be_added_and_never_dropped_or_moved(code, change, breaks):
    assert interface.breaks_in_error_codes(*edited("error-codes.json", code, change)) == breaks
