"""The proxies in deploy/, run on loopback with TLS in front of a server."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import trustme

from tests.support import eventually
from tests.support.postgres import free_port
from tests.support.programs import found
from tests.support.servers import ROOT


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


def _nginx(upstream, port, folder):
    places = {
        "127.0.0.1:8000": upstream,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/scribe": folder,
        "/var/log/nginx": folder,
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {folders}\n{deployed('nginx.conf', **places)} }}"
    )
    return [found("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


def _caddy(upstream, port, folder):
    # So that it asks no authority for anything, and listens on the one port.
    alone = "admin off\nauto_https off\nocsp_stapling off\ngrace_period 1s\n"
    site = f"https://:{port} {{\nbind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/key.pem"
    places = {
        "127.0.0.1:8000": upstream,
        "log default {": f"{alone}log default {{",
        "scribe.example.org {": site,
    }
    (folder / "Caddyfile").write_text(deployed("Caddyfile", **places))
    return [found("caddy"), "run", "--config", folder / "Caddyfile"]


@contextmanager
def behind(proxy, server, folder):
    """A client of the proxy, whose logs are the `*.log` files in `folder`."""
    authority, port = trustme.CA(), free_port()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    authority.configure_trust(trust := ssl.create_default_context())
    command = {"nginx": _nginx, "caddy": _caddy}[proxy]
    upstream, url = server.url.removeprefix("http://"), f"https://127.0.0.1:{port}"
    own_home = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with (
        (folder / "stderr.log").open("w") as log,
        listening(port, command(upstream, port, folder), env=own_home, stderr=log),
        httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=60) as http,
    ):
        yield http
