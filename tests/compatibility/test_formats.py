"""What was stored in any released format opens, whole, in this release."""

import json
import shutil

import pytest

from tests.compatibility.release import as_far_as
from tests.support.api import Table
from tests.support.every_event import answers
from tests.support.furnished import DOCUMENT
from tests.support.servers import ROOT, Process

FORMATS = sorted((ROOT / "tests/fixtures").glob("format-*"))
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def assert_whole_and_playable(gm, folder):
    expected = json.loads((folder / "answers.json").read_text(encoding="utf-8"))
    assert as_far_as(expected, answers(gm)) == expected
    assert gm.export() == (folder / "campaign.jsonl").read_bytes()
    played = gm.post(f"characters/{expected['characters'][0]['id']}/moves/take-cover")
    assert played["events"][0]["seq"] == len(expected["events"]) + 1


@every_format
def test_a_stored_export_imports(server, folder):
    imported = server.owner.restore((folder / "campaign.jsonl").read_bytes())

    assert_whole_and_playable(
        Table(server.http, server.owner.token, imported["result"]["id"]), folder
    )


@every_format
def test_a_stored_database_opens(sqlite_store, folder):
    shutil.copy(folder / sqlite_store.sqlite_name, sqlite_store.data_dir)

    with Process(sqlite_store) as server:
        [campaign] = server.owner.items("/v1/campaigns")
        gm = Table(server.http, server.owner.token, campaign["id"])

        assert_whole_and_playable(gm, folder)
        bot_and_its_guest = [] if folder.name == "format-1" else [0, 0]
        played = [len(member["characters"]) for member in gm.items("members")]
        assert played == [0, 1, 1, 1, *bot_and_its_guest]
        assert gm.get("/v1/rulesets/puddlewick-house-rules")["meters"][0]["id"] == "luck"


def test_the_fixtures_hold_every_type_of_event():
    exports = b"".join((folder / "campaign.jsonl").read_bytes() for folder in FORMATS)
    lines = map(json.loads, exports.split(b"\n")[:-1])

    stored = {line["event"]["type"] for line in lines if "event" in line}

    assert stored == set(DOCUMENT["components"]["schemas"]["Event"]["discriminator"]["mapping"])
