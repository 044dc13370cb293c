"""Ruleset files for these tests: the guide's, a game in the older spellings, and the smallest."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from service.rulesets.library import Shelf, every_bundled_version
from service.rulesets.reading import BadRuleset, Draft
from service.validation import pointer
from tests.support.servers import ROOT

GUIDE = (ROOT / "docs/homebrew.md").read_text(encoding="utf-8")
WREN = {"class_": "lamplighter", "stats": {"nerve": 2, "wits": 0, "warmth": -1}}
TINY = "id: tiny\nname: Tiny\nstats: [{id: grit, name: Grit}]\n"


def blocks(language, text=GUIDE):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def _file_in(heading):
    return "\n".join(blocks("yaml", GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]))


LAMPLIGHT = _file_in("Write it")
FLOOD = _file_in("Extend it")
LOWLIGHT = Path(__file__).with_name("lowlight.yaml").read_text(encoding="utf-8")
SPRING_TIDE = Path(__file__).with_name("spring-tide.yaml").read_text(encoding="utf-8")


def read(file, *others):
    """Text and bytes are YAML, and anything else is sent as JSON."""
    is_json = not isinstance(file, str | bytes)
    data = json.dumps(file) if is_json else file
    draft = Draft.read(data.encode() if isinstance(data, str) else data, is_json=is_json)
    return asyncio.run(
        Shelf(None, every_bundled_version() + Shelf.of(others).entries).resolve(draft)
    )


def faults(file, *others):
    with pytest.raises(BadRuleset) as caught:
        read(file, *others)
    return [(pointer(fault.path), line, fault.detail) for fault, line in caught.value.faults]


def with_move(fields):
    return f"{TINY}moves:\n  - {{id: go, name: Go, {fields}}}\n"


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)
