"""Which addresses a webhook may call: the public internet, and the networks that are allowed."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import httpx

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network
Resolver = Callable[[str], Awaitable[Sequence[Address]]]

# IPv6 addresses that end in an IPv4 address, which is where they really lead.
_CARRYING_IPV4 = [IPv6Network(each) for each in ("::ffff:0:0/96", "64:ff9b::/96")]
_PUBLIC_IPV6 = IPv6Network("2000::/3")


async def system_resolver(host: str) -> list[Address]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(each[4][0]) for each in found))


class AddressGuard:
    def __init__(self, allowed: Sequence[Network], resolver: Resolver = system_resolver) -> None:
        self._allowed = allowed
        self._resolver = resolver

    def require_plausible(self, url: str) -> None:
        """The checks that need no DNS lookup. Each delivery checks the resolved address again."""
        try:
            parsed = httpx.URL(url)
            usable = bool(parsed.host) and 0 < (80 if parsed.port is None else parsed.port) < 65536
        except (httpx.InvalidURL, ValueError):
            usable = False
        if not usable or parsed.userinfo:
            raise Refusal(
                Code.INVALID_URL, "`url` needs a host, and cannot hold a user name or password."
            )
        if address := _literal("127.0.0.1" if parsed.host == "localhost" else parsed.host):
            self._permitted([address])

    async def addresses_for(self, url: httpx.URL) -> Sequence[Address]:
        """Connect to these and to nothing else: a second lookup could answer otherwise."""
        host = url.raw_host.decode("ascii")
        literal = _literal(host)
        return self._permitted([literal] if literal else await self._resolver(host))

    def _permitted(self, addresses: Sequence[Address]) -> list[Address]:
        if permitted := [address for address in addresses if self._permits(address)]:
            return permitted
        raise Refusal(
            Code.ADDRESS_NOT_ALLOWED,
            "That is a loopback, private or link-local address. "
            "The server's operator can allow its network with SCRIBE_WEBHOOK_ALLOW.",
        )

    def _permits(self, address: Address) -> bool:
        if isinstance(address, IPv6Address):
            if any(address in network for network in _CARRYING_IPV4):
                return self._permits(IPv4Address(address.packed[-4:]))
            if address.sixtofour:
                return self._permits(address.sixtofour)
        routable = isinstance(address, IPv4Address) or address in _PUBLIC_IPV6
        public = routable and address.is_global and not address.is_multicast
        return public or any(address in network for network in self._allowed)


def _literal(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    return None
