import subprocess
import sys
import zipfile

from hatchling.build import build_wheel

from tests.support.servers import ROOT, Process


def test_the_wheel_serves_from_outside_the_checkout(tmp_path, sqlite_store, monkeypatch):
    monkeypatch.chdir(ROOT)
    zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))).extractall(tmp_path / "site")
    # Ahead of the checkout on the path, so that whatever the wheel lacks is missed.
    elsewhere = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    where = [
        sys.executable,
        "-c",
        "import domain, service; print(domain.__file__, service.__file__)",
    ]

    found = subprocess.check_output(
        where, cwd=tmp_path, env={"PYTHONPATH": elsewhere["PYTHONPATH"]}, text=True
    )
    with Process(sqlite_store, **elsewhere) as server:
        games = [game["id"] for game in server.owner.items("/v1/rulesets")]
        sheet = server.owner.found().create().sheet
        console = {server.http.get(path).status_code for path in ("/", "/console/ui/dom.js")}

    assert found.count(str(tmp_path / "site")) == 2
    assert (games, sheet["level"]) == (["blorbs", "stonetop", "sword", "dungeon-world"], 1)
    assert console == {200}
