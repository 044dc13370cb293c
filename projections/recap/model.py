"""A recap, and the blocks that every format renders it from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.kernel.values import Value


class Statement(Value):
    """Plain text, never markup. `seqs` are the events that it rests on."""

    text: str
    seqs: tuple[int, ...]


class Passage(Value):
    """A scene of one session, or one session of a longer story."""

    heading: str
    statements: tuple[Statement, ...]


class Recap(Value):
    """`turning_points` are ranked, the weightiest first."""

    title: str
    headline: Statement
    cast: Statement | None
    story: tuple[Passage, ...]
    turning_points: tuple[Statement, ...]
    changes: tuple[Statement, ...]
    open_threads: tuple[Statement, ...]
    dice: Statement | None


class Block(NamedTuple):
    """A heading over one paragraph or, with `bullets`, over a list."""

    heading: str
    texts: list[str]
    bullets: bool = False


def said(text: str, seqs: Iterable[int]) -> Statement:
    # On one line, so that no format can take part of a user's text for its own structure.
    return Statement(text=" ".join(text.split()), seqs=tuple(sorted(set(seqs))))


def blocks(recap: Recap) -> Iterator[Block]:
    """The first is the title, over the headline."""
    sections = (
        (recap.title, (recap.headline, recap.cast), False),
        *((passage.heading, passage.statements, False) for passage in recap.story),
        ("Turning points", recap.turning_points, True),
        ("What changed", recap.changes, True),
        ("Open threads", recap.open_threads, True),
        ("The dice", (recap.dice,), False),
    )
    for heading, statements, bullets in sections:
        if texts := [each.text for each in statements if each]:
            yield Block(" ".join(heading.split()), texts if bullets else [" ".join(texts)], bullets)
