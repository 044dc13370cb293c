"""Every error as RFC 9457 problem details."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import structlog
from eventsourcing.domain import OriginatorVersionError
from eventsourcing.persistence import MapperDeserialisationError
from litestar import Request, Response
from litestar.exceptions import HTTPException, MethodNotAllowedException, NotFoundException

from domain.history.undo import BlockedUndo, CommandRef
from domain.kernel.codes import Code
from domain.kernel.names import AmbiguousName, Candidate, UnknownName
from domain.kernel.refusals import Refusal
from domain.kernel.values import Value
from service import logs
from service.commands.idempotency import KeyReused
from service.rulesets.documents import Unreadable
from service.rulesets.reading import BadRuleset
from service.store.database import StoreUnavailable
from service.store.records import encode
from service.store.tables.events import DamagedLog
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
    `candidates` are what a name may have meant, where it fits several things or none.
    `whole_upto` comes with `damaged-log`, if any of the log is whole: the last `at` that works.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[FieldError, ...]
    dependents: tuple[CommandRef, ...]
    candidates: tuple[Candidate, ...]
    request_id: str | None
    whole_upto: int | None = None


# Every other code is a 409: the request is well formed, but the rules or the state refuse it.
STATUSES = {
    Code.BAD_REQUEST: 400,
    Code.UNREADABLE_BODY: 400,
    Code.UNAUTHORIZED: 401,
    Code.FORBIDDEN: 403,
    Code.UNKNOWN_EXTERNAL_ID: 403,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.STALE_METADATA: 412,
    Code.STALE_SHEET: 412,
    Code.TOO_LARGE: 413,
    Code.WRONG_MEDIA_TYPE: 415,
    Code.IDEMPOTENCY_KEY_REUSED: 422,
    Code.INVALID_REQUEST: 422,
    Code.RATE_LIMITED: 429,
    Code.DAMAGED_LOG: 500,
    Code.INTERNAL_ERROR: 500,
    Code.STORE_UNAVAILABLE: 503,
}


class HttpProblem(Exception):
    def __init__(
        self,
        code: Code,
        detail: str,
        errors: Sequence[FieldError] = (),
        headers: Mapping[str, str] | None = None,
        status: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status or STATUSES.get(code, 409)
        self.code = code
        self.detail = detail
        self.errors = tuple(errors)
        self.headers = dict(headers or {})


class Unauthorized(HttpProblem):
    def __init__(self, detail: str) -> None:
        super().__init__(Code.UNAUTHORIZED, detail, headers={"WWW-Authenticate": "Bearer"})


class StaleSheet(Refusal):
    """A refusal, so that like any other it is confirmed against the store before it is sent."""

    def __init__(self) -> None:
        super().__init__(Code.STALE_SHEET, "The sheet has changed. Read it again, then retry.")


def respond_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = _as_problem(error)
    context = logs.context()
    code = context["code"] = error.slug if isinstance(error, Refusal) else problem.code.slug
    body = Problem(
        type="about:blank",
        title=HTTPStatus(problem.status).phrase,
        status=problem.status,
        code=code,
        detail=problem.detail,
        errors=problem.errors,
        dependents=error.commands if isinstance(error, BlockedUndo) else (),
        candidates=error.candidates if isinstance(error, AmbiguousName | UnknownName) else (),
        request_id=context.get("request_id"),
        whole_upto=(error.whole_upto or None) if isinstance(error, DamagedLog) else None,
    )
    return Response(
        encode(body), status_code=problem.status, media_type=MEDIA_TYPE, headers=problem.headers
    )


def _as_problem(error: Exception) -> HttpProblem:
    match error:
        case HttpProblem():
            return error
        case Refusal():
            errors = [FieldError(pointer=pointer(at), detail=text) for at, text in error.causes]
            return HttpProblem(error.code, error.detail, errors)
        case Invalid() | BadRuleset() | Unreadable() | BadExport():
            return _bad_document(error)
        case KeyReused():
            detail = (
                "That Idempotency-Key was used for another request. Use a new key for this one."
            )
            return HttpProblem(Code.IDEMPOTENCY_KEY_REUSED, detail)
        case StoreUnavailable():
            log.error("store unavailable", cause=str(error))
            detail = (
                "The store is unavailable. Retry, with the same Idempotency-Key if you sent one."
            )
            return HttpProblem(Code.STORE_UNAVAILABLE, detail, headers={"Retry-After": "1"})
        case DamagedLog() | MapperDeserialisationError() | OriginatorVersionError():
            return _damage(error)
        case NotFoundException():
            return HttpProblem(Code.NOT_FOUND, "There is no such route. See /docs.")
        case MethodNotAllowedException():
            detail = "This route does not take that method. See the Allow header."
            return HttpProblem(Code.METHOD_NOT_ALLOWED, detail, headers=error.headers)
        case HTTPException() if error.status_code < 500:
            return HttpProblem(Code.BAD_REQUEST, error.detail)
    log.error("unhandled error", exc_info=error)
    return HttpProblem(Code.INTERNAL_ERROR, "Scribe failed. The server's log has this request_id.")


def _damage(error: Exception) -> HttpProblem:
    if isinstance(error, DamagedLog):
        log.error("damaged log", cause=str(error))
        return HttpProblem(Code.DAMAGED_LOG, str(error))
    log.error("damaged log", exc_info=error)
    detail = "A stored event cannot be read. A GM's `GET .../verification` says which."
    return HttpProblem(Code.DAMAGED_LOG, detail)


def _bad_document(error: Invalid | BadRuleset | Unreadable | BadExport) -> HttpProblem:
    errors = _field_errors(error)
    first = errors[0]
    where = ", ".join(filter(None, [first.pointer, f"line {first.line}" if first.line else ""]))
    more = f" See `errors` for {len(errors) - 1} more." if errors[1:] else ""
    detail = f"{where}{where and ': '}{first.detail}{more}"
    match error:
        case Unreadable():
            return HttpProblem(Code.UNREADABLE_BODY, detail, errors)
        case BadExport():
            return HttpProblem(Code.INVALID_EXPORT, detail, errors)
        case BadRuleset() if error.schema:
            return HttpProblem(Code.INVALID_RULESET, detail, errors, status=422)
        case BadRuleset():
            return HttpProblem(Code.INVALID_RULESET, detail, errors)
    return HttpProblem(Code.INVALID_REQUEST, detail, errors)


def _field_errors(error: Invalid | BadRuleset | Unreadable | BadExport) -> list[FieldError]:
    if isinstance(error, Unreadable | BadExport):
        return [FieldError(pointer="", detail=error.detail, line=error.line)]
    if isinstance(error, BadRuleset):
        return [
            FieldError(pointer=pointer(fault.path), detail=fault.detail, line=line)
            for fault, line in error.faults
        ]
    return [FieldError(pointer=pointer(f.path), detail=f.detail) for f in error.faults]
