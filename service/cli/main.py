import click

from service.cli.maintenance import rebuild, token
from service.cli.rules import rules
from service.cli.serve import serve
from service.cli.stores import backup, copy_to
from service.cli.transfer import export, import_, verify
from service.logs import configure_logging


@click.group(commands=[serve, export, import_, verify, rebuild, backup, copy_to, token, rules])
@click.version_option(package_name="campaign-scribe")
def scribe() -> None:
    """An event-sourced campaign tracker for 2d6 "Powered by the Apocalypse" games."""
    # Unconfigured, the store's warnings would go to standard output, which may be an export.
    configure_logging(level="warning")
