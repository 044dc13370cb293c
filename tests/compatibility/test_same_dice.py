"""The same dice give the same events and sheets as they did in the release."""

import json

import pytest
import yaml

from tests.compatibility.release import RELEASE, recorded
from tests.compatibility.schemas import resolved
from tests.compatibility.transcript import Replay

GAMES = ["blorbs", "sword", "stonetop", "homebrew"]
# What every effect or every passive takes, and keywords that several fields take, count once.
SHARED_FIELDS = {"when", "unless", "to", "situation"}
SHARED_WORDS = {"to", "band", "chooser", "mode"}


def first_difference(server, steps):
    replay = Replay(server)
    for number, step in enumerate(steps):
        if differences := replay.differences(step):
            request = f"{step['method']} {step['path']} {json.dumps(step['body'])[:400]}"
            return "\n".join([f"Step {number}: {request}", *differences[:10]])
    return ""


@pytest.mark.parametrize("game", [*GAMES, "corners"])
def test_recorded_play_comes_out_as_it_did(sqlite_server, game):
    difference = first_difference(sqlite_server, recorded(f"play-{game}.json.gz"))

    assert not difference, difference


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda then: then["sheets"][0].update(xp=9), "sheets[0].xp: was 9, and is 0"),
        (lambda then: then["sheets"][0].update(luck=1), "sheets[0].luck: is gone"),
        (lambda then: then["events"][0]["data"].update(barter=9), "events[0].data.barter: was 9"),
        (
            lambda then: then["events"][0].update(subject_id="<1>"),
            "events[0].subject_id: was '<1>'",
        ),
        (lambda then: then["events"].clear(), "events: were [], and are ['CreatedCharacter']"),
        (lambda then: then.update(status=409, code="no"), "status: was 409 no, and is 201"),
    ],
)
def test_a_difference_names_its_step_and_its_field(sqlite_server, spoil, said):
    steps = recorded("play-stonetop.json.gz")[:3]
    spoil(steps[2]["outcome"])

    step, field, *_ = first_difference(sqlite_server, steps).splitlines()

    assert step.startswith("Step 2: POST /v1/campaigns/<")
    assert field.startswith(said)


@pytest.mark.parametrize("game", GAMES)
def test_the_recording_has_every_move_in_every_band(game):
    steps = recorded(f"play-{game}.json.gz")
    events = [event for step in steps for event in step["outcome"].get("events", ())]
    rules = next(step["outcome"]["answer"] for step in steps if step["path"].endswith("/ruleset"))

    made = {
        (event["data"]["move"], event["data"].get("roll", event["data"])["band"])
        for event in events
        if event["type"] in ("RolledMove", "MadeMove")
    }

    possible = {(move["id"], None) for move in rules["moves"] if move["outcome"]} | {
        (move["id"], band["id"])
        for move in rules["moves"]
        if move["roll"]
        for band in move["roll"]["bands"] or rules["bands"]
    }
    # The release gave that result no effect, which its source does.
    assert possible - made == ({("help-someone", "weak")} if game == "sword" else set())


def test_the_homebrew_has_every_field_and_keyword_of_the_released_format():
    schema, whole = recorded("ruleset.schema.json"), {"$ref": "#/$defs/Ruleset"}
    uploads = [step["body"] for step in recorded("play-homebrew.json.gz")[:2]]
    base, extension = map(yaml.safe_load, uploads)

    used = set(spellings(schema, whole, base | {"extends": extension["extends"]}))

    assert uploads[0] == (RELEASE / "homebrew.yaml").read_text(encoding="utf-8")
    # The schema has these two, but an upload with either is refused.
    unplayable = {("Move", "statuses", "dead"), ("Move", "statuses", "retired")}
    assert set(spellings(schema, whole)) - used == unplayable
    assert {("Formula", "per"), ("Condition", "that", "in-town"), ("Heal", "masked")} < used


def spellings(document, schema, value=..., owner=()):
    """The fields and keywords that `value` uses or, without one, all that there are."""
    if "$ref" in schema:
        owner, schema = (schema["$ref"].rpartition("/")[2],), resolved(document, schema)
    everything = value is ...
    if not everything and (tag := schema.get("discriminator")):
        member = {"$ref": tag["mapping"][value[tag["propertyName"]]]}
        yield from spellings(document, member, value)
        return
    for member in schema.get("anyOf", schema.get("oneOf", ())):
        yield from spellings(document, member, value, owner)
    for word in schema.get("enum", ()):
        if everything or word == value:
            yield (*owner, word) if owner[-1] not in SHARED_WORDS else (owner[-1], word)
    for name, field in schema.get("properties", {}).items():
        if everything or (isinstance(value, dict) and name in value):
            yield (*owner, name) if name not in SHARED_FIELDS else (name,)
            yield from spellings(
                document, field, ... if everything else value[name], (*owner, name)
            )
    yield from _spellings_of_entries(document, schema, value, owner)


def _spellings_of_entries(document, schema, value, owner):
    everything = value is ...
    for keyword, kind in (("items", list), ("additionalProperties", dict)):
        if isinstance(schema.get(keyword), dict) and (everything or isinstance(value, kind)):
            for each in [...] if everything else value.values() if kind is dict else value:
                yield from spellings(document, schema[keyword], each, owner)
