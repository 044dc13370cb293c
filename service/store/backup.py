"""A copy of a SQLite store as of one instant, while a server goes on writing to it."""

import os
import sqlite3
from contextlib import closing
from math import inf
from pathlib import Path
from tempfile import mkstemp

from service.store.database import StoreError
from service.store.sqlite import DURABLE
from service.store.sqlite_lock import WriteLock
from service.store.tables import campaigns


def back_up(source: Path, target: Path) -> int:
    """Returns how many campaigns the copy holds. A failure leaves `target` as it was.

    The source is not migrated, so a backup taken before an upgrade suits the old release.
    """
    if any(Path(f"{target}-{beside}").exists() for beside in ("wal", "shm")):
        raise StoreError(f"{target} is a database in use. Back up to another file.")
    try:
        # Readable by its owner alone, as the data folder is.
        handle, name = mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
        os.close(handle)
        try:
            count = _copy(source, Path(name))
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
        _sync_folder(target.parent)
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StoreError(f"Cannot back up {source} to {target}: {error}.") from None
    return count


def _copy(source: Path, target: Path) -> int:
    with closing(sqlite3.connect(target)) as copy:
        copy.executescript(DURABLE)
        live = sqlite3.connect(source)
        try:
            live.executescript(DURABLE)
            # In one step, which in WAL mode reads one snapshot and holds up no writer.
            live.backup(copy)
        finally:
            WriteLock(source, patience=inf).close(live)
        copy.execute("PRAGMA journal_mode=DELETE")
        [verdict] = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the database is damaged ({' '.join(verdict.split())})")
        [count] = copy.execute(campaigns.COUNT).fetchone()
    return int(count)


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut, where the system can."""
    if hasattr(os, "O_DIRECTORY"):
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
