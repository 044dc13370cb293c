"""Mangled dice, rulesets and exports, sent to a server that has little memory to run away with.

A hang ends as the client's timeout, and a runaway as a 500.
"""

import random
import re

import pytest

from tests.faults.mangling import mangled_bytes, mangled_tree
from tests.service.rulesets.files import LOWLIGHT, TINY
from tests.support import THOROUGH
from tests.support.exports import lines_of, rechained
from tests.support.servers import ROOT, Process

pytestmark = pytest.mark.slow

resource = pytest.importorskip("resource")

ROUNDS = 100 if THOROUGH else 1
MEMORY = 512 << 20
EXPORT, NEWER = ((ROOT / f"tests/fixtures/format-{n}/campaign.jsonl").read_bytes() for n in (1, 2))
DICE = [
    *"dD+- 0169",
    *("2d6", "100d1000", "kh", "kl2", "1001", "9" * 50, "str", "٣", "\n", "\0", "−", "(", "%"),  # noqa: RUF001
]
READS = [
    "", "characters", "events", "plays", "pending", "sessions", "scenes", "npcs", "clocks", "notes",
    "audit", "stats", "recap", "sessions/1/log", "sessions/2/recap", "sessions/3/recap",
    "diff?from=20", "verification",
]  # fmt: skip


@pytest.fixture(scope="module")
def server(new_store):
    with new_store("sqlite", None) as settings, Process(settings) as server:
        if hasattr(resource, "prlimit"):
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        yield server


def status(server, answer):
    assert answer.status_code < 500, (answer.url, server.log[-4000:])
    return answer.status_code


def test_any_dice_expression_is_rolled_or_refused(server, gm):
    rng = random.Random(1)
    texts = ["".join(rng.choices(DICE, k=rng.randint(1, 6))) for _ in range(200 * ROUNDS)]
    slow_to_refuse = [" " * 99 + "!", "1+" * 49 + "!", "1 " * 50, "d6+" * 300_000]

    answers = [gm.request("POST", "dice", json={"roll": t}) for t in (*texts, *slow_to_refuse)]

    assert {status(server, answer) for answer in answers} >= {200, 422}


def test_a_ruleset_built_to_swell_or_to_nest_is_refused(server):
    doubling = "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(60))
    merging = "".join(f"k{n + 1}: &k{n + 1} {{<<: [*k{n}, *k{n}]}}\n" for n in range(60))
    files = [
        f"k0: &k0 [x]\n{doubling}",
        f"k0: &k0 {{x: 1}}\n{merging}",
        "moves: &all [*all]",
        "[" * 500_000,
        "- " * 400_000,
        "? " * 400_000,
        "id: " + "9" * 900_000,
        "```" + " " * 900_000 + "!",
        "- " * 400_000 + "\xa0",
        "[" + "a" * 900_000 + "\xa0",
        "\t" * 900_000 + "\n\t]",
        '"' + '\\"' * 400_000,
        f"{TINY}items: [{{id: a, name: A, damage: '{'1 + ' * 200_000}!'}}]",
        f"{TINY}armour: '{'(' * 900_000}'",
        f"{TINY}attributes: [{{id: a, name: A, start: '{'9' * 9000}'}}]",
        f"{TINY}tables: {{a: {{'{'1-' * 400_000}!': 1}}}}",
        "id: 1" + ":59" * 300_000,
        re.sub("(?m)^id: .*", "id: " + "a-" * 400_000, LOWLIGHT),
    ]

    for file in files:
        for media_type in ("application/yaml", "application/json"):
            headers = {"Content-Type": media_type}
            answer = server.owner.request("POST", "/v1/rulesets", content=file, headers=headers)
            assert status(server, answer) in (400, 409, 422)


def imported(server, file):
    headers = {"Content-Type": "application/x-ndjson"}
    answer = server.owner.request("POST", "/v1/campaigns/import", content=file, headers=headers)
    assert status(server, answer) in (201, 409)
    return answer.json()["result"] if answer.is_success else None


def test_an_export_with_mangled_bytes_is_imported_or_refused(server):
    rng = random.Random(1)
    header = EXPORT.partition(b"\n")[0]
    files = [mangled_bytes(EXPORT, rng) for _ in range(20 * ROUNDS)]
    swollen = [header + b"\n" + each for each in (b"[" * 10**6, b"x" * 20 * 10**6, b"\n" * 10**5)]

    assert not all(imported(server, file) for file in files)
    assert not any(imported(server, file) for file in swollen)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_forged_export_is_refused_or_can_be_read_and_played(server, seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(30):
        lines = lines_of(EXPORT)
        mangled_tree(rng.choice(lines[1:-1])["event"], rng, gently=True)
        if campaign := imported(server, rechained(lines)):
            accepted += 1
            look_around(server, campaign)
    assert accepted


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_forged_change_of_an_attribute_is_refused_or_can_be_read_and_played(server, seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(10):
        lines = lines_of(NEWER)
        events = (line["event"] for line in lines[1:-1])
        newer = [each for each in events if re.search("Attribute|dStat$|Effect", each["type"])]
        mangled_tree(rng.choice(newer)["data"], rng, gently=True)
        if campaign := imported(server, rechained(lines)):
            accepted += 1
            look_around(server, campaign)
    assert accepted


def look_around(server, campaign):
    path = f"/v1/campaigns/{campaign['id']}"
    sheets = [f"characters/{each}" for each in campaign["characters"]]
    reads = [f"{sheet}/{part}" for sheet in sheets for part in ("moves", "history", "lives")]
    for read in (*READS, *reads):
        status(server, server.owner.request("GET", f"{path}/{read}".rstrip("/")))
    for command in ("moves/take-cover", "death", "respawn"):
        for sheet in sheets:
            status(server, server.owner.request("POST", f"{path}/{sheet}/{command}"))
    status(server, server.owner.request("POST", f"{path}/rewinds", json={"to": 20}))
