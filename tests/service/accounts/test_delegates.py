"""Members without tokens, and delegates who act for them with `Scribe-As`."""

import json
from dataclasses import replace

import pytest

from tests.support.api import Client, Table, refused
from tests.support.servers import Threaded
from tests.support.streams import following, one_command

ANN, GM = "discord:1234", "discord:1"


@pytest.fixture
def bot(gm):
    return gm.invite_delegate()


@pytest.fixture
def ann(gm):
    return gm.post("members", name="Ann", role="player", external_id=ANN)["user"]


@pytest.fixture
def as_gm(gm, bot):
    gm.patch(f"members/{gm.user_id}", external_id=GM)
    return bot.acting_as(GM)


ENDINGS = {
    "the delegate is removed": lambda gm, bot, ann: gm.delete(f"members/{bot.user_id}"),
    "it is no delegate": lambda gm, bot, ann: gm.patch(f"members/{bot.user_id}", delegate=False),
    "the member is removed": lambda gm, bot, ann: gm.delete(f"members/{ann['id']}"),
    "the id passes to a GM": lambda gm, bot, ann: (
        gm.patch(f"members/{ann['id']}", external_id=None),
        gm.patch(f"members/{gm.user_id}", external_id=ANN),
    ),
}


def test_a_command_is_the_members_and_says_who_sent_it(gm, bot, ann):
    pip = bot.acting_as(ANN).create()

    [event] = pip.post("xp", amount=1)["events"]

    assert (event["actor"], event["via"]) == (
        ann | {"as_gm": False},
        {"id": bot.user_id, "name": "Bot"},
    )
    assert [member["characters"] for member in gm.items("members")] == [[], [], [pip.id]]
    assert gm.items("events", actor=ann["id"])[-1]["via"] == event["via"]
    with refused("forbidden"):
        bot.acting_for(pip).post("xp", amount=1)


def test_via_is_stored_only_where_there_is_one_and_survives_an_import(gm, bot, ann):
    bot.acting_as(ANN).post("notes", text="Rain")
    gm.post("notes", text="Sun")

    *_, rain, sun, _ = gm.export().splitlines()
    copy = gm.opening(gm.restore(gm.export()))

    assert (b'"via"' in rain, b'"via"' in sun, ANN.encode() in gm.export()) == (True, False, False)
    assert copy.items("events") == gm.items("events")
    assert copy.get("verification")["problems"] == []


def test_a_members_secret_is_theirs_and_not_the_delegates(gm, bot, ann):
    gm.post("members", name="Ben", role="player", external_id="ben")

    note = bot.acting_as(ANN).post("notes", text="I took the bell", visibility="gm")["result"]

    readers = (gm, bot.acting_as(ANN), bot.acting_as("ben"), bot)
    assert [each.items("notes") for each in readers] == [[note], [note], [], []]


def test_only_a_delegate_may_send_the_header_and_only_for_one_member(server, gm, bot, ann):
    elsewhere = server.owner.found()
    elsewhere.post("members", name="Ann", role="gm", external_id=ANN)
    nowhere = Table(gm.http, bot.token, ann["id"])
    twice = [("Authorization", f"Bearer {bot.token}"), ("Scribe-As", ANN), ("Scribe-As", GM)]

    for sender in (gm, gm.invite(), Table(gm.http, bot.token, elsewhere.id), nowhere):
        with refused("forbidden", saying="Only a delegate"):
            sender.acting_as(ANN).get()
    for unknown in ("discord:999", ANN.upper(), "", ann["id"]):
        with refused("unknown-external-id", 403):
            bot.acting_as(unknown).get()
    assert gm.http.get(gm.path, headers=twice).status_code == 403


def test_an_external_id_is_unique_and_can_travel_in_a_header(gm, bot, ann):
    with refused("external-id-taken", saying="Ann"):
        gm.post("members", name="Ben", role="player", external_id=ANN)
    with refused("external-id-taken"):
        gm.patch(f"members/{bot.user_id}", external_id=ANN)
    for unfit in ("", "two words", "zoë", "ann\n", "x" * 201):
        with refused("invalid-request"):
            gm.patch(f"members/{ann['id']}", external_id=unfit)

    assert len(gm.items("members")) == 3


def test_an_external_id_is_shown_to_gms_delegates_and_its_member(gm, bot, ann, as_gm):
    readers = (gm, bot, bot.acting_as(ANN), gm.invite())

    shown = [[m["external_id"] for m in each.items("members")[:3]] for each in readers]

    assert shown == [[GM, None, ANN], [GM, None, ANN], [None, None, ANN], [None, None, None]]


def test_a_gm_renames_only_a_tokenless_member_who_can_be_no_delegate(gm, bot, ann):
    gm.patch(f"members/{ann['id']}", name="Anne")

    assert bot.acting_as(ANN).post("notes", text="Hi")["events"][0]["actor"]["name"] == "Anne"
    with refused("forbidden", saying="own name"):
        gm.patch(f"members/{bot.user_id}", name="Clanker")
    with refused("tokenless-delegate"):
        gm.patch(f"members/{ann['id']}", delegate=True)


def test_a_tokenless_gm_cannot_be_the_last(gm):
    gm.post("members", name="Cat", role="gm", external_id="cat")

    with refused("last-gm", saying="token"):
        gm.delete(f"members/{gm.user_id}")


def test_a_tokenless_member_gets_a_token_by_an_invite_that_replaces_them(gm, bot, ann):
    pip = bot.acting_as(ANN).create()

    in_person = gm.invite(replaces=ann["id"])

    for sender in (in_person, bot.acting_as(ANN)):
        [event] = sender.acting_for(pip).post("xp", amount=1)["events"]
        assert event["actor"] == {"id": in_person.user_id, "name": "Ann", "as_gm": False}


def test_acting_for_a_gm_a_delegate_hands_out_characters_but_no_rights(gm, bot, ann, as_gm, pip):
    other = gm.invite("gm")
    gm.patch(f"members/{bot.user_id}", role="player")

    assert as_gm.patch(f"members/{ann['id']}", characters=[pip.id])["characters"] == [pip.id]
    for whose, change in [
        (bot.user_id, {"role": "gm"}),
        (bot.user_id, {"characters": [pip.id]}),
        (ann["id"], {"role": "gm"}),
        (other.user_id, {"role": "viewer"}),
        (other.user_id, {"delegate": True}),
        (other.user_id, {"external_id": "mine-now"}),
    ]:
        with refused("forbidden", saying="own token"):
            as_gm.patch(f"members/{whose}", **change)
    for whose in (other.user_id, gm.user_id):
        with refused("forbidden", saying="own token"):
            as_gm.delete(f"members/{whose}")
    as_gm.delete(f"members/{ann['id']}")

    texts = [each["text"] for each in gm.items("audit", kind="membership")]
    assert {"Owner let Bot act for other members.", "Owner, through Bot, removed Ann."} < set(texts)


def test_a_key_belongs_to_the_delegate_and_the_member_together(gm, bot, ann, as_gm):
    sent = {"json": {"text": "Rain"}, "headers": {"Idempotency-Key": f"message-{gm.id}"}}
    senders = (as_gm, bot.acting_as(ANN), gm, gm.invite_delegate().acting_as(GM))

    first = [each.send("POST", "notes", **sent) for each in senders]

    assert [each.send("POST", "notes", **sent) for each in senders] == first
    assert len(gm.items("notes")) == 4
    gm.patch(f"members/{bot.user_id}", delegate=False)
    with refused("forbidden"):
        as_gm.send("POST", "notes", **sent)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stream_and_a_ticket_end_with_the_delegation(gm, bot, ann, ending):
    ticket = bot.acting_as(ANN).post("stream-tickets")["ticket"]
    browser = Table(gm.http, None, gm.id)

    with following(bot.acting_as(ANN)) as direct, following(browser, ticket=ticket) as ticketed:
        gm.post("notes", text="The miller did it", visibility="gm")
        own = bot.acting_as(ANN).post("notes", text="I did it", visibility="gm")["seq"]
        assert [one_command(each)[0] for each in (direct, ticketed)] == [[own], [own]]

        ENDINGS[ending](gm, bot, ann)
        gm.post("notes", text="Rain")

        assert [frame for each in (direct, ticketed) for frame in each if "id" in frame] == []
    with refused("unauthorized", 401):
        browser.get("stream", ticket=ticket, follow="false")


def test_a_ticket_cannot_choose_a_member(gm, bot, as_gm):
    ticket = bot.post("stream-tickets")["ticket"]

    with refused("forbidden", saying="needs a token"):
        Table(gm.http, None, gm.id).acting_as(GM).get("stream", ticket=ticket, follow="false")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_command_whose_delegation_ends_while_it_is_sent_is_refused(gm, bot, ann, ending):
    def slow_body():
        yield b" "
        bot.acting_as(ANN).get()  # By now the header has been checked, and found good.
        ENDINGS[ending](gm, bot, ann)
        yield json.dumps({"text": "Too late"}).encode()

    answer = bot.acting_as(ANN).request("POST", "notes", content=slow_body())

    assert (answer.status_code, gm.items("notes")) == (403, [])


def test_all_that_a_delegate_sends_counts_against_its_one_token(sqlite_store):
    with Threaded(replace(sqlite_store, rate_limit=2)) as server:
        gm = server.owner.found()
        bot = gm.invite_delegate()
        for name in "ab":
            gm.post("members", name=name, role="player", external_id=name)

        while bot.acting_as("a").request("GET").status_code == 200:
            pass

        assert 429 in {bot.acting_as("b").request("GET").status_code for _ in range(3)}


def test_a_browser_may_send_the_header(sqlite_server):
    asking = {"Origin": "https://frontend.example", "Access-Control-Request-Method": "GET"}
    asking["Access-Control-Request-Headers"] = "authorization, scribe-as"

    answer = Client(sqlite_server.http, None).request("OPTIONS", "/v1/campaigns", headers=asking)

    assert "scribe-as" in answer.headers["Access-Control-Allow-Headers"].lower()
