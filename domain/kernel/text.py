"""Blank space, and comparing what people type with what people wrote."""

import re
import unicodedata

# These two are the insides of character classes, which Python, JavaScript and Rust read alike.
_SPACES = r"\x01-\x20\x7f-\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
# Joiners, direction marks and fillers show nothing alone, but may belong at the end of a word.
BLANKS = _SPACES + r"\xad\u115f\u1160\u180e\u200c-\u200f\u202a-\u202e\u2800\u3164\uffa0"
_TRIMMED = re.compile(f"[^{_SPACES}](?:.*[^{_SPACES}])?", re.DOTALL)
_NOT_BLANK = re.compile(f"[^{BLANKS}]")

_APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032\uff07"
# Accents, and the optional vowel points of Hebrew and Arabic. Other scripts' marks are letters.
_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_IGNORED = re.compile(f"[{_APOSTROPHES}{_ACCENTS}{_INVISIBLE}]")
# What Unicode does not take apart, though a keyboard without it does.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h"}
    | {"\u0131": "i"}
    | dict.fromkeys("\u2010\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
)


def is_blank(text: str) -> bool:
    return not _NOT_BLANK.search(text)


def trimmed(text: str) -> str:
    """Unlike `str.strip`, it also takes off zero-width spaces and byte order marks."""
    found = _TRIMMED.search(text)
    return found[0] if found else ""


def fold(text: str) -> str:
    """One spelling for any case, accents, apostrophes, spacing and Unicode form."""
    if text.isascii():
        return " ".join(text.lower().replace("'", "").replace("`", "").split())
    # Twice, since taking letters apart frees accents, and would turn an acute into a space.
    apart = unicodedata.normalize("NFKD", _IGNORED.sub("", text)).casefold()
    return " ".join(unicodedata.normalize("NFC", _IGNORED.sub("", apart)).translate(_PLAIN).split())


def matches(query: str, *texts: str | None) -> bool:
    """Whether each word of the query is somewhere in the texts. No words match nothing."""
    words, within = fold(query).split(), fold(" ".join(filter(None, texts)))
    return bool(words) and all(word in within for word in words)
