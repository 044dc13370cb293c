"""Bad input gets problem details that name the cause."""

import pytest

from tests.support.api import refused

JSON = {"Content-Type": "application/json"}


def problem_for(pip, content, path="xp", headers=JSON):
    response = pip.request("POST", path, content=content, headers=headers)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.json()


def test_a_problem_has_the_rfc_9457_members_and_the_requests_id(pip):
    response = pip.request("POST", "level-up", json={"advancement": "homestead"})

    assert response.json() == {
        "type": "about:blank",
        "title": "Conflict",
        "status": 409,
        "code": "not-enough-xp",
        "detail": "Level 2 costs 8 XP, and Pip has 0.",
        "errors": [],
        "dependents": [],
        "candidates": [],
        "whole_upto": None,
        "request_id": response.headers["X-Request-Id"],
    }


@pytest.mark.parametrize("body", [b"{", b"amount=1", b'{"amount": "x", ', b'{"reason": "\xff"}'])
def test_what_is_not_json_is_400(pip, body):
    assert problem_for(pip, body)["status"] == 400


def test_a_text_cut_inside_an_emoji_is_named_as_that(pip):
    assert "surrogate" in problem_for(pip, rb'{"amount": 1, "reason": "cut \ud83d"}')["detail"]


@pytest.mark.parametrize(
    ("path", "body", "pointer", "words"),
    [
        ("xp", b"", "/amount", "required"),
        ("xp", b'{"amount": "1"}', "/amount", "whole number"),
        ("xp", b'{"amount": 1.5}', "/amount", "whole number"),
        ("xp", b'{"amount": true}', "/amount", "whole number"),
        ("xp", b'{"amount": 101}', "/amount", "<= 100"),
        ("xp", b'{"amount": 1, "reson": ""}', "/reson", "Did you mean reason?"),
        ("xp", b'{"amount": 1, "reason": "a\\u0000"}', "/reason", "NUL"),
        ("xp", b'{"amount": 1, "reason": "%b"}' % (b"a" * 10_001), "/reason", "10000"),
        ("xp", b"[]", "", "an object"),
        ("xp", b'{"reason": %b}' % (b"[" * 100_000), "", "nested"),
        ("harm", b'{"roll": "101d6"}', "/roll", "100 dice"),
        ("death", b'{"x": 1}', "/x", "Unknown field"),
        ("save-legacy", b'{"level": 1}', "/level", "Unknown field"),
        ("corrections", b'{"reason": " ", "xp": 1}', "/reason", "blank"),
        ("corrections", b'{"reason": "r", "stats": {"a/b": "x"}}', "/stats/a~1b", "whole number"),
        ("modifiers", b'{"label": "l", "lasts": "forwards"}', "/lasts", "Did you mean forward?"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_breaks_the_schema_is_422_with_a_pointer(pip, path, body, pointer, words):
    problem = problem_for(pip, body, path)

    assert (problem["status"], problem["errors"][0]["pointer"]) == (422, pointer)
    assert words in problem["errors"][0]["detail"]


def test_every_fault_in_a_body_is_listed(pip):
    errors = problem_for(pip, b'{"amount": 0, "reason": 1, "extra": 1}')["errors"]

    assert {error["pointer"] for error in errors} == {"/amount", "/reason", "/extra"}


@pytest.mark.parametrize("body", [b'{"amount": 2.0}', b'\xef\xbb\xbf{"amount": 2}\r\n'])
def test_json_as_other_programs_write_it_is_read(pip, body):
    assert pip.send("POST", "xp", content=body, headers=JSON)["result"]["xp"] == 2


def test_a_form_is_415_and_a_large_body_413_even_when_chunked(pip):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    large = b" " * (1024 * 1024 + 1)

    assert problem_for(pip, b'{"amount": 1}', headers=form)["status"] == 415
    assert problem_for(pip, large)["status"] == 413
    assert problem_for(pip, iter([large]))["status"] == 413


def test_a_mistyped_parameter_is_refused_rather_than_ignored(pip):
    with refused("invalid-request", saying="Did you mean dry_run?"):
        pip.send("POST", "death", params={"dryrun": "true"})

    assert pip.sheet["status"] == "active"


@pytest.mark.parametrize(
    "query", ["at=0", "at=x", "at=1&at=2", "at_time=2026-01-01T00:00:00", "limit=1001"]
)
def test_a_bad_query_is_422(gm, query):
    with refused("invalid-request"):
        gm.send("GET", f"events?{query}")


def test_rules_ids_may_be_typed_loosely_and_unknown_ones_get_the_nearest(pip):
    assert pip.move(" What\u2019s Going_On ", 1, 1)["move"] == "whats-going-on"
    assert pip.move("STAT ROLL", 1, 1, stat="Might ")["stat"] == "might"
    with refused("unknown-move", saying="Did you mean take-cover?"):
        pip.move("take-cuver")


def test_unknown_routes_methods_and_malformed_ids_are_problems_too(gm):
    wrong_method = gm.request("PUT", "events")

    assert (wrong_method.status_code, wrong_method.json()["code"]) == (405, "method-not-allowed")
    assert set(gm.request("OPTIONS").headers["Allow"].split(", ")) == {
        "GET",
        "HEAD",
        "PATCH",
        "DELETE",
        "OPTIONS",
    }
    for path in ("/v2/campaigns", "characters/pip", "sessions/first", f"sessions/{10**30}"):
        with refused("not-found"):
            gm.get(path)


def test_users_text_comes_back_as_it_was_sent(gm):
    name = "'); DROP TABLE events; -- <b>%s {0} $1 \\ \u202e 🐸"

    assert gm.create(name).sheet["name"] == name
    assert gm.items("events", q="drop table")[0]["data"]["name"] == name
    assert gm.invite(name=name).get("/v1/me")["name"] == name
