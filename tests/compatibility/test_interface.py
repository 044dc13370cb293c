"""Today's routes, schemas, codes, flags and settings only add to the release's."""

import json

from tests.compatibility import interface
from tests.compatibility.command_line import command_line
from tests.compatibility.release import recorded
from tests.support.servers import ROOT


def test_the_served_openapi_document_only_adds_to_the_releases(sqlite_server):
    today = sqlite_server.owner.get("/openapi.json")

    assert interface.breaks_in_openapi(recorded("openapi.json"), today) == []


def test_the_ruleset_schema_accepts_all_that_the_releases_did():
    today = json.loads((ROOT / "openapi/ruleset.schema.json").read_bytes())

    assert interface.breaks_in_ruleset_schema(recorded("ruleset.schema.json"), today) == []


def test_every_error_code_of_the_release_keeps_its_status():
    today = interface.error_codes((ROOT / "docs/errors.md").read_text(encoding="utf-8"))

    assert interface.breaks_in_error_codes(recorded("error-codes.json"), today) == []


def test_every_command_flag_and_setting_of_the_release_is_still_taken():
    assert interface.breaks_in_command_line(recorded("command-line.json"), command_line()) == []
