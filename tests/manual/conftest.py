from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def strict_jq(monkeypatch):
    """Bash reads `BASH_ENV` before any script, so every page that is run gets this `jq`."""
    monkeypatch.setenv("BASH_ENV", str(Path(__file__).with_name("strict_jq.bash")))
