"""Payloads for a Discord webhook, split without loss to fit its limits."""

from collections.abc import Iterable, Iterator

from domain.kernel.values import Value
from projections.recap.layout import Block, Run, blocks
from projections.recap.markup import marked, plain
from projections.recap.model import Recap

_CONTENT = 2000
_TITLE = 256
_DESCRIPTION = 4096
_EMBEDS = 10
_ALL_EMBEDS = 6000
_BULLET = "- "
_MARKS = len(f"{_BULLET}****")


class AllowedMentions(Value):
    parse: tuple[str, ...]


class Embed(Value, omit_defaults=True):
    title: str = ""
    description: str


class DiscordMessage(Value):
    """The body of one POST to a Discord webhook. It pings nobody."""

    content: str
    embeds: tuple[Embed, ...]
    allowed_mentions: AllowedMentions


class DiscordMessages(Value):
    messages: tuple[DiscordMessage, ...]


def _message(content: str = "", embeds: Iterable[Embed] = ()) -> DiscordMessage:
    nobody = AllowedMentions(parse=())
    return DiscordMessage(content=content, embeds=tuple(embeds), allowed_mentions=nobody)


def line_as_discord(text: str) -> list[DiscordMessage]:
    return [_message(plain(piece)) for piece in _pieces(" ".join(text.split()), _CONTENT)]


def as_one_message(recap: Recap) -> str:
    lines = []
    for position, block in enumerate(blocks(recap)):
        lines.append(f"{'###' if position else '##'} {plain(block.heading)}")
        lines += (_BULLET * block.bullets + " ".join(map(marked, line)) for line in block.lines)
    return "\n".join(lines)


def as_discord(recap: Recap) -> DiscordMessages:
    if recap.length == "short":
        return DiscordMessages(messages=(_message(as_one_message(recap)),))
    batches: list[list[Embed]] = [[]]
    for embed in (each for block in blocks(recap) for each in _embeds(block)):
        size = sum(length_of(each.title + each.description) for each in (*batches[-1], embed))
        if len(batches[-1]) == _EMBEDS or size > _ALL_EMBEDS:
            batches.append([])
        batches[-1].append(embed)
    return DiscordMessages(messages=tuple(_message(embeds=batch) for batch in batches))


def _embeds(block: Block) -> Iterator[Embed]:
    title, description = plain(block.heading), ""
    if length_of(title) > _TITLE:
        title, description = "", f"**{title}**"
    for line in block.lines:
        joint = "\n" + _BULLET * block.bullets
        for run in line:
            for piece in _pieces(run.text, _DESCRIPTION - _MARKS):
                more = joint + marked(Run(piece, run.strong))
                if length_of((description + more).lstrip()) > _DESCRIPTION:
                    yield Embed(title=title, description=description)
                    title, description = "", ""
                description, joint = (description + more).lstrip(), " "
    yield Embed(title=title, description=description)


def _pieces(text: str, most: int) -> Iterator[str]:
    """Cut between words where there are any, each to fit `most` once it is escaped."""
    while text:
        cut = min(len(text), most)
        while (excess := length_of(plain(text[:cut])) - most) > 0:
            cut -= (excess + 1) // 2
        if cut < len(text) and (space := text.rfind(" ", cut // 2, cut + 1)) > 0:
            cut = space
        yield text[:cut]
        text = text[cut:].lstrip(" ")


def length_of(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le")) // 2
