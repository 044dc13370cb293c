"""`./run bench`: measurements, which are never tests."""

import json
import resource
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from service.settings import Settings
from tests.benchmarks import growth, isolation, large_game, memory, streams, throughput, whole_log
from tests.benchmarks.report import table
from tests.support import postgres
from tests.support.servers import OWNER_TOKEN, sql

PARTS = {
    "throughput": throughput,
    "growth": growth,
    "whole-log": whole_log,
    "streams": streams,
    "memory": memory,
    "large-game": large_game,
    "isolation": isolation,
}
# The limiter does its work on every request, and never refuses one.
_OUT_OF_REACH = 1_000_000


@contextmanager
def empty_store(server_url):
    with ExitStack() as stack:
        yield Settings(
            data_dir=Path(stack.enter_context(tempfile.TemporaryDirectory())),
            database_url=server_url and stack.enter_context(postgres.empty_database(server_url)),
            owner_token=OWNER_TOKEN,
            rate_limit=_OUT_OF_REACH,
        )


def require_durability(empty):
    with empty() as settings:
        for setting in ("fsync", "synchronous_commit"):
            if sql(settings, f"SHOW {setting}") == [("off",)]:
                raise click.ClickException(f"PostgreSQL has {setting} off, which flatters it.")


@click.command()
@click.argument("parts", type=click.Choice(list(PARTS)), nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option(
    "--scale",
    type=click.FloatRange(0.05, 1),
    default=1.0,
    help="For isolation: a share of each size.",
)
@click.option(
    "--row",
    "rows",
    type=click.Choice(list(isolation.ROWS)),
    multiple=True,
    help="For isolation: only this row. It can be repeated.",
)
def bench(parts, as_json, **sizes):
    """Measure Scribe on a throwaway PostgreSQL and on SQLite: these PARTS, or all of them."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    results = {}
    with postgres.server_url() as url:
        stores = {"PostgreSQL": partial(empty_store, url), "SQLite": partial(empty_store, None)}
        require_durability(stores["PostgreSQL"])
        for name in parts or PARTS:
            results[name] = PARTS[name].measure(stores, **sizes if name == "isolation" else {})
            if not as_json:
                click.echo(f"## {name}\n\n{table(results[name])}\n")
    if as_json:
        plain = {k: [asdict(f) | {"met": f.met} for f in figures] for k, figures in results.items()}
        click.echo(json.dumps(plain, indent=2))


if __name__ == "__main__":
    bench()
