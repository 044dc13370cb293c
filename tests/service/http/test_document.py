"""The generated files, and that the server does what they say."""

import re

import jsonschema_rs
import pytest

from service.reference.files import generated_files
from tests.support.furnished import DOCUMENT, OPERATIONS, Furnished
from tests.support.servers import ROOT


def schema_faults(value, schema):
    validator = jsonschema_rs.Draft202012Validator(schema | {"components": DOCUMENT["components"]})
    return [error.message for error in validator.iter_errors(value)]


def test_the_committed_generated_files_are_current():
    stale = [name for name, made in generated_files().items() if (ROOT / name).read_bytes() != made]

    assert stale == [], "Run ./run generate"


def test_the_server_serves_the_committed_document(sqlite_server):
    assert sqlite_server.http.get("/openapi.json").json() == DOCUMENT


def test_every_example_fits_its_schema():
    schemas = DOCUMENT["components"]["schemas"].values()
    examples = [(example, schema) for schema in schemas for example in schema.get("examples", [])]
    for _, _, described in OPERATIONS.values():
        if media := described.get("requestBody", {}).get("content", {}).get("application/json"):
            examples.append((media["example"], media["schema"]))

    assert len(examples) > 50
    assert [fault for example, schema in examples for fault in schema_faults(example, schema)] == []


def test_every_operations_example_succeeds_and_its_answer_fits_its_schema(sqlite_server):
    shared = Furnished(sqlite_server.owner)
    for operation, (method, _, described) in OPERATIONS.items():
        campaign = shared if method == "GET" else Furnished(sqlite_server.owner, operation)

        # Other tests know the shared server's owner by name.
        response = campaign.example_call(
            campaign.player if operation == "edit_me" else campaign.gm, operation
        )

        assert response.is_success, (operation, response.text)
        content = described["responses"][str(response.status_code)].get("content", {})
        if response.headers.get("Content-Type") == "application/json":
            schema = content["application/json"]["schema"]
            assert schema_faults(response.json(), schema) == [], operation


def test_every_event_type_has_exactly_typed_data():
    schemas = DOCUMENT["components"]["schemas"]
    mapping = schemas["Event"]["discriminator"]["mapping"]

    assert {"RolledMove", "MarkedXP", "LeveledUp", "SavedLegacy", "Respawned"} < set(mapping)
    for name in mapping:
        base, event = schemas[f"{name}Event"]["allOf"]
        assert event["properties"]["data"] == {"$ref": f"#/components/schemas/{name}"}
        assert event["required"] == ["type", "data"]
        assert base == {"$ref": "#/components/schemas/EventBase"}
    assert schemas["EventBase"]["required"] == list(schemas["EventBase"]["properties"])


def test_an_event_of_a_newer_type_fits_but_a_known_one_with_the_wrong_data_does_not():
    event = {"$ref": "#/components/schemas/Event"}
    [rolled] = DOCUMENT["components"]["schemas"]["RolledMoveEvent"]["examples"]

    assert schema_faults(rolled | {"type": "Teleported", "data": {"to": "Mars"}}, event) == []
    assert schema_faults(rolled | {"data": {"to": "Mars"}}, event) != []
    assert schema_faults(rolled | {"seq": "first"}, event) != []


def _objects_under(tree):
    """Each schema of an object with fixed fields that `tree` leads to."""
    found, waiting = {}, [tree]
    while waiting:
        for section, name in re.findall(r"#/components/(\w+)/(\w+)", str(waiting.pop())):
            if (section, name) not in found:
                found[section, name] = DOCUMENT["components"][section].get(name, {})
                waiting.append(found[section, name])
    return {
        name: schema for (_, name), schema in found.items() if {"properties", "allOf"} & set(schema)
    }


def test_every_answer_may_gain_fields_and_no_request_may():
    operations = [described for _, _, described in OPERATIONS.values()]
    answers = _objects_under([[each["responses"] for each in operations], DOCUMENT["webhooks"]])
    requests = _objects_under([each.get("requestBody") for each in operations])

    assert {"Sheet", "Ruleset", "Problem"} < set(answers)
    assert [name for name in answers if "additionalProperties" in answers[name]] == []
    assert {schema.get("additionalProperties") for schema in requests.values()} == {False}


@pytest.mark.parametrize("needed", ["campaign", "character", "play", "gear", "bond", "session"])
def test_links_lead_to_every_operation_that_needs_an_id(needed):
    linked = {
        link["operationId"]
        for _, _, described in OPERATIONS.values()
        for response in described["responses"].values()
        for link in response.get("links", {}).values()
    }
    ending_in_it = re.compile(r"\{" + needed + r"}[^{]*$")

    wanted = {name for name, (_, path, _) in OPERATIONS.items() if ending_in_it.search(path)}

    assert wanted
    assert wanted <= linked


def test_the_docs_page_loads_nothing_from_elsewhere(sqlite_server):
    page = sqlite_server.http.get("/docs")
    sources = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)

    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert len(sources) == 3
    for source in sources:
        assert source.startswith("/docs/")
        assert sqlite_server.http.get(source).status_code == 200
