"""The export format: JSON Lines with a header, one event a line, and a trailer."""

import json
from collections.abc import AsyncIterator, Iterator
from typing import IO, Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from domain.history.envelope import canonical
from domain.kernel.values import V, Value
from service.pacing import give_way
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import Alias
from service.store.records import encode
from service.store.tables.metadata import MetadataEntry
from service.transfer.metadata import metadata_for_copy

MEDIA_TYPE = "application/x-ndjson"
FORMAT = 1
MAX_EXPORT = 256 * 1024 * 1024
_LONGEST_LINE = 16 * 1024 * 1024

Hash = Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$", max_length=64)]


class ExportHeader(Value):
    """`name` is for people. `alias` is set for a fork, whose name is not in its log."""

    scribe: Literal["export"]
    format: int
    name: str = ""
    alias: Alias | None = None


class ExportTrailer(Value, omit_defaults=True):
    """`metadata` is here so that every line before it is still an event, as readers expect."""

    events: int
    head_hash: Hash
    metadata: tuple[MetadataEntry, ...] = ()


class _EventLine(Value):
    event: dict[str, Any]
    hash: Hash


class ExportedEvent(NamedTuple):
    line: int
    body: bytes
    hash: bytes


class BadExport(Exception):
    def __init__(self, line: int, detail: str, seq: int | None = None) -> None:
        super().__init__(f"Line {line}: {detail}")
        self.line = line
        self.detail = detail
        self.seq = seq


async def export(campaign: CampaignAt) -> AsyncIterator[bytes]:
    """The stored bytes themselves, never upcast, so that every hash still holds."""
    head, state = campaign.head, await campaign.state()
    alias = head.alias and Alias(name=head.alias.name, seq=min(head.alias.seq, campaign.seq))
    header = ExportHeader(scribe="export", format=FORMAT, name=head.name_of(state), alias=alias)
    yield encode(header) + b"\n"
    head_hash = b""
    async for rows in campaign.log.intact_rows(campaign.seq):
        yield b"".join(b'{"event":%b,"hash":"%b"}\n' % (r[-1], r[-2].hex().encode()) for r in rows)
        head_hash = rows[-1][-2]
    metadata = await metadata_for_copy(campaign)
    trailer = ExportTrailer(events=campaign.seq, head_hash=head_hash.hex(), metadata=metadata)
    yield encode(trailer) + b"\n"


def _whole(number: str) -> int:
    if not float(number).is_integer():
        raise ValueError("an event holds only whole numbers")
    return int(float(number))


_decode = msgspec.json.Decoder(float_hook=_whole).decode


class ExportFile:
    """An export on disk, in whatever encoding an editor left it. It can be read repeatedly."""

    def __init__(self, file: IO[bytes]) -> None:
        file.flush()
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        # On its own descriptor, since a wrapper closes what it wraps when it is dropped.
        self._text = open(file.fileno(), encoding=encoding, errors="surrogateescape", closefd=False)  # noqa: SIM115
        self.header = self._header(*next(self._lines(), (1, None)))
        self.trailer: tuple[int, ExportTrailer] | None = None
        self.last_line = 1

    async def events(self, containing: str = "") -> AsyncIterator[ExportedEvent]:
        """Each event's canonical bytes. It gives way, and sets `trailer` on reaching it."""
        self.trailer = None
        lines = self._lines()
        next(lines)
        for self.last_line, text in lines:
            await give_way()
            if containing not in text:
                continue
            number, value = self.last_line, self._parsed(self.last_line, text)
            if self.trailer:
                raise BadExport(
                    number, "There is more after the trailer. Import one export at a time."
                )
            if isinstance(value, dict) and "head_hash" in value:
                self.trailer = number, _as(number, value, ExportTrailer)
            else:
                line = _as(number, value, _EventLine)
                yield ExportedEvent(number, canonical(line.event), bytes.fromhex(line.hash))

    def _lines(self) -> Iterator[tuple[int, str]]:
        self._text.seek(0)
        number = 0
        try:
            while text := self._text.readline(_LONGEST_LINE):
                number += 1
                if len(text) == _LONGEST_LINE:
                    raise BadExport(number, "The line is longer than any event can be.")
                if text := text.lstrip("\ufeff").strip():
                    yield number, text
        except UnicodeError:
            raise BadExport(number + 1, "The file breaks off inside a character.") from None

    def _parsed(self, number: int, text: str) -> Any:
        try:
            return _decode(text)
        except UnicodeError:
            raise BadExport(number, "This is not UTF-8 text. Save the file as UTF-8.") from None
        except (ValueError, RecursionError) as error:
            detail = f"This is not one whole line of JSON, so it was cut or edited: {error}."
            raise BadExport(number, detail) from None

    def _header(self, number: int, text: str | None) -> ExportHeader:
        value = self._parsed(number, text) if text and text.endswith("}") else None
        if not isinstance(value, dict) or value.get("scribe") != "export":
            raise BadExport(number, "This is not a Scribe export: it lacks the header line.")
        if isinstance(format_ := value.get("format"), int) and format_ != FORMAT:
            detail = (
                f"The export is in format {format_}, and this Scribe reads {FORMAT}. Upgrade it."
            )
            raise BadExport(number, detail)
        return _as(number, value, ExportHeader)


def _as(number: int, value: Any, wanted: type[V]) -> V:
    try:
        return msgspec.convert(value, wanted)
    except msgspec.ValidationError as error:
        raise BadExport(number, f"The line has the wrong shape: {error}.") from None
