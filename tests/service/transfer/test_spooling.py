import os

import pytest

from service.pacing import paced
from service.transfer.spooling import spooled

pytestmark = pytest.mark.anyio

MEGABYTE = 1024 * 1024


async def test_a_large_file_reaches_the_disk_a_little_at_a_time(monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size / MEGABYTE))

    async with spooled(paced([b"x" * MEGABYTE] * 10)) as file:
        assert (sizes, file.tell()) == ([4, 8], 10 * MEGABYTE)
