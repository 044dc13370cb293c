"""An export is untrusted: it comes in whole and the same, or not at all."""

import json

import pytest

from tests.support.api import Refused, Table, refused
from tests.support.exports import lines_of, rechained, saved


def refusal_of(gm, export):
    before = len(gm.items("/v1/campaigns"))
    with pytest.raises(Refused) as caught:
        gm.restore(export)
    problem = caught.value.problem
    assert (problem["status"], problem["code"]) == (409, "invalid-export")
    assert len(gm.items("/v1/campaigns")) == before
    return problem["errors"][0]["line"], problem["detail"]


@pytest.fixture
def gm(server):
    return server.owner.host().found()


def test_an_export_holds_the_rules_and_no_token(played):
    played.upload("{id: ours, name: Ours, extends: blorbs, levels: {base_cost: 1}}")
    played.put("ruleset", ruleset="ours")
    player, export = played.invite(), played.export()

    assert [
        line["event"]["rules"]["id"] for line in lines_of(export)[1:-1] if "rules" in line["event"]
    ] == ["blorbs", "ours"]
    assert rechained(lines_of(export)) == saved(lines_of(export))
    for secret in (played.token, player.token, played.id):
        assert secret.encode() not in export


def test_an_import_is_the_same_campaign_with_its_characters_waiting(server, played, pip):
    played.patch(f"members/{played.invite().user_id}", characters=[pip.id])
    host = server.owner.host()

    copy = Table(host.http, host.token, host.restore(played.export())["result"]["id"])

    for path in ("characters", "events", "sessions/1/log", "verification", "export"):
        assert copy.request("GET", path).content == played.request("GET", path).content
    assert [member["characters"] for member in copy.items("members")] == [[]]
    assert copy.choose(copy.items("plays")[0], "ride", "fight")["pending"] == []
    with refused("forbidden"):
        played.invite("gm").restore(played.export())


def test_an_export_is_304_until_the_log_grows(played):
    unchanged = {"If-None-Match": played.request("GET", "export").headers["ETag"]}

    assert played.request("GET", "export", headers=unchanged).status_code == 304
    played.post("notes", text="One more")
    assert played.request("GET", "export", headers=unchanged).status_code == 200


def test_an_export_can_stop_at_a_point(played):
    assert played.restore(played.export(at=3))["seq"] == 3


def test_a_file_saved_again_imports_the_same(played):
    export = played.export()
    lines = lines_of(export)
    backwards = json.loads(
        json.dumps(lines), object_hook=lambda fields: dict(reversed(fields.items()))
    )
    copies = [
        b"\xef\xbb\xbf" + export,
        export.replace(b"\n", b"\r\n"),
        b"\n" + export.replace(b"\n", b"\n \n") + b"\n",
        export.rstrip(),
        export.decode().encode("utf-16"),
        saved(backwards, separators=(" , ", " : ")),
        export.replace(b'"amount":3,', b'"amount":3.0,'),
    ]

    for copy in copies:
        assert copy != export
        assert played.opening(played.restore(copy)).export() == export


def test_a_damaged_file_is_refused_with_its_line(played):
    export = played.export()
    lines = export.split(b"\n")[:-1]
    harm = len(lines) - 1

    def without(number):
        return b"\n".join(lines[: number - 1] + lines[number:])

    damaged = [
        (b"", 1, "not a Scribe export"),
        (without(1), 1, "not a Scribe export"),
        (export.replace(b'"format":1', b'"format":2', 1), 1, "format 2"),
        (without(len(lines)), harm, "cut short"),
        (export[:-150], harm, "cut or edited"),
        (without(harm), harm, "trailer counts"),
        (without(5), 5, "Event 4 is missing"),
        (b"\n".join([*lines[:4], lines[5], lines[4], *lines[6:]]), 5, "out of order"),
        (export.replace(b'"suffered":2', b'"suffered":1'), harm, "was altered"),
        (b"\n\n" + export.replace(b"miller", b"mill\xe9r"), harm + 1, "not UTF-8"),
        (export + export, len(lines) + 1, "after the trailer"),
    ]

    for file, line, words in damaged:
        found, detail = refusal_of(played, file)
        assert (found, words in detail) == (line, True), detail


FORGERIES = {
    "wrong version": ("SufferedHarm", lambda event: event.update(aggregate_version=1)),
    "wrong kind": ("AddedNote", lambda event: event.update(aggregate="npc")),
    "unknown to this release": ("SufferedHarm", lambda event: event.update(version=2)),
    "cannot be read": ("SufferedHarm", lambda event: event["data"].update(lost="all")),
    "does not exist": (
        "SufferedHarm",
        lambda e: e.update(aggregate_id=e["command_id"], aggregate_version=1),
    ),
    "older than": ("SufferedHarm", lambda event: event.update(time="2001-01-01T00:00:00Z")),
    "not the end of a command": ("SufferedHarm", lambda event: event.update(command_end=99)),
    "names no result": ("SufferedHarm", lambda event: event["command"]["result"].update(key="x")),
    "not past": ("Rewound", lambda event: event["data"].update(to=event["seq"])),
    "misstates": ("Rewound", lambda event: event["data"].update(to_version=1)),
    "misnumbers": ("SessionStarted", lambda event: event["data"].update(number=0)),
    "belongs to no play": ("RolledMove", lambda event: event.update(play_id=None)),
    "falls in no band": ("AdoptedRuleset", lambda event: event["rules"]["bands"].pop()),
}


def test_a_forgery_with_a_perfect_chain_is_refused_if_it_makes_no_sense(played):
    export = played.export()

    for words, (event_type, forge) in FORGERIES.items():
        lines = lines_of(export)
        event = next(line["event"] for line in lines[1:] if line["event"]["type"] == event_type)
        forge(event)
        line, detail = refusal_of(played, rechained(lines))
        assert (line, words in detail) == (event["seq"] + 1, True), detail


def test_a_fault_found_only_while_writing_leaves_nothing_behind(played):
    lines = lines_of(played.export())
    lines[-2]["event"]["command_id"] = lines[1]["event"]["command_id"]

    assert "the same id" in refusal_of(played, rechained(lines))[1]
