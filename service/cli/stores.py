"""`scribe backup` and `scribe copy-to`: a whole SQLite store, with its accounts."""

from functools import partial
from pathlib import Path

import click

from projections.words import counted
from service.cli.maintenance import existing_store, sqlite_file
from service.cli.options import progress, run, store_options
from service.composition import open_services
from service.repository.rebuilding import rebuild_outdated
from service.settings import Settings
from service.store.backup import back_up
from service.store.database import StoreError
from service.store.tables import campaigns
from service.transfer.store_copy import copy_store


@click.command()
@click.argument("target", metavar="PATH", type=click.Path(path_type=Path, readable=False))
@click.option("--overwrite", is_flag=True, help="Replace an earlier backup, once the new is whole.")
@store_options
def backup(target: Path, overwrite: bool, data_dir: Path, database_url: str | None) -> None:
    """Copy a SQLite store to PATH, safely beside a running server.

    If PATH is a folder, the copy makes it a data folder that Scribe can serve.
    """
    if database_url:
        raise click.ClickException("This backs up SQLite only. For PostgreSQL, use pg_dump.")
    source = sqlite_file(data_dir)
    target = target / Settings.sqlite_name if target.is_dir() else target
    if target.exists() and target.samefile(source):
        raise click.ClickException(f"{target} is the store itself. Back up to another place.")
    if target.exists() and not overwrite:
        raise click.ClickException(f"{target} exists. Give another name, or --overwrite.")
    try:
        count = back_up(source, target)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Backed up {counted(count, 'campaign')} to {target}.")


@click.command("copy-to")
@click.argument("url")
@store_options
def copy_to(url: str, data_dir: Path, database_url: str | None) -> None:
    """Copy a SQLite store into the empty PostgreSQL database at URL, and verify the copy.

    Stop the server first: what it accepts afterwards is not in the copy.
    """
    if database_url not in (None, url):
        raise click.ClickException("This copies from SQLite only. Unset SCRIBE_DATABASE_URL.")

    async def work() -> dict[str, int]:
        async with (
            existing_store(data_dir, None) as services,
            open_services(Settings(database_url=url)) as target,
        ):
            await rebuild_outdated(services.database)
            events = sum((await campaigns.heads(services.database)).values())
            with progress() as bar:
                advance = partial(bar.advance, bar.add_task("Copying", total=3 * events))
                return await copy_store(services.database, target.database, advance)

    copied = run(work())
    click.echo(
        f"Copied and verified {counted(copied['campaigns'], 'campaign')}, "
        f"{copied['events']:,} events and {counted(copied['users'], 'user')}. "
        "Start Scribe with SCRIBE_DATABASE_URL set to that URL."
    )
