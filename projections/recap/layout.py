"""A recap laid out for reading, as the blocks that every format renders. Nothing shows twice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from projections.recap.model import Recap, Statement


class Run(NamedTuple):
    text: str
    strong: bool = False


class Block(NamedTuple):
    """A heading over paragraphs or, with `bullets`, over a list. Spaces part a line's runs."""

    heading: str
    lines: list[list[Run]]
    bullets: bool = False


def blocks(recap: Recap) -> list[Block]:
    """The first is the title, over the headline."""
    opening = Block(recap.title, [_runs((recap.headline, recap.cast))])
    rest = _short(recap) if recap.length == "short" else _full(recap)
    kept = (block._replace(lines=list(filter(None, block.lines))) for block in (opening, *rest))
    return [block for block in kept if block.lines]


def _full(recap: Recap) -> Iterator[Block]:
    """Turning points are in bold where they stand, and the story's last line closes it."""
    turning = {each.id for each in recap.turning_points}
    told = [each for passage in recap.story for each in passage.statements]
    closing = (each for each in told[1:][-1:] if each.text not in recap.headline.text)
    last = {each.id for each in closing} & {each.id for each in recap.left_off}
    ending = [each for each in told if each.id in last]
    ending += (each for each in recap.left_off if all(each.id != other.id for other in told))

    elsewhere = {each.id for each in (*told, *recap.loot)}

    def runs(statements: Iterable[Statement | None]) -> list[Run]:
        return [Run(each.text, each.id in turning) for each in statements if each]

    for passage in recap.story:
        yield Block(passage.heading, [runs(s for s in passage.statements if s.id not in last)])
    yield Block("Where we left off", [runs(ending)])
    for heading, statements in (
        ("Still open", recap.open_threads),
        ("New faces", recap.new_faces),
        ("Loot", recap.loot),
        ("What changed", [each for each in recap.changes if each.id not in elsewhere]),
    ):
        yield Block(heading, [runs([each]) for each in statements], bullets=True)
    yield Block("The dice", [runs([recap.dice])])


def _short(recap: Recap) -> Iterator[Block]:
    headed = len(recap.story) > 1
    story = [
        [Run(f"{passage.heading}:", strong=True)] * headed + _runs(passage.statements)
        for passage in recap.story
    ]
    besides = _runs((*recap.new_faces, *recap.loot, *recap.changes, recap.dice))
    also = [Run("Also:", strong=True)] * (headed and bool(besides))
    now = [Run("Now:", strong=True)] * (headed and bool(recap.left_off)) + _runs(recap.left_off)
    yield Block("What happened", [*story, also + besides, now], bullets=headed)
    yield Block("What it cost", [_runs(recap.costs)])
    yield Block("Still open", [_runs([each]) for each in recap.open_threads], bullets=True)


def _runs(statements: Iterable[Statement | None]) -> list[Run]:
    return [Run(each.text) for each in statements if each]
