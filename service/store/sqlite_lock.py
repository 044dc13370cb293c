"""The lock under which Scribe's connections write to a SQLite file, in whichever process.

SQLite's own lock lets one connection commit while another checkpoints. Before 3.51.3 (and 3.44.6
and 3.50.7) that can lose commits: the "WAL-reset bug". This lock is held on every version, since
two processes that share a file need not have the same one.
"""

import os
import sqlite3
import time
from contextlib import suppress
from math import inf
from pathlib import Path

from service.store.database import StoreUnavailable

_POLL_SECONDS = 0.001
_CLOSING_SECONDS = 1.0
# Once a wait has run out, so that those queued behind it do not each wait as long again.
_BRIEF_SECONDS = 0.05
# With the journal in memory, nothing is ever written to disk.
_TAKE = "PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE"


class WriteLock:
    """For one thread. It is a transaction on an empty database beside the real one, which works
    wherever SQLite does, and ends with its process.
    """

    def __init__(self, database: Path, patience: float) -> None:
        self._database = database.resolve()
        self.patience = patience
        self._file: sqlite3.Connection | None = None
        self._impatient_until = 0.0

    def acquire(self) -> None:
        """Does nothing if this holds it already."""
        impatient = time.monotonic() < self._impatient_until
        if not self._wait(_BRIEF_SECONDS if impatient else inf):
            self._impatient_until = time.monotonic() + self.patience
            raise StoreUnavailable(
                f"Cannot write to the database {self._database}: another process has held it "
                f"for over {self.patience:g} s."
            )
        self._impatient_until = 0

    def release(self) -> None:
        if self._file:
            self._file.rollback()

    def close(self, connection: sqlite3.Connection | None) -> None:
        """Closes `connection` too, since the last one to close checkpoints.

        If the lock stays taken, its holder has the file open, so this one is not the last.
        """
        if connection:
            with suppress(sqlite3.Error):
                self._wait(_CLOSING_SECONDS)
            connection.close()
        if self._file:
            self._file.close()

    def _wait(self, seconds: float) -> bool:
        """Never for longer than `patience`, which another thread may shorten meanwhile."""
        # SQLite's own wait sleeps ever longer, and so misses the gaps between another's writes.
        file, began = self._file or self._open(), time.monotonic()
        while not file.in_transaction:
            try:
                file.executescript(_TAKE)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if time.monotonic() - began >= min(seconds, self.patience):
                    return False
                time.sleep(_POLL_SECONDS)
        return True

    def _open(self) -> sqlite3.Connection:
        path = Path(f"{self._database}-lock")
        self._file = sqlite3.connect(path, timeout=0, isolation_level=None)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            # A backup run by root must not leave a file that the server's user cannot lock.
            with suppress(OSError):
                owner = self._database.stat()
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
        return self._file
