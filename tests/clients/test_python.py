"""A client that openapi-python-client makes of the document, against a real server."""

from importlib import import_module
from io import BytesIO

import pytest

from tests.support.api import BLORBS_STATS
from tests.support.furnished import DOCUMENT, OPERATIONS
from tests.support.manual import promised, shown
from tests.support.programs import needs
from tests.support.python_client import as_jq, generated, play_the_walk_through
from tests.support.servers import ROOT

pytestmark = [needs("bash"), pytest.mark.slow, pytest.mark.xdist_group("client")]

EVERY_EVENT = ROOT / "tests/fixtures/format-2/campaign.jsonl"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    with generated(ROOT / "openapi/openapi.json", tmp_path_factory.mktemp("client")) as package:
        yield package


@pytest.fixture
def models(package):
    return package.models


@pytest.fixture
def call(package, sqlite_server):
    with package.calling(sqlite_server) as call:
        yield call


def test_it_has_every_operation(package):
    assert [each for each in OPERATIONS if not hasattr(package.module(each), "sync_detailed")] == []


def test_it_plays_the_readmes_walk_through(call, models):
    said = [getattr(each, "text", each) for each in play_the_walk_through(call, models)]
    [campaign] = (each.id for each in call("list_campaigns").items)
    harm = call("suffer_harm", campaign, "Pip", body=models.SufferHarm(amount=3)).command_id
    call("start_scene", campaign, body=models.StartScene(place="The mill"))
    hurt = call("suffer_harm", campaign, "Pip", body=models.SufferHarm(amount=2)).result
    change = call("retract_command", campaign, harm, body=models.Retract()).result.changes[0]
    said.append(str(hurt.health.current))
    said.append(as_jq(field=change.field, before=change.before, after=change.after))

    assert said == promised(shown("README.md", "sh", "Walk-through"))


def test_it_moves_an_export_both_ways_and_reads_each_event_as_its_own_type(call, package):
    file = import_module("scribe_client.types").File(BytesIO(EVERY_EVENT.read_bytes()))
    campaign = call("import_campaign", body=file).result.id

    events = call("list_events", campaign, limit=1000).items

    assert {(event.type_, type(event.data).__name__) for event in events} == {
        (type_, type_)
        for type_ in DOCUMENT["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    }
    assert call("export_campaign", campaign).payload.read() == EVERY_EVENT.read_bytes()


def test_it_moves_a_sheet_in_acts_for_a_member_and_keeps_metadata(call, models):
    founding = models.CreateCampaign(name="Puddlewick", ruleset="blorbs")
    campaign = call("create_campaign", body=founding).result.id
    stats = models.ImportCharacterStats.from_dict(BLORBS_STATS)
    paper = models.ImportCharacter(name="Pip", level=4, stats=stats, gear=["shield"], health=3)
    read = call("import_character", campaign, body=paper).result
    pip = call("import_character", campaign, body=models.ImportCharacter.from_dict(read.to_dict()))
    seat = {"name": "Ann", "role": "player", "external_id": "chat:1"}
    ann = models.AddMember.from_dict(seat | {"characters": [str(pip.result.id)]})
    call("add_member", campaign, body=ann)
    call("edit_member", campaign, call("get_me").id, body=models.EditMember(delegate=True))
    slot = campaign, pip.result.id, "com.example.map"

    [rolled, *_] = call(
        "make_move", *slot[:2], "take-cover", body=models.MakeMove(), scribe_as="chat:1"
    ).events
    call("put_character_metadata", *slot, body={"x": [0.5]}, scribe_as="chat:1")

    assert (pip.result.level, pip.result.health.current, pip.result.armour) == (4, 3, 1)
    assert (rolled.actor.name, rolled.via.name) == ("Ann", "A host")
    assert call("get_character_metadata", *slot) == {"x": [0.5]}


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


@pytest.fixture
def campaign(call, models):
    """In its twelfth session, with a level-4 Pip from paper."""
    founded = call("create_campaign", body=models.CreateCampaign("Puddlewick", "blorbs")).result.id
    stats = models.ImportCharacterStats.from_dict(BLORBS_STATS)
    paper = models.ImportCharacter("Pip", class_="tamer", level=4, stats=stats)
    call("import_character", founded, body=paper)
    call("start_session", founded, body=models.StartSession(number=12, title="The weir"))
    return founded


def test_it_imports_a_sheet_that_it_read(call, models, campaign):
    read = call("get_character", campaign, "pip")

    again = models.ImportCharacter.from_dict(read.to_dict())
    copied = call("import_character", campaign, body=again)

    assert (copied.result.level, copied.result.stats) == (4, read.stats)
    assert "same-name" in [each.code for each in copied.warnings]


def test_it_sends_a_name_or_a_uuid_in_a_path_a_body_and_a_query(call, models, campaign):
    goose = call("add_npc", campaign, body=models.AddNpc(name="Either/Or", health=6)).result
    pip = call("get_character", campaign, "Pip")

    for who, whom in ((pip.id, goose.id), (pip.name, goose.name)):
        attack = models.MakeMove(target=whom, dice=[1, 1])
        play = call("make_move", campaign, who, "exchange blows", body=attack).result
        assert (play.character_id, play.target) == (pip.id, goose.id)
        assert call("get_npc", campaign, whom).id == goose.id
        assert call("list_plays", campaign, character=who).items[-1].id == play.id


def test_it_acts_for_a_member_and_keeps_metadata(call, models, campaign, package, sqlite_server):
    invite = models.CreateInvite(models.CreateInviteRole.VIEWER, delegate=True)
    code = call("create_invite", campaign, body=invite).code
    token = sqlite_server.owner.host("Bot").token
    ann = models.AddMember("Ann", models.AddMemberRole.PLAYER, "chat:ann", ["Pip"])
    call("add_member", campaign, body=ann)

    with package.calling(sqlite_server, token) as bot:
        bot("accept_invite", body=models.AcceptInvite(code))
        mine, as_ann = (campaign, "me"), {"scribe_as": "chat:ann"}
        [marked] = bot("mark_xp", *mine, body=models.AwardXp(amount=1), **as_ann).events
        bot("put_character_metadata", *mine, "maps", body={"x": 3}, **as_ann)

    assert (marked.actor.name, marked.via.name) == ("Ann", "Bot")
    assert call("get_character_metadata", campaign, "Pip", "maps") == {"x": 3}


def test_it_finds_a_thread_and_reads_it_in_a_short_recap(call, models, campaign):
    begun = models.AddThread("Who dams the river?", about=["Pip"], session="current")
    thread = call("add_thread", campaign, body=begun).result

    hit, *_ = call("search_campaign", campaign, q="RIVER").items
    recap = call(
        "get_session_recap", campaign, "current", length=models.GetSessionRecapLength.SHORT
    )

    assert (hit.kind, hit.id, thread.session) == ("thread", thread.id, 12)
    assert thread.title in str(recap.to_dict())


def test_it_runs_a_batch_and_retracts_it(call, models, campaign):
    def award(amount):
        return models.BatchStep.from_dict({"path": "characters/Pip/xp", "body": {"amount": amount}})

    batch = call("run_batch", campaign, body=models.RunBatch([award(2), award(3)]))
    newest = {"actor": "me", "order": models.ListCommandsOrder.DESC, "limit": 1}
    [last] = call("list_commands", campaign, **newest).items
    mended = call(
        "retract_command", campaign, last.command_id, body=models.Retract(instead=[award(1)])
    )

    assert [each["xp"] for each in batch.result] == [2, 5]
    assert [(each.field, each.before, each.after) for each in mended.result.changes] == [
        ("xp", 5, 1)
    ]
    assert isinstance(mended.events[0], models.RetractedEvent)
    assert call("get_receipt", campaign, batch.command_id).result == batch.result


def test_the_manuals_example_prints_what_it_says(package, sqlite_server, monkeypatch, capsys):
    source = shown("docs/clients.md", "python")
    monkeypatch.setenv("SCRIBE", sqlite_server.url)
    monkeypatch.setenv("TOKEN", sqlite_server.owner.token)
    monkeypatch.setenv("no_proxy", "*")

    exec(source, {})

    assert capsys.readouterr().out.splitlines() == promised(source)
