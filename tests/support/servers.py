"""Real servers on loopback: as a process, or in a thread where a test must hold its dice."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future
from pathlib import Path

import httpx

from service.composition import open_services
from service.http.server import Server
from service.reference.openapi import openapi_json
from service.settings import Settings
from service.store.opening import open_database
from tests.support.api import Client

ROOT = Path(__file__).parents[2]
SCRIBE = Path(sys.executable).with_name("scribe")
OWNER_TOKEN = "the-owner-token-for-tests"


def environment(settings: Settings | None = None, **more):
    variables = {k: v for k, v in os.environ.items() if not k.startswith("SCRIBE_")}
    if settings:
        variables["SCRIBE_DATA_DIR"] = str(settings.data_dir)
        variables["SCRIBE_DATABASE_URL"] = settings.database_url or ""
        variables["SCRIBE_DATABASE_TIMEOUT"] = str(settings.database_timeout)
        variables["SCRIBE_OWNER_TOKEN"] = settings.owner_token or ""
        variables["SCRIBE_RATE_LIMIT"] = str(settings.rate_limit)
        variables["SCRIBE_SEND_WEBHOOKS"] = str(settings.send_webhooks)
        variables["SCRIBE_WEBHOOK_ALLOW"] = ",".join(map(str, settings.webhook_allow))
    return variables | more


def scribe(*arguments, settings=None, **variables):
    """Run a `scribe` command to its end."""
    command = [SCRIBE, *map(str, arguments)]
    env = environment(settings, **variables)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def one_line(run):
    """What a command that failed had to say."""
    assert (run.returncode, run.stdout) == (1, "")
    [line] = run.stderr.splitlines()
    return line


def sql(settings, statement, *arguments):
    """Reach into a store behind the server's back."""

    async def run():
        database = await open_database(settings)
        try:
            async with database.transaction() as transaction:
                return [tuple(row) for row in await transaction.fetch(statement, *arguments)]
        finally:
            await database.close()

    return asyncio.run(run())


class _Server:
    def _connect(self, url):
        self.url = url
        # Both sides drop an idle connection after 5 s by default, so a request could race that.
        limits = httpx.Limits(keepalive_expiry=2)
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=60, limits=limits)
        self.owner = Client(self.http, self.settings.owner_token)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Process(_Server):
    def __init__(self, settings, *flags, program=SCRIBE, cwd=None, log=None, **variables):
        self.settings = settings
        self._log = log or tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*(program if isinstance(program, tuple) else [program]), "serve", "--port=0", *flags],
            env=environment(settings, **variables),
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            cwd=cwd,
        )
        self.banner = ""
        while not (serving := re.search(r"serving (\S+)", self.banner)):
            line = self.process.stdout.readline()
            assert line, self.log
            self.banner += line
        self._connect(serving[1])

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def kill(self):
        self.process.kill()
        self.stop()

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()


class Threaded(_Server):
    def __init__(self, settings, port=0, **sources):
        self.settings = settings
        listener = socket.create_server(("127.0.0.1", port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        started = Future()
        serve = self._serve(listener, started, sources)
        self._thread = threading.Thread(target=asyncio.run, args=[serve], daemon=True)
        self._thread.start()
        self._uvicorn = started.result(60)
        self._connect(f"http://127.0.0.1:{listener.getsockname()[1]}")

    async def _serve(self, listener, started, sources):
        async with open_services(self.settings, **sources) as services:
            owner = await services.users.owner()
            await services.users.replace_token(owner.id, "supplied", self.settings.owner_token)
            self.services, server = services, Server(services, openapi_json)
            started.set_result(server)
            await server.serve([listener])

    def stop(self):
        self.http.close()
        self._uvicorn.should_exit = True
        self._thread.join(30)
