"""Retraction, field by field: what comes back, what stays, and what is said about it."""

import pytest

from tests.support.api import BLORBS_STATS
from tests.support.campaign import found, refused
from tests.support.memory_routes import read, retract, send
from tests.support.random_play import CAPES, CAPES_STATS, WEAPON


@pytest.fixture
def gm():
    return found("blorbs")


@pytest.fixture
def pip(gm):
    return gm.create("Pip")


@pytest.fixture
def town(gm, pip):
    gm.start_scene(place="Puddlewick", town=True)


def health(hero):
    return hero.sheet["health"]["current"]


def changed(result):
    return {each["field"]: (each["before"], each["after"]) for each in result["changes"]}


def standing(result):
    return [each["text"] for each in result["consequences"]]


# Numbers.


def test_harm_by_mistake_comes_back_under_later_harm(gm, pip):
    full = health(pip)
    mistake = pip.suffer_harm(amount=3)
    gm.start_scene(place="The next day")
    pip.suffer_harm(amount=2)

    result = retract(gm, mistake, reason="Wrong frog")

    assert changed(result)["health.current"] == (full - 5, full - 2)
    assert result.types == ["Retracted"]
    assert result.receipt["events"][0]["text"].startswith('A GM retracted "Pip suffered 3')


def test_a_heal_to_full_supersedes_earlier_harm_and_earlier_healing(gm, pip):
    harm = pip.suffer_harm(amount=3)
    healing = pip.heal(amount=1)
    pip.heal(amount=50)
    pip.suffer_harm(amount=2)

    assert retract(gm, healing)["changes"] == retract(gm, harm)["changes"] == []


def test_later_changes_stop_at_their_bounds_at_each_step(gm, pip):
    full = health(pip)
    pip.suffer_harm(amount=1)
    mistake = pip.suffer_harm(amount=4)
    pip.heal(amount=3)
    pip.suffer_harm(amount=2)

    retract(gm, mistake)

    assert health(pip) == full - 2


def test_harm_that_was_cut_short_counts_in_full_once_there_is_room(gm, pip):
    full = health(pip)
    mistake = pip.suffer_harm(amount=full - 1)
    pip.suffer_harm(amount=4)
    assert pip.sheet["status"] == "dying"

    retract(gm, mistake)

    assert (health(pip), pip.sheet["status"]) == (full - 4, "active")


@pytest.mark.parametrize("supersede", ["correction", "respawn"])
def test_a_later_absolute_change_supersedes(gm, pip, supersede):
    mistake = pip.mark_xp(amount=2)
    pip.correct(xp=5) if supersede == "correction" else (pip.die(), pip.respawn())
    pip.mark_xp(amount=1)

    assert retract(gm, mistake)["changes"] == []


def test_a_correction_of_one_field_supersedes_no_other(gm, pip):
    mistake = pip.mark_xp(amount=2)
    pip.correct(stats={"spark": 2})

    assert changed(retract(gm, mistake)) == {"xp": (2, 0)}


def test_spent_xp_falls_short_until_the_gm_accepts(gm, pip, town):
    cost = pip.sheet["xp_to_level"]
    pip.mark_xp(amount=cost - 2)
    mistake = pip.mark_xp(amount=3)
    pip.level_up(advancement="stat", stat="heart")

    with refused("would-fall-short", "Pip has spent it since, and would be 2 XP short"):
        retract(gm, mistake)
    result = retract(gm, mistake, accept=True)

    assert (changed(result), pip.sheet["level"]) == ({"xp": (1, 0)}, 2)
    assert ["level 2" in text for text in standing(result)] == [True]
    later = pip.mark_xp(amount=4)
    pip.mark_xp(amount=1)
    assert changed(retract(gm, later)) == {"xp": (5, 1)}
    assert changed(retract(gm, result)) == {"xp": (1, 2)}


def test_what_is_recorded_instead_covers_what_was_spent(gm, pip):
    pip.change_barter(amount=5 - pip.sheet["barter"])
    mistake = pip.change_barter(amount=10)
    pip.change_barter(amount=-14)

    def with_amount(amount, **body):
        step = {"path": "characters/Pip/barter", "body": {"amount": amount}}
        return retract(gm, mistake, instead=[step], **body)

    with refused("would-fall-short", "2 barter short"):
        with_amount(7)
    short = with_amount(7, accept=True)
    assert short.receipt["events"][-1]["text"] == "A GM let Pip off 2 barter that had been spent."
    assert pip.sheet["barter"] == 0
    gm.undo(short)
    assert changed(with_amount(12)) == {"barter": (1, 3)}


def test_xp_earned_since_covers_what_was_spent(gm, pip, town):
    mistake = pip.mark_xp(amount=pip.sheet["xp_to_level"])
    pip.level_up(advancement="stat", stat="heart")
    pip.mark_xp(amount=20)

    assert changed(retract(gm, mistake))["xp"] == (20, 20 - mistake["xp"])


def test_an_npcs_health_and_a_clock_are_numbers_too(gm):
    pike = gm.add_npc(name="Pike", health=6)
    mistake = gm.strike_npc(pike, amount=4)
    gm.edit_npc(pike, name="Old Pike")
    gm.strike_npc(pike, amount=3)
    flood = gm.add_clock(name="Flood", segments=8)
    first, last = gm.edit_clock(flood, filled=2), gm.edit_clock(flood, filled=3)

    assert changed(retract(gm, mistake)) == {"health": (0, 3)}
    assert changed(retract(gm, first)) == {}
    assert changed(retract(gm, last)) == {"filled": (3, 0)}


def test_an_attribute_moves_by_what_was_asked_until_it_is_set():
    gm = found(CAPES)
    nova = gm.create("Nova", stats=CAPES_STATS, attributes={"highlighted": ["danger"]})
    start, pool = nova.sheet["attributes"]["score"], gm.overview["attributes"]["doom"]
    mistakes = nova.change_attribute("score", by=2), gm.change_attribute("doom", by=2)
    nova.change_attribute("score", by=1), gm.change_attribute("doom", by=1)

    for each in mistakes:
        retract(gm, each)

    assert nova.sheet["attributes"]["score"] == start + 1
    assert gm.overview["attributes"]["doom"] == pool + 1
    mistake = nova.change_attribute("score", by=2)
    nova.change_attribute("score", to=5)
    assert retract(gm, mistake)["changes"] == []


# Entries of lists.


def gear_of(*heroes):
    return [[(each["name"], each["uses"]) for each in hero.sheet["gear"]] for hero in heroes]


def test_added_gear_goes_from_whoever_has_it_now(gm, pip):
    bram, moss = gm.create("Bram"), gm.create("Moss")
    before = gear_of(pip, bram, moss)
    mistake = pip.add_gear(name="Potion", uses=2, price=1)
    potion = mistake["gear"][-1]["id"]
    pip.give_gear(potion, to=bram), bram.use_gear(potion), bram.give_gear(potion, to=moss)

    result = retract(gm, mistake)

    assert gear_of(pip, bram, moss) == before
    assert {(each["subject_id"], each["field"]) for each in result["changes"]} == {
        (pip.id, "barter"), (moss.id, "gear"),
    }  # fmt: skip
    assert any("Bram used" in text for text in standing(result))


def test_a_gift_returns_once_and_what_was_drunk_stays_drunk(gm, pip):
    bram, moss = gm.create("Bram"), gm.create("Moss")
    mine, *others = gear_of(pip, bram, moss)
    potion = pip.gain(name="Potion", uses=3)
    mistake = pip.give_gear(potion, to=bram)
    bram.use_gear(potion), bram.give_gear(potion, to=moss)

    retract(gm, mistake)

    assert gear_of(pip, bram, moss) == [[*mine, ("Potion", 2)], *others]


def test_what_has_happened_already_changes_nothing(gm, pip):
    bram = gm.create("Bram")
    added = pip.add_gear(name="Rope")
    pip.drop_gear(added["gear"][-1]["id"])
    key = pip.gain(name="Key")
    given = pip.give_gear(key, to=bram)
    bram.give_gear(key, to=pip)

    assert retract(gm, added)["changes"] == retract(gm, given)["changes"] == []


def test_an_undo_cannot_bring_back_gear_that_was_never_gained(gm, pip):
    bram, added = gm.create("Bram"), pip.add_gear(name="Rope")
    pip.give_gear(rope := added["gear"][-1]["id"], to=bram)
    dropped = bram.drop_gear(rope)

    retract(gm, added)

    with refused("has-dependents"):
        gm.undo(dropped)


def test_a_retracted_loss_does_not_bring_back_a_retracted_gain(gm, pip):
    before = pip.sheet
    added = pip.add_gear(name="Rope")
    dropped = pip.drop_gear(added["gear"][-1]["id"])

    assert retract(gm, dropped)["changes"]
    retract(gm, added)

    assert pip.sheet == before


def test_a_roll_that_spent_a_retracted_forward_stands_and_is_named(gm, pip):
    mistake = pip.add_modifier(label="Luck", lasts="forward", value=2)
    play = pip.move("take-cover", 3, 3)

    result = retract(gm, mistake)

    assert [each["seq"] for each in result["consequences"]] == [play["seq"]]
    assert gm.play(play)["roll"] == play["roll"]


def test_hold_that_comes_back_still_ends_with_its_scene(gm, pip, town):
    pip.move("empathy", 4, 4)
    spent = pip.spend_hold("empathy", option="truth")
    assert changed(retract(gm, spent))["holds"][1][0]["amount"] == 1

    spent = pip.spend_hold("empathy", option="truth")
    gm.start_scene(place="Elsewhere")
    assert retract(gm, spent)["changes"] == []


# Plain values.


def test_an_old_name_returns_unless_a_later_command_set_it(gm, pip):
    first = pip.describe_character(name="Pop", outfit="A hat")
    pip.describe_character(name="Pap")
    renamed = gm.edit_campaign(name="Another")

    assert changed(retract(gm, first)) == {"outfit": ("A hat", "")}
    assert changed(retract(gm, renamed)) == {"name": ("Another", "A campaign")}


def test_a_death_after_the_harm_stands_and_is_named(gm, pip):
    mistake = pip.suffer_harm(amount=100)
    death = pip.die(cause="The river")

    result = retract(gm, mistake)

    assert (pip.sheet["status"], standing(result)) == ("dead", ["Pip died (The river)."])
    assert changed(retract(gm, death)) == {"status": ("dead", "active"), "deaths": (1, 0)}
    assert [life["death"] for life in read(gm, "list_lives", character=pip.id)["items"]] == [None]


def test_a_death_that_a_respawn_followed_is_still_counted(gm, pip):
    death = pip.die()
    pip.respawn()

    result = retract(gm, death)

    assert (result["changes"], pip.sheet["deaths"], len(standing(result))) == ([], 1, 1)


def test_a_removed_character_comes_back(gm, pip):
    before = pip.sheet

    retract(gm, send(gm, "characters/Pip", method="DELETE"))

    assert pip.sheet == before


def test_a_recaps_first_edit_goes_and_later_ones_stay(gm, pip):
    gm.start_session(), gm.add_note(text="It rained."), pip.die()
    first = send(gm, "sessions/1/recap", {"summary": "A wet day."}, "PATCH")
    send(gm, "sessions/1/recap", {"rewrite": {first["cast"]["id"]: "With a frog."}}, "PATCH")

    retract(gm, first)

    recap = gm.recap(1)
    assert (recap["headline"]["text"][:8], recap["cast"]["text"]) == ("Pip died", "With a frog.")


# Levels.


def test_a_level_goes_and_later_ones_are_renumbered(gm, pip, town):
    cost, heart = pip.sheet["xp_to_level"], pip.sheet["stats"]["heart"]
    mistake = pip.advance("other-move", move="customized", setup=WEAPON)
    pip.advance("stat", stat="heart")
    pip.save_legacy()
    pip.advance("stat", stat="spark")

    retract(gm, mistake)

    sheet = pip.sheet
    assert (sheet["level"], sheet["saved_level"], sheet["xp"]) == (3, 2, cost)
    assert [(each["level"], each["stat"]) for each in sheet["advancements"]] == [
        (2, "heart"), (3, "spark"),
    ]  # fmt: skip
    assert "customized" not in sheet["moves"]
    assert len(sheet["gear"]) == len(mistake["gear"]) - 1
    pip.die(), pip.respawn()
    assert (pip.sheet["level"], pip.sheet["stats"]["heart"]) == (2, heart + 1)


def test_a_level_that_a_respawn_took_does_not_take_its_saved_twin(gm, pip, town):
    pip.advance("stat", stat="unity")
    pip.save_legacy()
    mistake = pip.advance("stat", stat="unity")
    pip.die(), pip.respawn()

    assert retract(gm, mistake)["changes"] == []


def test_a_stat_that_was_corrected_since_stays_as_corrected(gm, pip, town):
    mistake = pip.advance("stat", stat="unity")
    pip.correct(stats={"unity": 2})

    retract(gm, mistake)

    assert (pip.sheet["level"], pip.sheet["stats"]["unity"]) == (1, 2)


# Plays.


def test_a_play_goes_whole_with_its_amendments_and_answers(gm, pip):
    before = pip.sheet
    play = pip.move("charm-creature", 1, 2)
    gm.amend_move(play, reason="Misread", modifier=8)
    gm.choose(play, "ride", "errand")

    retract(gm, play)

    assert pip.sheet == before
    flags = {(e["undone"], e["retracted"]) for e in gm.events if e["play_id"] == play["id"]}
    assert flags == {(True, True)}
    assert read(gm, "list_plays")["items"] == gm.pending == []
    assert read(gm, "get_statistics")["characters"][0]["moves"] == []


def test_an_answer_alone_lapses_its_choice_unless_another_is_given_instead(gm, pip):
    plays = [pip.move("charm-creature", 4, 3) for _ in range(2)]
    answers = [gm.choose(each, "ride") for each in plays]
    other = {"path": f"plays/{plays[1]['id']}/choices", "body": {"options": ["errand"]}}

    lapsed, replaced = retract(gm, answers[0]), retract(gm, answers[1], instead=[other])

    assert lapsed.types == ["Retracted", "LapsedChoice"]
    assert (gm.pending, gm.play(plays[0])["answers"]) == ([], [])
    [answer] = replaced["instead"][0]["answers"]
    assert [each["id"] for each in answer["options"]] == ["errand"]


def test_an_amendment_alone_gives_the_roll_back_its_first_outcome(gm, pip):
    play = pip.move("charm-creature", 1, 2)
    amendment = gm.amend_move(play, reason="Misread", modifier=8)

    retract(gm, amendment)

    assert (gm.play(play), pip.sheet["xp"], gm.pending) == (dict(play), 1, [])


# The story, told again.


def told(gm, session=1):
    return gm.markdown_recap(session)


def test_nobody_is_told_as_falling_who_now_did_not(gm, pip):
    gm.start_session()
    ogre = gm.add_npc(name="Ogre", health=6)
    mistakes = pip.suffer_harm(amount=3), gm.strike_npc(ogre, amount=4)
    falls = pip.suffer_harm(amount=3), gm.strike_npc(ogre, amount=2)
    holding_on = pip.move("hold-on", 4, 4)
    gm.end_session(1), gm.start_session()
    assert ["dying" in told(gm), "fell" in told(gm)] == [True, True]

    named = [[each["seq"] for each in retract(gm, one)["consequences"]] for one in mistakes]

    assert named == [[falls[0].receipt["seq"], holding_on["seq"]], [falls[1].receipt["seq"]]]
    assert ["left dying" in told(gm), "fell" in told(gm)] == [False, False]
    log = read(gm, "get_session_log", session=1)["scenes"][0]["items"]
    assert "Pip suffered 3 harm and has 3 health." in [item["text"] for item in log]


def test_later_levels_and_attributes_are_told_from_where_they_now_began(gm, pip, town):
    gm.start_session()
    mistake = pip.advance("stat", stat="heart")
    pip.advance("stat", stat="spark")
    retract(gm, mistake)
    assert "level 1 to 2" in told(gm)

    steading = found("stonetop")
    steading.start_session()
    mistake = steading.change_attribute("surplus", by=3)
    steading.change_attribute("surplus", by=-1)
    assert changed(retract(steading, mistake)) == {"attributes.surplus": (3, 0)}
    assert "Surplus went from 1 to 0" in told(steading)


@pytest.mark.parametrize("mistake", ["harm", "creation"])
def test_a_recap_reads_after_a_retraction_on_an_npc_that_has_gone(gm, mistake):
    gm.start_session()
    eel = gm.add_npc(name="Giant Eel", health=9)
    harm = gm.strike_npc(eel, amount=9)
    gm.end_session(1), gm.start_session(), gm.remove_npc(eel)

    retraction = retract(gm, harm if mistake == "harm" else eel)

    assert ("Giant Eel" in told(gm), "fell" in told(gm)) == (mistake == "harm", False)
    restored = retract(gm, retraction)
    assert restored.receipt["events"][0]["text"].startswith('A GM restored "')
    assert "fell" in told(gm)


def test_a_respawn_that_now_takes_more_is_named(gm, pip, town):
    pip.advance("stat", stat="heart")
    saved = pip.save_legacy()
    pip.die(), pip.respawn()

    result = retract(gm, saved)

    assert (pip.sheet["level"], "respawned" in standing(result)[0]) == (1, True)


# The retraction itself.


def test_what_cannot_be_retracted_says_what_to_do_instead(gm):
    created = gm.create_character(
        name="Pip", class_="tamer", stats=BLORBS_STATS, moves=["diplomacy"]
    )
    pip = gm.acting_for(created["id"])
    pip.die()
    for command, advice in [
        (gm.events[0]["command_id"], "erase it"),
        (created, "Remove or correct"),
        (pip.respawn(), "correct the sheet"),
        (gm.start_session(), "Edit the session"),
        (gm.start_scene(place="Mill"), "start another"),
        (gm.end_session(1), "Edit the session"),
        (gm.adopt_ruleset("id: mine\nname: Mine\nextends: blorbs"), "Adopt the earlier"),
        (gm.undo(pip.mark_xp(amount=1)), "Undo it"),
        (gm.rewind(to=2), "Undo it"),
    ]:
        with refused("cannot-retract", advice):
            retract(gm, command)


def test_a_command_is_taken_back_only_once(gm, pip):
    gm.undo(undone := pip.mark_xp(amount=1))
    retract(gm, retracted := pip.mark_xp(amount=1))

    with refused("already-undone", "undone already"):
        retract(gm, undone)
    with refused("already-undone", "retracted already"):
        retract(gm, retracted)
    with refused("already-undone", "retracted already"):
        gm.undo(retracted)


def test_a_blocked_undo_points_to_retraction(gm, pip):
    mistake = pip.mark_xp(amount=1)
    pip.mark_xp(amount=1)

    with refused("has-dependents", "retract"):
        gm.undo(mistake)


@pytest.mark.parametrize("way", ["undo", "rewind", "retract"])
def test_a_retraction_can_be_taken_back_with_what_it_recorded_instead(gm, pip, way):
    bram = gm.create("Bram")
    mistake = pip.mark_xp(amount=2)
    pip.mark_xp(amount=1)
    head = gm.head
    moved = retract(gm, mistake, instead=[{"path": "characters/Bram/xp", "body": {"amount": 2}}])
    assert (pip.sheet["xp"], bram.sheet["xp"]) == (1, 2)

    {"undo": gm.undo, "rewind": lambda _: gm.rewind(to=head), "retract": lambda r: retract(gm, r)}[
        way
    ](moved)

    assert (pip.sheet["xp"], bram.sheet["xp"]) == (3, 0)
    assert not any(event["undone"] or event["retracted"] for event in gm.events[:head])


def test_undoing_a_retraction_lists_what_returns_to_the_story(gm, pip):
    mistake = pip.mark_xp(amount=2)
    pip.mark_xp(amount=1)
    seq = mistake.receipt["seq"]

    undone = gm.undo(retract(gm, mistake))

    assert undone["restored"] == [{"first": seq, "last": seq}]
    assert gm.undo(undone)["undone"] == undone["restored"]


def test_nothing_is_recorded_if_a_step_instead_is_refused(gm, pip):
    mistake, head = pip.mark_xp(amount=2), gm.head

    with refused("not-found", "/instead/0"):
        retract(gm, mistake, instead=[{"path": "characters/Nobody/xp", "body": {"amount": 2}}])
    with refused("invalid-step", "told in the past"):
        retract(gm, mistake, instead=[{"path": "sessions"}])
    assert gm.head == head


# Secrets.


def test_retracting_a_secret_tells_the_table_nothing_of_it(gm, pip):
    player = gm.invite()
    spy = gm.add_npc(name="The traitor", health=5, visibility="gm")
    play = pip.move("exchange-blows", 1, 1, target=spy, note="traitor", visibility="gm")
    note = gm.add_note(text="The traitor is near", visibility="gm")
    seen = player.events

    for each in (play, note, spy):
        retract(gm, each, reason="No traitor after all")

    assert player.events == seen


def test_a_thing_is_not_unhidden_with_what_was_written_in_secret(gm):
    player, mayor = gm.invite(), gm.add_npc(name="The mayor")
    hidden = gm.edit_npc(mayor, visibility="gm")
    renamed = gm.edit_npc(mayor, name="The traitor")

    with refused("would-reveal", "The traitor"):
        retract(gm, hidden)
    retract(gm, renamed, reason="Not a traitor")
    retract(gm, hidden)

    assert player.npc(mayor)["name"] == "The mayor"
    assert "traitor" not in str(player.events)


def test_the_table_sees_a_thing_go_but_not_the_secret_command_that_made_it(gm):
    player, spy = gm.invite(), gm.add_npc(name="The traitor", visibility="gm")
    gm.edit_npc(spy, name="The mayor", visibility="table")

    result = retract(gm, spy, reason="No traitor after all")

    assert "No traitor after all" in result.receipt["events"][0]["text"]
    assert player.events[-1]["text"] == "A GM put a mistake right, and The mayor is gone."
    assert "traitor" not in str(player.events)


def test_a_player_is_shown_none_of_the_state_that_a_retraction_stores():
    gm = found(CAPES)
    player, goon = gm.invite(), gm.add_npc(template="goon", attributes={"motive": "Envy"})

    result = retract(gm, gm.remove_npc(goon))

    assert changed(result)["attributes.motive"] == (None, "Envy")
    receipt = read(player, "get_receipt", command=result.receipt["command_id"])
    assert changed(receipt["result"])["name"] == (None, goon["name"])
    assert "Envy" not in str([receipt, player.events])
