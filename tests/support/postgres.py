"""A PostgreSQL for the tests: the one they are pointed at, or a throwaway from local binaries."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def binaries():
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[-3])
    )
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def available():
    return bool(os.environ.get("SCRIBE_TEST_DATABASE_URL") or binaries())


class Cluster:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="scribe-postgres-"))
        self.port = free_port()
        self.url = f"postgresql://scribe@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "--auth=trust",
            "--username=scribe",
            "--encoding=UTF8",
            "--no-sync",
            "--locale=C",
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def serve_tls(self, certificate):
        """From its next start."""
        for name in ("server.crt", "server.key"):
            certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "data" / name)
            (self.folder / "data" / name).chmod(0o600)
            if self.user:
                shutil.chown(self.folder / "data" / name, self.user)
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")

    @contextmanager
    def hung(self):
        """Every one of its processes stands still, and keeps its connections open."""
        first = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        with stopped([first]), stopped(_children(first)):
            yield

    def _run(self, program, *arguments):
        command = [binaries() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=self.user, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


def _children(parent):
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    pairs = (map(int, line.split()) for line in table.splitlines())
    return [pid for pid, its_parent in pairs if its_parent == parent]


@contextmanager
def stopped(pids):
    def send(number):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


@contextmanager
def running_cluster(certificate=None):
    cluster = Cluster()
    if certificate:
        cluster.serve_tls(certificate)
    cluster.start()
    try:
        yield cluster
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)


@contextmanager
def server_url():
    if url := os.environ.get("SCRIBE_TEST_DATABASE_URL"):
        yield url
    else:
        with running_cluster() as cluster:
            yield cluster.url


@contextmanager
def empty_database(server, options=""):
    name = f"scribe_test_{uuid4().hex}"
    execute(server, f"CREATE DATABASE {name} {options}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def execute(url, sql):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(sql)
        finally:
            await connection.close()

    # On a thread, since an async test's own loop may still be open on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()
