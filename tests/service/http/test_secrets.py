"""A secret is absent from every answer that anyone but a GM or its author gets."""

from itertools import product

import pytest

from tests.support.api import refused, types_of
from tests.support.furnished import DOCUMENT, OPERATIONS, Furnished
from tests.support.golden_recaps import statements
from tests.support.receiver import all_sent

MARKER = "xyzzy"


def plant_secrets(campaign):
    """The ids that the table must never see, by the path parameter that takes each."""
    gm, bram, hidden = campaign.gm, campaign.bram, {"visibility": "gm"}
    npc = gm.post("npcs", name=MARKER, health=9, **hidden)["result"]["id"]
    gm.choose(
        bram.move("exchange-blows", 6, 6, target=npc), "objective", "little-harm", "terrible-harm"
    )
    before = gm.head
    gm.patch(f"npcs/{npc}", armour=1)
    gm.put(f"npcs/{npc}/metadata/{campaign.ids['namespace']}", lair=MARKER)
    gm.post("members", name="Ann", role="viewer", external_id=MARKER)
    bram.post("xp", amount=1)
    gm.post("rewinds", to=before)
    gm.post("dice", roll="2d6", note=MARKER, **hidden)
    plant_secret_attributes(campaign)
    plant_retracted_secrets(campaign, npc)
    roll = bram.post("moves/charm-creature", dice=[1, 1], note=MARKER, **hidden)
    gm.undo(gm.undo(gm.post(f"plays/{roll['result']['id']}/amendments", reason=MARKER, modifier=9)))
    words = bram.move("hard-words", 1, 1)["id"]
    gm.undo(gm.post(f"plays/{words}/amendments", reason="Misheard", target=npc))
    clock = gm.post("clocks", name=MARKER, segments=4, **hidden)["result"]["id"]
    gm.patch(f"plays/{roll['result']['id']}", note=f"{MARKER}, mended")
    return {
        "npc": npc,
        "clock": clock,
        "thread": plant_secret_story(campaign, npc, clock),
        "note": gm.post("notes", text=MARKER, **hidden)["result"]["id"],
        "play": roll["result"]["id"],
        "command": roll["command_id"],
    }


def plant_secret_story(campaign, npc, clock):
    """Links to and from secrets, and words that things had only while they were secret."""
    gm, hidden, known = campaign.gm, {"visibility": "gm"}, campaign.ids["npc"]
    gm.patch(f"npcs/{npc}", description=MARKER, pronouns=MARKER)
    thread = gm.post("threads", title=MARKER, text=MARKER, about=[known], **hidden)["result"]["id"]
    gm.patch(f"threads/{thread}", status="resolved", outcome=MARKER)
    gm.post("notes", title=MARKER, text=MARKER, about=[known, campaign.pip.id], **hidden)
    about = {"about": [npc, known, clock, thread]}
    for kind, name in (("notes", "title"), ("threads", "title"), ("npcs", "name")):
        text, links = ("description", {}) if kind == "npcs" else ("text", about)
        added = gm.post(kind, **{name: MARKER, text: MARKER}, **links, **hidden)
        path = f"{kind}/{added['result']['id']}"
        gm.patch(path, **{name: "Plain", text: "Plain"}, visibility="table")
        gm.undo(gm.undo(gm.patch(path, **{text: "Plainer"})))
        gm.patch(path, **{name: MARKER, text: MARKER}, **hidden)
    for path in (f"notes/{campaign.ids['note']}", f"threads/{campaign.ids['thread']}"):
        gm.patch(path, **about)
        gm.undo(gm.patch(path, text="Out in the open"))
    gm.patch(f"threads/{campaign.ids['thread']}", status="abandoned")
    gm.delete(f"notes/{gm.post('notes', text='A slip', **about)['result']['id']}")
    return thread


def plant_retracted_secrets(campaign, npc):
    """Secrets that are retracted, recorded instead, or in a batch beside something public."""
    gm, bram, hidden = campaign.gm, campaign.bram, {"visibility": "gm"}

    def retract(receipt, **body):
        return gm.post(f"commands/{receipt['command_id']}/retraction", **body)

    note = {"path": "notes", "body": {"text": MARKER} | hidden}
    roll = {
        "path": f"{bram.path}/moves/take-cover",
        "body": {"dice": [1, 1], "note": MARKER} | hidden,
    }
    xp = {"path": f"{bram.path}/xp", "body": {"amount": 1}}
    retract(retract(gm.post("batches", steps=[roll, note, xp]), instead=[note, roll]))
    retract(gm.post("batches", steps=[roll, note]), reason=MARKER)
    retract(bram.post("moves/exchange-blows", dice=[1, 1], target=npc))
    retract(gm.post(f"npcs/{npc}/harm", amount=1, source=MARKER), reason=MARKER)
    retract(gm.post(f"npcs/{campaign.ids['npc']}/attributes/plot", to=f"{MARKER}?"), reason=MARKER)
    retract(gm.post("attributes/plot", to=f"{MARKER}?"), reason=MARKER)
    stork = gm.post("npcs", name="Stork", attributes={"plot": MARKER})["result"]["id"]
    retract(gm.delete(f"npcs/{stork}"))


def plant_secret_attributes(campaign):
    """On the campaign, and on NPCs that the table knows, in each event that carries an NPC."""
    gm, plot = campaign.gm, {"attributes": {"plot": MARKER}}
    for path in ("attributes/plot", f"npcs/{campaign.ids['npc']}/attributes/plot"):
        gm.post(path, to=MARKER, reason=MARKER)
        gm.undo(gm.undo(gm.post(path, to=f"{MARKER}!")))
    gm.post("npcs", name="Heron", **plot)
    spy = gm.post("npcs", name="Spy", health=9, visibility="gm", **plot)["result"]["id"]
    gm.patch(f"npcs/{spy}", visibility="table")
    gm.patch(f"npcs/{spy}", armour=1)
    gm.undo(gm.post(f"npcs/{spy}/harm", amount=3))
    campaign.player.post(f"npcs/{spy}/attributes/cheer", by=1)
    gm.delete(f"npcs/{spy}")


def plant_secret_edits(gm):
    """To each statement that only the GMs are told, and to one that is then hidden again."""
    recap = "sessions/1/recap"
    slip = gm.post("notes", text="A slip")["result"]["id"]
    told = list(statements(gm.get(recap, audience="gm")))
    ids = [each["id"] for each in told if each["id"].endswith("-gm") or "A slip" in each["text"]]
    gm.undo(gm.undo(gm.patch(recap, rewrite=dict.fromkeys(ids, MARKER), pin=ids[-3:])))
    gm.patch(f"notes/{slip}", visibility="gm")
    gm.post(f"{recap}/publication")


@pytest.mark.slow
def test_no_read_stream_or_webhook_shows_the_table_a_secret_or_its_id(sending_server, receiver):
    campaign = Furnished(sending_server.owner)
    campaign.gm.delete(f"webhooks/{campaign.ids['webhook']}")
    every_type = list(DOCUMENT["components"]["schemas"]["Event"]["discriminator"]["mapping"])
    for format_, audience in (("events", "table"), ("discord", "table"), ("events", "gm")):
        url = f"{receiver.url}/{audience}"
        campaign.gm.post("webhooks", url=url, format=format_, audience=audience, types=every_type)
    for format_ in ("events", "discord"):
        campaign.gm.post("webhooks", url=f"{receiver.url}/table", format=format_, when="published")
    secrets = plant_secrets(campaign)
    plant_secret_edits(campaign.gm)
    campaign.gm.post("sessions/1/end")
    gm, reads = (
        campaign.gm,
        [name for name, (method, _, _) in OPERATIONS.items() if method == "GET"],
    )
    commands = {event["command_id"] for event in gm.items("events")}

    def everything(member):
        answers = [member.request("GET", f"commands/{command}") for command in commands]
        for ids in (
            campaign.ids,
            campaign.ids | {"character": campaign.bram.id},
            campaign.ids | secrets,
        ):
            campaign.ids, usual = ids, campaign.ids
            answers += [campaign.example_call(member, operation) for operation in reads]
            answers += [
                campaign.example_call(member, operation, params={"format": format_})
                for operation in reads
                if operation.endswith("_recap")
                for format_ in ("markdown", "html", "discord")
            ]
            campaign.ids = usual
        answers += [member.request("GET", f"notes?about={campaign.ids['npc']}")]
        answers += [member.request("GET", f"search?q={q}&limit=1000") for q in ("e", "plain")]
        return " ".join(answer.text for answer in answers)

    assert all(secret in everything(gm) for secret in (MARKER, *secrets.values()))
    for member in (campaign.player, gm.invite("viewer")):
        seen = everything(member)
        assert [secret for secret in (MARKER, *secrets.values()) if secret in seen] == []
        assert member.items("events", q=MARKER) == member.items("search", q=MARKER) == []
        for kind, secret in product(("notes", "threads"), secrets.values()):
            assert member.items(kind, about=secret) == []
    all_sent(gm)
    for audience, expected in (("table", False), ("gm", True)):
        sent = " ".join(each.body.decode() for each in receiver.requests if audience in each.path)
        assert "SessionEnded" in sent
        assert {secret in sent for secret in (MARKER, *secrets.values())} == {expected}


def test_aiming_at_a_secret_npc_is_like_aiming_at_nothing(gm):
    pip = gm.invite().create()
    npc = gm.post("npcs", name=MARKER, visibility="gm")["result"]["id"]

    answers = [
        pip.request(
            "POST", "moves/hard-words", json={"target": target}, headers={"X-Request-Id": "same"}
        )
        for target in (npc, gm.id)
    ]

    assert answers[0].status_code == 404
    assert answers[0].content == answers[1].content


@pytest.mark.parametrize("named", ["id", "name"])
def test_a_note_about_a_secret_is_refused_like_one_about_nothing(gm, named):
    player, same = gm.invite(), {"X-Request-Id": "same"}
    added = gm.post("npcs", name=MARKER, visibility="gm")
    secret = added["result"][named]

    def answers():
        body = {"text": "Who?", "about": [secret]}
        sent = player.request("POST", "notes", json=body, headers=same)
        listed = player.request("GET", "notes", params={"about": secret}, headers=same)
        return [(each.status_code, each.content) for each in (sent, listed)]

    while_secret = answers()
    gm.undo(added)

    assert while_secret[0][0] == 404
    assert while_secret == answers()


def test_a_players_secret_roll_is_theirs_and_the_gms_but_its_xp_shows(gm):
    author, other = gm.invite(), gm.invite()
    pip = author.create()

    receipt = pip.post("moves/take-cover", dice=[1, 1], visibility="gm")

    play = f"plays/{receipt['result']['id']}"
    assert types_of(receipt) == ["RolledMove", "MarkedXP"]
    assert author.get(play) == gm.get(play)
    assert other.acting_for(pip).sheet["xp"] == 1
    assert other.items("events")[-1]["type"] == "CreatedCharacter"
    with refused("not-found"):
        other.get(play)


def test_revealing_shows_the_present_and_not_the_past(gm):
    player = gm.invite()
    added = gm.post("npcs", name=MARKER, visibility="gm")
    path = f"npcs/{added['result']['id']}"

    gm.patch(path, name="The Miller", visibility="table")

    assert player.get(path)["name"] == "The Miller"
    assert player.items("events")[-1]["type"] == "RevealedNpc"
    with refused("not-found"):
        player.get(path, at=added["seq"])
    gm.post("rewinds", to=added["seq"])
    assert player.items("npcs") == []
    assert MARKER not in player.request("GET", "events").text


def test_only_gms_are_shown_hashes(gm):
    assert all(len(event["hash"]) == 64 for event in gm.items("events"))
    assert {event["hash"] for event in gm.invite().items("events")} == {None}


def test_hiding_something_tells_the_table_only_that_it_has_gone(gm):
    player = gm.invite()
    path = f"npcs/{gm.post('npcs', name='The Miller')['result']['id']}"

    hidden = gm.patch(path, name=MARKER, visibility="gm")

    assert (gm.get(path)["name"], player.items("npcs")) == (MARKER, [])
    assert player.items("events")[-1]["text"] == "Owner hid The Miller from the table."
    assert MARKER not in player.request("GET", f"commands/{hidden['command_id']}").text
    gm.undo(hidden)
    assert player.get(path)["name"] == "The Miller"
    assert MARKER not in player.request("GET", "events").text


def test_no_receipt_fork_or_import_gives_a_player_a_secret_attribute(server):
    campaign = Furnished(server.owner)
    plant_secret_attributes(campaign)
    gm, player, npc = campaign.gm, campaign.player, f"npcs/{campaign.ids['npc']}"
    copies = [gm.opening(gm.post("forks", name="A fork")), gm.opening(gm.restore(gm.export()))]

    receipts = [player.post(path, by=1) for path in ("attributes/cheer", f"{npc}/attributes/cheer")]

    assert [each["result"]["attributes"] for each in receipts] == [{"cheer": 1}] * 2
    assert MARKER not in str([receipts, player.get("/v1/campaigns")])
    for copy in copies:
        seat = copy.invite()
        for path in ("", npc, "npcs", "events?limit=1000", "diff?from=2"):
            assert MARKER in copy.request("GET", path).raise_for_status().text
            assert MARKER not in seat.request("GET", path).raise_for_status().text
        assert seat.items("events", attribute="plot") == []
    for path in ("attributes/plot", f"{npc}/attributes/plot"):
        with refused("forbidden"):
            player.post(path, to=MARKER)
