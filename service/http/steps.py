"""The steps of a batch: each names a command by its method and path, and is run by its handler."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import unquote
from uuid import UUID

import msgspec
from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import TEXT_PATTERN, Request
from service.commands.batches import Batch
from service.http.handlers.base import OperationHandler
from service.http.handlers.command import CommandHandler
from service.http.handlers.signature import PATH_PARAMETER, Inputs
from service.http.paths import CAMPAIGN
from service.validation import Invalid, pointer

MAX_STEPS = 50


class BatchStep(Request):
    """`path` is what follows the campaign's own, as in `characters/Pip/harm`."""

    method: Literal["POST", "PATCH", "PUT", "DELETE"] = "POST"
    path: Annotated[str, Meta(max_length=2000, pattern=TEXT_PATTERN)]
    body: dict[str, Any] | None = None


class StepRunner:
    """Any command under a campaign can be a step, but for those that work on other commands."""

    def __init__(self, operations: Iterable[OperationHandler]) -> None:
        routes = [
            (_segments(path.removeprefix(CAMPAIGN)), each)
            for each in operations
            if isinstance(each, CommandHandler) and each.result != "rewind"
            for path in each.templates
            if path.startswith(CAMPAIGN)
        ]
        # As in the router, `characters/import` is not the character called Import.
        self._routes = sorted(routes, key=lambda route: [part[0] == "{" for part in route[0]])

    async def run(self, batch: Batch, field: str, steps: Sequence[BatchStep]) -> None:
        """`field` is where the steps are in the request, for a refusal to point to."""
        for position, step in enumerate(steps):
            with _blaming(field, position):
                handler, inputs = self.route(step, batch.campaign_id)
                await batch.run(handler.id, partial(handler.decide, inputs, None))

    def route(self, step: BatchStep, campaign_id: UUID) -> tuple[CommandHandler, Inputs]:
        if "?" in step.path:
            raise _bad_path("A step takes no query. Write a question mark in a name as %3F.")
        # An `href`, as other answers give it, does too.
        path = step.path.removeprefix(CAMPAIGN.format(campaign=campaign_id))
        segments, methods = [unquote(each) for each in _segments(path)], []
        for template, handler in self._routes:
            if (named := _matched(template, segments)) is None:
                continue
            if handler.method == step.method:
                signature = handler.signature
                values = signature.decode_path(named | {"campaign": str(campaign_id)})
                body = b"" if step.body is None else msgspec.json.encode(step.body)
                return handler, Inputs(values, signature.decode_query(b""), body)
            methods.append(handler.method)
        if methods:
            raise _bad_path(f"That path takes the `method` {' or '.join(dict.fromkeys(methods))}.")
        raise _bad_path(
            "No command that can be a step has that path. It is relative to the campaign, as in "
            "characters/Pip/harm. Undos, rewinds, retractions and batches cannot be steps."
        )


def _segments(path: str) -> list[str]:
    return [each for each in path.split("/") if each]


def _matched(template: Sequence[str], segments: Sequence[str]) -> dict[str, str] | None:
    if len(template) != len(segments):
        return None
    named = {}
    for wanted, given in zip(template, segments, strict=True):
        if parameter := PATH_PARAMETER.fullmatch(wanted):
            named[parameter[1]] = given
        elif wanted != given:
            return None
    return named


def _bad_path(detail: str) -> Refusal:
    refusal = Refusal(Code.INVALID_STEP, detail)
    refusal.causes = [(("path",), detail)]
    return refusal


@contextmanager
def _blaming(field: str, position: int) -> Iterator[None]:
    """A step's body is any object to the schema, so a fault in one is a refusal and not a 422."""
    try:
        try:
            yield
        except Invalid as invalid:
            refusal = Refusal(Code.INVALID_STEP, invalid.faults[0].detail)
            refusal.causes = [(("body", *each.path), each.detail) for each in invalid.faults]
            raise refusal from None
    except Refusal as refusal:
        causes = refusal.causes or [((), refusal.detail)]
        refusal.causes = [((field, position, *path), detail) for path, detail in causes]
        refusal.detail = f"{pointer(refusal.causes[0][0])}: {refusal.detail}"
        raise
