"""Dungeon World characters for tests."""

from tests.support.campaign import found

# STR +2, DEX +1, CON +1, INT 0, WIS 0, CHA -1.
SCORES = {
    "strength": 16, "dexterity": 15, "constitution": 13,
    "intelligence": 12, "wisdom": 9, "charisma": 8,
}  # fmt: skip
PICKS = {
    "bard": {
        "race": "elf", "alignment": "good", "instrument": "lute", "clothing": "leather-armor",
        "armament": "dueling-rapier", "extra": "coins", "lore": "bestiary",
    },
    "cleric": {
        "race": "dwarf", "alignment": "good", "defenses": "chainmail", "armament": "mace",
        "extra": "healing-potion", "domain": "civilization", "petition": "offering",
    },
    "druid": {
        "race": "elf", "alignment": "good", "defenses": "hide-armor", "armament": "staff",
        "extra": "antitoxins", "land": "open-sea",
    },
    "fighter": {
        "race": "halfling", "alignment": "good", "defenses": "scale-mail",
        "extra": ["shield", "coins"], "weapon-base": "axe", "weapon-range": "close",
        "enhancements": ["glows", "huge"], "weapon-look": "ancient",
    },
    "paladin": {
        "alignment": "good", "armament": "long-sword-and-shield", "extra": "adventuring-gear",
    },
    "ranger": {
        "race": "human", "alignment": "good", "armament": "spear", "extra": "gear-and-arrows",
        "species": "wolf", "companion-base": "brute", "strengths": ["fast", "calm", "camouflage"],
        "trainings": "hunt", "weaknesses": ["savage", "lame"],
    },
    "thief": {
        "race": "human", "alignment": "evil", "armament": "dagger-and-short-sword",
        "ranged": "ragged-bow", "extra": "healing-potion", "poison": "goldenroot",
    },
    "wizard": {
        "race": "elf", "alignment": "good", "defenses": "books-and-potions", "armament": "staff",
        "extra": "antitoxins", "spellbook": ["magic-missile", "invisibility", "alarm"],
    },
}  # fmt: skip


def table():
    return found("dungeon-world")


def adventurer(gm, class_, *moves, **picks):
    """At level 1, with these moves added by the GM."""
    picks = PICKS[class_] | {key.replace("_", "-"): each for key, each in picks.items()}
    hero = gm.create(class_.title(), class_=class_, attributes=SCORES, picks=picks)
    if moves:
        hero.correct(add_moves=moves)
    return hero


def dummy(gm, **fields):
    return gm.add_npc(name="Dummy", **{"health": 100} | fields)


def put(hero, **attributes):
    for key, value in attributes.items():
        hero.change_attribute(key, to=value)


def gear(hero, item):
    return next(each for each in hero.sheet["gear"] if each["item"] == item)


def items(hero):
    return sorted(each["item"] for each in hero.sheet["gear"])


def hp(hero):
    return hero.sheet["health"]["current"]


def hurt(hero, amount=12):
    hero.suffer_harm(amount=amount, ignores_armour=True)
    return hero


def taken(hero, amount, **fields):
    """What gets through of a blow."""
    before = hp(hero)
    hero.suffer_harm(amount=amount, **fields)
    return before - hp(hero)


def dealt(hero, *dice, **fields):
    """What Deal Damage takes off an NPC with 2 armor, when each die is the one given."""
    foe = dummy(hero.seat, armour=2)
    hero.move("deal-damage", target=foe, damage_dice=dice, **fields)
    return 100 - hero.seat.npc(foe)["health"]


def bonus(hero, move, **fields):
    """All that is added to a roll."""
    return hero.move(move, 3, 3, **fields)["roll"]["total"] - 6


def carried(hero):
    return [(each["applies"], each["value"]) for each in hero.sheet["modifiers"]]


def held(hero):
    return sum(each["amount"] for each in hero.sheet["holds"])


def level(hero, move, ability="strength", **picks):
    picks = {key.replace("_", "-"): each for key, each in picks.items()}
    return hero.advance("advanced-move", move=move, picks={"ability": ability} | picks)
