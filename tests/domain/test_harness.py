"""What every rule test takes on trust from the campaign in memory."""

import pytest

from domain.campaign.setup import RenamedCampaign
from domain.character.resources import MarkedXP
from domain.history.catalogue import MAPPER
from tests.support.campaign import found, refused

LUCKY = "{id: lucky, name: Lucky, extends: blorbs, meters: [{id: luck, name: Luck, max: 3}]}"


def test_given_events_when_a_command_then_events(gm, pip):
    gm.given(RenamedCampaign(name="Renamed"))
    pip.given(MarkedXP(amount=7, xp=7, source="table", reason=None))

    marked = pip.mark_xp(amount=1, reason="Bravery")

    assert marked.events == [MarkedXP(amount=1, xp=8, source="table", reason="Bravery")]
    assert (marked, gm.overview["name"]) == (pip.sheet, "Renamed")


def test_the_same_commands_give_the_same_log():
    def played():
        gm = found()
        gm.create().move("take-cover")
        return gm.events

    assert played() == played()


def test_loaded_dice_are_the_servers_next(gm, pip):
    gm.load_dice(1, 2, 6)

    play, free = pip.move("take-cover"), gm.roll_dice(roll="d6")

    assert (play["roll"]["dice"], play["roll"]["source"], free["total"]) == ([1, 2], "server", 6)
    assert play.types == ["RolledMove", "MarkedXP"]


@pytest.mark.parametrize("fields", [{"amount": "1"}, {"amount": 1, "reasn": "A typo"}, {}])
def test_a_request_that_breaks_its_schema_is_refused(pip, fields):
    with refused("invalid-request"):
        pip.mark_xp(**fields)


def test_a_command_fails_if_its_stored_events_replay_to_another_state(pip, monkeypatch):
    read = MAPPER.read
    monkeypatch.setattr(MAPPER, "read", lambda body: read(body.replace(b'"xp":1', b'"xp":2')))

    with pytest.raises(AssertionError, match="replay differs"):
        pip.mark_xp(amount=1)


def test_a_homebrew_is_adopted_and_goes_again_when_that_is_rewound(gm, pip):
    before = gm.head
    gm.adopt_ruleset(LUCKY)
    assert pip.change_meter("luck", amount=2).types == ["ChangedMeter"]

    gm.rewind(to=before)

    with refused("unknown-meter"):
        pip.change_meter("luck", amount=2)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("npc", {"name": "Ogre"}),
        ("clock", {"name": "Flood", "segments": 4}),
        ("note", {"text": "Hm"}),
    ],
)
def test_a_seat_reads_only_what_its_member_may_see(gm, kind, fields):
    secret = getattr(gm, f"add_{kind}")(**fields, visibility="gm")
    read = getattr(gm.invite(), kind)
    with refused("not-found"):
        read(secret)

    revealed = getattr(gm, f"edit_{kind}")(secret, visibility="table")

    assert read(secret) == revealed
    getattr(gm, f"remove_{kind}")(secret)
    with refused("not-found"):
        read(secret)


@pytest.mark.parametrize("fixture", ["sqlite_server", "sqlite_store", "postgres_url", "receiver"])
def test_asking_for_a_server_or_a_store_fails(request, fixture):
    with pytest.raises(pytest.fail.Exception, match="run in memory"):
        request.getfixturevalue(fixture)
