"""What schemathesis cannot know from the document. Every check stays on."""

import gc
import os
from uuid import uuid4

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData

# Its strategies are a large heap, which the collector would otherwise walk again and again.
gc.set_threshold(200_000)

_STATS = {"grace": 2, "heart": 1, "might": 0, "spark": 0, "unity": -1}
_A_CHARACTER = {"class": "tamer", "stats": _STATS, "moves": ["diplomacy"]}


@schemathesis.hook
def before_call(context, case, kwargs):
    # Touching the headers of the case that leaves out the token would put the token back.
    if getattr(case.meta and case.meta.phase.data, "parameter", None) != "Authorization":
        _make_headers_fresh(case.headers or {})
    _make_creation_possible(case)
    # A stream that follows never ends, and every check needs a whole answer.
    if (
        case.path.endswith("/stream")
        and str((case.query or {}).get("follow", True)).lower() == "true"
    ):
        case.query = (case.query or {}) | {"follow": "false"}
    # Revoking the token that the run depends on would leave nothing but 401s to test.
    if (case.path_parameters or {}).get("token") == os.environ["OWN_TOKEN_ID"]:
        case.path_parameters["token"] = str(uuid4())


def _make_creation_possible(case):
    """Generated text is never a game or a class, and every sequence would stop at that."""
    valid = case.meta and case.meta.generation.mode.is_positive
    if valid and (case.method.upper(), case.path) == ("POST", "/v1/campaigns"):
        case.body["ruleset"] = "blorbs"
    if (
        valid
        and case.method.upper() == "POST"
        and case.path.endswith("/characters")
        and case.meta.phase.name == "stateful"
    ):
        case.body = _A_CHARACTER | {"name": case.body["name"]}
    # A dry run answers with the id of something that it rightly did not create.
    if (
        case.meta
        and case.meta.phase.name == "stateful"
        and str((case.query or {}).get("dry_run")).lower() == "true"
    ):
        case.query["dry_run"] = "false"


def _make_headers_fresh(headers):
    """A made-up ETag is rightly 412 and a repeated key rightly 422; other tests cover both."""
    if "If-Match" in headers:
        headers["If-Match"] = "*"
    if 0 < len(key := str(headers.get("Idempotency-Key", "")).strip()) <= 255:
        headers["Idempotency-Key"] = (uuid4().hex + key)[:255]


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """YAML is read as it was meant, so `name: 1984` is text though the schema sees a number."""
    return not (isinstance(failure, AcceptedNegativeData) and case.media_type == "application/yaml")
