"""The README and the reference pages: their examples work, and they are whole."""

import os
import re
import subprocess

import pytest

from service.cli.serve import serve
from tests.support.manual import PAGES, printed_by, promised, shown
from tests.support.programs import needs
from tests.support.servers import ROOT


@needs("bash", "curl", "jq")
def test_the_readmes_walk_through_prints_what_it_says(server, tmp_path):
    script = shown("README.md", "sh", "Walk-through")

    printed = printed_by(script, tmp_path, SCRIBE=server.url, TOKEN=server.owner.token)

    assert printed == promised(script)


@needs("bash", "jq")
@pytest.mark.parametrize(
    ("stale", "word"),
    [('select(.name != "owner")', "owner"), (".discarded | length", "discarded")],
)
def test_a_filter_on_what_is_not_in_the_answer_is_noticed(stale, word, tmp_path):
    with pytest.raises(AssertionError, match=f"is called {word}"):
        printed_by(f"""echo '{{"name": "Owner"}}' | jq '{stale}'""", tmp_path)


@needs("node")
def test_the_documented_checker_agrees_with_scribe_in_twenty_lines(gm, tmp_path):
    gm.create('Pip "\\ \x01 \x7f \u2028 é 🐸')
    source = shown("docs/exports.md", "js", "The hash chain")
    (tmp_path / "check.js").write_text(source)

    def check(export):
        (tmp_path / "export").write_bytes(export)
        return subprocess.run(
            ["node", "check.js", "export"], cwd=tmp_path, capture_output=True, text=True
        )

    assert len(source.splitlines()) <= 20
    assert check(gm.export()).stdout.strip() == gm.get("verification")["head_hash"]
    assert "breaks at event 3" in check(gm.export().replace(b"Pip", b"Pop")).stderr


@pytest.mark.slow
@needs("chromium")
def test_the_reference_draws_itself_in_a_browser_with_no_network(sqlite_server, tmp_path):
    flags = [
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
        "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", f"--user-data-dir={tmp_path}",
        "--virtual-time-budget=20000", *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--window-size=800,14000",  # Of a long list, it draws only the part that is in view.
    ]  # fmt: skip

    page = subprocess.run(
        ["chromium", *flags, "--dump-dom", f"{sqlite_server.url}/docs"],
        capture_output=True,
        text=True,
        timeout=120,
    )

    assert "Make a move" in page.stdout
    assert "Follow the log as server-sent events" in page.stdout


def test_every_setting_is_in_the_operations_page():
    page = (ROOT / "docs/operations.md").read_text(encoding="utf-8")

    assert [
        o.name for o in serve.params if f"`{o.opts[0]}`" not in page or f"`{o.envvar}`" not in page
    ] == []


def test_every_link_between_pages_leads_somewhere():
    def anchors(page):
        headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    for page in map(ROOT.joinpath, PAGES):
        for path, anchor in re.findall(
            r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")

    assert [page for page in PAGES[1:] if f"]({page})" not in readme] == []
