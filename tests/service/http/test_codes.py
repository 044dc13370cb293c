"""The manual's page of error codes."""

import re

from domain.kernel.codes import Code
from service.reference.errors_page import errors_page
from tests.support.servers import ROOT


def test_every_code_is_on_the_page_with_its_status():
    listed = set(re.findall(r"^\| `([\w-]+)` \| (\d+) \|", errors_page(), re.MULTILINE))
    assert {code.slug for code in Code} <= {slug for slug, _ in listed}
    assert {("no-hold", "409"), ("forbidden", "403"), ("invalid-ruleset", "422")} <= listed


def test_every_code_that_a_bundled_game_declares_is_on_the_page():
    games = "".join(f.read_text(encoding="utf-8") for f in ROOT.glob("domain/rules/games/*.yaml"))
    declared, page = re.findall(r"\bcode: ([\w-]+)", games), errors_page()
    assert "not-in-town" in declared
    assert [code for code in declared if f"| `{code}` | 409 |" not in page] == []
