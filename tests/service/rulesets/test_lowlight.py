"""A homebrew game in the older spellings, played through."""

from tests.service.rulesets.files import SPRING_TIDE, WREN
from tests.support.api import refused


def stress(hero):
    [meter] = hero.sheet["meters"]
    return meter["current"]


def test_every_band_does_what_it_says(table, wren):
    assert wren.move("brave-the-dark", 2, 2)["band"] == "miss"
    assert (stress(wren), wren.sheet["xp"]) == (2, 1)

    weak = wren.move("brave-the-dark", 2, 3)
    table.choose(weak, "rattled")
    assert (weak["band"], stress(wren)) == ("weak", 3)

    table.choose(wren.move("brave-the-dark", 3, 4), "scraped")
    assert wren.sheet["health"]["current"] == 4

    assert [wren.move("brave-the-dark", 4, die)["band"] for die in (4, 5)] == ["strong"] * 2
    assert stress(wren) == 3

    assert wren.move("brave-the-dark", 5, 5)["band"] == "critical"
    assert (stress(wren), wren.sheet["xp"]) == (2, 1)


def test_a_full_stress_track_shakes_a_character_until_they_tend_the_lamp(wren):
    wren.move("brave-the-dark", 1, 1)
    assert wren.sheet["debilities"] == []
    wren.move("brave-the-dark", 1, 1)
    assert wren.move("brave-the-dark", 1, 1)["roll"]["total"] == 3
    assert (stress(wren), wren.sheet["debilities"][0]["id"]) == (4, "shaken")

    for _ in range(3):
        wren.move("tend-the-lamp")

    assert (stress(wren), wren.sheet["debilities"]) == (0, [])
    with refused("item-needed"):
        wren.move("tend-the-lamp")


def test_each_class_has_its_own_move(table, wren):
    tam = table.create("Tam", **WREN | {"class_": "ferrier"})
    wren.post("meters/stress", amount=3)

    tam.move("kind-word", 6, 6, target=wren)
    tam.move("kind-word", 4, 4, target=wren)

    assert stress(wren) == 1
    assert wren.move("brave-the-dark", 5, 5, stat="wits")["roll"]["total"] == 11
    assert tam.move("kind-word", 1, 1, target=wren)["text"] == "The GM makes a move."
    with refused("stat-not-allowed"):
        tam.move("brave-the-dark", stat="wits")


def test_a_character_levels_saves_dies_and_respawns_at_the_saved_level(table, wren):
    table.post("scenes", place="The Last Lamp", town=True)
    assert wren.sheet["xp_to_level"] == 5
    wren.level_up("stat", stat="wits")
    wren.post("save-legacy")
    table.post("scenes", place="The Undercroft")
    assert wren.level_up("other-move", move="kind-word")["level"] == 3
    with refused("not-in-town", saying="under a lit lamp"):
        wren.post("save-legacy")
    wren.move("brave-the-dark", 1, 1)
    wren.post("death")

    sheet = wren.post("respawn")["result"]

    assert (sheet["level"], sheet["stats"]["wits"], sheet["moves"]) == (2, 1, ["old-hand"])
    assert (sheet["status"], sheet["place"], stress(wren)) == ("active", "The Last Lamp", 0)


def test_an_extension_can_be_adopted_and_played(author, table, wren):
    author.upload(SPRING_TIDE)
    table.put("ruleset", ruleset="spring-tide")

    wren.move("dig-deep")

    assert wren.sheet["meters"] == [{"id": "stress", "current": 1, "max": 6}]
    assert wren.move("brave-the-dark", 4, 5)["band"] == "critical"
