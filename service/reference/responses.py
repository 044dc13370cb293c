"""The headers and errors that an operation's kind of handler implies."""

from domain.kernel.values import MAX_SEQ
from service.http.authentication import takes_scribe_as
from service.http.handlers.base import OperationHandler
from service.http.handlers.command import ReceiptHandler
from service.http.handlers.plain import PlainHandler
from service.http.requests import MAX_KEY
from service.reference.schemas import Schema

ERRORS = {
    400: "The body cannot be parsed.",
    401: "No valid token.",
    403: "The caller may not do this.",
    404: "Not there, hidden, or in a campaign that the caller is not in.",
    409: "The rules or the state refuse it. `code` says why.",
    412: "The sheet, or the metadata, is no longer the one that `If-Match` names.",
    413: "The body is too large.",
    415: "The body has the wrong media type.",
    422: "The body or the query breaks the schema, or an Idempotency-Key is reused.",
    429: "Too many requests. See `Retry-After`.",
    503: "The store is unavailable. See `Retry-After`.",
}


def _header(name: str, description: str, **constraints: int) -> Schema:
    schema = {"type": "string", **constraints}
    return {"name": name, "in": "header", "description": description, "schema": schema}


REQUEST_HEADERS = {
    "Idempotency-Key": _header(
        "Idempotency-Key",
        "A retry under the same key gets the first receipt, and never rolls again.",
        minLength=1,
        maxLength=MAX_KEY,
    ),
    "Last-Event-ID": {
        "name": "Last-Event-ID",
        "in": "header",
        "description": "Resume after this `seq`. It takes precedence over `after`.",
        "schema": {"type": "integer", "minimum": 0, "maximum": MAX_SEQ},
    },
    "If-Match": _header("If-Match", "Act only if the sheet, or the metadata, still has this ETag."),
    "If-None-Match": _header(
        "If-None-Match", "Answer 304, or to a PUT 412, if the ETag is still this. `*` is any."
    ),
    "Scribe-As": _header(
        "Scribe-As", "For a delegate: act as the member who has this `external_id`."
    ),
    "X-Request-Id": _header("X-Request-Id", "An id for this request in the log and in any error."),
}

RESPONSE_HEADERS = {
    "ETag": {
        "description": "Of the body or, on a command, the sheet.",
        "schema": {"type": "string"},
    },
    "Scribe-Seq": {
        "description": "The point in the log that this shows.",
        "schema": {"type": "integer"},
    },
    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}},
}


def _writes_a_sheet(operation: OperationHandler) -> bool:
    return isinstance(operation, ReceiptHandler) and "character" in operation.signature.path_types


def _replaces_a_value(operation: OperationHandler) -> bool:
    return operation.method == "PUT" and "If-Match" in operation.spec.headers


def has_etag(operation: OperationHandler) -> bool:
    return operation.method == "GET" and "text/event-stream" not in operation.spec.produces


def request_headers(operation: OperationHandler) -> list[str]:
    used = {
        "Idempotency-Key": isinstance(operation, ReceiptHandler),
        "If-Match": _writes_a_sheet(operation),
        "If-None-Match": has_etag(operation),
        "Last-Event-ID": "text/event-stream" in operation.spec.produces,
        "Scribe-As": takes_scribe_as(operation.token, operation.signature.path_types),
        # Every route takes it. It is listed here since openapi-python-client writes a module that
        # cannot be imported for an operation with several media types and no optional parameter.
        "X-Request-Id": len(operation.spec.accepts) > 1,
    }
    return [name for name, applies in used.items() if applies] + list(operation.spec.headers)


def response_headers(operation: OperationHandler) -> list[str]:
    used = {
        "ETag": has_etag(operation) or _writes_a_sheet(operation) or _replaces_a_value(operation),
        "Scribe-Seq": not isinstance(operation, PlainHandler),
    }
    return [name for name, applies in used.items() if applies]


def error_statuses(operation: OperationHandler) -> list[int]:
    statuses = {422, 503, *(status for status in operation.spec.other_statuses if status >= 400)}
    if operation.token != "unused":
        statuses |= {401, 403, 429}
    if operation.method != "GET":
        statuses |= {400, 413, 415}
    if operation.signature.path_types:
        statuses.add(404)
    if not isinstance(operation, PlainHandler) or (operation.allow and operation.method != "GET"):
        statuses.add(409)
    if _writes_a_sheet(operation):
        statuses.add(412)
    return sorted(statuses)
