"""The frontend that the manual builds, run by Node.js against a real server."""

from pathlib import Path

import pytest

from tests.support.manual import printed_by, promised, shown
from tests.support.programs import needs

pytestmark = needs("bash", "node")

LIBRARY = (
    shown("docs/frontend.md", "js", "Send a request")
    + shown("docs/frontend.md", "js", "Retry a command")
    + shown("docs/frontend.md", "js", "Follow the stream")
)
PROGRAM = shown("docs/frontend.md", "js", "Play")


@pytest.fixture
def host(sqlite_server):
    return sqlite_server.owner.host()


@pytest.fixture
def play(sqlite_server, host, tmp_path):
    (tmp_path / "scribe.mjs").write_text(LIBRARY, encoding="utf-8")
    (tmp_path / "play.mjs").write_text(PROGRAM, encoding="utf-8")
    # Node.js 18 warns that its fetch is experimental.
    usual = {"SCRIBE": sqlite_server.url, "TOKEN": host.token, "NODE_NO_WARNINGS": "1"}
    return lambda **more: printed_by(shown("docs/frontend.md", "sh"), tmp_path, **usual, **more)


def test_it_prints_what_it_says(play):
    assert play() == promised(PROGRAM)


def test_on_a_bad_line_it_does_everything_once_and_misses_nothing(play, host):
    printed = play(NODE_OPTIONS=f'--require "{Path(__file__).with_name("bad_line.cjs")}"')

    assert (printed.count("lost: an answer"), printed.count("lost: the stream")) == (4, 1)
    assert [line for line in printed if not line.startswith("lost: ")] == promised(PROGRAM)
    assert len(host.items("/v1/campaigns")) == 1
