import shutil
import subprocess

import pytest

from tests.support.npm import installed_packages
from tests.support.programs import needs
from tests.support.servers import ROOT


@pytest.mark.slow
@needs("node", "npm")
def test_the_console_type_checks_against_the_openapi_document(tmp_path):
    programs = installed_packages() / ".bin"
    console = shutil.copytree(ROOT / "service/console", tmp_path / "console")
    generate = [programs / "openapi-typescript", ROOT / "openapi/openapi.json"]
    flags = ["--output", "api.d.ts", "--default-non-nullable=false"]
    subprocess.run([*generate, *flags], cwd=console, check=True, timeout=120)

    check = [programs / "tsc", "--checkJs", "--listFiles", "--skipDefaultLibCheck"]
    checked = subprocess.run(check, cwd=console, capture_output=True, text=True, timeout=120)

    assert checked.returncode == 0, checked.stdout
    assert {str(each) for each in console.rglob("*.js")} <= set(checked.stdout.splitlines())
