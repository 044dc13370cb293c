"""The catalogue of error codes, against the places that raise them."""

import re

import pytest

from service.reference.codes import CODES
from service.reference.errors_page import errors_page
from tests.support.raise_sites import codes_raised
from tests.support.servers import ROOT


def test_every_code_that_is_raised_is_catalogued_with_its_status_and_no_other_is():
    packages = ("domain", "projections", "service")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]

    raised = codes_raised(file.read_text(encoding="utf-8") for file in files)

    catalogued = {(status, code) for status, codes in CODES.items() for code in codes}
    assert raised - catalogued == set(), "Add these to service/reference/codes.py"
    assert catalogued - raised == set(), "Nothing raises these"


def test_every_code_that_a_bundled_game_declares_is_on_the_page():
    games = "".join(f.read_text(encoding="utf-8") for f in ROOT.glob("domain/rules/games/*.yaml"))
    declared, page = re.findall(r"\bcode: ([\w-]+)", games), errors_page()

    assert "not-in-town" in declared
    assert [code for code in declared if f"| `{code}` | 409 |" not in page] == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("raise Refusal('new', 'Why.')", (409, "new")),
        ("raise refusals.Refusal(detail='Why.', code='new')", (409, "new")),
        ("raise HttpProblem(418, 'new', 'Why.')", (418, "new")),
        ("find(typed, rules.spells, 'spell')", (409, "unknown-spell")),
        ("class Late(Refusal): pass\nraise Late('new', 'Why.')", (409, "new")),
        ("class Late(Refusal):\n def __init__(self): super().__init__('new', '')", (409, "new")),
    ],
)
def test_a_new_code_is_noticed_however_it_is_raised(source, expected):
    assert codes_raised([source]) == {expected}


def test_a_code_that_cannot_be_read_from_the_source_is_an_error():
    with pytest.raises(ValueError, match="Write out the code"):
        codes_raised(["raise Refusal(f'no-{thing}', 'Why.')"])
