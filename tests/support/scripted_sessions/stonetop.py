"""An evening of Stonetop, at a table that enters its rolls and writes hardly anything."""

from tests.support.campaign import found

_STATS = ("str", "dex", "con", "int", "wis", "cha")


def play():
    gm = found("stonetop", name="tuesday stonetop")
    party = (
        _join(gm, "Maddoc", "heavy", (2, 0, 1, -1, 1, 0), "shield", "supplies"),
        _join(gm, "Eira", "ranger", (0, 2, 1, 0, 1, -1), "supplies"),
        _join(gm, "wick", "fox", (-1, 2, 0, 1, 0, 1)),
        _join(gm, "Sister Nest", "blessed", (-1, 0, 0, 1, 2, 1), "supplies"),
    )
    _join(gm, "Berrin", "judge", (1, -1, 1, 2, 0, 0), "shield")
    gm.start_session(characters=party)
    water, keeper, boy = _in_the_village(gm, *party)
    below = _split_up(gm, water, *party)
    _regroup(gm, below, water, boy, *party)
    gm.edit_npc(keeper, name="Gwilym")
    _go_home(gm, water, *party)
    return gm


def _join(gm, name, class_, stats, *items):
    return gm.invite(name=f"{name}'s player").create(
        name,
        class_=class_,
        stats=dict(zip(_STATS, stats, strict=True)),
        gear=[{"item": item} for item in items],
    )


def _in_the_village(gm, maddoc, eira, wick, nest):
    gm.start_scene(place="town", town=True)
    gm.roll_dice(roll="1d6", dice=[2], note="weather")
    gm.add_thread(title="cistern??")
    water = gm.add_clock(name="water runs out", segments=6, filled=1)
    keeper = gm.add_npc(name="Gwilmy")
    boy = gm.add_npc(name="gwil's kid")
    nest.move("know-things", 3, 4)
    wick.move("persuade", 2, 3, target=keeper)
    maddoc.move("persuade", 4, 4, target=keeper)
    eira.seat.choose(eira.move("seek-insight", 4, 3), "happened")
    gm.start_scene(place="pub", town=True)
    gm.add_npc(name="old lady")
    wick.seat.roll_dice(roll="2d6", dice=[6, 5], note="knucklebones")
    maddoc.seat.roll_dice(roll="2d6", dice=[1, 3])
    maddoc.move("defy-danger", 1, 2, stat="con", note="lol")
    maddoc.mark_debility(debility="miserable")
    wick.add_gear(name="rope")
    wick.add_gear(name="lantern", uses=3)
    eira.add_gear(name="bow", uses=3)
    gm.edit_clock(water, filled=2)
    return water, keeper, boy


def _split_up(gm, water, maddoc, eira, wick, nest):
    below = gm.start_scene(place="down teh cistern", characters=[maddoc, wick])
    gm.start_scene(place="stream", characters=[eira, nest])
    wick.move("defy-danger", 4, 4, stat="dex")
    maddoc.move("defy-danger", 2, 2, stat="str")
    maddoc.suffer_harm(roll="1d6", dice=[4], ignores_armour=True, source="fell")
    wick.use_gear(wick.sheet["gear"][1]["id"])

    eira.move("defy-danger", 3, 4, 5, stat="wis", situations=["acting-on-answers"])
    nest.move("seek-insight", 1, 2)
    trapper = gm.add_npc(name="hillfolk guy", health=6)
    nest.move("persuade", 5, 4, target=trapper)
    gm.change_attribute("surplus", by=-1)
    nest.move("know-things", 5, 6)

    wick.seat.choose(wick.move("seek-insight", 4, 4), "lookout")
    one, two, three = (gm.add_npc(name="crinwin", health=3, armour=1, damage="d6") for _ in "123")
    maddoc.move("clash", 4, 3, target=one, damage_dice=[6])
    maddoc.suffer_harm(from_=one, dice=[4])
    wick.move("clash", 3, 2, target=two)
    wick.suffer_harm(from_=two, dice=[5])

    eira.move("defy-danger", 3, 3, stat="con")
    nest.move("defy-danger", 2, 4, stat="con")
    nest.mark_debility(debility="weakened")
    gm.edit_clock(water, filled=3)

    maddoc.move("defend", 5, 3, 4)
    maddoc.spend_hold("defend", option="take-the-hit")
    maddoc.suffer_harm(amount=3)
    wick.seat.choose(wick.move("let-fly", 3, 4, target=two), "reposition", damage_dice=[2])
    maddoc.seat.choose(maddoc.move("clash", 6, 3, target=two), "avoid-attack", damage_dice=[4])
    wick.move("defy-danger", 1, 3, stat="dex")
    wick.drop_gear(wick.sheet["gear"][1]["id"])
    gm.remove_npc(three)
    return below


def _regroup(gm, below, water, boy, maddoc, eira, wick, nest):
    gm.add_note(text="stream cave connects. kid is in the nest")
    gm.join_scene(below, characters=[eira, nest])
    gm.start_scene(place="nest")
    big = gm.add_npc(name="BIG ONE", health=14, armour=1, damage="d10+1")
    bow = eira.sheet["gear"][-1]["id"]
    shot = eira.move("let-fly", 4, 2, target=big, weapon=bow)
    eira.seat.choose(shot, "deplete-ammo", damage_dice=[5])
    maddoc.move("clash", 1, 3, target=big)
    maddoc.suffer_harm(from_=big, dice=[6])
    gm.choose(nest.move("aid", target=wick), "advantage")
    wick.move("defy-danger", 2, 5, 4, stat="dex", target=boy, note="grab kid")
    eira.move("let-fly", 2, 1, target=big, weapon=bow)
    eira.suffer_harm(amount=6)
    eira.mark_debility(debility="dazed")
    maddoc.move("clash", 3, 4, target=big, damage_dice=[4])
    maddoc.suffer_harm(from_=big, dice=[8])
    maddoc.move("deaths-door", 3, 5)
    nest.move("persuade", 2, 2, target=big)
    nest.suffer_harm(from_=big, dice=[3])
    eira.move("defy-danger", 5, 3, stat="str", note="dragging maddoc")
    maddoc.drop_gear(maddoc.sheet["gear"][0]["id"])
    wick.move("defy-danger", 5, 5, stat="int")
    wick.drop_gear(wick.sheet["gear"][0]["id"])
    gm.edit_clock(water, filled=4)


def _go_home(gm, water, maddoc, eira, wick, nest):
    gm.start_scene(place="stream again")
    maddoc.move("recover")
    eira.seat.choose(eira.move("make-camp"), "heal")
    nest.seat.choose(nest.move("make-camp"), "clear-debility")
    gm.roll_dice(roll="1d6", dice=[5], visibility="gm")
    gm.start_scene(place="Town", town=True)
    gm.edit_clock(water, filled=5)
    gm.change_attribute("fortunes", by=-1)
    nest.move("persuade", 3, 4)
    wick.add_gear(name="gwilyms knife")
    gm.add_note(text="owe hillfolk 2 goats")
    gm.end_session(1, answers={"learned": True}, personal={wick.id: ["instinct"]})
