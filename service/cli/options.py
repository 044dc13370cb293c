"""What the commands share: where the data is, and one clear line when it cannot be reached."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.console import Console
from rich.progress import Progress

from domain.kernel.refusals import Refusal
from service.settings import DEFAULT_DATA_DIR
from service.store.database import StoreError

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def setting(flag: str, **attributes: Any) -> Callable[[F], F]:
    """A flag that its `SCRIBE_*` variable can stand in for."""
    variable = "SCRIBE_" + flag.removeprefix("--").replace("-", "_").upper()
    attributes.setdefault("show_default", True)
    return click.option(flag, envvar=variable, show_envvar=True, **attributes)


def store_options(command: F) -> F:
    data_dir = setting(
        "--data-dir",
        type=click.Path(path_type=Path, readable=False),
        default=DEFAULT_DATA_DIR,
        help="The folder that holds the SQLite database.",
    )
    url = setting("--database-url", help="A postgresql:// URL, to use instead of SQLite.")
    return data_dir(url(command))


def run(work: Coroutine[Any, Any, T]) -> T:
    _collect_garbage_seldom()
    try:
        with asyncio.Runner(loop_factory=_fastest_loop) as runner:
            return runner.run(work)
    except (StoreError, Refusal) as error:
        raise click.ClickException(str(error)) from None


def _collect_garbage_seldom() -> None:
    """What has loaded by now stays for good, and the work leaves next to no cycles behind."""
    gc.freeze()
    # The middle generation stays small, since collecting it stops every campaign meanwhile.
    gc.set_threshold(20_000, 2, 40)


def _fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def progress() -> Progress:
    """A bar on a terminal, and silence in a pipe."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
