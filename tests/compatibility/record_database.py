"""Fills a PostgreSQL database through a release's server, and notes what that server says of it."""

import os
import subprocess
import tempfile
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path

from service.settings import Settings
from tests.support import postgres
from tests.support.api import Client, Hero, Table
from tests.support.every_event import answers, play_an_epilogue
from tests.support.receiver import Receiver, all_sent
from tests.support.servers import OWNER_TOKEN, Process

HOSTS_RULES = "{id: gentle, name: Gentle, extends: sword, levels: {base_cost: %d}}"


def record(program):
    with (
        postgres.running_cluster() as cluster,
        postgres.empty_database(cluster.url) as url,
        tempfile.TemporaryDirectory() as folder,
        Receiver() as receiver,
    ):
        settings = Settings(
            data_dir=Path(folder),
            database_url=url,
            owner_token=OWNER_TOKEN,
            rate_limit=0,
            webhook_allow=(ip_network("127.0.0.1"),),
        )
        with Process(settings, "--demo", program=program) as server:
            campaign = server.owner.items("/v1/campaigns")[0]["id"]
            gm = Table(server.http, OWNER_TOKEN, campaign)
            hook = gm.post("webhooks", url=f"{receiver.url}/hook")
            play_an_epilogue(gm)
            all_sent(gm)
            hook |= {"url": f"{receiver.url}/hook", "sent_seq": gm.head}
        # What is played from here on is still owed to the webhook.
        with Process(replace(settings, send_webhooks=False), program=program) as server:
            known = _fill(server, Table(server.http, OWNER_TOKEN, campaign))
        return _dump(url), known | {"campaign": campaign, "webhook": hook}


def _fill(server, gm):
    host, player, viewer = server.owner.host("Hana"), gm.invite(name="Pat"), gm.invite("viewer")
    wren = player.create("Wren")
    retries = [_keyed(player, f"{wren.path}/moves/charm-creature", {"note": "Coo, é 🐸"})]
    for _ in range(70):  # Enough for a snapshot that no rewind made.
        Hero(gm, wren.id).post("barter", amount=1)
    fork = gm.post("forks", name="What if", at=40)["result"]["id"]
    host.upload(HOSTS_RULES % 5)
    host.upload(HOSTS_RULES % 4)
    retries.append(_keyed(host, "/v1/campaigns", {"name": "Tharassa", "ruleset": "gentle@1"}))
    revoked = host.post("/v1/me/tokens", label="Lost")
    host.delete(f"/v1/me/tokens/{revoked['id']}")
    known = {
        "retries": retries,
        "revoked token": revoked["token"],
        "invite": gm.post("invites", role="player"),
        "ticket": viewer.post("stream-tickets")["ticket"],
        "player": {"token": player.token, "character": wren.id},
        "answers": answers(gm),
        "export": gm.export().decode(),
    }
    everyones = ["/v1/me", "/v1/campaigns"]
    forks = [f"/v1/campaigns/{fork}{each}" for each in ("", "/characters", "/verification")]
    reads = {
        gm.token: [*everyones, *forks, "/v1/users", f"{gm.path}/members", f"{gm.path}/ruleset"],
        host.token: [*everyones, "/v1/me/tokens", "/v1/rulesets/gentle", "/v1/rulesets/gentle@1"],
        player.token: [*everyones, f"{gm.path}/pending?for=me", f"{gm.path}/clocks"],
        viewer.token: [*everyones, f"{gm.path}/notes", f"{wren.path}?at={gm.head - 3}"],
    }
    known["reads"] = [
        {"token": token, "path": path, "answer": Client(server.http, token).get(path)}
        for token, paths in reads.items()
        for path in paths
    ]
    return known


def _keyed(client, path, body):
    sent = {"json": body, "headers": {"Idempotency-Key": "the-first-try"}}
    receipt = client.send("POST", path, **sent)
    return {"token": client.token, "path": path, "sent": sent, "receipt": receipt}


def _dump(url):
    """Plain statements, with bodies as text, and without comments or psql's own commands."""
    flags = ["--rows-per-insert=100", "--no-owner", "--no-privileges"]
    dump = subprocess.check_output(
        [postgres.binaries() / "pg_dump", *flags, url],
        env=os.environ | {"PGOPTIONS": "-c bytea_output=escape"},
        encoding="utf-8",
    )
    lines = (line for line in dump.split("\n") if line and not line.startswith(("--", "\\")))
    return "\n".join(lines) + "\n"
