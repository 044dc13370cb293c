"""`./run bench`: measurements, which are never tests."""

import json
import tempfile
from pathlib import Path

import click

from service.settings import Settings
from tests.benchmarks import growth
from tests.support import postgres
from tests.support.servers import OWNER_TOKEN


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def bench(as_json):
    """Measure Scribe on SQLite and on a throwaway PostgreSQL, both with fsync on."""
    with tempfile.TemporaryDirectory() as name, postgres.server_url() as server:
        folder, results = Path(name), {}
        with postgres.empty_database(server) as url:
            for store, database_url in (("SQLite", None), ("PostgreSQL", url)):
                settings = Settings(
                    data_dir=folder,
                    database_url=database_url,
                    owner_token=OWNER_TOKEN,
                    rate_limit=0,
                )
                results[store] = growth.measure(settings, folder)
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    small, large = growth.SIZES
    click.echo(f"| Store | Request | {small:,} events | {large:,} events | Ratio |")
    click.echo("| --- | --- | --- | --- | --- |")
    for store, result in results.items():
        by_size = result["milliseconds"]
        for request, before in by_size[small].items():
            after = by_size[large][request]
            click.echo(
                f"| {store} | {request} | {before:.1f} ms | {after:.1f} ms | {after / before:.2f} |"
            )
    click.echo("\n| Store | Work | Events a second |\n| --- | --- | --- |")
    for store, result in results.items():
        for work, rate in result["events_a_second"].items():
            click.echo(f"| {store} | {work} | {round(rate, -2):,.0f} |")


bench()
