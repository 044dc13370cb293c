"""HEAD, on everything that takes GET."""

import socket

import pytest

from service.http import console, docs
from tests.support.api import Client
from tests.support.furnished import OPERATIONS, Furnished

READS = [name for name, (method, _, _) in OPERATIONS.items() if method == "GET"]
OF_ONE_ANSWER = {"date", "x-request-id", "transfer-encoding"}


@pytest.fixture(scope="module")
def campaign(sqlite_server):
    return Furnished(sqlite_server.owner)


def described(response):
    headers = {k: v for k, v in response.headers.items() if k not in OF_ONE_ANSWER}
    return response.status_code, headers


def test_every_read_gives_the_status_and_headers_of_its_get(campaign):
    # The metrics count the very requests that ask for them.
    for operation in set(READS) - {"get_metrics"}:
        get = campaign.example_call(campaign.gm, operation)

        head = campaign.gm.request("HEAD", get.url.raw_path.decode())

        assert described(head) == described(get), operation
    assert campaign.gm.request("HEAD", "/metrics").status_code == 200


def test_so_do_the_pages_and_their_files(sqlite_server):
    paths = {route.path for route in (*docs.router.routes, *console.router.routes)}

    for path in (each.replace("{asset:path}", "main.js") for each in paths):
        get = sqlite_server.http.get(path).raise_for_status()

        assert described(sqlite_server.http.head(path)) == described(get), path


def test_it_is_refused_and_cached_as_a_get_is(campaign):
    gm = campaign.gm
    unchanged = {"If-None-Match": gm.request("GET", "export").headers["ETag"]}

    assert Client(gm.http, None).request("HEAD", gm.path).status_code == 401
    assert campaign.player.request("HEAD", "export").status_code == 403
    assert gm.request("HEAD", "export", headers=unchanged).status_code == 304
    assert gm.request("HEAD", "rewinds/1/nothing").status_code == 404
    assert gm.request("HEAD", "stream-tickets").status_code == 405


@pytest.mark.parametrize("path", ["stream", "export", "characters"])
def test_no_body_follows_and_the_connection_serves_the_next_request(campaign, path):
    gm, url = campaign.gm, campaign.gm.http.base_url
    headers = f"HTTP/1.1\r\nHost: scribe\r\nAuthorization: Bearer {gm.token}\r\n"

    with socket.create_connection((url.host, url.port), timeout=60) as connection:
        connection.sendall(f"HEAD {gm.path}/{path} {headers}\r\n".encode())
        connection.sendall(f"GET /health/live {headers}Connection: close\r\n\r\n".encode())
        first, second, body = connection.makefile("rb").read().split(b"\r\n\r\n")

    assert (first[:12], second[:12], body) == (b"HTTP/1.1 200", b"HTTP/1.1 200", b'{"status":"ok"}')
