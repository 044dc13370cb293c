"""What the API can do and the console cannot. It runs last, on what the other tests requested."""

import re
from pathlib import Path

import pytest

from tests.support.furnished import OPERATIONS
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

# The console reads the same things a list at a time, or with the campaign.
FOR_BOTS = {"get_character", "get_ruleset", "get_session_log", "list_plays"}
FOR_FRONTENDS = {
    f"{verb}_{owner}_metadata"
    for verb in ("get", "put", "delete")
    for owner in ("campaign", "character", "npc")
}
FOR_OPERATORS = {"check_live", "check_ready", "get_metrics"}


def operation_of(method, path):
    """A fixed segment wins over a parameter, as `characters/import` does over a character's id."""
    fitting = [
        (template.count("{"), name)
        for name, (its_method, template, _) in OPERATIONS.items()
        if its_method == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path)
    ]
    return min(fitting)[1] if fitting else None


def test_each_operation_that_the_console_never_calls_is_for_a_program(request, answered):
    every_file = set(Path(__file__).parent.glob("test_*.py"))
    if request.config.option.keyword or every_file - {each.path for each in request.session.items}:
        pytest.skip("it needs all the console's other tests to run first")

    uncalled = set(OPERATIONS) - {operation_of(*each) for each in answered}

    for_programs = FOR_BOTS | FOR_FRONTENDS | FOR_OPERATORS
    assert uncalled == for_programs, " ".join(sorted(uncalled ^ for_programs))
