"""Commands that work on a store directly. They are safe beside a running server."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from uuid import UUID

import click

from projections.words import counted
from service.cli.options import progress, run, store_options
from service.composition import Services, open_services
from service.repository import rebuilding
from service.settings import Settings
from service.store.tables import campaigns
from service.store.tables.events import DamagedLog


def sqlite_file(data_dir: Path) -> Path:
    """A mistyped folder must not quietly become a new, empty database."""
    if not (data_dir / Settings.sqlite_name).exists():
        raise click.ClickException(f"There is no Scribe database in {data_dir}. Set --data-dir.")
    return data_dir / Settings.sqlite_name


@asynccontextmanager
async def existing_store(data_dir: Path, database_url: str | None) -> AsyncIterator[Services]:
    if database_url is None:
        sqlite_file(data_dir)
    async with open_services(Settings(data_dir=data_dir, database_url=database_url)) as services:
        yield services


async def chosen_campaigns(services: Services, wanted: Iterable[UUID]) -> dict[UUID, int]:
    """The heads of these campaigns or, with none named, of all."""
    heads = await campaigns.heads(services.database)
    for each in wanted:
        if each not in heads:
            raise click.ClickException(f"There is no campaign {each}.")
    return {each: heads[each] for each in wanted} or heads


@click.command()
@click.argument("wanted", metavar="[CAMPAIGNS]...", type=click.UUID, nargs=-1)
@store_options
def rebuild(wanted: tuple[UUID, ...], data_dir: Path, database_url: str | None) -> None:
    """Make sheets and snapshots again from the log, for CAMPAIGNS or for all.

    It also deletes the reports' checkpoints, which the next reads make again.
    It names any damaged campaign, goes on with the rest, and then exits 1.
    """
    rebuilt: list[int] = []

    async def work() -> int:
        async with existing_store(data_dir, database_url) as services:
            heads = await chosen_campaigns(services, wanted)
            with progress() as bar:
                advance = partial(
                    bar.advance, bar.add_task("Rebuilding", total=sum(heads.values()))
                )
                for each, events in heads.items():
                    try:
                        await rebuilding.rebuild(services.database, each, advance)
                        rebuilt.append(events)
                    except DamagedLog as damage:
                        click.echo(damage, err=True)
            return len(heads)

    chosen = run(work())
    click.echo(f"Rebuilt {counted(len(rebuilt), 'campaign')} from {sum(rebuilt):,} events.")
    if len(rebuilt) < chosen:
        raise SystemExit(1)


@click.command()
@store_options
def token(data_dir: Path, database_url: str | None) -> None:
    """Print a new token for the owner, who has lost theirs.

    Earlier tokens keep working until they are revoked at /v1/me/tokens.
    """

    async def work() -> str:
        async with existing_store(data_dir, database_url) as services:
            owner = await services.users.owner()
            return (
                await services.users.issue_token(services.database, owner.id, "recovered")
            ).token

    click.echo(run(work()))
