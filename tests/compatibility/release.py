"""What was recorded from the first release, and how today's answers are held to it."""

import gzip
import json

from tests.support.servers import ROOT

RELEASE = ROOT / "tests/fixtures/release-1"


def recorded(name):
    data = (RELEASE / name).read_bytes()
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


def as_far_as(old, new):
    """`new` without what a later release may do: add fields, and reword an event's sentence."""
    if isinstance(old, dict) and isinstance(new, dict):
        prose = {"text": old["text"]} if {"actor", "text"} < set(old) else {}
        return {key: as_far_as(old[key], new[key]) for key in old if key in new} | prose
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new
