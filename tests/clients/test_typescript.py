"""The types that openapi-typescript makes of the document, under the strict compiler."""

import shutil
from pathlib import Path

import pytest

from tests.support.manual import printed_by, shown
from tests.support.npm import installed_packages
from tests.support.programs import needs
from tests.support.servers import ROOT

HERE = Path(__file__).parent


@pytest.mark.slow
@needs("bash", "node", "npm")
def test_the_types_compile_strictly_and_events_narrow_on_their_type(tmp_path):
    (tmp_path / "node_modules").symlink_to(installed_packages())
    shutil.copy(ROOT / "openapi/openapi.json", tmp_path)
    shutil.copy(HERE / "narrowing.ts", tmp_path)
    (tmp_path / "caption.ts").write_text(shown("docs/clients.md", "ts"), encoding="utf-8")

    printed = printed_by(
        shown("docs/clients.md", "sh", "TypeScript"),
        tmp_path,
        npm_config_offline="true",
        npm_config_update_notifier="false",
    )

    assert "scribe.ts" in printed[-1]


def test_the_lock_file_names_no_place_to_download_from():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text(encoding="utf-8")
