"""Numbered migrations, applied at start under a lock."""

import asyncio
import re
from collections.abc import Sequence
from importlib.resources import files

from service.store.database import Database, Queries, StoreError, StoreUnavailable

# Together they mark a database as Scribe's.
_ALWAYS_THERE = {"schema_migrations", "campaigns", "events", "sheets", "snapshots"}


def migrations() -> list[str]:
    folder = files("service.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def tables(scripts: Sequence[str] | None = None) -> list[str]:
    """In order of creation, so that each comes after those it refers to."""
    sql = "\n".join(migrations() if scripts is None else scripts)
    return re.findall(r"^CREATE TABLE (\w+)", sql, re.MULTILINE)


async def migrate(database: Database, scripts: Sequence[str] | None = None) -> None:
    scripts = migrations() if scripts is None else scripts
    async with database.transaction() as transaction:
        await transaction.execute(database.dialect.schema_lock)
        applied = await _applied(transaction, scripts)
        if applied > len(scripts):
            raise StoreError(
                f"The database has schema {applied}, and this Scribe knows only up to "
                f"{len(scripts)}. Upgrade Scribe."
            )
        if not applied:
            await transaction.execute(
                "CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY)"
            )
        for version, script in enumerate(scripts[applied:], start=applied + 1):
            sql = re.sub("--.*", "", script).format_map(database.dialect.types)
            for statement in filter(str.strip, sql.split(";")):
                await transaction.execute(statement)
            await transaction.execute("INSERT INTO schema_migrations VALUES ($1)", version)


async def _applied(transaction: Queries, scripts: Sequence[str]) -> int:
    """How many scripts have been run. Refuses a database in which another program has taken a
    name that the rest need: `users` and `schema_migrations` are common ones.
    """
    present = {name for [name] in await transaction.fetch(transaction.dialect.table_names)}
    if present >= _ALWAYS_THERE:
        [[applied]] = await transaction.fetch("SELECT count(*) FROM schema_migrations")
        needed = set(tables(scripts[applied:])) - set(tables(scripts[:applied]))
    else:
        applied, needed = 0, {*_ALWAYS_THERE, *tables(scripts)}
    if taken := sorted(present & needed):
        raise StoreError(
            f"The database has tables that are not Scribe's, under names that it needs: "
            f"{', '.join(taken)}. Give Scribe a database of its own or, on PostgreSQL, a schema: "
            "create one, and add ?search_path= and its name to the URL."
        )
    return int(applied)


async def ping(database: Database, seconds: float) -> None:
    """Raises if the store cannot be read in that time, for whatever reason."""
    try:
        async with asyncio.timeout(seconds):
            await database.fetch("SELECT 1 FROM schema_migrations")
    except TimeoutError:
        raise StoreUnavailable(f"The database did not answer within {seconds:g} s.") from None
