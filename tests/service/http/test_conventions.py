"""Receipts, paging, ETags, dry runs, CORS, the rate limit and the request log."""

import json
from dataclasses import replace

import pytest

from tests.support.api import Client, refused, types_of
from tests.support.servers import Process


def test_a_receipt_has_the_events_the_changed_sheets_and_the_result(gm, pip):
    bram = gm.create("Bram")
    gear = pip.gain("shield")

    receipt = pip.post(f"gear/{gear}/give", to=bram)

    assert types_of(receipt) == ["LostGear", "GainedGear"]
    assert receipt["seq"] == receipt["events"][-1]["seq"] == gm.head
    assert {(e["command_id"], e["command_end"]) for e in receipt["events"]} == {
        (receipt["command_id"], gm.head)
    }
    assert receipt["sheets"] == [pip.sheet, bram.sheet]
    assert receipt["result"] == pip.sheet


def test_a_command_that_is_already_satisfied_records_nothing(gm, pip):
    head = gm.head

    receipt = pip.patch(name="Pip")

    assert (receipt["events"], receipt["seq"], gm.head) == ([], head, head)


def test_every_list_pages_to_the_same_items(gm):
    for number in range(1, 4):
        hero = gm.create()
        gm.post("sessions")
        gm.post("scenes", place="Here")
        gm.post("notes", text="A note")
        gm.post(f"sessions/{number}/end")
        gm.invite()
        gm.post("invites", role="viewer")
    for _ in range(3):
        hero.move("charm-creature", 6, 6)
    lists = ["characters", "sessions", "scenes", "notes", "plays", "pending", "events", "members"]

    for path in (*lists, "invites", f"characters/{hero.id}/moves", "/v1/rulesets"):
        pages = [gm.get(path, limit=2)]
        while pages[-1]["next"] is not None:
            pages.append(gm.get(path, limit=2, after=pages[-1]["next"]))
        assert len(pages) > 1, path
        assert all(page["items"] for page in pages), path
        assert [item for page in pages for item in page["items"]] == gm.items(path), path


def test_a_read_is_304_until_what_it_shows_changes(gm, pip):
    unchanged = {"If-None-Match": pip.request("GET").headers["ETag"]}
    gm.post("notes", text="This is not about Pip.")

    again = pip.request("GET", headers=unchanged)
    pip.post("xp", amount=1)

    assert (again.status_code, again.content) == (304, b"")
    assert int(again.headers["Scribe-Seq"]) == gm.head - 1
    assert pip.request("GET", headers=unchanged).status_code == 200


def test_if_match_lets_a_write_through_only_on_the_sheet_that_was_read(pip):
    def mark_xp(tag):
        return pip.request("POST", "xp", json={"amount": 1}, headers={"If-Match": tag})

    first_tag = pip.request("GET").headers["ETag"]
    second_tag = mark_xp(first_tag).headers["ETag"]

    assert mark_xp(first_tag).status_code == 412
    assert mark_xp(second_tag.strip('"')).status_code == 200
    assert pip.sheet["xp"] == 2


@pytest.mark.parametrize("altered", ['W/"{}"', '"{}-gzip"', 'W/"{}-zstd"', '"other", "{}--gzip"'])
def test_an_etag_still_matches_after_a_proxy_has_altered_it(sqlite_server, altered):
    pip = sqlite_server.owner.found().create()

    def tag_of(path):
        return altered.format(pip.request("GET", path).headers["ETag"].strip('"'))

    for path in (pip.path, f"{pip.table.path}/export", "/console/main.js"):
        assert pip.request("GET", path, headers={"If-None-Match": tag_of(path)}).status_code == 304
    unchanged = {"If-Match": tag_of(pip.path)}
    marks = [pip.request("POST", "xp", json={"amount": 1}, headers=unchanged) for _ in range(2)]
    assert [each.status_code for each in marks] == [200, 412]


def test_a_dry_run_gives_the_receipt_and_records_nothing(server, gm, pip):
    head, dry = gm.head, {"dry_run": "true"}

    rehearsed = pip.send("POST", "moves/take-cover", json={"dice": [1, 1]}, params=dry)
    founded = server.owner.send(
        "POST", "/v1/campaigns", json={"name": "N", "ruleset": "blorbs"}, params=dry
    )

    assert (gm.head, pip.sheet["xp"]) == (head, 0)
    real = pip.post("moves/take-cover", dice=[1, 1])
    assert (types_of(rehearsed), rehearsed["sheets"]) == (types_of(real), real["sheets"])
    with refused("not-found"):
        gm.get(f"/v1/campaigns/{founded['result']['id']}")


def test_a_dry_run_never_rolls_the_servers_dice(pip):
    with refused("dry-run-needs-dice"):
        pip.send("POST", "moves/take-cover", params={"dry_run": "true"})


def test_cors_is_open_and_exposes_the_apis_headers_on_errors_too(gm):
    origin = {"Origin": "https://frontend.example"}
    asking = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization, idempotency-key",
    }

    preflight = gm.http.options(gm.path, headers=origin | asking)

    assert preflight.status_code == 204
    assert "idempotency-key" in preflight.headers["Access-Control-Allow-Headers"].lower()
    for response in (gm.request("GET", headers=origin), gm.http.get(gm.path, headers=origin)):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        exposed = response.headers["Access-Control-Expose-Headers"].lower()
        assert all(name in exposed for name in ("etag", "scribe-seq", "retry-after"))


def test_cors_can_be_narrowed_and_a_fast_caller_is_slowed_alone(sqlite_store):
    with Process(
        replace(sqlite_store, rate_limit=1), SCRIBE_CORS_ORIGINS="https://ours.example/"
    ) as server:
        other = server.owner.host()
        responses = [
            server.owner.request("GET", "/v1/me", headers={"Origin": origin})
            for origin in ["https://ours.example", "https://theirs.example"] * 10
        ]

        assert responses[0].headers["Access-Control-Allow-Origin"] == "https://ours.example"
        assert "Access-Control-Allow-Origin" not in responses[1].headers
        slowed = next(response for response in responses if response.status_code == 429)
        assert slowed.headers["Retry-After"] == "1"
        assert other.request("GET", "/v1/me").status_code == 200


def test_the_request_log_has_ids_and_no_secrets(sqlite_store):
    with Process(sqlite_store) as server:
        gm = server.owner.found()
        code = gm.post("invites", role="player")["code"]
        token = Client(server.http, None).post("/v1/invites/accept", code=code)["token"]
        gm.post("notes", text="the-butler-did-it", visibility="gm")
        gm.request("GET", "events?q=the-butler-did-it", headers={"X-Request-Id": "from-the-proxy"})
        user = gm.user_id

    lines = [json.loads(line) for line in server.log.splitlines()]
    [line] = [each for each in lines if each["request_id"] == "from-the-proxy"]
    assert (line["operation"], line["status"], line["user"]) == ("list_events", 200, user)
    assert len({each["request_id"] for each in lines}) == len(lines) == 6
    stored = b"".join(file.read_bytes() for file in sqlite_store.data_dir.iterdir())
    for secret in (server.owner.token, code, token):
        assert secret not in server.log + server.banner
        assert secret.encode() not in stored
    assert "butler" not in server.log
