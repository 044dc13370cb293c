"""A client generated from the release's document works with today's server."""

import pytest

from tests.compatibility.release import RELEASE
from tests.support.programs import needs
from tests.support.python_client import generated, play_the_walk_through

pytestmark = [needs("bash"), pytest.mark.slow, pytest.mark.xdist_group("released-client")]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    with generated(RELEASE / "openapi.json", folder, "released_client") as package:
        yield package


@pytest.fixture
def call(package, sqlite_server):
    with package.calling(sqlite_server) as call:
        yield call


def test_it_plays_the_walk_through_of_its_release(call, package):
    said = play_the_walk_through(call, package.models)

    # Sentences may be reworded. An event that the client cannot read would be an UnknownEvent.
    assert [each if isinstance(each, str) else type(each).__name__ for each in said] == [
        "SceneStartedEvent",
        "RolledMoveEvent",
        "MarkedXPEvent",
        "21",
        "LeveledUpEvent",
        "SavedLegacyEvent",
        "LeveledUpEvent",
        "RespawnedEvent",
        '{"level":3,"xp":4,"might":1}',
        '{"level":3,"deaths":0}',
    ]


def test_it_reads_every_version_of_the_games_of_its_release(call, sqlite_server):
    listed = {each.id: each.version for each in call("list_rulesets").items}

    for game in ("blorbs", "sword", "stonetop"):
        for name in (game, *(f"{game}@{n + 1}" for n in range(listed[game]))):
            served = sqlite_server.owner.get(f"/v1/rulesets/{name}")
            assert call("get_ruleset", name).to_dict() == served, name
