"""Uploads: their versions, their refusals and who sees them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.service.rulesets.files import LOWLIGHT, SPRING_TIDE, TINY, edited
from tests.support.api import Refused, refused

JSON = "application/json"


def status_of(client, text, media_type="application/yaml"):
    headers = {"Content-Type": media_type}
    return client.request("POST", "/v1/rulesets", content=text, headers=headers).status_code


def homebrew_of(client):
    listed = client.items("/v1/rulesets")
    return {each["id"]: each["versions"] for each in listed if not each["bundled"]}


def test_the_same_rules_in_yaml_json_or_utf_16_are_one_version(author):
    assert status_of(author, LOWLIGHT) == 201
    assert status_of(author, json.dumps(yaml.safe_load(LOWLIGHT)), JSON) == 200
    assert status_of(author, LOWLIGHT.replace("\n", "\r\n").encode("utf-16"), "text/yaml") == 200
    assert homebrew_of(author) == {"lowlight": [1]}


def test_a_version_never_changes_and_an_edit_takes_the_next(author):
    first = author.upload(TINY)

    with refused("invalid-ruleset", saying="/version, line 4: Version 1 exists"):
        author.upload(TINY + "version: 1\ntext: Edited")
    second = author.upload(TINY + "text: Edited")

    assert (first["version"], second["version"]) == (1, 2)
    assert status_of(author, TINY + "version: 1") == 200
    assert author.get("/v1/rulesets/tiny@1") == first
    assert author.get("/v1/rulesets/Tiny") == second
    with refused("not-found", saying="It has: 1, 2"):
        author.get("/v1/rulesets/tiny@3")


def test_no_version_follows_the_last_that_the_format_allows(author):
    author.upload(TINY + "version: 10000")

    with refused("invalid-ruleset", saying="is the last"):
        author.upload(TINY + "text: Edited")

    assert homebrew_of(author) == {"tiny": [10_000]}


def test_edits_uploaded_at_once_each_get_a_version(author):
    with ThreadPoolExecutor(6) as pool:
        stored = list(pool.map(author.upload, [f"{TINY}text: Edit {n}" for n in range(6)]))

    assert sorted(rules["version"] for rules in stored) == [1, 2, 3, 4, 5, 6]


def test_homebrew_is_seen_by_its_uploader_and_by_campaigns_that_play_it(server, author, table):
    author.upload(edited(LOWLIGHT, "max: 4", "max: 5"))
    author.upload(TINY)
    player, stranger = table.invite(), server.owner.host()

    assert homebrew_of(author) == {"lowlight": [1, 2], "tiny": [1]}
    assert homebrew_of(player) == {"lowlight": [1]}
    assert player.get("/v1/rulesets/lowlight") == player.get("ruleset")
    assert homebrew_of(stranger) == {}
    for reader, name in ((player, "lowlight@2"), (player, "tiny"), (stranger, "lowlight")):
        with refused("not-found"):
            reader.get(f"/v1/rulesets/{name}")
    with refused("unknown-ruleset"):
        stranger.found("lowlight")
    with refused("invalid-ruleset", saying="Unknown ruleset"):
        stranger.upload(SPRING_TIDE)


def test_two_users_can_each_have_the_same_id(server, author):
    other = server.owner.host()

    author.upload(TINY + "text: Mine")
    other.upload(TINY + "text: Theirs")

    assert [each.get("/v1/rulesets/tiny@1")["text"] for each in (author, other)] == [
        "Mine",
        "Theirs",
    ]


def test_an_extension_keeps_the_version_of_its_parent_that_it_found(author):
    author.upload(LOWLIGHT)
    extension = author.upload(SPRING_TIDE)

    author.upload(edited(LOWLIGHT, "base_cost: 4", "base_cost: 2"))

    assert author.get("/v1/rulesets/spring-tide") == extension
    assert author.upload(SPRING_TIDE)["extends"] == "lowlight@2"


def test_an_extends_loop_is_refused_but_an_earlier_version_can_be_built_on(author):
    author.upload(TINY)
    author.upload("{id: b, name: B, extends: tiny}")
    author.upload("{id: c, name: C, extends: b}")

    with refused("invalid-ruleset", saying="/extends, line 4: That is a loop"):
        author.upload(TINY + "extends: c")
    with refused("invalid-ruleset", saying="cannot extend itself"):
        author.upload(TINY + "extends: tiny")
    assert author.upload(TINY + "extends: tiny@1")["version"] == 2


def test_a_fetched_ruleset_can_be_uploaded_again_under_a_new_id(author):
    author.upload(LOWLIGHT)
    author.upload(SPRING_TIDE)

    for name in ("blorbs", "stonetop", "sword", "lowlight", "spring-tide"):
        copy = author.get(f"/v1/rulesets/{name}") | {"id": f"my-{name}"}

        assert author.upload(json.dumps(copy), JSON) == copy


@pytest.mark.parametrize(
    ("text", "media_type", "status", "code", "where"),
    [
        (TINY + "text: [", "application/yaml", 400, "unreadable-body", ("", 5)),
        ('{"\\ud800": 1}', JSON, 400, "unreadable-body", ("", None)),
        ("[]", JSON, 422, "invalid-ruleset", ("", None)),
        (TINY + "metres: []", "application/yaml", 422, "invalid-ruleset", ("/metres", 4)),
        (TINY + "bands: []", "application/yaml", 409, "invalid-ruleset", ("/bands", 4)),
        (TINY.replace("tiny", "sword"), "application/yaml", 409, "invalid-ruleset", ("/id", 1)),
    ],
)
def test_a_refusal_says_where_and_stores_nothing(
    sqlite_server, text, media_type, status, code, where
):
    author = sqlite_server.owner.host()

    with pytest.raises(Refused) as caught:
        author.upload(text, media_type)

    problem = caught.value.problem
    assert (problem["status"], problem["code"]) == (status, code)
    assert [(error["pointer"], error["line"]) for error in problem["errors"]] == [where]
    assert homebrew_of(author) == {}


def test_a_file_of_another_type_or_over_1_mib_is_refused(sqlite_server):
    assert status_of(sqlite_server.owner, TINY, "application/x-www-form-urlencoded") == 415
    assert status_of(sqlite_server.owner, TINY + "#" * 1024 * 1024) == 413


def test_a_list_that_is_too_long_only_with_what_it_inherits_breaks_no_schema(server):
    def upload(count):
        stats = [{"id": f"s{n}", "name": "A stat"} for n in range(count)]
        server.owner.post("/v1/rulesets", id="many", name="Many", extends="blorbs", stats=stats)

    with refused("invalid-ruleset", 409):
        upload(50)
    with refused("invalid-ruleset", 422):
        upload(51)
