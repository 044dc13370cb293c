"""What a change to the public interface would break: each function gives a list of sentences."""

import re

from tests.compatibility.schemas import Comparison, Use, resolved

_METHODS = {"get", "put", "post", "patch", "delete", "head", "options"}


def error_codes(page):
    """The statuses of each code, from the text of docs/errors.md."""
    rows = sorted(set(re.findall(r"^\| `([\w-]+)` \| (\d+) \|", page, re.MULTILINE)))
    return {code: [int(status) for each, status in rows if each == code] for code, _ in rows}


def breaks_in_error_codes(old, new):
    return [
        f"{code}: is no longer a {status}"
        for code, statuses in old.items()
        for status in statuses
        if status not in new.get(code, ())
    ]


def breaks_in_command_line(old, new):
    return Comparison(old, new).breaks(old, new, Use.REQUEST, "scribe")


def breaks_in_ruleset_schema(old, new):
    gone = _gone(old["$defs"], new["$defs"], "schema")
    return gone + Comparison(old, new).breaks(old, new, Use.REQUEST, "a ruleset")


def breaks_in_openapi(old, new):
    comparison = Comparison(old, new)
    schemas, new_schemas = old["components"]["schemas"], new["components"]["schemas"]
    found = _gone(schemas, new_schemas, "schema")
    for name, scheme in old["components"]["securitySchemes"].items():
        now = new["components"]["securitySchemes"].get(name, {})
        if any(now.get(key) != scheme[key] for key in scheme if key != "description"):
            found.append(f"security scheme {name}: has changed")
    # It is Scribe that sends a webhook's request, so its body is an answer.
    for section, body_use in (("paths", Use.REQUEST), ("webhooks", Use.ANSWER)):
        olds, news = _operations(old, section), _operations(new, section)
        found += _gone(olds, news, "route")
        for route in (each for each in olds if each in news):
            found += _operation(comparison, olds[route], news[route], body_use, route)
    # The stream's frames have schemas that no route refers to.
    for name in sorted(set(schemas) & set(new_schemas) - comparison.compared):
        if "properties" in schemas[name]:  # A union was compared where it is used.
            found += comparison.breaks(schemas[name], new_schemas[name], Use.ANSWER, name)
    return list(dict.fromkeys(found))


def _gone(old, new, what):
    return [f"{what} {name}: is gone" for name in old if name not in new]


def _operations(document, section):
    return {
        f"{method.upper()} {path}": {"security": document.get("security", [])}
        | operation
        | {"parameters": [*item.get("parameters", ()), *operation.get("parameters", ())]}
        for path, item in document.get(section, {}).items()
        for method, operation in item.items()
        if method in _METHODS
    }


def _operation(comparison, old, new, body_use, route):
    # A generated client names its modules by both.
    for key in ("operationId", "tags"):
        if old.get(key) != new.get(key):
            yield f"{route}: {key} was {old.get(key)}, and is {new.get(key)}"
    before, now = old["security"] or [{}], new["security"] or [{}]
    if {} not in now and any(way not in now for way in before):
        yield f"{route}: no longer takes the same credentials"
    yield from _parameters(comparison, old["parameters"], new["parameters"], route)
    body = resolved(comparison.old, old.get("requestBody", {}))
    new_body = resolved(comparison.new, new.get("requestBody", {}))
    if new_body.get("required") and not body.get("required"):
        yield f"{route}: now needs a body"
    yield from _each(comparison, body, new_body, "content", body_use, f"{route} body")
    yield from _gone(old["responses"], new["responses"], f"{route} status")
    for status in (each for each in old["responses"] if each in new["responses"]):
        answer = resolved(comparison.old, old["responses"][status])
        new_answer = resolved(comparison.new, new["responses"][status])
        for part in ("headers", "content"):
            yield from _each(comparison, answer, new_answer, part, Use.ANSWER, f"{route} {status}")


def _each(comparison, old, new, part, use, where):
    """Headers or media types, each of which has a schema."""
    olds, news = old.get(part, {}), new.get(part, {})
    yield from _gone(olds, news, where)
    for name in (each for each in olds if each in news):
        schema = resolved(comparison.old, olds[name]).get("schema", {})
        new_schema = resolved(comparison.new, news[name]).get("schema", {})
        yield from comparison.breaks(schema, new_schema, use, f"{where} {name}")


def _parameters(comparison, old, new, route):
    def by_name(document, parameters):
        parameters = (resolved(document, each) for each in parameters)
        return {f"{each['in']} {each['name']}": each for each in parameters}

    olds, news = by_name(comparison.old, old), by_name(comparison.new, new)
    yield from _gone(olds, news, route)
    for name, now in news.items():
        before, where = olds.get(name, {}), f"{route} {name}"
        if now.get("required") and not before.get("required"):
            yield f"{where}: is now required"
        if before:
            if any(before.get(key) != now.get(key) for key in ("style", "explode")):
                yield f"{where}: is written another way"
            yield from comparison.breaks(before["schema"], now["schema"], Use.REQUEST, where)
