"""Choosing a store from the settings, and bringing its schema up to date."""

import os
from pathlib import Path

from service.settings import Settings
from service.store.database import Database, StoreError
from service.store.postgres import Postgres
from service.store.schema import migrate
from service.store.sqlite import Sqlite


async def open_database(settings: Settings) -> Database:
    database: Database
    if settings.database_url is None:
        path = _writable(settings.data_dir) / settings.sqlite_name
        database = await Sqlite.open(path, settings.database_timeout)
    elif settings.database_url.startswith(("postgresql://", "postgres://")):
        database = await Postgres.open(settings.database_url, settings.database_timeout)
    else:
        raise StoreError("The database URL must start with postgresql://. For SQLite, give none.")
    try:
        await migrate(database)
    except BaseException:
        await database.close()
        raise
    return database


def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        cause = None if os.access(folder, os.W_OK | os.X_OK) else "Permission denied"
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
    if cause:
        raise StoreError(f"Cannot write to the data folder {folder}: {cause}. Set --data-dir.")
    return folder
