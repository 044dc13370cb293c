"""Every error as RFC 9457 problem details."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import structlog
from eventsourcing.persistence import MapperDeserialisationError
from litestar import Request, Response
from litestar.exceptions import HTTPException, MethodNotAllowedException, NotFoundException

from domain.refusals import Forbidden, Missing, Refusal
from domain.undo import CommandRef, InTheWay
from domain.values import Value
from service import logs
from service.commands.idempotency import KeyReused
from service.rulesets.documents import Unreadable
from service.rulesets.reading import BadRuleset
from service.store.database import StoreUnavailable
from service.store.records import encode
from service.transfer.format import BadExport
from service.validation import Invalid, pointer

MEDIA_TYPE = "application/problem+json"

log = structlog.get_logger()


class FieldError(Value):
    """`pointer` is a JSON Pointer into the body or the query. `line` is for YAML and JSON Lines."""

    pointer: str
    detail: str
    line: int | None = None


class Problem(Value):
    """RFC 9457. Programs should go by `code`, which is stable; `detail` may be reworded.

    `errors` is for faults in the request, and `dependents` for the commands in an undo's way.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[FieldError, ...]
    dependents: tuple[CommandRef, ...]
    request_id: str | None


class HttpProblem(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        errors: Sequence[FieldError] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.errors = tuple(errors)
        self.headers = dict(headers or {})


class StaleSheet(Refusal):
    """A refusal, so that like any other it is confirmed against the store before it is sent."""

    def __init__(self) -> None:
        super().__init__("stale-sheet", "The sheet has changed. Read it again, then retry.")


REFUSAL_STATUSES = {Forbidden: 403, Missing: 404, StaleSheet: 412}


def respond_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = _as_problem(error)
    context = logs.context()
    context["code"] = problem.code
    body = Problem(
        type="about:blank",
        title=HTTPStatus(problem.status).phrase,
        status=problem.status,
        code=problem.code,
        detail=problem.detail,
        errors=problem.errors,
        dependents=error.commands if isinstance(error, InTheWay) else (),
        request_id=context.get("request_id"),
    )
    return Response(
        encode(body), status_code=problem.status, media_type=MEDIA_TYPE, headers=problem.headers
    )


def _as_problem(error: Exception) -> HttpProblem:
    match error:
        case HttpProblem():
            return error
        case Refusal():
            return HttpProblem(REFUSAL_STATUSES.get(type(error), 409), error.code, error.detail)
        case Invalid() | BadRuleset() | Unreadable() | BadExport():
            return _bad_document(error)
        case KeyReused():
            detail = (
                "That Idempotency-Key was used for another request. Use a new key for this one."
            )
            return HttpProblem(422, "idempotency-key-reused", detail)
        case StoreUnavailable():
            log.error("store unavailable", cause=str(error))
            detail = (
                "The store is unavailable. Retry, with the same Idempotency-Key if you sent one."
            )
            return HttpProblem(503, "store-unavailable", detail, headers={"Retry-After": "1"})
        case MapperDeserialisationError():
            log.error("damaged log", exc_info=error)
            detail = "A stored event cannot be read. A GM's `GET .../verification` says which."
            return HttpProblem(500, "damaged-log", detail)
        case NotFoundException():
            return HttpProblem(404, "not-found", "There is no such route. See /docs.")
        case MethodNotAllowedException():
            detail = "This route does not take that method. See the Allow header."
            return HttpProblem(405, "method-not-allowed", detail, headers=error.headers)
        case HTTPException() if error.status_code < 500:
            return HttpProblem(400, "bad-request", error.detail)
    log.error("unhandled error", exc_info=error)
    return HttpProblem(
        500, "internal-error", "Scribe failed. The server's log has this request_id."
    )


def _bad_document(error: Invalid | BadRuleset | Unreadable | BadExport) -> HttpProblem:
    errors = _field_errors(error)
    first = errors[0]
    where = ", ".join(filter(None, [first.pointer, f"line {first.line}" if first.line else ""]))
    more = f" See `errors` for {len(errors) - 1} more." if errors[1:] else ""
    detail = f"{where}{where and ': '}{first.detail}{more}"
    match error:
        case Unreadable():
            return HttpProblem(400, "unreadable-body", detail, errors)
        case BadExport():
            return HttpProblem(409, "invalid-export", detail, errors)
        case BadRuleset() if error.schema:
            return HttpProblem(422, "invalid-ruleset", detail, errors)
        case BadRuleset():
            return HttpProblem(409, "invalid-ruleset", detail, errors)
    return HttpProblem(422, "invalid-request", detail, errors)


def _field_errors(error: Invalid | BadRuleset | Unreadable | BadExport) -> list[FieldError]:
    if isinstance(error, Unreadable | BadExport):
        return [FieldError(pointer="", detail=error.detail, line=error.line)]
    if isinstance(error, BadRuleset):
        return [
            FieldError(pointer=pointer(fault.path), detail=fault.detail, line=line)
            for fault, line in error.faults
        ]
    return [FieldError(pointer=pointer(f.path), detail=f.detail) for f in error.faults]
