"""Every move in every band, the monsters, and the counts that the game's page gives."""

import re
from collections import Counter

import pytest

from domain.rules.effects import Choose
from tests.domain.games.dungeon_world.adventurers import adventurer, dummy, hp, hurt, put
from tests.support.memory_service import ruleset
from tests.support.servers import ROOT

SHARES = 6
# Far enough past each band's edge for any modifier that the hero has.
ROLLS = {"strong": 30, "weak": None, "miss": -30}
# These roll one die and add nothing, and have tests of their own.
ONE_DIE = {"mirror-image-roll", "sanctuary-healing"}
# Not among the book's moves and spells: each gives an item, a tag or some other rule a button.
BUTTONS = ONE_DIE | {
    "stat-roll", "deal-damage", "mark-rations", "spend-preparation", "end-a-spell", "use-poison",
    "call-on-a-hireling", "intervene", "precise", "thrown", "clumsy", "blessed", "cloudkill-damage",
    "divine-presence-damage",
}  # fmt: skip
# These change a number or a roll, but another move or a route does it for them.
ENFORCED_ELSEWHERE = {
    "healing-song", "healing-chorus", "vicious-cacophony", "vicious-blast", "eldritch-tones",
    "eldritch-chord", "the-scales-of-life-and-death", "elf-druid", "elf-ranger", "perfect-knight",
    "level-up", "end-of-session",
}  # fmt: skip
INPUTS = {
    "arcane-art": {"effects": ["heal"]},
    "bloody-aegis": {"debility": "sick"},
    "brewer": {"poison": "goldenroot"},
    "call-on-a-hireling": {"skill": "priest"},
    "called-shot": {"aim": "head"},
    "quest": {"goal": "slay"},
    "undertake-a-perilous-journey": {"job": "scout"},
    "use-poison": {"poison": "goldenroot"},
    "counterspell": {"spell": "light"},
    **{
        each: {"spell": "telepathy"}
        for each in ("end-a-spell", "spell-defense", "spell-augmentation")
    },
}


def ready_for(gm, move):
    """A hero who has the move, and whatever it asks for."""
    hero = adventurer(gm, "thief", *([move.id] if move.kind == "class" else []))
    written = str((move.requires, move.costs, move.inputs, move.outcome))
    for key, value in {
        "ongoing": ["telepathy"], "prepared": ["light"], "divine_hold": 1, "balance": 1,
        "ferocity": 1, "preparation": 1, "poisons_used": ["goldenroot"],
    }.items():  # fmt: skip
        if key in written and not move.via:
            put(hero, **{key: value})
    if move.id in gm.campaign.head.rules.items_by_id:
        hero.gain(move.id)
    if "shapeshifter" in written:
        hero.correct(add_moves=["shapeshifter"])
        hero.move("shapeshifter", 6, 6)
    if move.id == "carouse":
        hero.change_barter(amount=100)
    return hurt(hero, 99) if move.id == "last-breath" else hero


@pytest.mark.parametrize("share", range(SHARES))
def test_every_move_can_be_made_and_answered_in_every_band(gm, share):
    rules, friend = gm.campaign.head.rules, adventurer(gm, "paladin")
    foe = dummy(gm, attributes={"priest": 1})
    moves = [
        each for each in rules.moves_by_id.values() if each.playable and each.id not in ONE_DIE
    ]

    for move in moves[share::SHARES]:
        hero = ready_for(gm, move)
        fields = {"inputs": INPUTS.get(move.id, {}), "target": foe}
        if move.target == "own-play":
            fields = {"play": hero.move("defy-danger", 3, 3, stat="int")}
        elif move.target == "other-character":
            fields["target"] = friend
        stats = move.roll.stats if move.roll else ()
        fields |= {"stat": "int"} if stats == "any" else {}
        for band in ROLLS if move.roll else [None]:
            if band:
                stat = hero.sheet["stats"][stats[0]] if stats and stats != "any" else 0
                fields |= {"dice": [4, 4], "modifier": ROLLS[band] or -stat}
            start = gm.head

            play = answered = hero.move(move.id, **fields)
            while answered["pending"]:
                choice = answered["pending"][0]
                options = [each["id"] for each in choice["options"][-choice["min"] :]]
                answered = gm.choose(play, *options, choice=choice["id"])

            assert (play["band"], bool(play["text"])) == (band, True), move.id
            assert gm.head > start
            if band and band != "miss" and (move.costs or not move.via):
                gm.rewind(to=start)


def test_every_move_that_is_never_made_shows_on_the_sheet_and_bears_the_moves_it_changes(gm):
    rules = gm.campaign.head.rules
    passive = [m.id for m in rules.moves_by_id.values() if m.kind == "class" and not m.playable]
    replaced = {rules.move(each).replace for each in passive}
    hero = adventurer(gm, "wizard", *passive)

    listed = {each["id"]: each for each in hero.moves()}

    assert set(passive) - replaced <= set(listed)
    assert all(listed[each]["text"] for each in set(passive) - replaced)
    assert all(abs(sum(m["odds"].values()) - 1) < 1e-9 for m in listed.values() if m["odds"])


def keeps_books(move):
    """It changes a number or a list, or modifies a roll."""
    amends = any(
        each.stats or each.hold or each.free or any(each.every_effect()) for each in move.amend
    )
    effects = any(not isinstance(each, Choose) for each in move.every_effect())
    adds = move.roll and move.roll.add
    others = (move.passives, move.triggers, move.picks, move.grants, move.manual)
    return bool(amends or effects or adds or any(others) or move.id in ENFORCED_ELSEWHERE)


def test_the_page_counts_and_lists_the_manual_moves_and_they_are_at_most_one_in_ten():
    rules = ruleset("dungeon-world")
    moves = [
        each
        for each in rules.moves
        if each.id not in {*BUTTONS, *rules.items_by_id} - {"spellbook", "signature-weapon"}
    ]
    page = (ROOT / "docs/games/dungeon-world.md").read_text()
    manual = {move.id for move in moves if move.manual}
    counted = sum(map(keeps_books, moves))
    section = page.partition("## What is left to the table")[2].partition("\n## ")[0]

    assert f"Of the book's {len(moves)} moves and spells, {counted} change" in section
    assert len(moves) == 289
    assert f"**{len(manual)}** are" in section
    assert set(re.findall(r"`([\w-]+)`", "".join(re.findall(r"\n\| `.*? \|", section)))) == manual
    flagged_buttons = {move.id for move in rules.moves if move.manual} - manual
    assert all(f"`{each}`" in section for each in flagged_buttons)
    assert (len(manual) + len(flagged_buttons)) * 10 <= counted


def test_the_books_154_monsters_are_templates(gm):
    monsters = {each["id"]: each for each in gm.rules["npcs"] if each["id"] != "hireling"}
    fields = ("health", "armour", "damage", "piercing", "ignores_armour")

    def numbers(monster):
        return tuple(gm.add_npc(template=monster)[each] for each in fields)

    assert len(monsters) == 154
    assert Counter(each["damage"] is None for each in monsters.values())[True] == 12
    assert numbers("goblin") == (3, 1, "d6", 0, False)
    assert numbers("lich") == (16, 5, "d10+3", 0, True)
    assert numbers("dragon") == (16, 5, "2d12kh1+5", 4, False)
    assert numbers("will-o-wisp") == (12, 0, "2d8kl1-2", 0, False)
    assert monsters["ankheg"]["tags"] == ["group", "large", "close", "reach"]


def test_a_monster_rolls_its_own_damage_through_armor(gm):
    fighter, dragon = adventurer(gm, "fighter"), gm.add_npc(template="dragon")

    fighter.suffer_harm(from_=dragon, dice=[2, 9])

    assert hp(fighter) == 23 - 14
