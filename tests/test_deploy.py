"""The files in deploy/, as far as they can be run without a container engine or an init system."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import yaml

from service.cli.serve import serve
from tests.faults.crowd import Crowd
from tests.support import eventually, postgres
from tests.support.api import Client, Table
from tests.support.programs import found, needs
from tests.support.proxies import behind, deployed, listening
from tests.support.servers import ROOT, SCRIBE, Threaded
from tests.support.streams import following, one_command


@pytest.mark.parametrize("proxy", [pytest.param(p, marks=needs(p)) for p in ("nginx", "caddy")])
def test_a_proxy_passes_on_streams_imports_and_tags_and_logs_no_ticket(
    proxy, sqlite_store, tmp_path
):
    def logs():
        return "".join(log.read_text() for log in tmp_path.glob("*.log"))

    with Threaded(sqlite_store) as server, behind(proxy, server, tmp_path) as http:
        gm = Client(http, server.owner.token).found()
        ticket = gm.post("stream-tickets")["ticket"]
        with following(Table(http, None, gm.id), ticket=ticket) as frames:
            pip = gm.create()
            assert one_command(frames)[0] == [3]
        assert gm.restore(gm.export() + b" " * (2 << 20))["seq"] == 3

        sheet = pip.request("GET")
        assert ("Content-Encoding" in sheet.headers) == (proxy == "caddy")
        unchanged = {"If-Match": sheet.headers["ETag"]}
        marks = [pip.request("POST", "xp", json={"amount": 1}, headers=unchanged) for _ in "12"]
        assert [each.status_code for each in marks] == [200, 412]

        server.stop()
        assert http.get(f"{gm.path}/stream", params={"ticket": ticket}).status_code == 502
        eventually(lambda: re.search(r"/stream.*\b502\b", logs()))

    assert ticket not in logs()


@needs("pgbouncer")
def test_play_goes_on_behind_pgbouncer_in_transaction_mode(sqlite_store):
    with postgres.running_cluster() as cluster:
        port, folder = postgres.free_port(), cluster.folder
        (folder / "users").write_text('"scribe" ""\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder}/users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\n"
        )
        url = f"postgresql://scribe@127.0.0.1:{port}/postgres?pgbouncer=true"
        pgbouncer = [found("pgbouncer"), "--quiet", folder / "pgbouncer.ini"]

        with (
            listening(port, pgbouncer, user=cluster.user),
            Threaded(replace(sqlite_store, database_url=url)) as server,
        ):
            with Crowd(server) as crowd:
                crowd.plays_on(40)

            assert crowd.setbacks == {}
            crowd.assert_nothing_lost_doubled_or_torn()

            gm = server.owner.found()
            for _ in range(3):
                assert gm.opening(gm.restore(gm.export())).get("verification")["ok"]


@needs("systemd-analyze")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "scribe.service"
    unit.write_text(deployed("scribe.service", **{"/opt/scribe/bin/scribe": SCRIBE}))

    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)

    assert run.returncode == 0
    assert "scribe.service" not in run.stdout + run.stderr


def test_the_containers_health_check_tells_a_server_from_none(sqlite_server):
    check = re.search(r"^HEALTHCHECK .* CMD (.*)", deployed("Containerfile"), re.MULTILINE)
    command = [sys.executable, *json.loads(check[1])[1:]]

    def is_healthy(port):
        run = subprocess.run(command, env={"SCRIBE_PORT": str(port)}, capture_output=True)
        return run.returncode == 0

    assert is_healthy(sqlite_server.http.base_url.port)
    assert not is_healthy(postgres.free_port())


def test_the_container_is_not_root_and_copies_what_there_is():
    file = deployed("Containerfile")
    sources = [each for line in re.findall("(?m)^COPY (?!--)(.*) ", file) for each in line.split()]

    assert int(re.findall("(?m)^USER (.*)", file)[-1]) > 0
    assert all((ROOT / each).exists() for each in sources)
    assert re.findall("(?m)^!(.*)", deployed("Containerfile.dockerignore")) == sources


def test_compose_waits_for_a_healthy_database():
    scribe, database = yaml.safe_load(deployed("compose.yaml"))["services"].values()

    assert scribe["depends_on"] == {"postgres": {"condition": "service_healthy"}}
    assert "pg_isready" in database["healthcheck"]["test"]
    assert (ROOT / "deploy" / scribe["build"]["context"] / scribe["build"]["dockerfile"]).exists()


def test_every_variable_that_they_set_is_a_setting():
    files = "".join(map(deployed, ["Containerfile", "compose.yaml", "scribe.service"]))

    assert set(re.findall(r"SCRIBE_\w+", files)) <= {option.envvar for option in serve.params}


def test_compose_passes_on_every_setting_that_it_does_not_fix():
    passed = yaml.safe_load(deployed("compose.yaml"))["services"]["scribe"]["environment"]
    fixed = {"SCRIBE_HOST", "SCRIBE_PORT", "SCRIBE_DATA_DIR", "SCRIBE_DEMO"}

    assert {option.envvar for option in serve.params} - set(passed) == fixed
    assert "FORWARDED_ALLOW_IPS" in passed


@pytest.mark.parametrize(
    ("trusted", "statuses"), [("127.0.0.0/8", {404}), ("10.0.0.1", {404, 429})]
)
def test_only_a_trusted_proxy_tells_callers_apart(sqlite_store, monkeypatch, trusted, statuses):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", trusted)
    with Threaded(replace(sqlite_store, rate_limit=1)) as server:
        callers = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(30))
        body = {"code": "no-such-invite", "name": "Vic"}
        answers = [server.http.post("/v1/invites/accept", json=body, headers=h) for h in callers]

    assert {each.status_code for each in answers} == statuses


@pytest.mark.parametrize(
    ("programs", "variables"),
    [(".venv/bin", {}), (".venv/Scripts", {}), ("own/bin", {"UV_PROJECT_ENVIRONMENT": "own"})],
)
def test_run_finds_scribe_wherever_the_environment_keeps_it(tmp_path, programs, variables):
    shutil.copy(ROOT / "run", tmp_path)
    for name, script in {"path/uv": "true", f"{programs}/scribe": 'echo "$@"'}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = {"PATH": f"{tmp_path / 'path'}{os.pathsep}{os.defpath}"}

    printed = subprocess.check_output([tmp_path / "run", "serve", "--demo"], env=path | variables)

    assert printed == b"serve --demo\n"
