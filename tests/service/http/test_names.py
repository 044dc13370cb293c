"""Names in place of ids, in paths, bodies and queries."""

import re
from urllib.parse import quote

import pytest

from tests.support.api import BLORBS_STATS, Refused, refused, types_of
from tests.support.furnished import DOCUMENT, OPERATIONS, Furnished


@pytest.fixture
def gm(sqlite_server):
    """Lookup has no SQL of its own."""
    return sqlite_server.owner.found()


def npc(gm, name, **body):
    return gm.post("npcs", name=name, health=6, **body)["result"]["id"]


def problem_of(call, *arguments, **options):
    with pytest.raises(Refused) as caught:
        call(*arguments, **options)
    return caught.value.problem | {"request_id": None}


def test_one_request_names_a_character_a_target_and_a_weapon(gm, pip):
    goose, knife = npc(gm, "The Mill Goose"), pip.gain("small-weapon", name="Nan's knife")

    play = gm.post(
        "characters/pip/moves/exchange-blows", target="the_mill-GOOSE", weapon="nans knife"
    )["result"]

    assert (play["character_id"], play["target"], play["weapon"]) == (pip.id, goose, knife)


def test_a_path_names_gear_npcs_and_clocks(gm, pip):
    bram, goose = gm.create("Bram"), npc(gm, "Goose")
    flood = gm.post("clocks", name="The flood", segments=4)["result"]["id"]
    pip.gain(name="Rope")

    gm.post("characters/Pip/gear/rope/give", to="bram")

    assert bram.sheet["gear"][-1]["name"] == "Rope"
    assert gm.post("npcs/goose/harm", amount=1)["result"]["id"] == goose
    assert gm.patch("clocks/the flood", filled=1)["result"]["id"] == flood
    with refused("not-found", saying="no such gear on this sheet. None is named 'rope'."):
        gm.delete("characters/Pip/gear/rope")


def test_two_matches_are_refused_with_both_ids(gm, pip):
    other = gm.create("pip")

    problem = problem_of(gm.post, "characters/Pip/harm", amount=1)

    assert (problem["status"], problem["code"]) == (409, "ambiguous-name")
    assert problem["candidates"] == [
        {"id": pip.id, "kind": "character", "name": "Pip"},
        {"id": other.id, "kind": "character", "name": "pip"},
    ]
    assert pip.id in problem["detail"]
    assert other.id in problem["detail"]


def test_a_secret_neither_matches_nor_clashes_nor_is_suggested(gm):
    player, goose = gm.invite(), npc(gm, "Goose")
    player.create("Pip")

    def answers():
        return [
            player.get("npcs/goose")["id"],
            *(problem_of(player.get, f"npcs/{name}") for name in ("Heron", "Herron", "Goos")),
            problem_of(player.get, "clocks/Doom"),
            problem_of(player.post, "characters/me/moves/take-cover", target="Heron"),
            problem_of(player.get, "characters/me/moves", target="Heron"),
        ]

    before = answers()
    for name in ("Goose", "Heron", "Goos"):
        npc(gm, name, visibility="gm")
    gm.post("clocks", name="Doom", segments=4, visibility="gm")

    assert answers() == before
    assert before[0] == goose
    with refused("ambiguous-name"):
        gm.get("npcs/goose")


def test_a_read_of_the_past_knows_the_names_of_the_past(gm, pip):
    stranger = npc(gm, "A stranger")
    then = gm.head
    gm.patch("npcs/a stranger", name="The miller")
    assert types_of(gm.patch("characters/pip", name="Pippa")) == ["DescribedCharacter"]

    assert gm.get("npcs/a stranger", at=then)["id"] == gm.get("npcs/the miller")["id"] == stranger
    assert gm.get("characters/pip", at=then)["id"] == gm.get("characters/pippa")["id"] == pip.id
    for path, point in (("npcs/a stranger", {}), ("npcs/the miller", {"at": then})):
        with refused("not-found"):
            gm.get(path, **point)


def test_a_thing_that_is_removed_hidden_or_taken_back_has_no_name_until_it_is_back(gm, pip):
    player, goose = gm.invite(), npc(gm, "Goose")
    assert player.get("npcs/goose")["id"] == goose
    gone = [
        lambda: gm.delete("npcs/goose"),
        lambda: gm.patch("npcs/goose", visibility="gm"),
        lambda: gm.post("rewinds", to=1),
        lambda: gm.post(
            f"commands/{gm.items('events', type='AddedNpc')[0]['command_id']}/retraction"
        ),
    ]

    for take_away in gone:
        receipt = take_away()
        with refused("not-found"):
            player.get("npcs/goose")
        gm.undo(receipt)
        assert player.get("npcs/goose")["id"] == goose

    gm.delete("characters/Pip")
    second = gm.create("Pip")
    assert gm.get("characters/Pip")["id"] == second.id


def test_every_route_answers_a_name_as_it_answers_the_id(sqlite_server):
    campaign = Furnished(sqlite_server.owner)
    gm, ids = campaign.gm, campaign.ids
    names = {
        "character": "pip",
        "npc": "goose",
        "clock": "FLOOD",
        "thread": quote(gm.get(f"threads/{ids['thread']}")["title"]),
        "gear": campaign.pip.sheet["gear"][-1]["name"],
        "session": "current",
    }

    def answer(operation, values):
        campaign.ids = ids | values
        is_command = "dry_run" in str(OPERATIONS[operation][2]["parameters"])
        response = campaign.example_call(
            gm, operation, params={"dry_run": True} if is_command else {}
        )
        # New ids and the time differ between two dry runs.
        said = re.sub(r'"[0-9a-f-]{36}"|"\d{4}-[^"]+"|"[0-9a-f]{16,64}"', "", response.text)
        return response.status_code, said

    named = [
        op for op, (_, path, _) in OPERATIONS.items() if any(f"{{{n}}}" in path for n in names)
    ]
    assert len(named) > 50
    for operation in named:
        if operation.startswith("delete_") and operation.endswith("_metadata"):
            assert answer(operation, names)[0] == 204  # It has no dry run, and works only once.
        else:
            assert answer(operation, names) == answer(operation, {}), operation


def bare_ids(schema, where, seen=()):
    """The fields in a schema that take a UUID and no name."""
    if "$ref" in schema and (name := schema["$ref"].rpartition("/")[2]) not in seen:
        yield from bare_ids(DOCUMENT["components"]["schemas"][name], where, {*seen, name})
    members = schema.get("anyOf", [schema])
    if any(e.get("format") == "uuid" for e in members) and not any("pattern" in e for e in members):
        yield where
    within = [each for each in schema.get("anyOf", ()) if "format" not in each]
    for inner in filter(None, (*within, schema.get("items"), schema.get("propertyNames"))):
        yield from bare_ids(inner, where, seen)
    for field, inner in schema.get("properties", {}).items():
        if field != "advancements":  # They are sent back just as a sheet had them.
            yield from bare_ids(inner, field, seen)


def test_every_id_in_a_request_takes_a_name_unless_its_thing_has_none():
    found = set()
    for operation, (_, _, described) in OPERATIONS.items():
        body = described.get("requestBody", {}).get("content", {}).get("application/json", {})
        if operation != "import_character":  # The ids in a sheet are another campaign's.
            found.update(bare_ids(body.get("schema", {}), operation))
        for each in described.get("parameters", ()):
            found.update(bare_ids(each.get("schema", {}), each.get("name")))

    assert found <= {
        "after", "bond", "campaign", "choice", "command", "invite", "modifier", "note", "play",
        "replaces", "scene", "token", "user", "webhook",
    }  # fmt: skip


def test_lists_keys_and_links_take_names_among_ids(gm, pip):
    bram, goose = gm.create("Bram"), npc(gm, "Goose")
    player = gm.invite()
    thread = gm.post("threads", title="Who dams the river?", about=["goose", pip.id])["result"]

    session = gm.post("sessions", characters=["bram", pip.id])["result"]
    note = gm.post("notes", text="Rain", about=["who dams the river"], session="current")["result"]

    assert set(session["characters"]) == {pip.id, bram.id}
    assert (thread["about"], note["about"], note["session"]) == ([goose, pip.id], [thread["id"]], 1)
    assert gm.items("threads", about="Goose") == [thread]
    assert gm.patch(f"members/{player.user_id}", characters=["Bram"])["characters"] == [bram.id]
    assert gm.items("events", character="bram") == gm.items("events", character=bram.id)


def test_two_keys_for_one_character_lose_nothing(sqlite_server):
    gm = sqlite_server.owner.found("stonetop")
    pip = gm.create()
    gm.post("sessions")

    gm.post("sessions/current/end", personal={"pip": ["instinct"], pip.id: ["relationship"]})

    assert pip.sheet["xp"] == 2


def test_a_moves_input_names_a_clock(sqlite_server):
    host = sqlite_server.owner.host()
    host.upload(
        """
        id: racing
        name: Racing
        extends: blorbs
        moves:
          - {id: hurry, name: Hurry, inputs: [{id: pace, type: one-of, from: [fast]}], outcome: {}}
          - id: race
            name: Race
            inputs: [{id: pace, type: clock}]
            outcome: {effects: [{do: change, path: input.pace, by: 1}]}
        """
    )
    gm = host.found("racing")
    gm.ruleset = "blorbs"
    pip = gm.invite().create()
    flood = gm.post("clocks", name="The flood", segments=4)["result"]["id"]
    gm.post("clocks", name="The flood", segments=4, visibility="gm")

    assert pip.move("race", inputs={"Pace": "the flood"})["inputs"] == {"pace": [flood]}
    assert gm.get(f"clocks/{flood}")["filled"] == 1
    assert pip.move("hurry", inputs={"pace": "fast"})["inputs"] == {"pace": ["fast"]}
    with refused("not-found", saying="Did you mean The flood?"):
        pip.move("race", inputs={"pace": "flood"})
    with refused("ambiguous-name"):
        gm.acting_for(pip).move("race", inputs={"pace": "the flood"})


@pytest.mark.parametrize(
    "name", ["Either/Or", "Pip/death", "100% Goose", "a%2Fb", "Who? #1", "Zoë", "Import", "Me", "7"]
)
def test_any_name_can_be_put_in_a_path(gm, pip, name):
    hero = gm.create(name)

    receipt = gm.post(f"characters/{quote(name, safe='')}/xp", amount=1)

    assert receipt["result"]["id"] == hero.id == gm.get(f"characters/{quote(name, safe='')}")["id"]


def test_an_escaped_slash_never_reaches_another_route(gm, pip):
    assert gm.request("POST", "characters/Pip%2Fdeath").status_code == 405
    assert pip.sheet["status"] == "active"


def test_what_reads_as_an_id_or_as_me_is_never_a_name(gm, pip):
    player = gm.invite(name="Ann")
    own = player.create("Bram")
    gm.create(pip.id), gm.create("me")

    assert gm.get(f"characters/{pip.id}")["name"] == "Pip"
    assert player.get("characters/me")["id"] == own.id


def test_me_is_the_character_that_a_member_plays_now(gm):
    player = gm.invite(name="Ann")
    with refused("not-found", saying="Ann plays none"):
        player.get("characters/me")
    first = player.create("Pip")
    player.post("characters/me/death")
    assert player.get("characters/me")["id"] == first.id

    second = player.create("Bram")
    assert player.post("characters/me/xp", amount=1)["result"]["id"] == second.id
    player.create("Cal")

    with refused("ambiguous-name", saying="'me' could be Bram (character"):
        player.get("characters/me")


def test_the_current_session_is_the_latest_at_the_point_that_is_read(gm):
    with refused("not-found", saying="None has been started."):
        gm.get("sessions/current")
    gm.post("sessions")
    ended = gm.post("sessions/current/end")
    assert gm.get("sessions/current") == ended["result"]

    gm.post("sessions")

    assert gm.patch("sessions/current", title="The weir")["result"]["number"] == 2
    assert gm.get("sessions/current", at=ended["seq"])["number"] == 1
    with refused("not-found"):
        gm.get("sessions/Pip")


def test_a_fault_in_the_body_and_a_lack_of_rights_both_outrank_an_unknown_name(gm, pip):
    viewer = gm.invite("viewer")

    with refused("invalid-request", saying="/modifier: Expected a whole number"):
        pip.move("take-cover", target="Nobody", modifier="one")
    with refused("invalid-request", saying="/personal/Nobody: Expected a list"):
        gm.post("sessions/current/end", personal={"Nobody": 1})
    with refused("invalid-request", saying="/characters/1: This cannot be blank"):
        gm.post("sessions", characters=["Pip", " "])
    with refused("invalid-request", saying="/characters: Expected a list of length <= 500"):
        gm.post("sessions", characters=["Pip"] * 100_000)
    with refused("invalid-request", saying="/personal: Expected an object of length <= 500"):
        gm.post("sessions/current/end", personal={f"Rat {n}": [] for n in range(10_000)})
    with refused("forbidden"):
        viewer.post("npcs/Nobody/harm", amount=1)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("moves/help-or-hinder", {"target": "Bram"}),
        ("gear/Rations/give", {"to": "Bram"}),
        ("bonds", {"with": "Bram", "text": "Rivals"}),
    ],
)
def test_a_command_by_name_and_its_retry_answer_with_that_sheets_etag(gm, path, body):
    bram, pip = gm.create("Bram"), gm.create("Pip")
    pip.post("bonds", with_=bram, text="Old friends")
    stale = {"If-Match": bram.request("GET").headers["ETag"]}
    assert gm.request("POST", f"characters/pip/{path}", stale, json=body).status_code == 412

    def send():
        key = {"Idempotency-Key": f"{gm.id} {path}"}
        return gm.request("POST", f"characters/pip/{path}", key, json=body).raise_for_status()

    first, etag = send(), pip.request("GET").headers["ETag"]
    pip.patch(name="Pippa")
    retry = send()

    assert first.headers["ETag"] == retry.headers["ETag"] == etag
    assert first.json() == retry.json()


def test_a_step_names_what_an_earlier_step_made_or_renamed(gm, pip):
    steps = [
        {"path": "npcs", "body": {"name": "Cultist", "count": 2, "health": 6}},
        {"method": "PATCH", "path": "npcs/cultist 1", "body": {"name": "The prior"}},
        {"path": "npcs/the prior/harm", "body": {"amount": 2}},
        {"path": "npcs/cultist 1/harm", "body": {"amount": 2}},
    ]

    with refused("not-found", saying="/steps/3: There is no such NPC. None is named 'cultist 1'"):
        gm.post("batches", steps=steps)
    assert problem_of(gm.get, "npcs/the prior")["candidates"] == []
    gm.post("batches", steps=steps[:3])

    assert gm.get("npcs/the prior")["health"] == 4


def test_a_second_thing_of_one_name_is_warned_of_unless_either_is_secret(gm, pip):
    def warned(receipt):
        return [each["text"] for each in receipt["warnings"] if each["code"] == "same-name"]

    second = gm.post(
        "characters", name="PIP", class_="tamer", stats=BLORBS_STATS, moves=["diplomacy"]
    )
    assert warned(second) == ["Another character is already named Pip."]
    assert warned(pip.post("xp", amount=1)) == []
    assert warned(gm.post("npcs", name="Pip")) == ["Another character is already named Pip."]
    assert warned(gm.post("clocks", name="Pip", segments=4)) == []

    heron = npc(gm, "Heron", visibility="gm")
    assert warned(gm.patch(f"characters/{second['result']['id']}", name="Heron")) == []
    assert warned(gm.patch(f"npcs/{heron}", visibility="table")) == [
        "Another character is already named Heron."
    ]
