"""NPCs from templates, and the harm that they deal."""

from tests.support.campaign import refused
from tests.support.homebrew import table, told

GAME = """
attributes: [{id: nerve, name: Nerve, per: npc, start: armour + 1}]
items: [{id: mail, name: Mail, armour: 2}]
npcs:
  - {id: goblin, name: Goblin, health: 3, armour: 1, damage: "b[2d6]", piercing: 1, tags: [small]}
"""


def test_a_template_and_a_count_make_numbered_npcs():
    gm, _, _ = table(GAME)

    made = gm.add_npc(template="Goblin", count=3, health=5)

    assert told(made) == [f"Goblin {n} entered the story." for n in (1, 2, 3)]
    assert (made["health"], made["tags"], made["attributes"]) == (5, ["small"], {"nerve": 2})
    with refused("unknown-template", "Did you mean goblin?"):
        gm.add_npc(template="gobiln")
    with refused("name-or-template"):
        gm.add_npc()


def test_harm_from_an_npc_rolls_its_damage_and_names_it_unless_it_is_secret():
    gm, ada, _ = table(GAME)
    ada.gain("mail")
    seen, hidden = (gm.add_npc(template="goblin", visibility=each) for each in ("table", "gm"))

    assert told(ada.suffer_harm(from_=seen, dice=[1, 3])) == [
        "Ada suffered 2 harm (Goblin) and has 4 health."
    ]
    assert told(ada.suffer_harm(from_=hidden, amount=2)) == [
        "Ada suffered 1 harm and has 3 health."
    ]
    with refused("no-damage"):
        ada.suffer_harm(from_=gm.add_npc(name="Mouse"))
