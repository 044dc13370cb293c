"""What classes, moves and advancements offer, and moves that build on others."""

from tests.support.campaign import found, refused
from tests.support.homebrew import bare, recruit, value
from tests.support.rules import listed, now, offers, pick, result_of

GAME = """
legacies: {}
items: [{id: axe, name: Axe}, {id: bow, name: Bow}, {id: arrows, name: Arrows}]
attributes:
  - {id: race, name: Race, type: one-of, options: [dwarf, elf]}
  - {id: lore, name: Lore, type: set, options: [beasts, runes, stars]}
  - {id: spells, name: Spells, min: 0, max: level, start: 1}
  - {id: fury, name: Fury}
classes:
  - id: ranger
    name: Ranger
    moves: [keen, keener, scholar, veteran]
    picks:
      - {id: race, from: [dwarf, elf]}
      - id: arms
        from:
          - axe
          - {id: archery, gear: [bow, arrows], when: "has(chosen, 'elf')"}
          - {id: books, moves: [scholar], effects: [{do: change, path: barter, by: 2}]}
advancements:
  - {id: move, name: A Move, gives: class-move}
  - id: surge
    name: Surge
    requires: [{when: level <= 3, why: It is too late for that.}]
    effects: [{do: change, path: spells, by: 1}]
    picks:
      - {id: raise, from: game.stats, effects: [{do: change, path: "stats[option]", by: 1}]}
      - {id: knack, from: class_moves, up_to: true}
moves:
  - id: track
    name: Track
    roll: {stats: [wits]}
    outcomes: {strong: {effects: [{do: hold, amount: 1}]}, weak: {effects: [{do: choose}]}}
    options: [{id: where, text: Where are they}, {id: when, text: When did they pass}]
  - {id: keen, name: Keen, kind: class, amend: [{move: track, hold: 1}]}
  - id: keener
    name: Keener
    kind: class
    replace: keen
    amend:
      - move: track
        hold: 2
        picks: 1
        stats: [grit]
        options: [{id: who, text: Who leads them, effects: [{do: xp}]}]
        outcomes: {weak: {effects: [{do: change, path: fury, by: 1}]}}
  - {id: scholar, name: Scholar, kind: class, picks: [{id: lore, count: 2, from: game.lore}]}
  - {id: veteran, name: Veteran, kind: class, requires: [{when: level >= 3, why: Too green.}]}
  - {id: berserk, name: Berserk, kind: class, granted: fury > 0, outcome: {text: You rage.}}
"""
DWARF = {"race": "dwarf", "arms": "axe"}


def ranger(picks=DWARF, game=GAME):
    gm = found(bare(game))
    return gm, recruit(gm, stats={"grit": 2}, class_="ranger", picks=picks)


def test_a_classs_picks_set_attributes_and_give_gear_and_moves():
    _, elf = ranger({"race": ["Elf"], "arms": ["archery"]})
    _, sage = ranger(DWARF | {"arms": "books", "lore": ["runes", "stars"]})

    assert (value(elf, "race"), now(elf, "gear")) == ("elf", [("bow", None), ("arrows", None)])
    assert (value(sage, "lore"), now(sage, "moves", "barter")) == (
        ["runes", "stars"],
        (["scholar"], 2),
    )


def test_picks_that_are_missing_unknown_or_not_on_offer_are_refused():
    gm, _ = ranger()

    for picks, code in (
        ({"race": "elf"}, "wrong-picks"),
        (DWARF | {"race": ["dwarf", "elf"]}, "wrong-picks"),
        (DWARF | {"arms": "books", "lore": "runes"}, "wrong-picks"),
        (DWARF | {"arms": "archery"}, "unknown-option"),
        (DWARF | {"hat": "tall"}, "unknown-pick"),
    ):
        with refused(code):
            recruit(gm, class_="ranger", picks=picks)


def test_a_move_amends_another_until_a_third_replaces_it():
    gm, ada = ranger()
    with refused("requirement-not-met", "Keener replaces Keen"):
        ada.advance("move", move="keener")
    ada.advance("move", move="keen")
    ada.move("track", 5, 5)
    assert now(ada, "holds") == {"track": 2}

    ada.advance("move", move="keener")

    assert result_of(ada.move("track", 4, 4, stat="grit")) == (10, "strong")
    assert now(ada, "moves", "holds") == (["keener"], {"track": 3})
    play = ada.move("track", 4, 4)
    assert (offers(play), value(ada, "fury")) == (pick(2, "where when who"), 1)
    assert "MarkedXP" in gm.choose(play, "who", "when").types


def test_an_amendment_that_reads_the_roll_counts_on_the_first_roll():
    _, ada = ranger(game=GAME.replace("hold: 1}]}\n", "hold: 1, when: roll.total >= 12}]}\n"))
    ada.advance("move", move="keen")

    ada.move("track", 5, 5)
    assert now(ada, "holds") == {"track": 1}
    ada.move("track", 6, 6)
    assert now(ada, "holds") == {"track": 2}


def test_a_moves_requirement_goes_by_the_level_that_is_being_reached():
    _, ada = ranger()
    with refused("requirement-not-met", "Too green."):
        ada.advance("move", move="veteran")
    ada.advance("move", move="keen")

    assert ada.advance("move", move="veteran")["moves"] == ["keen", "veteran"]


def test_a_granted_move_is_on_the_sheet_only_while_its_condition_holds():
    _, ada = ranger()
    with refused("move-not-known"):
        ada.move("berserk")

    assert ada.change_attribute("fury", by=1)["moves"] == ["berserk"]
    assert ada.move("berserk")["text"] == "You rage."
    ada.change_attribute("fury", to=0)
    assert "berserk" not in listed(ada)


def test_an_advancement_gives_several_things_and_a_respawn_takes_them_back():
    _, ada = ranger()
    before = ada.sheet
    lore = {"knack": "scholar", "lore": ["runes", "stars"]}

    ada.advance("surge", picks={"raise": "wits", **lore})
    sheet = ada.advance("surge", picks={"raise": "wits"})

    assert (sheet["stats"]["wits"], sheet["moves"]) == (2, ["scholar"])
    assert (value(ada, "spells"), value(ada, "lore")) == (3, ["runes", "stars"])
    with refused("requirement-not-met", "too late"):
        ada.advance("surge", picks={"raise": "wits"})
    ada.die()
    after = ada.respawn()
    for field in ("stats", "moves", "attributes", "level"):
        assert after[field] == before[field]


def test_the_list_of_moves_has_all_that_a_form_for_a_level_needs():
    _, ada = ranger(game=GAME + "  - {id: level-up, name: Level Up, procedure: level-up}\n")

    inputs = listed(ada)["level-up"]["inputs"]

    assert [(i["name"], i["only_with"], i["required"], i["options"]) for i in inputs] == [
        ("advancement", None, True, ["move", "surge"]),
        ("move", "move", True, ["keen", "scholar"]),
        ("picks.raise", "surge", True, ["grit", "wits"]),
        ("picks.knack", "surge", False, ["keen", "scholar"]),
        ("picks.lore", "scholar", True, ["beasts", "runes", "stars"]),
    ]


def test_a_level_gives_health_to_someone_at_zero_only_where_zero_means_dying():
    for at_zero, health in (("dying", 1), ("nothing", 0)):
        _, ada = ranger(game=f"{GAME}health: {{at_zero: {at_zero}}}\n")
        ada.correct(health=0, status="active")

        assert ada.advance("move", move="keen")["health"]["current"] == health
