"""Has anyone touched the record?"""

import json
from uuid import UUID

from tests.support.servers import Process, scribe, sql


def tamper(server, gm, statement, *arguments):
    return sql(
        server.settings,
        statement.replace("WHERE", "WHERE campaign_id = $1 AND"),
        UUID(gm.id),
        *arguments,
    )


def problems(gm, **query):
    verification = gm.get("verification", **query)
    assert verification["ok"] == (not verification["problems"])
    return [(problem["seq"], problem["detail"]) for problem in verification["problems"]]


def test_an_untouched_campaign_verifies_and_still_holds_a_hash_noted_earlier(played):
    events = played.items("events")

    assert played.get("verification", head=events[3]["hash"]) == {
        "ok": True,
        "events": len(events),
        "head_hash": events[-1]["hash"],
        "noted_seq": 4,
        "problems": [],
    }
    assert "No event has the noted hash" in problems(played, head="0" * 64)[0][1]


def test_one_changed_byte_is_reported_at_its_event(server, played):
    [[body]] = tamper(server, played, "SELECT body FROM events WHERE seq = 5")

    for position in (0, body.index(b"Pip"), len(body) - 1):
        changed = body[:position] + b"X" + body[position + 1 :]
        tamper(server, played, "UPDATE events SET body = $2 WHERE seq = 5", changed)
        assert problems(played) == [(5, "Event 5 was altered: it does not have its hash.")]


def test_a_deleted_event_is_reported_at_its_place(server, played):
    for seq in (played.head, 6, 1):
        tamper(server, played, "DELETE FROM events WHERE seq = $2", seq)
        assert problems(played) == [(seq, f"Event {seq} is missing.")]


def test_reordered_and_misfiled_events_are_reported(server, played):
    tamper(server, played, "UPDATE events SET type = 'Died' WHERE seq = 7")
    assert problems(played) == [(7, "Event 7 is filed under other keys than its own.")]

    for old, new in ((5, 0), (6, 5), (0, 6)):
        tamper(server, played, "UPDATE events SET seq = $3 WHERE seq = $2", old, new)
    assert problems(played) == [
        (5, "Event 5 is missing or out of order: event 6 stands in its place.")
    ]


def test_an_edited_sheet_or_snapshot_is_reported_and_rebuild_mends_it(server, played, pip):
    sheet = json.dumps(pip.sheet | {"xp": 99}).encode()
    tamper(
        server, played, "UPDATE sheets SET body = $3 WHERE character_id = $2", UUID(pip.id), sheet
    )
    [[seq, snapshot]] = tamper(server, played, "SELECT seq, body FROM snapshots WHERE seq > 0")
    tamper(
        server,
        played,
        "UPDATE snapshots SET body = $2 WHERE seq > 0",
        snapshot.replace(b'"xp":0', b'"xp":99'),
    )

    assert problems(played) == [
        (seq, "A snapshot differs from the replay. `scribe rebuild` mends it."),
        (
            played.head,
            "The stored sheet of Pip differs from the replay. `scribe rebuild` mends it.",
        ),
    ]
    failed = scribe("verify", played.id, settings=server.settings)
    assert (failed.returncode, "sheet of Pip" in failed.stdout) == (1, True)

    scribe("rebuild", played.id, settings=server.settings)

    assert (problems(played), pip.sheet["xp"]) == ([], 0)


def test_a_campaign_too_damaged_to_load_says_so_and_can_still_be_verified(sqlite_store):
    with Process(sqlite_store) as server:
        gm = server.owner.found()
        gm.create()
    tamper(server, gm, "UPDATE events SET body = $2 WHERE seq = 3", b"{")

    with Process(sqlite_store) as server:
        gm.http = server.http
        assert gm.request("GET").json()["code"] == "damaged-log"
        assert [seq for seq, _ in problems(gm)] == [3]


def test_the_command_line_exports_verifies_offline_and_imports(server, played, tmp_path):
    file, noted = tmp_path / "campaign.jsonl", played.items("events")[3]["hash"]
    head = played.get("verification")["head_hash"]

    scribe("export", played.id, "-o", file, settings=server.settings)
    offline = scribe("verify", file, "--head", noted)
    imported = scribe("import", file, "--data-dir", tmp_path / "new")

    assert file.read_bytes() == played.export()
    assert (
        offline.stdout
        == f"{file}: ok, {played.head} events, the noted hash at seq 4, head {head}\n"
    )
    assert imported.stdout.startswith("Imported A campaign as ")
    assert scribe("verify", "--data-dir", tmp_path / "new").stdout.endswith(f"head {head}\n")
    file.write_bytes(played.export().replace(b"miller", b"butler"))
    for run in (scribe("verify", file), scribe("import", file, "--data-dir", tmp_path / "new")):
        assert run.returncode == 1
        assert f"Line {played.head}: Event {played.head - 1} was altered" in run.stdout + run.stderr


def test_an_id_that_is_cut_short_is_reported_at_its_event(sqlite_server):
    gm = sqlite_server.owner.found()
    tamper(sqlite_server, gm, "UPDATE events SET aggregate_id = '0000' WHERE seq = 2")

    assert problems(gm) == [(2, "Event 2 is filed under other keys than its own.")]
