"""Small pieces of English."""

from collections.abc import Iterable

from domain.character.build import Advancement
from domain.rules.attributes import Plain
from domain.rules.ruleset import Ruleset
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


def name_of_gift(taken: Advancement, rules: Ruleset) -> str | None:
    """Of the class, stat or move that an advancement gave."""
    if taken.class_:
        return rules.name_of(taken.class_, rules.classes_by_id)
    if taken.stat:
        return rules.name_of(taken.stat, rules.stats_by_id)
    return taken.move and rules.name_of(taken.move, rules.moves_by_id)


def gains(taken: Advancement, name: str, rules: Ruleset) -> str:
    """What an advancement gave, to follow "reached level 2 and"."""
    verb = "took up the life of the" if taken.class_ else "raised" if taken.stat else "learned"
    gift = name_of_gift(taken, rules)
    return f"{verb} {gift}" if gift else f"chose this: {taken.note or name}"


def change_in_words(attribute_id: str, before: Plain, after: Plain, rules: Ruleset) -> str:
    """What happened to an attribute, to follow its name."""
    if isinstance(before, tuple) and isinstance(after, tuple):
        sides = (("gained", after, before), ("lost", before, after))
        changes = [
            (verb, [rules.name_of(e) for e in more if e not in fewer])
            for verb, more, fewer in sides
        ]
        return (
            " and ".join(f"{verb} {listed(names)}" for verb, names in changes if names)
            or "was reordered"
        )
    if isinstance(after, bool):
        return "was marked" if after else "was cleared"
    if isinstance(after, int):
        return f"went from {before} to {after}"
    attributes = (each for each in rules.attributes if each.id == attribute_id)
    if isinstance(after, str) and any(after in each.options for each in attributes):
        after = rules.name_of(after)
    return f'is now "{after}"' if after else "was cleared"


def indefinite(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def aside(text: str | None) -> str:
    return f" ({text})" if text else ""


def closed(text: str) -> str:
    """With a full stop, unless it ends in punctuation already."""
    return text if text.rstrip('"').endswith((".", "!", "?")) else f"{text}."


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}\u2026"
