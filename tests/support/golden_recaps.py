"""The recaps that are kept word for word."""

import os
from difflib import ndiff
from pathlib import Path

import msgspec

FIXTURES = Path(__file__).parents[1] / "fixtures"
GOLDEN = Path(__file__).parents[1] / "projections/recaps"


class _ExportedLine(msgspec.Struct):
    event: msgspec.Raw


def exported_events(fixture):
    _, *lines, _ = (FIXTURES / fixture).read_bytes().splitlines()
    return [bytes(msgspec.json.decode(line, type=_ExportedLine).event) for line in lines]


def statements(node):
    if isinstance(node, dict) and "seqs" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from statements(child)


def assert_golden(name, markdown, recap, events):
    """After a change of wording, SCRIBE_TEST_REWRITE=1 writes the files again. Read the diff."""
    if os.environ.get("SCRIBE_TEST_REWRITE"):
        (GOLDEN / f"{name}.md").write_text(markdown, encoding="utf-8")
    golden = (GOLDEN / f"{name}.md").read_text(encoding="utf-8")
    assert markdown == golden, "\n".join(ndiff(golden.splitlines(), markdown.splitlines()))
    citable = {e["seq"] for e in events if e["visibility"] == "table" and not e["undone"]}
    for statement in statements(recap):
        assert statement["seqs"], statement
        assert set(statement["seqs"]) <= citable, statement
