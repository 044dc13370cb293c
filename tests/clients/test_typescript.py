"""The types that openapi-typescript makes of the document, under the strict compiler."""

import shutil
from pathlib import Path

import pytest

from tests.support.manual import printed_by, promised, shown
from tests.support.npm import installed_packages
from tests.support.programs import needs
from tests.support.servers import ROOT

HERE = Path(__file__).parent
OFFLINE = {"npm_config_offline": "true", "npm_config_update_notifier": "false"}


@pytest.mark.slow
@needs("bash", "node", "npm")
def test_the_types_compile_strictly_and_a_program_typed_by_them_plays(sqlite_server, tmp_path):
    (tmp_path / "node_modules").symlink_to(installed_packages())
    shutil.copy(ROOT / "openapi/openapi.json", tmp_path)
    for program in HERE.glob("*.ts"):
        shutil.copy(program, tmp_path)
    (tmp_path / "caption.ts").write_text(shown("docs/clients.md", "ts"), encoding="utf-8")

    printed = printed_by(shown("docs/clients.md", "sh", "TypeScript"), tmp_path, **OFFLINE)
    played = printed_by(
        "npx tsc --noCheck --noResolve -t es2022 -m commonjs evening.ts && node evening.js",
        tmp_path,
        SCRIBE=sqlite_server.url,
        TOKEN=sqlite_server.owner.host().token,
        NODE_NO_WARNINGS="1",
        **OFFLINE,
    )

    assert "scribe.ts" in printed[-1]
    assert played == promised((HERE / "evening.ts").read_text(encoding="utf-8"))


def test_the_lock_file_names_no_place_to_download_from():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text(encoding="utf-8")
