"""Small pieces of English."""

from collections.abc import Iterable

from domain.rules.terms import BandId

BANDS: dict[BandId, str] = {
    "catastrophe": "a catastrophe",
    "miss": "a miss",
    "weak": "a weak hit",
    "strong": "a strong hit",
    "critical": "a critical",
}


def listed(words: Iterable[str]) -> str:
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def titled(rule_id: str) -> str:
    return rule_id.replace("-", " ").title()


def aside(text: str | None) -> str:
    return f" ({text})" if text else ""


def closed(text: str) -> str:
    """With a full stop, unless it ends in punctuation already."""
    return text if text.rstrip('"').endswith((".", "!", "?")) else f"{text}."
