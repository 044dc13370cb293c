"""Payloads for a Discord webhook, split without loss to fit its limits."""

from collections.abc import Iterable, Iterator

from domain.kernel.values import Value
from projections.recap.markup import plain
from projections.recap.model import Block, Recap, blocks

_CONTENT = 2000
_TITLE = 256
_DESCRIPTION = 4096
_EMBEDS = 10
_ALL_EMBEDS = 6000
_BULLET = "- "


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
    return [_message(piece) for piece in _pieces(" ".join(text.split()), _CONTENT)]


def as_discord(recap: Recap) -> DiscordMessages:
    batches: list[list[Embed]] = [[]]
    for embed in (each for block in blocks(recap) for each in _embeds(block)):
        size = sum(_length(each.title + each.description) for each in (*batches[-1], embed))
        if len(batches[-1]) == _EMBEDS or size > _ALL_EMBEDS:
            batches.append([])
        batches[-1].append(embed)
    return DiscordMessages(messages=tuple(_message(embeds=batch) for batch in batches))


def _embeds(block: Block) -> Iterator[Embed]:
    title, lead = plain(block.heading), _BULLET if block.bullets else ""
    lines = [
        lead + piece for text in block.texts for piece in _pieces(text, _DESCRIPTION - len(lead))
    ]
    if _length(title) > _TITLE:
        title, lines = "", [f"**{title}**", *lines]
    description = lines[0]
    for line in lines[1:]:
        if _length(f"{description}\n{line}") > _DESCRIPTION:
            yield Embed(title=title, description=description)
            title, description = "", line
        else:
            description += f"\n{line}"
    yield Embed(title=title, description=description)


def _pieces(text: str, most: int) -> Iterator[str]:
    """Cut between words where there are any, and escaped after cutting, so no escape is split."""
    while text:
        cut = min(len(text), most)
        while (excess := _length(plain(text[:cut])) - most) > 0:
            cut -= (excess + 1) // 2
        if cut < len(text) and (space := text.rfind(" ", cut // 2, cut + 1)) > 0:
            cut = space
        yield plain(text[:cut])
        text = text[cut:].lstrip(" ")


def _length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le")) // 2
