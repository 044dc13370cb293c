"""A client that openapi-python-client makes of the document, against a real server."""

import json
import shutil
import sys
from importlib import import_module
from io import BytesIO

import pytest

from domain.history.catalogue import EVENTS
from tests.support.furnished import OPERATIONS
from tests.support.manual import printed_by, promised, shown
from tests.support.programs import needs
from tests.support.servers import ROOT

pytestmark = needs("bash")

EVERY_EVENT = ROOT / "tests/fixtures/format-1/campaign.jsonl"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """Generated as the manual says, so any warning fails. Only the reformatting is left out."""
    folder = tmp_path_factory.mktemp("client")
    shutil.copy(ROOT / "openapi/openapi.json", folder)
    (folder / "client.yaml").write_text(shown("docs/clients.md", "yaml") + "post_hooks: []\n")
    printed_by(shown("docs/clients.md", "sh", "Python"), folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        yield import_module("scribe_client")


@pytest.fixture
def models(package):
    return import_module("scribe_client.models")


@pytest.fixture
def call(package, models, sqlite_server):
    """Calls an operation by its id, as a new host, and gives the parsed answer of a success."""

    def call(operation, *path, **options):
        answer = _module(operation).sync(*path, client=client, **options)
        assert not isinstance(answer, models.Problem), answer
        return answer

    token, direct = sqlite_server.owner.host().token, {"trust_env": False}
    with package.AuthenticatedClient(sqlite_server.url, token, httpx_args=direct) as client:
        yield call


def _module(operation):
    [tag] = OPERATIONS[operation][2]["tags"]
    return import_module(f"scribe_client.api.{tag.lower()}.{operation}")


def _as_jq(**fields):
    return json.dumps(fields, separators=(",", ":"))


def test_it_has_every_operation(package):
    assert [each for each in OPERATIONS if not hasattr(_module(each), "sync_detailed")] == []


def test_it_plays_the_readmes_walk_through(call, models):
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

    def texts(operation, *path, **options):
        return [event.text for event in call(operation, *path, **options).events]

    said = texts("start_scene", campaign, body=models.StartScene(place="Puddlewick", town=True))[:1]
    said += texts("make_move", *pip, "take-cover", body=models.MakeMove(dice=[2, 3]))
    award = models.AwardXp(amount=20, reason="Saved the mill")
    said.append(str(call("mark_xp", *pip, body=award).result.xp))
    said += texts("level_up", *pip, body=models.LevelUp(advancement="stat", stat="heart"))
    said += texts("save_legacy", *pip)
    said += texts("level_up", *pip, body=models.LevelUp(advancement="stat", stat="might"))
    death = call("die", *pip, body=models.Die(cause="A large pike")).seq
    said += texts("respawn", *pip)
    then = call("get_character", *pip, before=death)
    said.append(_as_jq(level=then.level, xp=then.xp, might=then.stats["might"]))
    [now] = call("rewind", campaign, body=models.Rewind(to=death - 1)).sheets
    said.append(_as_jq(level=now.level, deaths=now.deaths))

    assert said == promised(shown("README.md", "sh", "Walk-through"))


def test_it_moves_an_export_both_ways_and_reads_each_event_as_its_own_type(call, package):
    file = import_module("scribe_client.types").File(BytesIO(EVERY_EVENT.read_bytes()))
    campaign = call("import_campaign", body=file).result.id

    events = call("list_events", campaign, limit=1000).items

    assert {(event.type_, type(event.data).__name__) for event in events} == {
        (event.__name__, event.__name__) for event in EVENTS
    }
    assert call("export_campaign", campaign).payload.read() == EVERY_EVENT.read_bytes()


def test_its_extension_of_a_game_inherits_all_that_it_leaves_out(call, models):
    gentle = models.RulesetExtension(
        id="gentle",
        name="Gentle",
        extends="blorbs",
        levels=models.LevelsDraft(base_cost=4),
        moves=[models.MoveFactsPatch(id="take-cover", name="Duck")],
    )
    expected = call("get_ruleset", "blorbs").to_dict()
    expected["levels"]["base_cost"] = 4
    next(move for move in expected["moves"] if move["id"] == "take-cover")["name"] = "Duck"

    uploaded = call("upload_ruleset", body=gentle).to_dict()

    for field in ("levels", "moves", "classes", "items"):
        assert uploaded[field] == expected[field]


def test_it_reads_a_receipt_with_new_fields_and_a_new_type_of_event(models, sqlite_server):
    receipt = sqlite_server.owner.found().create().post("moves/take-cover", dice=[2, 3])
    rolled, marked = receipt["events"]
    for grown in (receipt, receipt["result"], receipt["sheets"][0], rolled, rolled["data"]):
        grown["weather"] = "rain"
    marked |= {"type": "Teleported", "data": {"to": "Mars"}}

    known, unknown = models.PlayReceipt.from_dict(receipt).events

    assert known.data.roll.total == 5
    assert isinstance(unknown, models.UnknownEvent)
    assert (unknown.type_, unknown.text, unknown.data["to"]) == (
        "Teleported",
        marked["text"],
        "Mars",
    )


def test_the_manuals_example_prints_what_it_says(package, sqlite_server, monkeypatch, capsys):
    source = shown("docs/clients.md", "python")
    monkeypatch.setenv("SCRIBE", sqlite_server.url)
    monkeypatch.setenv("TOKEN", sqlite_server.owner.token)
    monkeypatch.setenv("no_proxy", "*")

    exec(source, {})

    assert capsys.readouterr().out.splitlines() == promised(source)
