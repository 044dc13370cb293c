"""A PostgreSQL database that was not made for Scribe."""

import asyncio
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
import pytest

from service.store.committer import append
from service.store.database import StoreError
from service.store.opening import open_database
from tests.compatibility.release import RELEASE
from tests.support import postgres
from tests.support.api import refused
from tests.support.entries import command
from tests.support.servers import Threaded

pytestmark = pytest.mark.anyio


@pytest.fixture
def given(sqlite_store, postgres_url):
    @contextmanager
    def given(sql="", encoding="UTF8"):
        options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
        with postgres.empty_database(postgres_url, options) as url:
            postgres.execute(url, sql.replace("{database}", urlsplit(url).path[1:]) or "SELECT 1")
            yield replace(sqlite_store, database_url=url)

    return given


async def test_a_new_latin1_database_is_refused_with_the_remedy(given):
    with given(encoding="LATIN1") as store, pytest.raises(StoreError, match=r"LATIN1.*=UTF8"):
        await open_database(store)


def test_a_latin1_database_of_the_first_release_opens_and_names_what_it_cannot_hold(given):
    dump = (RELEASE / "postgres.sql").read_text(encoding="utf-8")
    in_latin1 = dump.encode("latin-1", "replace").decode("latin-1")

    with given(in_latin1, "LATIN1") as store, Threaded(store) as server:
        assert server.owner.host("Zoë").found(name="🐟").get()["name"] == "🐟"
        with refused("invalid-request", saying="not in UTF-8"):
            server.owner.host("🐟")


def test_a_database_with_no_encoding_holds_anything(given):
    with given(encoding="SQL_ASCII") as store, Threaded(store) as server:
        assert server.owner.host("Zoë 🐟").get("/v1/me")["name"] == "Zoë 🐟"


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
@pytest.mark.parametrize("in_one_statement", [True, False])
async def test_at_any_default_isolation_a_lost_race_is_only_a_lost_race(
    given, level, in_one_statement
):
    with given(
        f"ALTER DATABASE {{database}} SET default_transaction_isolation = '{level}'"
    ) as store:
        database, campaign = await open_database(store), uuid4()
        await append(database, [command(campaign, 0)])
        racers = []

        async def let_another_queue_up(transaction):
            removal = {} if in_one_statement else {uuid4(): None}
            racer = append(database, [command(campaign, 1, sheets=removal)])
            racers.append(asyncio.create_task(racer))
            while not await transaction.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

        first = await append(database, [command(campaign, 1, also=[let_another_queue_up])])

        assert (first, await racers[0]) == ([True], [False])
        await database.close()


@pytest.mark.parametrize(
    ("theirs", "name"),
    [
        ("CREATE TABLE users (email text)", "users"),
        ("CREATE VIEW events AS SELECT 1", "events"),
        (
            "CREATE TABLE schema_migrations AS SELECT generate_series(1, 40)::text AS version",
            "schema_migrations",
        ),
    ],
)
async def test_another_programs_tables_are_named_and_a_schema_gets_round_them(given, theirs, name):
    with given(f"{theirs}; CREATE SCHEMA games") as store:
        with pytest.raises(StoreError, match=f"not Scribe's.*: {name}\\. .*search_path"):
            await open_database(store)

        for _ in ("made", "opened again"):
            beside = replace(store, database_url=f"{store.database_url}?search_path=games")
            await (await open_database(beside)).close()

        connection = await asyncpg.connect(store.database_url)
        public = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"
        assert [row[0] for row in await connection.fetch(public)] == [name]
        await connection.close()
