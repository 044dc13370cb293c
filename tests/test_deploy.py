"""The files in deploy/, as far as they can be run without a container engine or an init system."""

import json
import re
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import httpx
import trustme
import yaml

from service.cli.serve import serve
from tests.faults.crowd import Crowd
from tests.support import eventually, postgres
from tests.support.api import Client, Table
from tests.support.programs import found, needs
from tests.support.servers import ROOT, SCRIBE, Threaded
from tests.support.streams import following, one_command


def deployed(name, **replacements):
    text = (ROOT / "deploy" / name).read_text(encoding="utf-8")
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@contextmanager
def listening(port, command, **options):
    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, **options) as process:
        try:
            assert eventually(lambda: is_up() or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


@needs("nginx")
def test_nginx_passes_streams_on_at_once_takes_imports_and_logs_no_ticket(sqlite_server, tmp_path):
    authority, port = trustme.CA(), postgres.free_port()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    places = {
        "127.0.0.1:8000": sqlite_server.url.removeprefix("http://"),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/scribe": tmp_path,
        "/var/log/nginx": tmp_path,
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}\n"
        f"http {{ access_log off; {folders}\n{deployed('nginx.conf', **places)} }}"
    )
    authority.configure_trust(trust := ssl.create_default_context())
    nginx = [found("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]

    with (
        listening(port, nginx),
        httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, trust_env=False) as http,
    ):
        gm = Client(http, sqlite_server.owner.token).found()
        ticket = gm.post("stream-tickets")["ticket"]
        with following(Table(http, None, gm.id), ticket=ticket) as frames:
            gm.create()
            assert one_command(frames)[0] == [3]
        assert gm.restore(gm.export() + b" " * (2 << 20))["seq"] == 3
        eventually(lambda: '/stream"' in (tmp_path / "scribe.log").read_text())

    assert ticket not in "".join(log.read_text() for log in tmp_path.glob("*.log"))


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
