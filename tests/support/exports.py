"""Taking an export apart, and putting it together again."""

import json
from hashlib import sha256

import rfc8785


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
