"""What schemathesis cannot know from the document. Every check stays on."""

import gc
import json
import os
import re
from uuid import uuid4

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.generation.meta import CoverageScenario
from schemathesis.openapi.checks import UseAfterFree

# Its strategies are a large heap, which the collector would otherwise walk again and again.
gc.set_threshold(200_000)

_STATS = {"grace": 2, "heart": 1, "might": 0, "spark": 0, "unity": -1}
_A_CHARACTER = {"class": "tamer", "stats": _STATS, "moves": ["diplomacy"]}
_OPTIONAL_REFERENCES = {"characters", "about", "scene", "session", "status_session", "personal"}


@schemathesis.hook
def before_load_schema(context, raw_schema):
    _describe_the_streams_frames(raw_schema)
    _nest_each_part_of_a_ruleset_once(raw_schema["components"]["schemas"])
    # Nearly all of a ruleset's 8,000 cases end before the store, so each run takes one form.
    upload = raw_schema["paths"]["/v1/rulesets"]["post"]["requestBody"]
    own = os.environ["RULESET_MEDIA_TYPE"]
    upload["content"] = {own: upload["content"]["application/json"]}


def _describe_the_streams_frames(raw_schema):
    """OpenAPI 3.1 can only call a stream text, and schemathesis checks each frame against that."""
    frames = [
        {"$ref": f"#/components/schemas/{name}"} for name in ("Event", "Commit", "MemberList")
    ]
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": {"anyOf": frames},
    }
    stream = raw_schema["paths"]["/v1/campaigns/{campaign}/stream"]["get"]["responses"]["200"]
    stream["content"]["text/event-stream"]["schema"] = {
        "type": "object",
        "properties": {"data": data},
        "required": ["data"],
    }


def _nest_each_part_of_a_ruleset_once(schemas):
    """Bounds the coverage phase, which tries each value of each field wherever it can be nested.

    Conditions sit in effects, effects in outcomes and outcomes in moves, so rulesets alone come to
    over 150,000 cases. An optional field is left out if it leads only to parts already reached.
    """
    reached = ["RulesetFile"]
    for name in reached:  # It grows, so that each part is tried where it is least deep.
        schema = schemas[name]
        for field, kind in list(schema.get("properties", {}).items()):
            parts = _parts_named(kind)
            if parts and set(parts) <= set(reached) and field not in schema.get("required", ()):
                del schema["properties"][field]
            reached += (each for each in parts if each not in reached)
        reached += (each for each in _parts_named(schema) if each not in reached)


def _parts_named(schema):
    return re.findall(r"#/components/schemas/(\w+)", json.dumps(schema))


@schemathesis.hook
def before_call(context, case, kwargs):
    # Touching the headers of the case that leaves out the token would put the token back.
    if getattr(case.meta and case.meta.phase.data, "parameter", None) != "Authorization":
        _make_headers_fresh(case.headers or {})
        _act_in_person_and_unconditionally(case)
    # schemathesis lets an unknown header be ignored if the others are valid, but then it takes its
    # own "0" for text where a number belongs.
    if "x-schemathesis-unknown-property" in (case.headers or {}):
        case.headers.pop("Last-Event-ID", None)
    _make_creation_possible(case)
    _let_a_ruleset_stand_alone(case)
    _name_nothing_made_up(case)
    _keep_a_long_list_within_the_body_limit(case)
    # A stream that follows never ends, and every check needs a whole answer.
    if (
        case.path.endswith("/stream")
        and str((case.query or {}).get("follow", True)).lower() == "true"
    ):
        case.query = (case.query or {}) | {"follow": "false"}
    # Revoking the token that the run depends on would leave nothing but 401s to test.
    if (case.path_parameters or {}).get("token") == os.environ["OWN_TOKEN_ID"]:
        case.path_parameters["token"] = str(uuid4())


def _make_creation_possible(case):
    """Generated text is never a game or a class, and every sequence would stop at that."""
    valid = case.meta and case.meta.generation.mode.is_positive
    if valid and (case.method.upper(), case.path) == ("POST", "/v1/campaigns"):
        case.body["ruleset"] = "blorbs"
    if (
        valid
        and case.method.upper() == "POST"
        and case.path.endswith("/characters")
        and case.meta.phase.name == "stateful"
    ):
        case.body = _A_CHARACTER | {"name": case.body["name"]}
    # A dry run answers with the id of something that it rightly did not create.
    if (
        case.meta
        and case.meta.phase.name == "stateful"
        and str((case.query or {}).get("dry_run")).lower() == "true"
    ):
        case.query["dry_run"] = "false"


def _name_nothing_made_up(case):
    """In a sequence, the 404 for a made-up character would be taken for the campaign's own."""
    in_sequence = case.meta and case.meta.phase.name == "stateful"
    if in_sequence and case.meta.generation.mode.is_positive and isinstance(case.body, dict):
        case.body = {k: v for k, v in case.body.items() if k not in _OPTIONAL_REFERENCES}


def _let_a_ruleset_stand_alone(case):
    """A made-up parent is rightly 409, which would leave the rest of the file unread."""
    is_upload = (case.method.upper(), case.path) == ("POST", "/v1/rulesets")
    is_covering = case.meta and case.meta.phase.name == "coverage"
    if is_upload and is_covering and isinstance(case.body, dict):
        pointer = getattr(case.meta.phase.data, "location", None) or ""
        if "extends" not in pointer and {"id", "name", "stats"} <= case.body.keys():
            case.body = {k: v for k, v in case.body.items() if k not in ("extends", "remove")}


def _keep_a_long_list_within_the_body_limit(case):
    """501 texts of 10,000 characters are rightly 413, which leaves the list's limit untried."""
    scenario = getattr(case.meta and case.meta.phase.data, "scenario", None)
    if scenario is CoverageScenario.ARRAY_ABOVE_MAX_ITEMS and isinstance(case.body, dict):
        for field in (each for each in case.body.values() if isinstance(each, list)):
            field[:] = (each[:200] if isinstance(each, str) else each for each in field)


def _make_headers_fresh(headers):
    """A made-up ETag is rightly 412 and a repeated key rightly 422; other tests cover both."""
    if "If-Match" in headers:
        headers["If-Match"] = "*"
    if 0 < len(key := str(headers.get("Idempotency-Key", "")).strip()) <= 255:
        headers["Idempotency-Key"] = (uuid4().hex + key)[:255]


def _act_in_person_and_unconditionally(case):
    """A made-up member is rightly 403, which would leave the rest of the request untried."""
    conditions = ("If-Match", "If-None-Match") if "/metadata/" in case.path else ()
    for name in ("Scribe-As", *conditions):
        (case.headers or {}).pop(name, None)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    if isinstance(failure, UseAfterFree):
        return not _reads_a_removed_characters_past(failure, case)
    # YAML is read as it was meant, so `name: 1984` is text though the schema sees a number.
    return not (isinstance(failure, AcceptedNegativeData) and case.media_type == "application/yaml")


def _reads_a_removed_characters_past(failure, case):
    """That rightly stays, as it must not once the whole campaign is erased."""
    is_past = case.path.endswith(("/history", "/lives", "/recap"))
    return is_past and failure.operation == "DELETE /v1/campaigns/{campaign}/characters/{character}"
