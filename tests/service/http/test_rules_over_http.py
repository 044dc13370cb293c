"""What routes add to the rules, which are tested in memory: wiring, guards, links and formats."""

from uuid import uuid4

import pytest

from tests.support.api import Table, refused, types_of
from tests.support.furnished import OPERATIONS, Furnished
from tests.support.golden_recaps import assert_golden
from tests.support.servers import OWNER_TOKEN, Process

# What each command records when it is sent its own example.
RECORDS = {
    "create_campaign": "CreatedCampaign AdoptedRuleset",
    "edit_campaign": "ChangedSettings",
    "edit_recap": "EditedRecap",
    "publish_recap": "PublishedRecap",
    "adopt_ruleset": "AdoptedRuleset",
    "create_character": "CreatedCharacter Moved",
    "import_character": "CreatedCharacter Moved",
    "describe_character": "DescribedCharacter",
    "remove_character": "RemovedCharacter LapsedChoice DroppedResolution",
    "change_barter": "ChangedBarter",
    "give_barter": "ChangedBarter ChangedBarter",
    "change_meter": "ChangedMeter",
    "change_character_attribute": "ChangedAttribute",
    "change_campaign_attribute": "ChangedCampaignAttribute",
    "change_npc_attribute": "ChangedNpcAttribute",
    "add_modifier": "GainedModifier",
    "end_modifier": "LostModifier",
    "correct_character": "CorrectedSheet",
    "make_move": "RolledMove LostHold GainedHold",
    "answer_choice": "Chose",
    "amend_play": "AmendedRoll OfferedChoice",
    "spend_hold": "SpentHold",
    "release_hold": "LostHold",
    "roll_dice": "RolledDice",
    "suffer_harm": "SufferedHarm",
    "heal": "Healed",
    "return_masked_harm": "SufferedHarm",
    "mark_debility": "GainedDebility",
    "clear_debility": "LostDebility",
    "die": "Died",
    "add_gear": "GainedGear",
    "edit_gear": "ChangedGear",
    "drop_gear": "LostGear",
    "use_gear": "UsedGear",
    "give_gear": "LostGear GainedGear",
    "mark_xp": "MarkedXP",
    "level_up": "LeveledUp",
    "save_legacy": "SavedLegacy",
    "respawn": "LapsedChoice Respawned",
    "write_bond": "WroteBond",
    "rewrite_bond": "DroppedResolution RewroteBond",
    "erase_bond": "DroppedResolution ErasedBond",
    "propose_resolution": "DroppedResolution ProposedResolution",
    "answer_resolution": "BondResolved MarkedXP",
    "start_session": "SessionStarted",
    "edit_session": "SessionChanged",
    "end_session": "MarkedXP MarkedXP LapsedChoice DroppedResolution SessionEnded",
    "start_scene": "SceneStarted Moved LostHold Moved",
    "edit_scene": "SceneChanged Moved Moved",
    "join_scene": "Moved",
    "add_npc": "AddedNpc",
    "edit_npc": "RevealedNpc",
    "remove_npc": "RemovedNpc",
    "harm_npc": "HarmedNpc",
    "add_clock": "AddedClock",
    "edit_clock": "ChangedClock",
    "remove_clock": "RemovedClock",
    "add_note": "AddedNote",
    "edit_note": "ChangedNote",
    "remove_note": "RemovedNote",
    "edit_play": "ChangedPlayNote",
    "add_thread": "AddedThread",
    "edit_thread": "ResolvedThread",
    "remove_thread": "RemovedThread",
    "run_batch": "AddedNote AddedNote",
    "retract_command": "Retracted",
    "rewind": "Rewound Rewound Rewound Rewound Rewound Rewound Rewound",
    "undo_command": "Rewound",
}
# The others share one campaign, as dry runs. These need it set up otherwise, or roll real dice.
NEED_THEIR_OWN = {
    "respawn",
    "return_masked_harm",
    "start_session",
    "edit_scene",
    "join_scene",
    "roll_dice",
}


@pytest.fixture(scope="module")
def furnished(sqlite_server):
    """With its NPC secret, since the example of editing one reveals it."""
    campaign = Furnished(sqlite_server.owner)
    campaign.gm.patch(f"npcs/{campaign.ids['npc']}", visibility="gm")
    return campaign


@pytest.fixture
def stonetop(server):
    return server.owner.found("stonetop")


def npc(gm, **body):
    return gm.post("npcs", name="Ogre", health=20, **body)["result"]["id"]


def health(gm, npc_id):
    return gm.get(f"npcs/{npc_id}")["health"]


def total(gm, play):
    return gm.get(f"plays/{play['id']}")["roll"]["total"]


def test_no_command_is_left_out_here():
    commands = {
        name
        for name, (_, _, described) in OPERATIONS.items()
        if any(each.get("name") == "dry_run" for each in described.get("parameters", []))
    }

    assert commands - {"fork_campaign", "import_campaign"} == RECORDS.keys()


@pytest.mark.parametrize("operation", RECORDS)
def test_a_command_route_reaches_its_decision(sqlite_server, furnished, operation):
    shared = operation not in NEED_THEIR_OWN
    campaign = furnished if shared else Furnished(sqlite_server.owner, operation)
    if operation == "edit_scene":
        campaign.gm.patch(f"scenes/{campaign.ids['scene']}", downtime=False)

    response = campaign.example_call(campaign.gm, operation, params={"dry_run": shared})

    assert types_of(response.raise_for_status().json()) == RECORDS[operation].split()


def test_routes_pass_on_the_fields_that_they_unpack(sqlite_server):
    campaign = Furnished(sqlite_server.owner)
    pip, bram, ids = campaign.pip, campaign.bram, campaign.ids

    def recorded(path, *fields, **body):
        data = pip.post(path, **body)["events"][0]["data"]
        return tuple(data[field] for field in fields)

    for path in ("xp", "barter", "meters/luck"):
        assert recorded(path, "amount", "reason", amount=2, reason="Why") == (2, "Why")
    assert recorded("xp", "source", amount=1) == ("table",)
    assert pip.post("healing", amount=1)["result"]["health"]["current"] == 5
    assert pip.post(f"bonds/{ids['bond']}/agreement", agree=False)["result"]["bonds"] != []
    pip.post(f"gear/{ids['gear']}/give", to=bram)
    assert bram.sheet["gear"][-1]["item"] == "first-aid"
    assert recorded("death", "cause", cause="The pond") == ("The pond",)


def test_a_move_a_choice_and_a_hold_are_each_handed_the_npc_that_they_name(server, stonetop):
    wren, ogre = stonetop.create(), npc(stonetop)
    wren.move("clash", 3, 3, target=ogre, damage_dice=[5])
    assert health(stonetop, ogre) == 15

    wren.move("defend", 6, 6)
    wren.post("holds/defend/spend", option="strike-back", target=ogre, damage_dice=[7, 2])
    assert health(stonetop, ogre) == 13

    gm = server.owner.found("sword")
    ash, troll = gm.create(), npc(gm)
    blade = ash.gain(name="Blade", damage="1d8")
    play = ash.move("protect-someone", 5, 6, target=gm.create("Bea"), weapon=blade)
    gm.choose(play, "counterattack", target=troll, damage_dice=[6])
    assert health(gm, troll) == 14


def test_an_amendment_and_a_choice_are_handed_the_play_and_its_target(stonetop):
    ogre = npc(stonetop)
    play = stonetop.create().move("clash", 3, 3, target=ogre, damage_dice=[5])

    stonetop.post(f"plays/{play['id']}/amendments", reason="A slip", modifier=2)
    assert (total(stonetop, play), health(stonetop, ogre)) == (10, 20)

    stonetop.choose(play, "strike-hard", damage_dice=[2])
    assert health(stonetop, ogre) == 13


def test_a_move_is_handed_the_play_that_it_changes_even_against_a_secret_foe(stonetop):
    wren, ogre = stonetop.invite().create(), npc(stonetop, visibility="gm")
    wren.post("xp", amount=10)
    play = stonetop.acting_for(wren).move("clash", 3, 4, target=ogre, damage_dice=[5])

    wren.move("burn-brightly", play=play["id"])

    assert (total(stonetop, play), health(stonetop, ogre)) == (10, 20)


def test_a_choice_is_handed_the_play_that_its_own_play_changes(gm, pip):
    bram = gm.create("Bram")
    bram.post("bonds", with_=pip, text="Old friends")
    play = pip.move("take-cover", 3, 3)

    gm.choose(bram.move("help-or-hinder", 6, 6, play=play["id"]), "help")

    assert (total(gm, play), pip.sheet["xp"]) == (7, 0)


def test_a_refusal_keeps_its_code_and_words_and_records_nothing(gm, pip):
    head = gm.head

    with refused("unknown-move", 409, saying="take-cover"):
        pip.move("take-covr")
    with refused("not-found", 404):
        pip.move("take-cover", target=str(uuid4()))

    assert gm.head == head


def test_only_a_gm_starts_and_ends_sessions(gm):
    player = gm.invite()
    gm.post("sessions")

    for route in ("sessions", "sessions/1/end"):
        with refused("forbidden"):
            player.post(route)


def test_only_a_gm_sets_scenes(gm):
    with refused("forbidden"):
        gm.invite().post("scenes", place="The mill")


def test_a_player_cannot_correct_their_own_sheet(gm):
    with refused("forbidden"):
        gm.invite().create().correct(xp=50)


def test_only_a_gm_amends(gm):
    pip = gm.invite().create()
    play = pip.move("take-cover")

    with refused("forbidden"):
        pip.table.post(f"plays/{play['id']}/amendments", reason="A slip", modifier=1)


def test_a_restoration_is_sent_by_the_restorers_player_and_not_the_deads(gm):
    pip, bram = gm.invite().create(), gm.invite().create("Bram")
    pip.post("death")
    bram.gain("restore")

    with refused("forbidden"):
        pip.post("respawn", restored_by=bram)
    assert bram.table.acting_for(pip).post("respawn", restored_by=bram)["result"]["deaths"] == 1


@pytest.mark.parametrize(
    ("move", "chooser"),
    [("charm-creature", "player"), ("go-shopping", "gm"), ("hard-words", "target")],
)
def test_a_choice_is_pending_for_its_chooser_alone(gm, move, chooser):
    seats = {"gm": gm, "player": gm.invite(), "target": gm.invite(), "viewer": gm.invite("viewer")}
    pip, bram = seats["player"].create(), seats["target"].create("Bram")
    for _ in range(2):
        pip.move(move, 3, 4, target=bram)

    waiting = {name: len(seat.items("pending", for_="me")) for name, seat in seats.items()}

    assert waiting == dict.fromkeys(seats, 0) | {chooser: 2}


def test_a_proposal_is_pending_for_the_other_player_who_agrees_at_its_href(gm):
    pip, bram = gm.invite().create(), gm.invite().create("Bram")
    bond = pip.post("bonds", with_=bram, text="Old friends")["result"]["id"]
    gm.post("sessions")
    pip.post(f"bonds/{bond}/resolution")
    (waiting,) = bram.table.items("pending", for_="me")

    receipt = bram.table.post(waiting["href"], agree=True)

    assert "BondResolved" in types_of(receipt)
    assert gm.items("pending") == []


def test_a_listed_move_is_made_at_its_href(gm, pip):
    gm.post("sessions")
    pip.post("xp", amount=8)
    hrefs = {move["id"]: move["href"] for move in pip.items("moves")}

    assert pip.post(hrefs["take-cover"])["result"]["move"] == "take-cover"
    assert pip.post(hrefs["level-up"], advancement="ally")["result"]["level"] == 2
    assert pip.post(hrefs["save-legacy"])["result"]["saved_level"] == 2
    assert pip.post(hrefs["end-of-session"])["result"]["ended"]
    with refused("character-active"):
        pip.post(hrefs["respawn"])


def test_the_list_of_moves_supposes_what_its_query_says(stonetop):
    wren = stonetop.create()

    def listed(move, **query):
        return next(each for each in wren.items("moves", **query) if each["id"] == move)

    shown = listed("defy-danger", stat="cha", modifier=3, mode="advantage")

    assert (shown["stat"], shown["mode"]) == ("cha", "advantage")
    assert [term["value"] for term in shown["modifiers"]] == [-1, 3]
    assert listed("let-fly", situations=["easy-shot"])["odds"] is None
    assert listed("interfere", target=stonetop.create("Bea"))["available"]
    assert listed("interfere", target=npc(stonetop))["why_not_code"] == "target-required"


def test_the_list_of_plays_can_be_one_characters(gm, pip):
    play = pip.move("take-cover")
    gm.create("Bram").move("take-cover")

    assert gm.items("plays", character=pip) == [play]


def markdown(member, path="sessions/1/recap", **query):
    response = member.request("GET", path, params={"format": "markdown"} | query)
    return response.raise_for_status().text


def test_the_demo_serves_the_sample_campaigns_recaps(store):
    with Process(store, "--demo") as server:
        campaign, _ = server.owner.items("/v1/campaigns")
        gm = Table(server.http, OWNER_TOKEN, campaign["id"])
        paths = {f"blorbs-session-{number}": f"sessions/{number}/recap" for number in (1, 2, 3)}
        paths["blorbs-so-far"] = "recap"
        paths["blorbs-pip"] = f"characters/{campaign['characters'][0]}/recap"
        live = gm.items("events", undone=False)

        for name, path in paths.items():
            assert_golden(name, markdown(gm, path), gm.get(path), live)


def test_the_list_of_a_recaps_edits_has_the_words_that_were_hidden_while_they_stand(gm):
    gm.post("sessions")
    noted = gm.post("notes", text="The goose left.")
    [told] = gm.get("sessions/1/recap")["story"][0]["statements"]
    gm.patch("sessions/1/recap", hide=[told["id"]])

    assert gm.get("sessions/1/recap/edits")["originals"] == {told["id"]: "The goose left."}
    gm.undo(noted)
    assert gm.get("sessions/1/recap/edits")["originals"] == {}


def test_a_recap_tells_secrets_only_when_a_gm_asks_for_them(gm):
    author = gm.invite()
    started = gm.post("sessions")["seq"]
    author.post("notes", text="I am the goose.", visibility="gm")

    assert "goose" in markdown(gm, audience="gm")
    assert "goose" not in markdown(gm, audience="gm", at=started)
    assert "goose" not in markdown(gm) + markdown(author)
    with refused("forbidden"):
        author.get("sessions/1/recap", audience="gm")
