"""The error codes that source code raises, read from its syntax trees."""

import ast
from typing import get_args

from domain.rules.moves import Need
from domain.rules.terms import Requirement
from domain.values import Status
from service.http.problems import REFUSAL_STATUSES

_LOOKUPS = {"find", "find_id"}
_STATUSES = {refusal.__name__: status for refusal, status in REFUSAL_STATUSES.items()}

# What each code that is not written out can come to. One that is not here is an error.
_COMPUTED = {
    "f'character-{status}'": [f"character-{status}" for status in get_args(Status)],
    "f'{need}-required'": [f"{need}-required" for need in get_args(Need)],
    "requirement.code": [Requirement(why="").code],
    # These pass on a code that is read where it is given.
    "f'unknown-{kind}'": [],
    "error.code": [],
}


def codes_raised(sources):
    """Each (status, code) in these modules' texts."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    refusals, problems = _family("Refusal", classes), _family("HttpProblem", classes)
    calls = [(_last_name(node.func), node) for node in nodes if isinstance(node, ast.Call)]
    fixed = {each.name: call for each in classes if (call := _call_that_fixes_the_code(each))}

    found = set()
    for name, call in [*((n, c) for n, c in calls if n not in fixed), *fixed.items()]:
        if name in refusals:
            found |= {(_STATUSES.get(name, 409), code) for code in _codes(call, 0)}
        elif name in problems:
            found |= {(_written(call, 0, "status"), code) for code in _codes(call, 1)}
        elif name in _LOOKUPS and (kind := _argument(call, 2, "kind")) and not _is(kind, "kind"):
            found.add((409, f"unknown-{_written(call, 2, 'kind')}"))
    return found


def _family(root, classes):
    children = [each.name for each in classes if root in map(_last_name, each.bases)]
    return {root}.union(*(_family(child, classes) for child in children))


def _call_that_fixes_the_code(class_):
    """Its `super().__init__(...)`, unless the class leaves the code to its callers."""
    for node in ast.walk(class_):
        if isinstance(node, ast.Call) and _is(node.func, "super().__init__"):
            takes_code = any(isinstance(n, ast.arg) and n.arg == "code" for n in ast.walk(class_))
            return None if takes_code else node
    return None


def _codes(call, position):
    computed = _COMPUTED.get(ast.unparse(_argument(call, position, "code")))
    return [_written(call, position, "code")] if computed is None else computed


def _written(call, position, keyword):
    argument = _argument(call, position, keyword)
    if not isinstance(argument, ast.Constant):
        raise ValueError(f"Write out the {keyword}, or add it to _COMPUTED: {ast.unparse(call)}")
    return argument.value


def _argument(call, position, keyword):
    named = (each.value for each in call.keywords if each.arg == keyword)
    return call.args[position] if position < len(call.args) else next(named, None)


def _last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def _is(node, text):
    return ast.unparse(node) == text
