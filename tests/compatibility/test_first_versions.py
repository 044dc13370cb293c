"""Version 1 of each bundled game stays what the release served, beside the newer ones."""

import pytest

from tests.compatibility.release import as_far_as, recorded


@pytest.mark.parametrize("game", ["blorbs", "sword", "stonetop"])
def test_version_1_is_served_and_extended_as_released_while_a_bare_id_is_the_newest(server, game):
    steps = recorded(f"play-{game}.json.gz")
    released = next(step["outcome"]["answer"] for step in steps if step["path"].endswith("ruleset"))
    host = server.owner.host()

    served = host.request("GET", f"/v1/rulesets/{game}@1").raise_for_status()
    extension = host.upload(f"{{id: mine, name: Mine, extends: {game}@1}}")

    assert as_far_as(released, served.json()) == released
    assert host.found(f"{game}@1").request("GET", "ruleset").content == served.content
    assert extension["moves"] == served.json()["moves"]
    assert (
        host.found(game).get()["ruleset_version"] == host.get(f"/v1/rulesets/{game}")["version"] > 1
    )
