"""The README's first commands, and the pages that go on from the sample campaign."""

import re
import subprocess

import httpx
import pytest

from tests.support import eventually
from tests.support.api import Client
from tests.support.manual import printed_by, promised, shown
from tests.support.programs import needs
from tests.support.servers import ROOT, environment

pytestmark = [needs("bash", "curl", "jq"), pytest.mark.slow, pytest.mark.xdist_group("sample")]

SERVE, TEST = shown("README.md", "sh", "Run it").splitlines()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The variables that the pages ask their reader to set, from what the server prints."""
    data_dir = str(tmp_path_factory.mktemp("demo"))
    variables = environment(
        SCRIBE_PORT="0",
        SCRIBE_DATA_DIR=data_dir,
        SCRIBE_LOG_LEVEL="error",
        SCRIBE_WEBHOOK_ALLOW="127.0.0.1",
    )
    command = ["bash", "-c", f"exec {SERVE}"]
    with subprocess.Popen(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE) as server:
        try:
            banner = ""
            while "serving" not in banner:
                line = server.stdout.readline()
                assert line, banner
                banner += line.decode()
            yield {
                "SCRIBE_DATA_DIR": data_dir,
                "TOKEN": re.search(r"Owner token: (\S+)", banner)[1],
                "CAMPAIGN": re.search(r"http\S+/v1/campaigns/\S+", banner)[0],
            }
        finally:
            server.terminate()


def test_the_readmes_test_command_starts_pytest():
    # Only so far, since this is one of the tests that it would run.
    run = printed_by(TEST, ROOT, PYTEST_ADDOPTS="--collect-only --quiet tests/domain/character")

    assert re.match(r"\d+ tests collected", run[-1])


def test_the_audit_prints_what_it_says(demo, tmp_path):
    script = shown("docs/auditing.md", "sh")

    assert printed_by(script, tmp_path, **demo) == promised(script)


def test_the_backup_commands_restore_a_running_servers_store(demo, tmp_path):
    script = shown("docs/operations.md", "sh", "Backups")

    assert printed_by(script, tmp_path, **demo) == promised(script)


def test_the_recap_commands_post_one_session_by_hand_and_the_next_by_itself(
    demo, receiver, tmp_path
):
    script = shown("docs/recaps.md", "sh")

    assert printed_by(script, tmp_path, DISCORD_URL=receiver.url, **demo) == promised(script)
    with httpx.Client(trust_env=False) as http:
        gm = Client(http, demo["TOKEN"], demo["CAMPAIGN"])
        gm.post("sessions", title="The thaw")
        gm.post("sessions/4/end")

    def titles():
        return [request.json["embeds"][0]["title"] for request in receiver.requests]

    assert eventually(lambda: len(titles()) == 2)
    assert titles() == ["Session 3: The thing in the pond", "Session 4: The thaw"]


def test_moving_in_prints_what_it_says(demo, tmp_path):
    """Last, since it adds campaigns that the backup would count."""
    script, server = shown("docs/moving-in.md", "sh"), demo["CAMPAIGN"].partition("/v1/")[0]

    assert printed_by(script, tmp_path, SCRIBE=server, **demo) == promised(script)
