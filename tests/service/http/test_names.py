"""Names in place of ids, in paths, bodies and queries."""

import pytest

from tests.support.api import Refused, refused, types_of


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
