import click

from service.cli.maintenance import rebuild, token
from service.cli.rules import rules
from service.cli.serve import serve


@click.group(commands=[serve, rebuild, token, rules])
@click.version_option(package_name="campaign-scribe")
def scribe() -> None:
    """An event-sourced campaign tracker for 2d6 "Powered by the Apocalypse" games."""
