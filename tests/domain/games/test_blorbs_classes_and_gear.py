"""The ten classes, the 24 items and the Warrior's own weapon."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, hit, now, npc, npc_health

# focus, the fixed move, the other moves; * marks what is reconstructed
CLASSES = {
    "tamer": ("grace heart", "soother", "best-friend diplomacy once-more pack-mentality"),
    "rogue*": ("grace might", "", "backstab larceny underdog trap-sense*"),
    "mage*": (
        "grace spark",
        "cantrips",
        "blood-magic elemental-magic* illusion-magic* nature-magic*",
    ),
    "bard*": ("grace unity", "", "bardic-lore carouse shout"),
    "warrior*": ("heart might", "customized", "merciless press-the-advantage rampage"),
    "guardian*": ("heart spark", "", "detect-monsters field-medic hold-the-line"),
    "pilgrim*": ("heart unity", "wanderer", "adventure ward-off* face-the-beast*"),
    "smith*": ("might spark", "", "blacksmith blueprints build* salvage"),
    "captain*": ("might unity", "", "challenge strategist tactical-retreat charge*"),
    "cleric": ("spark unity", "detect-magic", "anti-magic guidance bless*"),
}
# barter, harm, armour when worn alone, uses, tags (a/b is a choice)
ITEMS = {
    "walking-stick": (2, 1, 0, None, "discreet close"),
    "small-weapon": (1, 1, 0, None, "discreet breath/touch"),
    "simple-weapon": (2, 2, 0, None, "touch/close"),
    "large-weapon": (3, 2, 0, None, "close/reach messy/forceful"),
    "thrown-weapon": (1, 1, 0, None, "discreet reach/near"),
    "bow-and-arrows": (2, 2, 0, None, "near/far"),
    "clothes": (1, None, 0, None, "discreet worn"),
    "shield": (3, 1, 1, None, "worn breath/touch"),
    "cloth-armour": (1, None, 0, None, "discreet worn"),
    "leather-armour": (2, None, 1, None, "worn"),
    "hard-armour": (3, None, 2, None, "worn"),
    "first-aid": (2, None, 0, 3, ""),
    "adventure-gear": (3, None, 0, 5, ""),
    "rations": (1, None, 0, 5, "food"),
    "fine-meal": (1, None, 0, 1, "food"),
    "scrolls": (2, None, 0, 3, ""),
    "restore": (5, None, 0, 3, ""),
    "holy-relic": (1, None, 0, None, ""),
    "pretty-gift": (1, None, 0, None, ""),
    "scrap": (1, None, 0, None, ""),
    "city-map": (1, None, 0, None, ""),
    "simple-blueprint": (1, None, 0, None, ""),
    "region-map": (2, None, 0, None, ""),
    "basic-bribe": (3, None, 0, None, ""),
}


@pytest.fixture
def rules(gm):
    return gm.rules


def test_the_ruleset_lists_exactly_these_classes_and_flags_what_is_reconstructed(rules):
    def starred(rule):
        return rule["id"] + "*" * rule["reconstructed"]

    moves = {move["id"]: starred(move) for move in rules["moves"]}

    shipped = {
        starred(each): tuple(
            " ".join(moves.get(name, name) for name in each[field])
            for field in ("focus", "fixed_moves", "moves")
        )
        for each in rules["classes"]
    }

    assert shipped == CLASSES
    assert sum(name.endswith("*") for name in moves.values()) == 9


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_starts_with_its_fixed_move_and_any_other_or_with_any_two(gm, name):
    _, fixed, others = CLASSES[name]
    first, *rest = f"{fixed} {others}".replace("*", "").split()
    body = {"class_": name.rstrip("*"), "setup": LONGSWORD if fixed == "customized" else {}}

    for other in rest:
        sheet = gm.create(**body, moves=[other] if fixed else [first, other]).sheet

        assert (sheet["class"], sheet["moves"]) == (body["class_"], [first, other])


def test_the_ruleset_lists_exactly_these_items_at_these_prices(rules):
    prices = {item["id"]: item["price"] for item in rules["items"]}

    assert (prices, len(prices)) == ({item: row[0] for item, row in ITEMS.items()}, 24)


@pytest.mark.parametrize("item", ITEMS)
def test_an_item_has_its_properties_and_its_first_tags_unless_others_are_chosen(gm, item):
    _, harm, armour, uses, tags = ITEMS[item]
    groups = [tag.split("/") for tag in tags.split()]
    hero = gm.create()

    hero.gain(item)
    sheet = hero.add_gear(item=item, tags=[g[1] for g in groups if g[1:]])

    plain, chosen = sheet["gear"][-2:]
    assert (plain["harm"], sheet["armour"], plain["uses"]) == (harm, armour, uses)
    assert (plain["tags"], chosen["tags"]) == ([g[0] for g in groups], [g[-1] for g in groups])


def warrior(gm, **parts):
    setup = {"customized": LONGSWORD["customized"] | parts}
    return gm.create(class_="warrior", moves=["rampage"], setup=setup)


@pytest.mark.parametrize(
    ("parts", "through_one_armour", "tags"),
    [
        ({"enhancements": ["hooked", "huge"]}, 1, {"sword", "close", "messy", "forceful"}),
        ({"enhancements": ["sharp", "huge"]}, 2, {"forceful"}),
        ({"enhancements": ["serrated", "hooked"]}, 2, {"messy"}),
        ({"enhancements": ["sharp", "serrated"]}, 3, set()),
        ({"enhancements": ["versatile", "huge"], "range": ["near", "far"]}, 1, {"near", "far"}),
    ],
)
def test_a_customized_weapon_does_what_its_enhancements_say(gm, parts, through_one_armour, tags):
    hero, ogre = warrior(gm, **parts), npc(gm, armour=1)
    weapon = hero.sheet["gear"][-1]

    play = hit(hero, "exchange-blows", weapon=weapon["id"], target=ogre)
    gm.choose(play, "objective", "little-harm", "little-attention")

    assert 20 - npc_health(gm, ogre) == through_one_armour
    assert tags <= set(weapon["tags"])


def test_a_customized_weapon_takes_every_base_range_and_look(gm):
    bases = ["sword", "spear", "axe", "hammer", "flail", "staff", "bow"]
    ranges = ["breath", "touch", "close", "reach", "near", "far", "far"]
    looks = ["ancient", "unblemished", "ornate", "blood-stained", "sinister", "ornate", "ornate"]

    for base, range_, look in zip(bases, ranges, looks, strict=True):
        weapon = warrior(gm, base=[base], range=[range_], look=[look]).sheet["gear"][-1]

        assert {base, range_, look} <= set(weapon["tags"])


@pytest.mark.parametrize(
    ("parts", "code"),
    [
        ({"enhancements": ["sharp"]}, "wrong-setup"),
        ({"enhancements": ["sharp", "sharp"]}, "wrong-setup"),
        ({"enhancements": ["sharp", "huge", "hooked"]}, "wrong-setup"),
        ({"enhancements": ["versatile", "huge"]}, "wrong-setup"),
        ({"range": ["near", "far"]}, "wrong-setup"),
        ({"base": []}, "wrong-setup"),
        ({"base": ["spoon"]}, "unknown-option"),
    ],
)
def test_a_weapon_that_cannot_be_built_is_refused(gm, parts, code):
    with refused(code):
        warrior(gm, **parts)


def test_the_weapon_comes_with_the_move_however_it_is_gained(gm):
    borrower, convert, favourite = (gm.create() for _ in range(3))
    with refused("setup-required"):
        gm.create(class_="warrior", moves=["rampage"])

    borrower.advance("other-move", move="customized", setup=LONGSWORD)
    convert.advance("new-class", class_="warrior", moves=["rampage"], setup=LONGSWORD)
    favourite.correct(add_moves=["customized"], setup=LONGSWORD)

    for hero in (borrower, convert, favourite):
        assert (hero.sheet["gear"][-1]["harm"], len(now(hero, "gear"))) == (2, 3)
