"""Numbered migrations, applied at start under a lock."""

import re
from collections.abc import Sequence
from importlib.resources import files

from service.store.database import Database, StoreError


def migrations() -> list[str]:
    folder = files("service.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def tables() -> list[str]:
    """In order of creation, so that each comes after those it refers to."""
    return re.findall(r"^CREATE TABLE (\w+)", "\n".join(migrations()), re.MULTILINE)


async def migrate(database: Database, scripts: Sequence[str] | None = None) -> None:
    scripts = migrations() if scripts is None else scripts
    async with database.transaction() as transaction:
        await transaction.execute(database.dialect.schema_lock)
        await transaction.execute(
            "CREATE TABLE IF NOT EXISTS schema_migrations (version INTEGER PRIMARY KEY)"
        )
        [[applied]] = await transaction.fetch("SELECT count(*) FROM schema_migrations")
        if applied > len(scripts):
            raise StoreError(
                f"The database has schema {applied}, and this Scribe knows only up to "
                f"{len(scripts)}. Upgrade Scribe."
            )
        for version, script in enumerate(scripts[applied:], start=applied + 1):
            sql = re.sub("--.*", "", script).format_map(database.dialect.types)
            for statement in filter(str.strip, sql.split(";")):
                await transaction.execute(statement)
            await transaction.execute("INSERT INTO schema_migrations VALUES ($1)", version)


async def ping(database: Database) -> None:
    """Raises if the store cannot be read."""
    await database.fetch("SELECT 1 FROM schema_migrations")
