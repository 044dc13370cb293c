"""schemathesis on the whole API, with every check, and real ids to start from."""

import json
import subprocess

from tests.support import THOROUGH
from tests.support.furnished import OPERATIONS, Furnished
from tests.support.servers import ROOT, SCRIBE, Process, environment

# Their bodies must hold a secret or another real id, which only the examples test can give them.
NEED_MORE_THAN_PATH_IDS = {"accept_invite", "give_gear", "import_campaign", "write_bond"}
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


def run_schemathesis(store, folder, phases, examples, *, real_ids):
    """The requests that the server logged during the run."""
    with Process(store) as server:
        (folder / "schemathesis.toml").write_text(
            config_with_real_ids(server.owner) if real_ids else ""
        )
        variables = environment(
            SCHEMATHESIS_HOOKS=str(ROOT / "tests/support/schemathesis_hooks.py"),
            OWN_TOKEN_ID=server.owner.items("/v1/me/tokens")[0]["id"],
        )
        before = len(server.log)
        command = [
            SCRIBE.with_name("schemathesis"), "run", f"{server.url}/openapi.json",
            "--header", f"Authorization: Bearer {store.owner_token}",
            "--checks=all", "--seed=1", f"--phases={phases}", f"--max-examples={examples}",
            "--generation-database=none",
        ]  # fmt: skip
        run = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return [
            json.loads(line) for line in server.log[before:].splitlines() if line.startswith("{")
        ]


def succeeded(requests):
    return {each.get("operation") for each in requests if each.get("status", 500) < 300}


def test_every_operation_keeps_to_the_document(store, tmp_path):
    phases = "examples,coverage,fuzzing" if THOROUGH else "examples,fuzzing"
    requests = run_schemathesis(store, tmp_path, phases, 25 if THOROUGH else 3, real_ids=True)

    assert set(OPERATIONS) - succeeded(requests) <= NEED_MORE_THAN_PATH_IDS


def test_sequences_of_linked_operations_keep_to_the_document(store, tmp_path):
    requests = run_schemathesis(
        store, tmp_path, "examples,stateful", 300 if THOROUGH else 30, real_ids=False
    )

    assert {"create_campaign", "create_character", "rewind"} <= succeeded(requests)
