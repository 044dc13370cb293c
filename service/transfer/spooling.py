"""Temporary files, for what is too large to keep in memory."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

from service.store.database import StoreUnavailable


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    """A full disk is reported as `StoreUnavailable`, since freeing space and retrying works."""
    try:
        with TemporaryFile() as file:
            yield file
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StoreUnavailable(f"There is no room in {gettempdir()}. Set TMPDIR.") from error
