"""The OpenAPI 3.1 document, made from the routers and handlers that the server runs."""

import inspect
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType
from typing import Any, get_args, get_origin

from litestar import Response

from service.commands.receipts import RESULTS, Receipt
from service.delivery.frames import Commit, MemberList
from service.delivery.messages import WebhookPayload
from service.http import problems
from service.http.handlers.base import OperationHandler
from service.http.handlers.command import ReceiptHandler
from service.http.paging import IdPage, Page
from service.http.requests import JSON
from service.http.routes import OPERATIONS, ROUTERS
from service.reference import responses, tolerance
from service.reference.examples import examples
from service.reference.schemas import Schema, Schemas, as_json

# Discord refuses an empty title, so it is left out. Only whoever did something has `as_gm`.
_OMITTED = {("Embed", "title"), ("Author", "as_gm")}
_SECURITY: dict[str, list[Schema]] = {
    "unused": [],
    "optional": [{}, {"token": []}],
    "or-ticket": [{"token": []}, {"ticket": []}],
}
_DESCRIPTION = """\
An event-sourced campaign tracker for 2d6 "Powered by the Apocalypse" games.

Every command answers with a receipt, and every read of the game takes `?at=<seq>`.
Tolerate fields, event types and error codes that you do not know.
Prose (`text`, `detail`) may be reworded.
"""


@cache
def openapi_json() -> bytes:
    return as_json(_Document().build())


class _Document:
    def __init__(self) -> None:
        types = [
            problems.Problem,
            Receipt,
            Commit,
            MemberList,
            WebhookPayload,
            *(result for result, _ in RESULTS.values()),
        ]
        types += [each for operation in OPERATIONS for each in _types_of(operation)]
        self._schemas = Schemas(types, "#/components/schemas/")
        self._schemas.components["Metadata"] = {"description": "Any JSON, of up to 16 KiB."}
        tolerance.open_the_event_union(self._schemas)
        tolerance.part_drafts_from_answers(self._schemas)

    def build(self) -> Schema:
        paths: Schema = {}
        for router in ROUTERS:
            for operation in router.operations:
                methods = paths.setdefault(operation.path, {})
                methods[operation.method.lower()] = self._describe(operation, router.tags)
        errors = {_error_name(status): self._error(status) for status in responses.ERRORS}
        return {
            "openapi": "3.1.0",
            "info": {
                "title": "Scribe",
                "version": version("campaign-scribe"),
                "description": _DESCRIPTION,
            },
            "tags": [
                {"name": each.tags[0], "description": each.opt["description"]} for each in ROUTERS
            ],
            "security": [{"token": []}],
            "paths": paths,
            "webhooks": {"event": {"post": self._webhook()}},
            "components": {
                "securitySchemes": {
                    "token": {"type": "http", "scheme": "bearer"},
                    "ticket": {"type": "apiKey", "in": "query", "name": "ticket"},
                },
                "parameters": responses.REQUEST_HEADERS,
                "headers": responses.RESPONSE_HEADERS,
                "responses": errors,
                "schemas": self._components(paths, errors),
            },
        }

    def _webhook(self) -> Schema:
        return {
            "summary": "An event, signed to the Standard Webhooks specification",
            "requestBody": {"content": {JSON: {"schema": self._schemas.of[WebhookPayload]}}},
            "responses": {
                "2XX": {"description": "Delivered."},
                "410": {"description": "Disables the webhook."},
            },
        }

    def _components(self, paths: Schema, errors: Schema) -> Schema:
        schemas = self._schemas
        described = [each for methods in paths.values() for each in methods.values()]
        sent = schemas.reachable([each.get("requestBody") for each in described])
        answers = [r.get("content") for each in described for r in each["responses"].values()]
        pushed = [schemas.of[Commit], schemas.of[MemberList], schemas.of[WebhookPayload]]
        answered = schemas.reachable(
            [answers, pushed, [error["content"] for error in errors.values()]]
        )
        # Rules leave their defaults out.
        for name in answered - sent - schemas.reachable(schemas.ref("Ruleset")):
            # A default makes a field optional in a request; an answer always has it.
            if "properties" in (schema := schemas.components[name]):
                schema["required"] = [
                    field
                    for field, each in schema["properties"].items()
                    if (name, field) not in _OMITTED
                ]
        new_character = next(op.spec.example for op in OPERATIONS if op.id == "create_character")
        for name, example in examples(new_character).items():
            schemas.components[name]["examples"] = [example]
        return {name: schemas.components[name] for name in sorted(sent | answered)}

    def _describe(self, operation: OperationHandler, tags: list[str]) -> Schema:
        summary, _, more = inspect.cleandoc(operation.function.__doc__ or "").partition("\n\n")
        who = operation.allow.__doc__ if operation.allow else None
        described: Schema = {
            "operationId": operation.id,
            "tags": tags,
            "summary": summary.removesuffix("."),
            "description": "\n\n".join(filter(None, [more, who])),
            "parameters": list(self._parameters(operation)),
            "requestBody": self._request_body(operation),
            "responses": dict(self._responses(operation)),
        }
        described = {key: value for key, value in described.items() if value}
        if operation.token in _SECURITY:
            described["security"] = _SECURITY[operation.token]
        return described

    def _parameters(self, operation: OperationHandler) -> Iterator[Schema]:
        for name, annotation in operation.signature.path_types.items():
            yield {
                "name": name,
                "in": "path",
                "required": True,
                "schema": self._schemas.of[annotation],
            }
        for query_type in operation.signature.query_types:
            query = self._schemas.components[self._schemas.name_of(self._schemas.of[query_type])]
            for name, field in query["properties"].items():
                if name != "ticket":  # It is a security scheme.
                    yield _query_parameter(name, field, name in query["required"])
        for name in responses.request_headers(operation):
            yield {"$ref": f"#/components/parameters/{name}"}

    def _request_body(self, operation: OperationHandler) -> Schema | None:
        content, required = self._media(operation.spec.accepts), True
        if "body" in operation.signature.hints:
            schema = self._schemas.of[operation.signature.hints["body"]]
            content = {JSON: {"schema": schema}}
            required = bool(self._schemas.components[self._schemas.name_of(schema)]["required"])
        if operation.spec.example is not None:
            content[JSON]["example"] = operation.spec.example
        return {"required": required, "content": content} if content else None

    def _media(self, names: Any) -> Schema:
        return {
            media_type: {"schema": self._schemas.ref(name) if name else _unparsed(media_type)}
            for media_type, name in names.items()
        }

    def _responses(self, operation: OperationHandler) -> Iterator[tuple[str, Schema]]:
        headers = {name: _header_ref(name) for name in responses.response_headers(operation)}
        schema = self._answer(operation)
        content = ({JSON: {"schema": schema}} if schema else {}) | self._media(
            operation.spec.produces
        )
        success = {"headers": headers, "content": content, "links": dict(_links(operation))}
        for status in (operation.status, *(s for s in operation.spec.other_statuses if s < 400)):
            parts = {key: value for key, value in success.items() if value}
            yield str(status), {"description": HTTPStatus(status).phrase, **parts}
        if responses.has_etag(operation):
            yield "304", {"description": "Not Modified", "headers": headers}
        for status in responses.error_statuses(operation):
            yield str(status), {"$ref": f"#/components/responses/{_error_name(status)}"}

    def _answer(self, operation: OperationHandler) -> Schema | None:
        schemas, returned = self._schemas, _returned(operation)
        if isinstance(operation, ReceiptHandler):
            result = schemas.of[RESULTS[operation.result][0]]
            name = "Batch" if operation.result == "batch" else schemas.name_of(result)
            return self._receipt(f"{name.removesuffix('Result')}Receipt", result)
        if operation.spec.answers:
            return {"anyOf": [schemas.of[each] for each in operation.spec.answers]}
        if returned is Receipt:
            results = [schemas.of[result] for result, _ in RESULTS.values()]
            return self._receipt("AnyReceipt", {"anyOf": [*results, {"type": "null"}]})
        if get_origin(returned) in (Page, IdPage):
            return self._page(schemas.of[get_args(returned)[0]], get_origin(returned) is IdPage)
        return schemas.of[returned] if returned else None

    def _receipt(self, name: str, result: Schema) -> Schema:
        base = self._schemas.components["Receipt"]
        fields = base["properties"] | {"result": result}
        self._schemas.components[name] = base | {"title": name, "properties": fields}
        return self._schemas.ref(name)

    def _page(self, item: Schema, by_id: bool) -> Schema:
        name = f"{self._schemas.name_of(item)}Page"
        cursor = {"type": "string", "format": "uuid"} if by_id else {"type": "integer"}
        self._schemas.components[name] = {
            "title": name,
            "description": Page.__doc__,
            "type": "object",
            "properties": {
                "items": {"type": "array", "items": item},
                "next": {"anyOf": [cursor, {"type": "null"}]},
            },
        }
        return self._schemas.ref(name)

    def _error(self, status: int) -> Schema:
        content = {problems.MEDIA_TYPE: {"schema": self._schemas.of[problems.Problem]}}
        retry = (
            {"headers": {"Retry-After": _header_ref("Retry-After")}} if status in (429, 503) else {}
        )
        return {"description": responses.ERRORS[status], **retry, "content": content}


def _unparsed(media_type: str) -> Schema:
    return {"type": "string"} | ({} if media_type.startswith("text/") else {"format": "binary"})


def _returned(operation: OperationHandler) -> Any:
    """The type of a JSON answer that the route's function makes itself, if it makes one."""
    returned = operation.signature.hints["return"]
    if get_origin(returned) is Response:
        [returned] = get_args(returned)
    spec = operation.spec
    made_elsewhere = isinstance(operation, ReceiptHandler) or spec.produces or spec.answers
    return None if made_elsewhere or returned is NoneType else returned


def _types_of(operation: OperationHandler) -> Iterator[Any]:
    yield from (
        *operation.signature.path_types.values(),
        *operation.signature.query_types,
        *operation.spec.answers,
    )
    if "body" in operation.signature.hints:
        yield operation.signature.hints["body"]
    if returned := _returned(operation):
        yield get_args(returned)[0] if get_origin(returned) in (Page, IdPage) else returned


def _query_parameter(name: str, field: Schema, required: bool) -> Schema:
    schema = {key: value for key, value in field.items() if value is not None}
    # Leaving a parameter out is a query's only null.
    if options := schema.pop("anyOf", None):
        options = [option for option in options if option != {"type": "null"}]
        schema |= {"anyOf": options} if options[1:] else options[0]
    described = {"description": schema.pop("description")} if "description" in schema else {}
    return {"name": name, "in": "query", "required": required, **described, "schema": schema}


def _links(source: OperationHandler) -> Iterator[tuple[str, Schema]]:
    """To each operation whose path needs something that this one yields, and nothing unknown."""
    known = {name: f"$request.path.{name}" for name in source.signature.path_types}
    known |= {name: f"$response.body#{pointer}" for name, pointer in source.spec.yields.items()}
    for target in OPERATIONS:
        needed = set(target.signature.path_types)
        if needed & set(source.spec.yields) and needed <= set(known):
            parameters = {name: known[name] for name in target.signature.path_types}
            yield target.id, {"operationId": target.id, "parameters": parameters}


def _header_ref(name: str) -> Schema:
    return {"$ref": f"#/components/headers/{name}"}


def _error_name(status: int) -> str:
    return f"Problem{status}"
