"""schemathesis on the whole API, with every check, and real ids to start from."""

import json
import re
import subprocess

import pytest

from tests.support import STORES, THOROUGH
from tests.support.furnished import OPERATIONS, Furnished
from tests.support.servers import ROOT, SCRIBE, Process, environment

# A worker for each store.
EACH_STORE = [pytest.param(kind, marks=pytest.mark.xdist_group(kind)) for kind in STORES]
pytestmark = [
    pytest.mark.slow(longest=True),
    pytest.mark.parametrize("store", EACH_STORE, indirect=True),
]

# Their bodies must hold a secret or another real id, which only the examples test can give them.
NEED_MORE_THAN_PATH_IDS = {
    "accept_invite", "give_barter", "give_gear", "import_campaign", "write_bond",
}  # fmt: skip
ONE_BY_ONE = f"""
continue-on-failure = true
phases.stateful.enabled = false
generation.max-examples = {25 if THOROUGH else 3}
"""
IN_SEQUENCE = f"""
phases.examples.enabled = false
phases.coverage.enabled = false
phases.fuzzing.enabled = false
generation.max-examples = {300 if THOROUGH else 100}
phases.stateful.max-steps = 20
# The document's own links are what is under test; guessed ones would crowd them out.
phases.stateful.inference.algorithms = []
"""
# A campaign has so many links that few sequences would reach a character, and none go on from it.
OF_A_CHARACTER = """
[[operations]]
exclude-path-regex = "^/v1/campaigns(/[^/]+/characters(/[{].*)?)?$"
enabled = false
"""
SECTION = '[[operations]]\ninclude-operation-id = "{}"\nparameters = {{ {} }}'


def config_with_real_ids(owner):
    """Each operation that writes gets a campaign to itself, so that none spoils another's."""
    shared, sections = Furnished(owner), []
    for operation, (method, path, _) in OPERATIONS.items():
        if "{" in path:
            ids = (shared if method == "GET" else Furnished(owner, operation)).ids
            values = {f"path.{name}": value for name, value in ids.items() if f"{{{name}}}" in path}
            if operation == "get_diff":
                values["query.from"] = 2
            if operation == "erase_campaign":
                values["query.confirm"] = "Furnished"
            listed = ", ".join(f'"{name}" = {json.dumps(value)}' for name, value in values.items())
            sections.append(SECTION.format(operation, listed))
    return "\n".join(sections)


def run_schemathesis(server, folder, config):
    """Its report, and the operations that it got a success from."""
    (folder / "schemathesis.toml").write_text(config)
    variables = environment(
        SCHEMATHESIS_HOOKS=str(ROOT / "tests/support/schemathesis_hooks.py"),
        RULESET_MEDIA_TYPE=f"application/{'json' if server.settings.database_url else 'yaml'}",
        OWN_TOKEN_ID=server.owner.items("/v1/me/tokens")[0]["id"],
    )
    set_up = len(server.log)
    command = [
        SCRIBE.with_name("schemathesis"), "run", f"{server.url}/openapi.json",
        "--header", f"Authorization: Bearer {server.owner.token}",
        "--checks=all", "--seed=1", "--generation-database=none",
    ]  # fmt: skip
    run = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    logged = [json.loads(line) for line in server.log[set_up:].splitlines() if line.startswith("{")]
    return run.stdout, {each.get("operation") for each in logged if each.get("status", 500) < 300}


def test_every_operation_keeps_to_the_document(store, tmp_path):
    with Process(store) as server:
        config = ONE_BY_ONE + config_with_real_ids(server.owner)

        _, succeeded = run_schemathesis(server, tmp_path, config)

    assert set(OPERATIONS) - succeeded <= NEED_MORE_THAN_PATH_IDS


def test_sequences_of_linked_operations_keep_to_the_document(store, tmp_path):
    # No ids are configured here, since they would take the place of those that links carry.
    with Process(store) as server:
        report, _ = run_schemathesis(server, tmp_path, IN_SEQUENCE)

    assert int(re.search(r"API Links: +(\d+) covered", report)[1]) >= 20, report


def test_sequences_of_a_characters_operations_keep_to_the_document(store, tmp_path):
    with Process(store) as server:
        report, succeeded = run_schemathesis(server, tmp_path, IN_SEQUENCE + OF_A_CHARACTER)

    reached = {each for each in succeeded if each and "{character}" in OPERATIONS[each][1]}
    assert len(reached) >= 5, report
