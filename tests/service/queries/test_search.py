"""Finding things and events by their present and former words."""

import pytest

from tests.support.campaign import found

SECRET = {"visibility": "gm"}


@pytest.fixture
def table():
    return found("blorbs")


def things(seat, q):
    hits = (hit for hit in seat.search(q) if hit["kind"] != "event")
    return [(hit["kind"], hit["name"], hit["former"]) for hit in hits]


def events(seat, q):
    return [hit["event"]["type"] for hit in seat.search(q, "event")]


def test_every_kind_of_thing_is_found_by_name_before_any_is_by_text(table):
    pip = table.create(description="Afraid of the bell")
    table.add_note(text="It rang, the bell", title="Midnight")
    pip.gain(name="Key", description="Opens the BELL tower")
    table.add_npc(name="The bell-ringer")
    table.add_thread(title="Raise the Bell")
    table.add_clock(name="The bell tolls", segments=4)
    table.start_scene(place="The Belfry of the Bell")

    hits = [hit for hit in table.search("bell") if hit["id"]]

    assert [hit["kind"] for hit in hits] == [
        "npc", "thread", "clock", "scene", "character", "note", "gear",
    ]  # fmt: skip
    assert (hits[-1]["character_id"], hits[-1]["excerpt"]) == (pip.id, "Opens the BELL tower")
    assert things(table, "key tower") == [("gear", "Key", False)]


def test_a_thing_and_its_events_are_found_by_any_name_that_it_has_had(table):
    pip, boy = table.create(), table.add_npc(name="The stowaway", description="Soaked")
    pip.move("hard-words", 6, 6, target=boy)
    table.edit_npc(boy, name="Wíck", description="Dry")

    assert things(table, "wick") == [("npc", "Wíck", False)]
    assert things(table, "stowaway") == things(table, "soaked") == [("npc", "Wíck", True)]
    assert table.search("stowaway")[0]["excerpt"] == "The stowaway"
    assert events(table, "wick") == events(table, "stowaway")
    assert events(table, "wick") == ["ChangedNpc", "RolledMove", "AddedNpc"]
    assert events(table, "wick hard") == ["RolledMove"]


def test_what_has_gone_is_marked_so_and_what_is_undone_is_not_found(table):
    pip = table.create()
    table.remove_npc(table.add_npc(name="Goose"))
    pip.drop_gear(pip.gain(name="Goose quill", description="Writes the truth"))
    table.undo(table.add_thread(title="Goose chase"))

    hits = table.search("goose", "npc", "gear", "thread") + table.search("truth")

    assert [(hit["name"], hit["gone"]) for hit in hits] == [
        ("Goose", True), ("Goose quill", True), ("Goose quill", True),
    ]  # fmt: skip
    assert events(table, "goose") == ["LostGear", "GainedGear", "RemovedNpc", "AddedNpc"]


def test_an_excerpt_is_the_part_of_a_long_text_that_matched(table):
    table.add_note(text=f"{'Straße ' * 500}Ogrémoch wakes. {'More. ' * 500}")

    [hit] = table.search("ogremoch", "note")

    assert "Ogrémoch wakes." in hit["excerpt"]
    assert (hit["excerpt"][0], hit["excerpt"][-1], len(hit["excerpt"]) <= 202) == ("…", "…", True)


def test_words_that_a_thing_had_only_while_secret_find_nothing_for_the_table(table):
    player, pip = table.invite(), table.create()
    mayor = table.add_npc(name="The high priest", description="Drowns people", **SECRET)
    pip.move("hard-words", 6, 6, target=mayor)
    table.edit_npc(mayor, name="The mayor", description="Jolly", visibility="table")

    assert player.search("priest") == player.search("drowns") == []
    assert events(player, "mayor") == ["RevealedNpc"]
    assert things(table, "priest") == [("npc", "The mayor", True)]


def test_what_is_hidden_again_is_not_found_whatever_then_becomes_of_it(table):
    player, pip = table.invite(), table.create()
    mayor = table.add_npc(name="The mayor")
    pip.move("hard-words", 6, 6, target=mayor)
    note = table.add_note(text="The mayor did it")
    assert len(player.search("mayor")) == 5

    table.edit_npc(mayor, **SECRET)
    hidden = table.edit_note(note, **SECRET)
    assert player.search("mayor") == []
    table.remove_npc(mayor)
    assert player.search("mayor") == []

    table.undo(hidden)
    assert [hit["kind"] for hit in player.search("mayor")] == ["note", "event"]


def test_a_secret_note_is_found_by_its_author(table):
    author, other = table.invite(), table.invite()
    author.edit_note(author.add_note(text="I am the goose"), **SECRET)

    assert things(author, "goose") == things(table, "goose") == [("note", None, False)]
    assert other.search("goose") == []


def test_pages_join_up_even_when_play_goes_on_between_them(gm):
    gm.post("notes", text="Ka\u2019thra sleeps")
    added = gm.post("npcs", name="Ka\u2019thra", count=3)
    whole, pages, after = gm.get("search", q="ka'thra")["items"], [], 0

    while after is not None:
        page = gm.get("search", q="ka'thra", limit=1, after=after)
        pages, after = pages + page["items"], page["next"]
        if pages[-1]["kind"] == "event":
            gm.post("dice", roll="1d6", note="Ka'thra stirs")

    assert pages == whole == gm.items("search", q="KATHRA", at=added["seq"])
    assert [hit["kind"] for hit in whole] == ["npc"] * 3 + ["note"] + ["event"] * 4
    assert len(gm.items("events", q="ka'thra sleeps")) == 1
    assert len(gm.items("search", q="kathra", kind="note,npc")) == 4


def test_a_thing_whose_revealing_is_retracted_is_neither_found_nor_linked(gm):
    player, spy = gm.invite(), gm.post("npcs", name="Spy", **SECRET)["result"]["id"]
    revealed = gm.patch(f"npcs/{spy}", visibility="table")
    gm.patch(f"npcs/{spy}", armour=1)
    gm.post("notes", text="A hooded figure", about=[spy])
    ended = gm.patch(f"threads/{gm.post('threads', title='Who?')['result']['id']}", outcome="Odo")

    for receipt in (revealed, ended):
        gm.post(f"commands/{receipt['command_id']}/retraction", reason="Too soon")

    assert player.items("search", q="spy") == gm.items("search", q="odo") == []
    assert [note["about"] for note in player.items("notes")] == [[]]
