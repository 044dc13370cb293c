"""What a recap tells and how, one rule at a time."""

import json
import re

import pytest

from projections.recap import english
from tests.domain.games.dungeon_world.adventurers import adventurer
from tests.support.campaign import found
from tests.support.golden_recaps import statements
from tests.support.memory_routes import drowned_bell, retract, send


@pytest.fixture
def bell():
    return drowned_bell()


def texts(part):
    return [each["text"] for each in statements(part)]


def story(gm, session=1, **options):
    return texts(gm.recap(session, **options)["story"])


def test_the_drowned_bell_is_about_the_boy_and_not_the_cultists(bell):
    recap, markdown = bell.recap(2), bell.markdown_recap(2)

    assert "Wick came home" in recap["headline"]["text"]
    assert "Wick came home" in bell.markdown_recap()
    assert not re.search("[Cc]ultist|level", " ".join(texts(recap["turning_points"])))
    assert "Brack and Vex cut down four cultists." in story(bell, 2)
    assert "Brack had no trouble bailing." in markdown
    assert [each["heading"] for each in recap["story"]].count("Gull Rock") == 1


@pytest.mark.parametrize("number", [1, 2])
def test_no_note_is_dropped_and_no_statement_shown_twice(bell, number):
    events = (e for e in bell.events if e["session"] == number and e["visibility"] == "table")
    notes = [each["data"]["note"]["text"] for each in events if each["type"] == "AddedNote"]

    for length in ("short", "full"):
        recap, markdown = (
            read(number, length=length) for read in (bell.recap, bell.markdown_recap)
        )
        body = markdown.split("\n## ", 1)[1]
        assert [text for text in texts(recap) if body.count(text) > 1] == []
    assert len(notes) > 7
    assert [note for note in notes if note not in body] == []


def test_a_thread_that_is_written_up_later_heads_the_session_that_it_names(bell):
    bell.start_session()
    wick = bell.add_thread(title="Rescue Wick", text="The cult has Tansy's son.", session=1)
    bell.edit_thread(wick, status="resolved", outcome="He is home.", session=2)

    ended = "The quest to rescue Wick is over: “He is home.”"
    assert bell.recap(2)["headline"]["text"] == ended
    assert ended in story(bell, None)
    assert texts(bell.recap(1)["open_threads"])[0] == "“Rescue Wick”: The cult has Tansy's son."
    assert "rescue wick" not in bell.markdown_recap(3).lower()
    assert bell.recap(1)["headline"]["text"].endswith("but Sorrel brought Vex back.")


def test_a_thread_that_is_only_added_is_still_in_the_headline(bell):
    bell.add_thread(title="Rescue Wick")

    assert bell.recap(2)["headline"]["text"] == (
        "The party set out to rescue Wick. Wick came home, and Tansy forgave Sorrel."
    )
    assert "Rescue Wick" in bell.markdown_recap()


@pytest.mark.parametrize(
    ("title", "status", "told"),
    [
        ("Find the heir", "open", "The party set out to find the heir."),
        ("Find the heir", "abandoned", "The party gave up its quest to find the heir."),
        ("Who lit it?", "resolved", "The party had its answer to “Who lit it?”"),
        ("Rescue mission", "open", "The party had a new concern: “Rescue mission”."),
        ("Return of the king", "resolved", "The party saw the end of “Return of the king”."),
    ],
)
def test_a_threads_title_is_read_as_a_quest_only_where_it_is_one(gm, title, status, told):
    gm.start_session()
    gm.add_thread(title=title, status=status)

    assert story(gm) == [told]


def test_a_short_recap_says_what_was_wanted_what_it_cost_and_what_is_open(gm, pip):
    bram = gm.create("bram")
    gm.start_session()
    for text in (
        "It rained.",
        "Odo hired them to clear the mill. He paid.",
        "They owe Odo a door.",
    ):
        gm.add_note(text=text)
    bram.suffer_harm(amount=1)
    pip.die()

    recap = gm.recap(1, length="short")

    assert recap["headline"]["text"] == "Odo hired them to clear the mill. Pip died."
    assert texts(recap["story"]) == ["It rained."]
    assert texts(recap["costs"]) == ["Pip died."]
    assert texts(recap["open_threads"])[-1] == "They owe Odo a door."
    assert texts(gm.recap(1)["costs"]) == ["Pip died.", "Bram is down to 5 of 6 health."]


def go_to_the_tower(gm, pip):
    gm.start_scene(place="the inn", town=True)
    pip.move("take-cover", 6, 6)
    gm.start_scene(place="old tower")
    for _ in range(3):
        pip.move("take-cover", 6, 6)
    pip.move("take-cover", 6, 6, note="free the miller")


def test_where_little_is_written_the_headline_has_what_was_open_and_where_the_party_went(gm, pip):
    gm.add_thread(title="Find the miller")
    gm.start_session()
    gm.start_scene(place="Puddlewick", town=True)
    gm.add_clock(name="Dusk", segments=4)
    gm.add_clock(name="Zed wakes", segments=4, visibility="gm")
    go_to_the_tower(gm, pip)
    gm.add_thread(title="Who locked the tower?")
    gm.add_clock(name="Pursuit", segments=4)
    gm.start_scene(place="The road")
    pip.move("take-cover", 6, 6)

    assert gm.recap(1)["headline"]["text"] == (
        "The party set out from Puddlewick with the quest to find the miller unfinished, against "
        "the clock “Dusk”. The way led to the old tower. Pip managed to free the miller."
    )


def test_no_aim_is_made_up_and_one_that_was_written_is_preferred(gm, pip):
    gm.start_session()
    go_to_the_tower(gm, pip)
    assert gm.recap(1)["headline"]["text"] == (
        "The party set out from the inn. The way led to the old tower."
    )

    gm.add_thread(title="Rescue Odo")

    assert gm.recap(1)["headline"]["text"] == "The party set out to rescue Odo."


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("The falling beam crushed Gorm.", "Pip wore Gorm down."),
        ("Gorm's dog howled.", "Worn down by Pip, Gorm fell to the falling beam."),
    ],
)
def test_a_foes_fall_is_left_to_a_note_only_if_that_tells_it(gm, pip, note, told):
    gm.start_session()
    troll = gm.add_npc(name="Gorm", health=20)
    strike(gm, pip, troll, weapon=pip.gain(name="Axe", harm=3))
    gm.strike_npc(troll, amount=30, source="the falling beam")
    gm.add_note(text=note)

    assert story(gm) == [told, note]


def test_the_story_so_far_tells_every_resolved_thread(gm):
    gm.start_session()
    for number in range(12):
        gm.edit_thread(gm.add_thread(title=f"Errand {number}"), status="resolved")
    reopened = gm.add_thread(title="The goose", status="resolved")
    gm.edit_thread(reopened, status="open")

    told = story(gm, None)

    assert [n for n in range(12) if f"The party saw the end of “Errand {n}”." not in told] == []
    assert "The party saw the end of “The goose”." not in told + story(gm)


def test_notes_and_scenes_are_told_as_they_now_read_and_where_they_say(gm, pip):
    gm.start_session()
    mill = gm.start_scene(place="Mlil")
    play = pip.move("take-cover", 6, 6, note="Hidign")
    gm.start_scene(place="Pond")
    gm.add_note(text="It rained.")
    gm.end_session(1)
    gm.start_session()
    gm.add_note(title="The wheel", text="It had been sawn through.", session=1, scene=mill["id"])
    gm.add_note(text="Nobody slept.", session=1)
    gm.edit_play(play, note="Hiding in the flour")
    send(gm, f"scenes/{mill['id']}", {"place": "Mill"}, "PATCH")

    assert [(each["heading"], texts(each)) for each in gm.recap(1)["story"]] == [
        (
            "Mill",
            ["Pip had no trouble hiding in the flour.", "The wheel: It had been sawn through."],
        ),
        ("Pond", ["It rained."]),
        ("Looking back", ["Nobody slept."]),
    ]
    assert gm.recap(2)["story"] == []


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("Bailing", "Pip came to grief bailing."),
        ("Climbing the wall.", "Pip came to grief climbing the wall."),
        ("grab the rope", "Pip tried in vain to grab the rope."),
        ("Holds the door.", "Pip tried in vain to hold the door."),
        ("Nothing to hold", "Pip {} take cover (“Nothing to hold”)."),
        ("Burning oil everywhere", "Pip {} take cover (“Burning oil everywhere”)."),
        ("The roof was coming down.", "The roof was coming down. Pip {} take cover."),
        ("Tell Bram we are even.", "Pip {} take cover: “Tell Bram we are even.”"),
    ],
)
def test_a_rolls_note_is_woven_in_or_quoted(gm, pip, note, told):
    gm.start_session()
    pip.move("take-cover", 1, 1, note=note)

    assert story(gm)[0] in map(told.format, ("tried in vain to", "failed to", "could not"))


def strike(gm, hero, foe, **fields):
    play = hero.move("exchange-blows", 6, 6, target=foe, **fields)
    gm.choose(play, "objective", "little-harm", "terrible-harm")
    return gm.events[-1]["data"]


def test_damage_is_what_got_through_and_a_named_foe_outranks_a_level(gm, pip):
    gm.start_session()
    troll = gm.add_npc(name="Gorm", health=20, armour=1)
    blow = strike(gm, pip, troll, weapon=pip.gain(name="Axe", harm=3))
    assert 0 < blow["suffered"] < blow["amount"]
    assert story(gm) == [f"Pip wounded Gorm for {blow['suffered']} damage."]

    gm.strike_npc(troll, amount=30)
    pip.advance("homestead")

    assert texts(gm.recap(1)["turning_points"])[0] == "Gorm fell."


def test_foes_of_one_name_and_minor_foes_are_told_together(gm, pip):
    gm.start_session()
    foes = [gm.add_npc(name=name, health=1) for name in ("Rat", "Rat", "Rat")]
    for foe in (*foes, gm.add_npc(name="Old Wolf", health=1, minor=True)):
        strike(gm, pip, foe)

    assert story(gm) == ["Pip cut down three rats and an old wolf."]


def test_nobody_is_credited_with_a_foe_that_something_else_felled(gm, pip):
    gm.start_session()
    crushed, *struck = (gm.add_npc(name="Rat", health=1) for _ in range(3))
    gm.strike_npc(crushed, amount=3, source="the falling wheel")
    for foe in struck:
        strike(gm, pip, foe)

    assert story(gm) == ["Pip cut down two rats, and a rat also fell."]


def test_a_headline_names_the_place_of_a_death_and_a_waking_once(gm, pip):
    gm.start_session()
    gm.start_scene(place="Puddlewick", town=True)
    pip.die()
    pip.respawn()

    assert gm.recap(1)["headline"]["text"] == "Pip died at Puddlewick, but woke again."


def test_a_new_name_is_explained_once_and_a_mended_spelling_not_at_all(gm, pip):
    gm.start_session()
    stranger, miller = gm.add_npc(name="The Stranger"), gm.add_npc(name="Gwilmy")
    for npc in (stranger, miller):
        pip.move("hard-words", 6, 6, target=npc)
    gm.edit_npc(stranger, name="Prince Aldo")
    gm.edit_npc(stranger, armour=1)
    gm.edit_npc(miller, name="Gwilym")

    told = [
        "Pip cowed the Stranger.",
        "Pip cowed Gwilym.",
        "The Stranger turned out to be Prince Aldo.",
    ]
    assert story(gm) == story(gm, None) == told


def test_pronouns_are_used_where_they_are_known_and_clear(gm):
    vex, sorrel = gm.create("Vex", pronouns="she/her"), gm.create("Sorrel")
    gm.start_session()
    gm.start_scene(place="Puddlewick", town=True)
    vex.move("take-cover", 6, 6, note="Ducking")
    vex.advance("homestead")
    vex.save_legacy()
    sorrel.gain("restore")
    vex.die()
    vex.respawn(restored_by=sorrel)

    assert story(gm)[1] == "She saved her legacy."
    assert gm.recap(1)["headline"]["text"] == "Vex died at Puddlewick, but Sorrel brought her back."


def test_joining_mid_career_and_corrections_are_not_earnings(bell, gm, pip):
    assert "from level 1" not in bell.markdown_recap()
    gm.start_session()
    veteran = gm.create("Bram")
    veteran.correct(level=4, xp=3)
    veteran.gain(name="An heirloom")
    veteran.move("take-cover", 1, 1)
    pip.correct(xp=9)

    for recap in (gm.recap(1), gm.recap()):
        assert recap["loot"] == []
        assert texts(recap["changes"]) == [
            "Pip had the sheet corrected (XP from 0 to 9).",
            "Bram earned 1 XP.",
        ]


def test_a_campaign_may_begin_at_session_12_and_skip_numbers(gm, pip):
    gm.add_thread(title="The old feud")
    for number in (12, 15):
        gm.start_session(number=number)
        pip.mark_xp(amount=number)
        gm.end_session(number)

    assert [each["heading"] for each in gm.recap()["story"]] == ["Session 12", "Session 15"]
    assert texts(gm.recap(12)["changes"]) == ["Pip earned 12 XP."]
    assert texts(gm.recap(15)["open_threads"]) == ["The matter of “The old feud” is not settled."]


def test_a_retracted_death_leaves_the_recap_with_its_rewrite(gm, pip):
    gm.start_session()
    death = pip.die()
    gm.edit_recap(1, rewrite={gm.recap(1)["costs"][0]["id"]: "The pike ate Pip."})
    gm.end_session(1)
    gm.start_session()

    retract(gm, death, accept=True)

    assert not re.search("died|dead|pike", gm.markdown_recap(1) + gm.markdown_recap())


def test_a_roll_that_is_amended_a_week_late_is_told_in_its_own_session(gm, pip):
    gm.start_session()
    play = pip.move("take-cover", 6, 6, note="Ducking")
    gm.end_session(1)
    gm.start_session()

    gm.amend_move(play, reason="Misread", dice=[1, 1])

    assert story(gm) == ["Pip came to grief ducking."]
    assert [texts(gm.recap(n)["changes"]) for n in (1, 2)] == [["Pip earned 1 XP."], []]


def test_statements_say_whom_they_mention_and_where_things_were_left(gm, pip):
    gm.start_session()
    gm.start_scene(place="The Mill")
    odo = gm.add_npc(name="Mayor Odo", description="Sweats a lot.")
    pip.gain(name="Brass key", description="Opens the sluice.")
    gm.add_note(text="Odo hired Pip.")

    recap = gm.recap(1)

    assert [(each["id"], each["kind"]) for each in recap["headline"]["mentions"]] == [
        (pip.id, "character"),
        (odo["id"], "npc"),
    ]
    assert texts([recap[part] for part in ("new_faces", "loot", "left_off")]) == [
        "Mayor Odo: Sweats a lot.",
        "Pip picked up the Brass key (Opens the sluice).",
        "Pip is at the Mill.",
        "Odo hired Pip.",
    ]


@pytest.mark.parametrize("length", ["full", "short"])
def test_what_was_hidden_again_is_out_of_the_tables_recaps(gm, pip, length):
    gm.start_session()
    npc = gm.add_npc(name="Zed", health=1, damage="d6", description="Zed is tall.")
    clock, thread = gm.add_clock(name="Zed's plan", segments=4), gm.add_thread(title="Stop Zed")
    note = gm.add_note(text="Zed came.")
    gm.add_note(text="Somebody came.", about=[npc["id"], clock["id"], thread["id"]])
    pip.move("hard-words", 6, 6, target=npc)
    pip.suffer_harm(from_=npc, dice=[4])
    strike(gm, pip, npc)
    gm.end_session(1)
    gm.start_session()
    for edit, thing in ((gm.edit_npc, npc), (gm.edit_clock, clock), (gm.edit_thread, thread)):
        edit(thing, visibility="gm")
    gm.edit_note(note, visibility="gm")
    gm.remove_npc(npc)

    told = json.dumps([gm.recap(*each, length=length) for each in ((1,), (2,), (), (None, pip))])

    assert [each for each in ("Zed", npc["id"], clock["id"], thread["id"]) if each in told] == []
    assert "Pip brought Zed down" in gm.markdown_recap(1, secrets=True)


def test_preparing_spells_again_is_no_loss_and_no_gain():
    gm = found("dungeon-world")
    wizard = adventurer(gm, "wizard")
    gm.start_session()
    for _ in range(2):
        wizard.move("prepare-spells", inputs={"spells": ["magic-missile"]})

    assert (gm.recap(1)["story"], gm.recap(1)["changes"]) == ([], [])


def test_plurals_and_places():
    nouns = ("thief", "bowman", "human", "harpy", "monk of Orm", "walking dead", "witch", "boy")
    places = ("Under the bridge", "The north road", "Crow Wood", "crypt", "Town")

    assert ", ".join(map(english.plural, nouns)) == (
        "thieves, bowmen, humans, harpies, monks of Orm, walking dead, witches, boys"
    )
    assert ", ".join(map(english.at_place, places)) == (
        "under the bridge, on the north road, at Crow Wood, in the crypt, in town"
    )
