"""Records what a release does, for the tests of later ones.

    python -m tests.compatibility.record CHECKOUT FOLDER [interface] [database] [play] [homebrew]

CHECKOUT is a clone of the release, in which `./run scribe --version` has been run. FOLDER is
`tests/fixtures/release-N`; `play` also reads the homebrew there, and `homebrew` is that part of
`play` alone. Never record from unreleased code.
"""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.compatibility import command_line, record_database, record_play
from tests.compatibility.interface import error_codes


def interface(checkout, folder):
    for name in ("openapi.json", "ruleset.schema.json"):
        shutil.copy(checkout / "openapi" / name, folder)
    codes = error_codes((checkout / "docs/errors.md").read_text(encoding="utf-8"))
    lines = (f"{json.dumps(code)}: {statuses}" for code, statuses in codes.items())
    (folder / "error-codes.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    described = subprocess.check_output([checkout / ".venv/bin/python", command_line.__file__])
    (folder / "command-line.json").write_bytes(described)


def database(checkout, folder):
    dump, known = record_database.record(checkout / ".venv/bin/scribe")
    (folder / "postgres.sql").write_text(dump, encoding="utf-8")
    _write_packed(folder / "postgres-answers.json.gz", known)


def play(checkout, folder):
    for game, steps in record_play.record(checkout / ".venv/bin/scribe", folder):
        _write_packed(folder / f"play-{game}.json.gz", steps)


def homebrew(checkout, folder):
    [(_, steps)] = record_play.record(checkout / ".venv/bin/scribe", folder, ["homebrew"])
    _write_packed(folder / "play-homebrew.json.gz", steps)


def _write_packed(path, value):
    path.write_bytes(gzip.compress(json.dumps(value, separators=(",", ":")).encode(), mtime=0))


if __name__ == "__main__":
    checkout, folder, *asked = sys.argv[1:]
    parts = {each.__name__: each for each in (interface, database, play, homebrew)}
    for part in asked or ("interface", "database", "play"):
        parts[part](Path(checkout).resolve(), Path(folder))
