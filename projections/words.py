"""Small pieces of English."""

from collections.abc import Iterable

from domain.character.build import Advancement
from domain.rules.terms import BandId

BANDS: dict[BandId, str] = {
    "catastrophe": "a catastrophe",
    "miss": "a miss",
    "weak": "a weak hit",
    "strong": "a strong hit",
    "critical": "a critical",
}
_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip


def listed(words: Iterable[str]) -> str:
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str, *, spell: bool = False) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{spelled(number) if spell else number} {noun}{plural}"


def gains(taken: Advancement, name: str) -> str:
    """What an advancement gave, to follow "reached level 2 and"."""
    if taken.class_:
        return f"took up the life of the {titled(taken.class_)}"
    if taken.stat:
        return f"raised {titled(taken.stat)}"
    return f"learned {titled(taken.move)}" if taken.move else f"chose this: {taken.note or name}"


def titled(rule_id: str) -> str:
    return rule_id.replace("-", " ").title()


def aside(text: str | None) -> str:
    return f" ({text})" if text else ""


def closed(text: str) -> str:
    """With a full stop, unless it ends in punctuation already."""
    return text if text.rstrip('"').endswith((".", "!", "?")) else f"{text}."
