"""A client that openapi-python-client makes of an OpenAPI document, today's or a release's."""

import json
import shutil
import sys
from contextlib import contextmanager
from importlib import import_module

import pytest

from tests.support.manual import printed_by, shown


class Package:
    def __init__(self, name, document):
        self.name, self.models = name, import_module(f"{name}.models")
        operations = (each for path in document["paths"].values() for each in path.values())
        self._tags = {each["operationId"]: each["tags"] for each in operations}

    def module(self, operation):
        [tag] = self._tags[operation]
        return import_module(f"{self.name}.api.{tag.lower()}.{operation}")

    @contextmanager
    def calling(self, server, token=None):
        """Calls an operation by its id, and gives the parsed answer of a success.

        Without a token, the caller is a new host.
        """

        def call(operation, *path, **options):
            answer = self.module(operation).sync(*path, client=client, **options)
            assert not isinstance(answer, self.models.Problem), answer
            return answer

        connect = import_module(self.name).AuthenticatedClient
        token = token or server.owner.host().token
        with connect(server.url, token, httpx_args={"trust_env": False}) as client:
            yield call


@contextmanager
def generated(document, folder, name="scribe_client"):
    """Generated as the manual says, so any warning fails. Only the reformatting is left out."""
    shutil.copy(document, folder / "openapi.json")
    (folder / "client.yaml").write_text(shown("docs/clients.md", "yaml") + "post_hooks: []\n")
    printed_by(shown("docs/clients.md", "sh", "Python"), folder)
    (folder / "scribe_client").rename(folder / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        yield Package(name, json.loads(document.read_bytes()))


def play_the_walk_through(call, models):
    """What the README prints up to its rewind, with each event in place of its sentence.

    The first release's client plays this too, so a README that changes needs a function of its own.
    """
    founding = models.CreateCampaign(name="Puddlewick", ruleset="blorbs")
    campaign = call("create_campaign", body=founding).result.id
    stats = {"grace": 2, "heart": 1, "might": 0, "spark": 0, "unity": -1}
    tamer = models.CreateCharacter(
        name="Pip",
        class_="tamer",
        moves=["best-friend"],
        stats=models.CreateCharacterStats.from_dict(stats),
    )
    pip = campaign, call("create_character", campaign, body=tamer).result.id

    town = models.StartScene(place="Puddlewick", town=True)
    said = call("start_scene", campaign, body=town).events[:1]
    said += call("make_move", *pip, "take-cover", body=models.MakeMove(dice=[2, 3])).events
    award = models.AwardXp(amount=20, reason="Saved the mill")
    said.append(str(call("mark_xp", *pip, body=award).result.xp))
    said += call("level_up", *pip, body=models.LevelUp(advancement="stat", stat="heart")).events
    said += call("save_legacy", *pip).events
    said += call("level_up", *pip, body=models.LevelUp(advancement="stat", stat="might")).events
    death = call("die", *pip, body=models.Die(cause="A large pike")).seq
    said += call("respawn", *pip).events
    then = call("get_character", *pip, before=death)
    said.append(as_jq(level=then.level, xp=then.xp, might=then.stats["might"]))
    [now] = call("rewind", campaign, body=models.Rewind(to=death - 1)).sheets
    said.append(as_jq(level=now.level, deaths=now.deaths))
    return said


def as_jq(**fields):
    return json.dumps(fields, separators=(",", ":"))
