"""The code blocks of the README and the docs, and a shell to run them in as a reader would."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from tests.support.servers import ROOT, SCRIBE, environment

PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]
SHELLS = {"sh", "bash", "shell", "console"}
RUNNABLE = SHELLS | {"js", "javascript", "mjs", "ts", "typescript", "python", "py"}
_NOT_RUN = re.compile(r"(#|//) Not run by the tests: \S")


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    heading: str | None
    language: str
    text: str

    @property
    def must_run(self):
        return self.language in RUNNABLE and not _NOT_RUN.match(self.text)


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text(encoding="utf-8"))


def blocks_of(page):
    tokens, heading = tokens_of(page), None
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content
        elif token.type in ("fence", "code_block"):
            yield Block(page, token.map[0] + 1, heading, token.info.split(" ")[0], token.content)


def chosen(page, language, heading=None):
    blocks = (b for b in blocks_of(page) if b.language == language and heading in (None, b.heading))
    return [block for block in blocks if not _NOT_RUN.match(block.text)]


def shown(page, language, heading=None):
    """A page's blocks in one language, or those under one heading, joined, for a test to run.

    A call with its arguments written out is what counts those blocks as run.
    """
    blocks = chosen(page, language, heading)
    assert blocks, f"{page} has no {language} block under {heading or 'any heading'}"
    return "".join(block.text for block in blocks)


def promised(source):
    """The output that a block shows, in comments that begin `#>` or `//>`."""
    return re.findall("^ *(?:#|//) ?> ?(.*)", source, re.MULTILINE)


def printed_by(script, folder, **variables):
    """The lines that bash prints, with `scribe` on its path. Any failure or complaint fails."""
    path = f"{SCRIBE.parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=environment(PATH=path, no_proxy="*", **variables),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (run.returncode, run.stderr) == (0, ""), run.stdout + run.stderr
    return run.stdout.splitlines()
