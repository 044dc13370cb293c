"""A store that goes away, or fills up, under a server that is never restarted."""

import errno
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from tests.faults.crowd import Crowd
from tests.support import THOROUGH, eventually, postgres
from tests.support.api import refused
from tests.support.servers import Process

pytestmark = pytest.mark.slow

OUTAGES = 10 if THOROUGH else 1
DISK_SIZE = 64 << 20


@contextmanager
def small_disk(folder):
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE},mode=700", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("it mounts a small disk to fill, which takes root")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk):
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        (disk / "ballast").write_bytes(bytes(DISK_SIZE))
    try:
        yield
    finally:
        (disk / "ballast").unlink()


def play_through_a_full(disk, server):
    with Crowd(server) as crowd:
        for _ in range(OUTAGES):
            crowd.plays_on(10)
            crowd.setbacks.clear()
            with full(disk):
                eventually(lambda: crowd.setbacks[503] > 10)
                assert server.owner.get(crowd.tables[0].path)["name"] == "A campaign"
            assert set(crowd.setbacks) == {503}
        crowd.plays_on(10)
    crowd.assert_nothing_lost_doubled_or_torn()
    return crowd


def test_while_postgresql_is_down_the_answer_is_503_and_then_play_goes_on(sqlite_store, cluster):
    with Process(replace(sqlite_store, database_url=cluster.url)) as server:
        with Crowd(server) as crowd:
            for _ in range(OUTAGES):
                crowd.plays_on(10)
                cluster.stop()
                paths = (crowd.tables[0].path, "/health/ready", "/health/live")
                answers = [server.owner.request("GET", path) for path in paths]
                eventually(lambda: crowd.setbacks[503])
                cluster.start()

                assert [answer.status_code for answer in answers] == [503, 503, 200]
                assert [answer.headers["Retry-After"] for answer in answers[:2]] == ["1", "1"]
            crowd.plays_on(10)

        assert set(crowd.setbacks) == {503}
        crowd.assert_nothing_lost_doubled_or_torn()


def test_a_full_disk_under_postgresql_is_503_until_there_is_room(sqlite_store, cluster):
    with small_disk(cluster.folder / "small") as disk:
        shutil.chown(disk, cluster.user)
        postgres.execute(cluster.url, f"CREATE TABLESPACE small LOCATION '{disk}'")
        with (
            postgres.empty_database(cluster.url, "TABLESPACE small") as url,
            Process(replace(sqlite_store, database_url=url)) as server,
        ):
            play_through_a_full(disk, server)


def test_a_full_disk_under_sqlite_and_the_log_is_503_until_there_is_room(sqlite_store, tmp_path):
    with (
        small_disk(tmp_path / "small") as disk,
        (disk / "log").open("a+") as log,
        Process(replace(sqlite_store, data_dir=disk), log=log, TMPDIR=str(disk)) as server,
    ):
        export = play_through_a_full(disk, server).tables[0].export()
        # Or the import could fit into room that the write-ahead log already has.
        with closing(sqlite3.connect(disk / "scribe.sqlite3")) as store:
            assert store.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)

        with full(disk), refused("store-unavailable", 503):
            server.owner.restore(export)
        assert server.owner.restore(export)["seq"] == export.count(b"\n") - 2
