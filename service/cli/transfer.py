"""`scribe export`, `import` and `verify`."""

import re
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from uuid import UUID

import click

from domain.kernel.values import MAX_SEQ
from service.cli.maintenance import chosen_campaigns, existing_store
from service.cli.options import progress, run, store_options
from service.commands.pipeline import CommandMetadata
from service.commands.receipts import Receipt
from service.composition import open_services
from service.pacing import paced
from service.queries.points import Point, resolve_point
from service.repository.rebuilding import Progress
from service.settings import Settings
from service.store.database import StoreError
from service.transfer import format as exports
from service.transfer.copying import import_of
from service.transfer.spooling import spooled
from service.transfer.verifying import Verification, verify_export, verify_stored

_CHUNK_BYTES = 1024 * 1024


@click.command()
@click.argument("campaign", type=click.UUID)
@click.option("--output", "-o", default="-", help="The file to write; by default, standard output.")
@click.option("--at", type=click.IntRange(1, MAX_SEQ), help="Stop after the command with this seq.")
@store_options
def export(
    campaign: UUID, output: str, at: int | None, data_dir: Path, database_url: str | None
) -> None:
    """Write CAMPAIGN's log as JSON Lines."""

    async def work() -> None:
        async with existing_store(data_dir, database_url) as services:
            await chosen_campaigns(services, [campaign])
            head = await services.campaigns.readable(campaign, at or MAX_SEQ)
            as_of = await resolve_point(head, Point(at=at))
            with _written_whole(output) as file, progress() as bar:
                task = bar.add_task("Exporting", total=as_of.seq)
                async for chunk in exports.export(as_of):
                    file.write(chunk)
                    bar.advance(task, chunk.count(b"\n"))

    run(work())


@contextmanager
def _written_whole(output: str) -> Iterator[IO[bytes]]:
    """An export that fails halfway must not replace a good one."""
    if output == "-":
        yield sys.stdout.buffer
        return
    partial_file = Path(f"{output}.partial")
    try:
        with partial_file.open("wb") as file:
            yield file
        partial_file.replace(output)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from None
    finally:
        if partial_file.exists():
            partial_file.unlink()


@asynccontextmanager
async def _reading(source: IO[bytes], task: str) -> AsyncIterator[tuple[IO[bytes], Progress]]:
    """A private copy, since an export is read more than once, and a progress bar for it."""
    async with spooled(paced(iter(partial(source.read, _CHUNK_BYTES), b""))) as file:
        with progress() as bar:
            yield file, partial(bar.advance, bar.add_task(task, total=file.tell()))


@click.command("import")
@click.argument("source", metavar="FILE", type=click.File("rb"))
@store_options
def import_(source: IO[bytes], data_dir: Path, database_url: str | None) -> None:
    """Make a campaign from an export, with the owner as its GM. FILE may be -."""

    async def work() -> Receipt:
        settings = Settings(data_dir=data_dir, database_url=database_url)
        async with (
            open_services(settings) as services,
            _reading(source, "Importing") as (file, advance),
        ):
            sender = CommandMetadata(user=await services.users.owner())
            copier = partial(import_of, file, advance=advance)
            return await services.pipeline.create_from_copy(copier, sender)

    try:
        receipt = run(work())
    except exports.BadExport as fault:
        raise click.ClickException(f"{fault} Nothing was imported.") from None
    click.echo(f"Imported {receipt.result.name} as {receipt.result.id}: {receipt.seq:,} events.")


def _noted_hash(context: click.Context, option: click.Parameter, text: str | None) -> bytes | None:
    if text is not None and not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise click.BadParameter("a hash is 64 hexadecimal digits.")
    return bytes.fromhex(text) if text else None


@click.command()
@click.argument("target", metavar="[CAMPAIGN | FILE]", required=False)
@click.option(
    "--head", callback=_noted_hash, help="A hash noted earlier, which must be in the log."
)
@store_options
def verify(
    target: str | None, head: bytes | None, data_dir: Path, database_url: str | None
) -> None:
    """Check an export FILE, one CAMPAIGN in the store, or all of them. Exits 1 on any problem."""
    campaign = _as_uuid(target)
    if head and target is None:
        raise click.UsageError("--head is one campaign's. Name the campaign or the file.")

    async def in_store() -> dict[object, Verification]:
        async with existing_store(data_dir, database_url) as services:
            heads = await chosen_campaigns(services, [campaign] if campaign else [])
            with progress() as bar:
                advance = partial(bar.advance, bar.add_task("Verifying", total=sum(heads.values())))
                return {c: await verify_stored(services.database, c, head, advance) for c in heads}

    results = {target: _in_file(target, head)} if target and not campaign else run(in_store())
    for name, result in results.items():
        noted = f", the noted hash at seq {result.noted_seq}" if result.noted_seq else ""
        summary = f"ok, {result.events:,} events{noted}, head {result.head_hash}"
        click.echo(f"{name}: {summary if result.ok else 'FAILED'}")
        for problem in result.problems:
            click.echo(f"  {problem.detail}")
    if not all(result.ok for result in results.values()):
        raise SystemExit(1)


def _as_uuid(text: str | None) -> UUID | None:
    try:
        return UUID(text) if text and not Path(text).exists() else None
    except ValueError:
        return None


def _in_file(path: str, head: bytes | None) -> Verification:
    async def work(source: IO[bytes]) -> Verification:
        async with _reading(source, "Verifying") as (file, advance):
            return await verify_export(file, head, advance)

    try:
        with click.open_file(path, "rb") as source:
            return run(work(source))
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from None
    except StoreError as error:
        raise click.ClickException(str(error)) from None
