import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

from service.clock import system_clock
from service.delivery import stream
from service.http import server as http_server
from tests.support import eventually
from tests.support.api import Client, Table, refused
from tests.support.servers import Process, Threaded
from tests.support.streams import following, one_command


def ids_up_to(frames, last):
    ids = []
    while last not in ids:
        ids += one_command(frames)[0]
    return ids


def test_each_command_arrives_as_its_events_and_a_commit_with_its_sheets(gm, pip):
    with following(gm) as frames:
        receipt = pip.post("moves/take-cover", dice=[1, 1])
        events = [next(frames), next(frames)]
        _, commit = one_command(frames)
        gm.post("rewinds", to=2)

        assert events == [{"id": str(event["seq"]), "data": event} for event in receipt["events"]]
        assert commit == {key: receipt[key] for key in ("command_id", "seq", "sheets")} | {
            "removed_characters": []
        }
        assert one_command(frames)[1]["removed_characters"] == [pip.id]


def test_it_resumes_even_inside_a_command_and_last_event_id_beats_after(gm, pip):
    miss = pip.post("moves/take-cover", dice=[1, 1])
    pip.post("xp", amount=1)

    with following(gm, {"Last-Event-ID": str(miss["seq"] - 1)}, after=0, follow="false") as frames:
        ids, commit = one_command(frames)
        assert (ids, commit["sheets"]) == ([miss["seq"]], miss["sheets"])
        assert one_command(frames)[0] == [gm.head]
        assert list(frames) == []
    with refused("past-the-head"):
        gm.get("stream", after=gm.head + 1)


def test_no_gap_and_no_duplicate_across_processes_and_a_restart(server, gm, pip):
    with Process(server.settings) as other, ThreadPoolExecutor(4) as pool:
        there = Table(other.http, gm.token, gm.id)
        with following(there, after=0) as frames:
            list(pool.map(lambda hero: hero.move("take-cover"), [pip, there.acting_for(pip)] * 60))
            seen = ids_up_to(frames, gm.head)
            other.process.terminate()
            assert list(frames) == []
        # It would give up on a stream only after its time limit, and say so in its log.
        assert (other.process.wait(), "timeout" in other.log) == (0, False)
    pip.move("take-cover")

    with following(gm, {"Last-Event-ID": str(seen[-1])}) as frames:
        assert seen + ids_up_to(frames, gm.head) == list(range(1, gm.head + 1))


def test_a_secret_shows_only_as_what_it_does_to_a_sheet(gm, pip):
    with following(gm.invite("viewer")) as frames:
        pip.move("take-cover", 6, 6, visibility="gm")
        gm.post("notes", text="Hush", visibility="gm")
        pip.move("take-cover", 1, 1, visibility="gm")

        ids, commit = one_command(frames)

    assert (ids, commit["command_id"], commit["sheets"][0]["xp"]) == ([], None, 1)


def test_a_stream_closes_when_its_member_is_removed_or_its_campaign_erased(gm):
    player = gm.invite()
    with following(player) as theirs, following(gm) as ours:
        gm.delete(f"members/{player.user_id}")
        gm.post("notes", text="Now that they have gone")

        assert list(theirs) == []
        assert one_command(ours)[0] == [3]
        gm.delete(confirm="A campaign")
        assert list(ours) == []


def test_a_ticket_opens_one_stream_and_ends_with_its_token_membership_or_time(store, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.05)
    later = [timedelta()]
    with Threaded(store, clock=lambda: system_clock() + later[0]) as server:
        gm, elsewhere = server.owner.found(), server.owner.found()
        browser, revoked, removed = Table(server.http, None, gm.id), gm.invite(), gm.invite()
        tickets = [member.post("stream-tickets")["ticket"] for member in (revoked, removed, gm)]
        endings = [
            lambda: gm.delete(f"/v1/users/{revoked.user_id}/tokens"),
            lambda: gm.delete(f"members/{removed.user_id}"),
            lambda: later.insert(0, timedelta(hours=12, seconds=1)),
        ]
        for path in (f"{elsewhere.path}/stream", f"{gm.path}/events"):
            with refused("unauthorized", 401):
                Client(server.http, None).get(path, ticket=tickets[2])

        for ticket, end in zip(tickets, endings, strict=True):
            with following(browser, ticket=ticket) as frames:
                assert "comment" in next(frames)
                end()
                assert all("comment" in frame for frame in frames)
            assert browser.request("GET", "stream", params={"ticket": ticket}).status_code in (
                401,
                404,
            )


def test_a_reader_who_stops_reading_is_dropped_and_holds_nobody_up(sqlite_store, monkeypatch):
    monkeypatch.setattr(http_server, "STALLED_SECONDS", 0.1)
    with Threaded(sqlite_store) as server, socket.socket() as stalled:
        gm = server.owner.found()
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.http.base_url.port))
        headers = f"Host: x\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        stalled.sendall(f"GET {gm.path}/stream HTTP/1.1\r\n{headers}".encode())
        assert eventually(lambda: server.services.hub._feeds)

        def dropped_after_more_play():
            gm.post("notes", text="🐸" * 10_000)
            return not server.services.hub._feeds

        assert eventually(dropped_after_more_play)


def test_idle_streams_hold_no_database_connection(postgres_server):
    gm = postgres_server.owner.found()

    with ExitStack() as streams:
        # Three times as many as the pool has connections.
        readers = [streams.enter_context(following(gm)) for _ in range(30)]
        gm.post("notes", text="Can you all hear me?")

        assert [one_command(frames)[0] for frames in readers] == [[3]] * 30


def test_an_empty_ticket_beside_a_token_is_ignored(gm):
    answer = gm.request("GET", "stream", params={"follow": "false", "ticket": ""})
    assert answer.status_code == 200
