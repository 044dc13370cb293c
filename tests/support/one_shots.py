"""A session each of the two games that the sample campaign does not play."""

from tests.support.api import SIX_STATS
from tests.support.campaign import found


def the_sword():
    gm = found("sword", name="The Ford")
    aldric = gm.create("Aldric", stats=SIX_STATS)
    wren = gm.create("Wren", stats=SIX_STATS | {"str": -1, "dex": 3}, max_health=14)
    blade, bow = (
        aldric.gain(name="Longsword", damage="1d8+str"),
        wren.gain(name="Bow", damage="1d6"),
    )
    gm.start_session(title="The toll at the ford")
    gm.start_scene(place="Harrow Ford")
    gm.add_note(text="A troll had strung a chain across the only crossing.")
    troll = gm.add_npc(name="Gorm", health=22, armour=1)["id"]
    gm.add_clock(name="The river rises", segments=4, filled=3)
    gm.choose(wren.move("read-a-situation", 5, 4, target=troll), "lookout")
    aldric.move(
        "manipulate-someone", 2, 3, target=troll, note="The toll was one horse, or one rider."
    )
    aldric.suffer_harm(amount=7, source="Gorm")
    swing = aldric.move("melee-attack", 3, 1, target=troll, weapon=blade)
    wren.move("help-someone", 5, 5, stat="dex", play=swing)
    gm.choose(swing, "leave-opening", damage_dice=[5])
    for dice in ([3, 3], [1, 2], [4, 4]):
        wren.move("perform-feat", *dice, stat="dex")
    gm.choose(
        wren.move("ranged-attack", 6, 6, target=troll, weapon=bow), "critical-harm", damage_dice=[6]
    )
    gm.choose(
        aldric.move("melee-attack", 5, 5, target=troll, weapon=blade), "evade", damage_dice=[4]
    )
    gm.start_scene(place="Crow Wood")
    aldric.move("make-camp", 1, 2, note="It rained all night.")
    aldric.mark_debility(text="a fever")
    gm.end_session(1)
    return gm


def stonetop():
    gm = found("stonetop", name="Stonetop")
    bryn = gm.create("Bryn", gear=[{"item": "shield"}, {"item": "supplies"}])
    tal = gm.create("Tal", class_="fox")
    tal.correct(xp=9)
    gm.start_session(title="Tracks in the snow")
    gm.start_scene(place="Stonetop", town=True)
    gm.add_note(text="Three goats had gone missing in as many nights.")
    tal.move("seek-insight", 5, 5)
    gm.start_scene(place="Great Wood")
    beast = gm.add_npc(name="Old Greyback", health=12, visibility="gm")["id"]
    crossing = tal.move("defy-danger", 2, 3, stat="dex", note="The trail crossed a frozen creek.")
    tal.move("burn-brightly", play=crossing)
    gm.edit_npc(beast, visibility="table")
    bryn.move("clash", 3, 3, target=beast, damage_dice=[7])
    bryn.suffer_harm(amount=22, source="Old Greyback")
    tal.move("let-fly", 5, 5, target=beast, damage_dice=[6])
    bryn.move("deaths-door", 4, 4)
    bryn.mark_debility(debility="weakened")
    gm.add_note(text="Tal dragged Bryn home on the shield.")
    gm.end_session(1, answers={"threat": True}, personal={tal.id: ["instinct"]})
    return gm
