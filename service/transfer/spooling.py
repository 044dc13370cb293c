"""Temporary files, for what is too large to keep in memory."""

import asyncio
import errno
import os
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

from service.store.database import StoreUnavailable

# Left to itself, the kernel writes a large file out at once, and every commit waits behind it.
_MOST_UNWRITTEN = 4 * 1024 * 1024


@asynccontextmanager
async def spooled(chunks: AsyncIterable[bytes]) -> AsyncIterator[IO[bytes]]:
    """A full disk is reported as `StoreUnavailable`, since freeing space and retrying works."""
    try:
        with TemporaryFile() as file:
            written = 0
            async for chunk in chunks:
                file.write(chunk)
                if file.tell() - written >= _MOST_UNWRITTEN:
                    written = file.tell()
                    await asyncio.to_thread(os.fsync, file.fileno())
            yield file
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StoreUnavailable(f"There is no room in {gettempdir()}. Set TMPDIR.") from error
