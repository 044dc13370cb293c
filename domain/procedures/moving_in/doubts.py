"""Warnings about an imported sheet: where it leaves a respawn guessing, or the rules disagree."""

from collections.abc import Iterator, Mapping

from msgspec import UNSET

from domain.character import derived
from domain.character.state import CharacterState
from domain.procedures.moving_in.reading import Reading

_MOST_LEVELS_NAMED = 10


def warn_of_doubts(reading: Reading, state: CharacterState, stats: Mapping[str, int]) -> None:
    if reading.rules.legacies:
        for text in _respawn_gaps(reading, state):
            reading.warn("respawn-incomplete", text)
    for text in _differences(reading, state, stats):
        reading.warn("differs-from-rules", text)


def _respawn_gaps(reading: Reading, state: CharacterState) -> Iterator[str]:
    sheet, advancements = reading.sheet, state.build.advancements
    unsaved, listed = range(state.saved_level + 1, state.level + 1), {a.level for a in advancements}
    if bare := [str(level) for level in unsaved if level not in listed]:
        levels = ", ".join(bare[:_MOST_LEVELS_NAMED]) + (
            " and more" if bare[_MOST_LEVELS_NAMED:] else ""
        )
        yield (
            f"No advancement is listed for level {levels}. A respawn goes back to level "
            f"{state.saved_level}, but takes only what `advancements` lists."
        )
    changing = {rule.id for rule in reading.rules.advancements if rule.effects or rule.picks}
    for written, taken in zip(sheet.advancements, advancements, strict=True):
        if taken.level in unsaved and taken.class_ and not sheet.started_as:
            yield f"Without `started_as`, a respawn cannot undo level {taken.level}'s new class."
        if taken.level in unsaved and taken.advancement in changing and written.gains is UNSET:
            yield f"Level {taken.level} lists no `gains`, so a respawn leaves what it changed."


def _differences(
    reading: Reading, state: CharacterState, stats: Mapping[str, int]
) -> Iterator[str]:
    rules, terms, build = reading.rules, reading.rules.terms, state.build
    if rules.classes and build.class_ is None:
        yield f"{state.name} has no class. A correction can give one."
    for stat, written in stats.items():
        if written != (value := derived.stat(state, rules, stat)):
            yield f"{rules.stat(stat).name} follows from other values: {value:+}, not {written:+}."
    if reading.sheet.armour not in (None, value := derived.armour(state, rules)):
        yield f"Gear and moves give {value} {terms.armour}, not {reading.sheet.armour}."
    if build.extra_health:
        yield f"Maximum {terms.health} is {build.extra_health:+} from the rules', and stays so."
    for move in map(rules.move, build.moves):
        if move.granted:
            yield f"{move.name} comes by itself when `{move.granted}`. Listed, it stays for good."
