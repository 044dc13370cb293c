"""The address guard, with a stand-in resolver. Nothing here connects beyond its own receivers."""

import asyncio
import ssl
from ipaddress import ip_address, ip_network

import httpx
import pytest
import trustme

from domain.kernel.refusals import Refusal
from service.clock import system_clock
from service.delivery import http_client
from service.delivery.addresses import AddressGuard
from tests.support.api import refused
from tests.support.receiver import Receiver

pytestmark = pytest.mark.anyio

URL = httpx.URL("https://hooks.example/")
LOOPBACK = [ip_network("127.0.0.1")]
INSIDE = [
    "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
    "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1",
    "::10.0.0.1", "64:ff9b::7f00:1", "2002:a00:1::",
]  # fmt: skip


def resolving_to(*answers):
    """Each lookup gets the next answer."""
    left = list(answers)

    async def resolve(host):
        return [ip_address(each) for each in left.pop(0).split()]

    return resolve


async def post(guard, url):
    deadline = asyncio.get_running_loop().time() + 60
    client = http_client.HttpClient(guard, system_clock)
    message = http_client.Post(httpx.URL(url), "whsec_c2VjcmV0", "an-id", b"{}", deadline)
    return (await client.send(message)).outcome


@pytest.mark.parametrize("address", INSIDE)
async def test_a_name_that_resolves_inside_is_refused(address):
    with pytest.raises(Refusal, match="SCRIBE_WEBHOOK_ALLOW"):
        await AddressGuard([], resolving_to(address)).addresses_for(URL)


async def test_only_public_and_allowed_addresses_are_kept():
    guard = AddressGuard(
        [ip_network("10.0.0.0/24")], resolving_to("10.0.1.1 10.0.0.1 ::1 93.184.0.1 2600::1")
    )

    assert [str(each) for each in await guard.addresses_for(URL)] == [
        "10.0.0.1",
        "93.184.0.1",
        "2600::1",
    ]


async def test_the_address_that_was_checked_is_the_one_that_is_called(receiver):
    url = f"http://hooks.example:{receiver.port}/"

    blocked = await post(AddressGuard([], resolving_to("127.0.0.1")), url)
    allowed = await post(AddressGuard(LOOPBACK, resolving_to("127.0.0.1")), url)

    assert ("loopback" in blocked.error, allowed.verdict) == (True, "sent")
    assert [each.headers["Host"] for each in receiver.requests] == [
        f"hooks.example:{receiver.port}"
    ]


async def test_a_certificate_is_checked_against_the_name_and_not_the_address(monkeypatch):
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hooks.example").configure_cert(serving)
    trusting = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    monkeypatch.setattr(http_client, "_tls", lambda: trusting)
    guard = AddressGuard(LOOPBACK, resolving_to("127.0.0.1", "127.0.0.1"))

    with Receiver(serving) as receiver:
        right = await post(guard, f"https://hooks.example:{receiver.port}/")
        wrong = await post(guard, f"https://other.example:{receiver.port}/")

    assert (right.verdict, wrong.error) == ("sent", "The certificate is not trusted.")


def test_a_url_that_can_never_be_called_is_refused_at_once(sqlite_server, receiver):
    gm = sqlite_server.owner.found()

    for url in (receiver.url, f"http://localhost:{receiver.port}"):
        with refused("address-not-allowed"):
            gm.post("webhooks", url=url)
    for url in (
        "http://user:password@hooks.example/",
        "http://hooks.example:99999/",
        "http:///path",
    ):
        with refused("invalid-url"):
            gm.post("webhooks", url=url)
    with refused("invalid-request", saying="https://"):
        gm.post("webhooks", url="ftp://hooks.example/")
