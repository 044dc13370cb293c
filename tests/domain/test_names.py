"""What a typed name matches."""

from uuid import UUID

import pytest

from domain.kernel.names import Candidate, find_named
from tests.support.campaign import refused

NAMES = [
    "Pip Thistledown", "Zoë O\u2019Hara", "René", "Rene", "Cultist 2", "Cultist 12", "Either/Or",
    "Dr. Quill, Esq.", "100% Goose", "???", "-", "🦆", "🐸", "Ærik", "Страж", "竜",
]  # fmt: skip


def named(typed, names=NAMES):
    known = [Candidate(id=UUID(int=n), kind="npc", name=name) for n, name in enumerate(names)]
    return names[find_named(typed, ["npc"], known).int]


@pytest.mark.parametrize("name", NAMES)
def test_each_name_finds_itself(name):
    assert named(name) == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  pip_THISTLEDOWN ", "Pip Thistledown"),
        ("zoe-ohara", "Zoë O\u2019Hara"),
        ("Rene\u0301", "René"),
        ("rene", "Rene"),
        ("cultist-2", "Cultist 2"),
        ("Cultist #2", "Cultist 2"),
        ("either or", "Either/Or"),
        ("dr quill esq", "Dr. Quill, Esq."),
        ("aerik", "Ærik"),
        ("страж", "Страж"),
        ("\uff30ip\u00a0Thistledown\u200b", "Pip Thistledown"),
    ],
)
def test_case_separators_accents_and_punctuation_do_not_matter(typed, meant):
    assert named(typed) == meant


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("pip", " Did you mean Pip Thistledown?"),
        ("Cultist", " Did you mean Cultist 2 or Cultist 12?"),
        ("Cultsit 12", " Did you mean Cultist 12?"),
        ("the goos", " Did you mean 100% Goose?"),
        ("Old Rene", " Did you mean René?"),
        ("thistle", " Did you mean Pip Thistledown?"),
        ("The Heron", ""),
        ("!!!", ""),
    ],
)
def test_part_of_a_name_or_a_slip_matches_nothing_and_gets_a_suggestion(typed, hint):
    with pytest.raises(Exception, match="no such NPC") as caught:
        named(typed)

    assert caught.value.detail == f"There is no such NPC. None is named '{typed}'.{hint}"


def test_names_that_differ_only_in_what_was_not_typed_are_ambiguous():
    with refused("ambiguous-name", "'rene' could be René (npc"):
        named("rene", ["René", "Renè"])


def test_a_crowd_of_namesakes_is_counted_and_not_listed():
    with refused("ambiguous-name", " or 280 more. Use an id"):
        named("rat", ["Rat"] * 300)
