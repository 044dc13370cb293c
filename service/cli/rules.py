"""`scribe rules check`."""

from pathlib import Path

import click

from domain.rules.ruleset import Ruleset
from projections.words import counted
from service.cli.options import run
from service.rulesets.bundled import BadFolder, Folder, bundled
from service.rulesets.documents import Unreadable
from service.rulesets.library import Shelf, every_bundled_version, require_own_id
from service.rulesets.limits import MAX_BYTES
from service.rulesets.reading import BadRuleset, Draft
from service.validation import pointer


@click.group()
def rules() -> None:
    """Work with ruleset files."""


@rules.command()
@click.argument("files", type=click.Path(exists=True, path_type=Path), nargs=-1, required=True)
def check(files: tuple[Path, ...]) -> None:
    """Check ruleset FILES, as an upload would. A file may extend one that is listed before it.

    A folder with a game.yaml is read as one file.
    """
    known, failed = every_bundled_version(), False
    for file in files:
        try:
            checked = _read(file, Shelf(None, reversed(known)))
        except BadFolder as error:
            failed = True
            click.echo(error, err=True)
            continue
        except Unreadable as error:
            faults = [(error.line, error.detail)]
        except BadRuleset as error:
            faults = [(line, f"{pointer(f.path) or '/'}: {f.detail}") for f, line in error.faults]
        else:
            known += Shelf.of([checked]).entries
            parts = f"{counted(len(checked.stats), 'stat')}, {counted(len(checked.moves), 'move')}"
            click.echo(
                f"{file}: {checked.name} ({checked.id}@{checked.version}) is valid: {parts}."
            )
            continue
        failed = True
        for line, detail in faults:
            click.echo(f"{file}:{f'{line}:' if line else ''} {detail}", err=True)
    if failed:
        raise SystemExit(1)


def _read(file: Path, shelf: Shelf) -> Ruleset:
    if file.is_dir():
        folder = Folder(file)
        try:
            return _resolved(folder.draft, shelf)
        except BadRuleset as error:
            raise folder.located(error) from None
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Unreadable("A ruleset is at most 1 MiB.")
    return _resolved(Draft.read(data, is_json=file.suffix.lower() == ".json"), shelf)


def _resolved(draft: Draft, shelf: Shelf) -> Ruleset:
    checked = run(shelf.resolve(draft))
    if checked != bundled().get(checked.id):
        require_own_id(draft, checked)
    return checked
