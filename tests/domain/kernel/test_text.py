"""Folding text for a search, and blank space in names."""

import re
import sys

import pytest

from domain.kernel.text import fold, is_blank, matches, trimmed
from domain.kernel.values import NOT_BLANK_PATTERN


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Ogremoch", "Ogrémoch"),
        ("Ogre\u0301moch", "OGRÉMOCH"),
        ("Ka'thra", "Ka\u2019thra"),
        ("kathra", "Ka\u00b4thra"),
        ("strasse", "Straße"),
        ("Soren AEther Lodz", "Søren Æther Łódź"),
        ("istanbul", "İstanbul"),
        ("fire 2", "\ufb01re\u00a0\uff12"),
        ('"half-elf"', "\u201chalf\u2011el\u00adf\u201d"),
        ("οδυσσευς", "Ὀδυσσεύς"),
        ("ガ", "ｶﾞ"),
    ],
)
def test_spellings_of_one_word_fold_alike(typed, written):
    assert fold(typed) == fold(written) == fold(fold(written))


@pytest.mark.parametrize(
    ("typed", "written"), [("カ", "ガ"), ("하", "한"), ("कल", "काल"), ("'", "'")]
)
def test_a_mark_that_makes_another_letter_is_kept_and_no_words_match_nothing(typed, written):
    assert not matches(typed, written)


def test_every_word_must_be_in_one_text_or_another():
    assert matches("bell DROWNED", "The drowned", None, "bell")
    assert not matches("bell rang", "The drowned bell")


def test_whatever_python_calls_space_is_blank_and_is_trimmed():
    for space in filter(str.isspace, map(chr, range(min(0x4000, sys.maxunicode)))):
        assert is_blank(space)
        assert not re.search(NOT_BLANK_PATTERN, space)
        assert trimmed(f"{space}Old{space}Hiss{space}") == f"Old{space}Hiss"


def test_trimming_leaves_a_joiner_that_ends_a_word():
    assert trimmed("\ufeffഅവന്\u200d\u200b") == "അവന്\u200d"
