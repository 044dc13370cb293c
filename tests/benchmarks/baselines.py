"""What Scribe is measured against, on the same server software and the same size of pool.

The floor is Litestar with one bare statement. Stock is the eventsourcing library's own
PostgreSQL application, with its cache on and no fast-forward. Neither authenticates or logs.
"""

import secrets
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager
from threading import Lock
from urllib.parse import urlsplit
from uuid import UUID

import asyncpg
import uvicorn
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from litestar import Litestar, Response, get, post

POOL_SIZE = 10
AN_EVENT = A_SHEET = b'{"text":"%b"}' % (b"x" * 700)


def floor(url):
    async def keep(connection):
        """As in Scribe, the pool skips its round trip to reset a connection."""

    pool = None

    @asynccontextmanager
    async def connected(app):
        nonlocal pool
        pool = await asyncpg.create_pool(url, min_size=POOL_SIZE, max_size=POOL_SIZE, reset=keep)
        await pool.execute(
            "CREATE TABLE events (id bigserial PRIMARY KEY, campaign int, body bytea);"
            "CREATE TABLE sheets (campaign int PRIMARY KEY, body bytea)"
        )
        await pool.execute("INSERT INTO sheets SELECT generate_series(0, 999), $1", A_SHEET)
        yield
        await pool.close()

    @post("/{campaign:int}")
    async def insert(campaign: int) -> dict[str, bool]:
        await pool.execute("INSERT INTO events VALUES (DEFAULT, $1, $2)", campaign, AN_EVENT)
        return {"ok": True}

    @get("/{campaign:int}")
    async def select(campaign: int) -> Response[bytes]:
        body = await pool.fetchval("SELECT body FROM sheets WHERE campaign = $1", campaign)
        return Response(body, media_type="application/json")

    return Litestar([insert, select], lifespan=[connected], logging_config=None)


class Character(Aggregate):
    def __init__(self):
        self.xp = 0

    @event("RolledMove")
    def roll(self, dice):
        self.last_roll = sum(dice)

    @event("MarkedXP")
    def mark_xp(self):
        self.xp += 1


def stock(url):
    address = urlsplit(url)
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_DBNAME": address.path[1:],
        "POSTGRES_HOST": address.hostname,
        "POSTGRES_PORT": str(address.port or 5432),
        "POSTGRES_USER": address.username,
        "POSTGRES_PASSWORD": address.password or "unused",
        "POSTGRES_POOL_SIZE": str(POOL_SIZE),
        "AGGREGATE_CACHE_MAXSIZE": "1000",
        "AGGREGATE_CACHE_FASTFORWARD": "n",
    }
    characters, locks = Application[UUID](env=settings), defaultdict(Lock)
    party = [Character() for _ in range(1000)]
    characters.save(*party)
    ids = [each.id for each in party]

    @post("/{campaign:int}", sync_to_thread=True)
    def move(campaign: int) -> dict[str, int]:
        with locks[campaign]:
            character = characters.repository.get(ids[campaign])
            character.roll([secrets.randbelow(6) + 1 for _ in range(2)])
            if character.last_roll < 7:
                character.mark_xp()
            characters.save(character)
        return {"total": character.last_roll, "xp": character.xp}

    return Litestar([move], logging_config=None)


@contextmanager
def serving(baseline, database_url):
    """Its address. The socket listens at once, and holds requests until the app is ready."""
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        command = [sys.executable, "-m", __name__, baseline.__name__, database_url]
        with subprocess.Popen(command, stdin=listener) as process:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                process.terminate()


if __name__ == "__main__":
    app = {"floor": floor, "stock": stock}[sys.argv[1]](sys.argv[2])
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
    uvicorn.Server(config).run([socket.socket(fileno=sys.stdin.fileno())])
