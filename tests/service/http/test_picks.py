"""Forms for a new character and a new level, filled in from what the server offers."""

import pytest

from tests.domain.games.dungeon_world.adventurers import PICKS, SCORES
from tests.support.api import refused

SCHOLARS = """
id: scholars
name: Scholars
stats: [{id: wits, name: Wits}]
attributes:
  - {id: tongues, name: Tongues, type: set, options: [latin, greek, runes]}
  - {id: noble, name: Noble, type: flag}
classes:
  - id: sage
    name: Sage
    picks: [{id: tongues, from: game.tongues, count: stats.wits,
      when: "noble or option != 'runes'"}]
"""


@pytest.fixture
def server(sqlite_server):
    """Picks are worked out from the rules, whatever stores them."""
    return sqlite_server


def asked(client, path, **query):
    return {pick["id"]: pick for pick in client.items(path, **query)}


def ids(pick):
    return [option["id"] for option in pick["options"]]


def last_of_each(client, path, **query):
    """Answers one pick at a time, as a person would, until none is left."""
    answers = {}
    while True:
        picked = [f"{pick}:{option}" for pick, options in answers.items() for option in options]
        picks = asked(client, path, picked=picked, **query)
        pick = next((each for key, each in picks.items() if key not in answers), None)
        if pick is None:
            return answers
        answers[pick["id"]] = ids(pick)[-pick["max"] :]


def test_every_class_is_made_and_levelled_from_what_is_offered(server):
    gm = server.owner.found("dungeon-world")
    for class_ in PICKS:
        picks = last_of_each(gm, "creation/picks", **{"class": class_})
        hero = gm.create(class_, class_=class_, stats={}, moves=[], attributes=SCORES, picks=picks)
        hero.post("xp", amount=8)
        [listed] = [move for move in hero.items("moves") if move["id"] == "level-up"]
        [move, *_] = next(each["options"] for each in listed["inputs"] if each["name"] == "move")

        picks = last_of_each(hero, "level-up/picks", advancement="advanced-move", moves=move)
        levelled = hero.post("level-up", advancement="advanced-move", move=move, picks=picks)

        assert levelled["result"]["level"] == 2


def test_an_answer_opens_another_pick_or_widens_a_later_one(server):
    gm = server.owner.found("dungeon-world")
    wizard, fighter = {"class": "wizard"}, {"class": "fighter"}

    elf = asked(gm, "creation/picks", picked=["race:elf", "race:no-such"], **wizard)
    human = asked(gm, "creation/picks", picked="race:human", **wizard)
    versatile = asked(gm, "creation/picks", picked="enhancements:versatile", **fighter)

    assert set(human) - set(elf) == {"cleric-spell"}
    assert "magic-missile" in ids(elf["spellbook"])
    assert "fireball" not in ids(elf["spellbook"])
    assert elf["extra"]["options"][1]["gear"] == ["Antitoxin"] * 3
    assert asked(gm, "creation/picks", **fighter)["weapon-range"]["max"] == 1
    assert versatile["weapon-range"]["max"] == 2
    with refused("unknown-class"):
        gm.get("creation/picks", **{"class": "plumber"})


def test_picks_follow_the_stats_and_attributes_given_so_far(server):
    server.owner.upload(SCHOLARS)
    gm = server.owner.found("scholars")

    def tongues(*values):
        picks = gm.items("creation/picks", values=values, **{"class": "sage"})
        return [(pick["max"], ids(pick)) for pick in picks]

    assert tongues() == tongues("wits:", "wits", "noble:perhaps") == []
    assert tongues("wits:1") == [(1, ["latin", "greek"])]
    assert tongues("wits:3", "noble:true") == [(3, ["latin", "greek", "runes"])]
