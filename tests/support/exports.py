"""Taking an export apart, and putting it together again."""

import json
from hashlib import sha256
from uuid import uuid4

import rfc8785

from domain.history.envelope import canonical


def lines_of(export):
    return [json.loads(line) for line in export.split(b"\n")[:-1]]


def saved(lines, **options):
    return "".join(json.dumps(line, **options) + "\n" for line in lines).encode()


def rechained(lines):
    """What a forger does after editing."""
    previous = bytes(32)
    for line in lines[1:-1]:
        previous = sha256(previous + rfc8785.dumps(line["event"])).digest()
        line["hash"] = previous.hex()
    lines[-1] = {"events": len(lines) - 2, "head_hash": previous.hex()}
    return saved(lines)


def lengthened(export, events):
    """To this many events, by repeating its last command, which must be of one event."""
    lines = lines_of(export)
    last, previous = lines[-2]["event"], bytes.fromhex(lines[-2]["hash"])
    kept = export.splitlines(keepends=True)[:-1]
    for seq in range(last["seq"] + 1, events + 1):
        version = last["aggregate_version"] + 1
        last |= {"seq": seq, "command_end": seq, "aggregate_version": version}
        body = canonical(last | {"command_id": uuid4()})
        previous = sha256(previous + body).digest()
        kept.append(b'{"event":%b,"hash":"%b"}\n' % (body, previous.hex().encode()))
    return b"".join(kept) + saved([{"events": events, "head_hash": previous.hex()}])
