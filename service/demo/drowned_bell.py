"""Two untidy sessions of Dungeon World: a latecomer, a hireling, a quest, an undo, a level."""

from datetime import timedelta
from typing import Any, NamedTuple

from service.demo.stage import Seat, Stage

NAME = "The Drowned Bell (sample)"
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class Party(NamedTuple):
    gm: Seat
    hob: Seat
    isolde: Seat
    maud: Seat


async def play(stage: Stage, gm_token: str) -> str:
    founded = await stage.send(
        gm_token, "POST", "/v1/campaigns", {"name": NAME, "ruleset": "dungeon-world"}
    )
    evening = stage.clock.now
    party = await _gather(Seat(stage, gm_token, f"/v1/campaigns/{founded['id']}"))
    porter = await _the_causeway(party)
    stage.clock.now = evening + timedelta(weeks=1)
    await _the_belfry(party, porter)
    return str(founded["id"])


def _scores(*values: int) -> dict[str, int]:
    return dict(zip(_ABILITIES, values, strict=True))


async def _gather(gm: Seat) -> Party:
    hob = await gm.invite(
        "Hob",
        class_="fighter",
        attributes=_scores(16, 13, 15, 8, 12, 9),
        picks={
            "race": "dwarf",
            "alignment": "good",
            "defenses": "chainmail-and-gear",
            "extra": ["shield", "coins"],
            "weapon-base": "hammer",
            "weapon-range": "close",
            "enhancements": ["hooks-and-spikes", "huge"],
            "weapon-look": "ancient",
        },
        outfit="Waders, over everything",
    )
    isolde = await gm.invite(
        "Isolde",
        class_="wizard",
        attributes=_scores(9, 13, 12, 16, 15, 8),
        picks={
            "race": "elf",
            "alignment": "neutral",
            "defenses": "leather-armor",
            "armament": "staff",
            "extra": "healing-potion",
            "spellbook": ["magic-missile", "contact-spirits", "alarm"],
        },
        outfit="A gown from a college that wants it back",
    )
    maud = await gm.invite(
        "Maud",
        class_="cleric",
        attributes=_scores(13, 8, 15, 9, 16, 12) | {"deity": "The Ferrywoman"},
        picks={
            "race": "dwarf",
            "alignment": "good",
            "defenses": "chainmail",
            "armament": "mace",
            "extra": "healing-potion",
            "domain": "what-lies-beneath",
            "petition": "offering",
        },
        outfit="An oilskin cassock",
    )
    await hob.do("bonds", with_=isolde.id, text="Isolde would drown in a puddle without me.")
    await isolde.do("bonds", with_=maud.id, text="Maud knows more of that bell than she says.")
    await maud.do("bonds", with_=hob.id, text="I will get Hob to a service yet.")
    return Party(gm, hob, isolde, maud)


async def _gear(player: Seat, item: str) -> Any:
    return next(each["id"] for each in (await player.do("", "GET"))["gear"] if each["item"] == item)


async def _the_causeway(party: Party) -> str:
    """Returns the hireling."""
    gm, hob, isolde, maud = party
    await gm.do("/sessions", title="Low tide")
    await gm.do("/scenes", place="Eelmarket", town=True)
    await gm.do("/notes", text="The bell of the sunken abbey had begun to ring at night.")
    await gm.do("/threads", title="Silence the bell", text="Eelmarket has not slept for a week.")
    await isolde.roll("prepare-spells", inputs={"spells": ["magic-missile", "contact-spirits"]})
    await maud.roll("commune", inputs={"spells": ["cure-light-wounds", "bless"]})
    await isolde.roll("spout-lore", 1, 2, note="Isolde was sure that the abbey had no bell.")
    await hob.roll("recruit", 3, 4, situations=["share-of-loot"], pick="hire")
    skills = {"loyalty": 1, "warrior": 2, "cost": "money"}
    porter = (await gm.do("/npcs", template="hireling", name="Wet Tam", attributes=skills))["id"]
    await hob.do("barter", amount=-5, reason="Wet Tam's first wages")

    await gm.do("/scenes", place="The Causeway")
    await gm.do("/npcs", template="frogman", count=2)
    npcs = {each["name"]: each["id"] for each in (await gm.do("/npcs", "GET"))["items"]}
    first, second = npcs["Frogman 1"], npcs["Frogman 2"]
    await maud.roll("discern-realities", 1, 3, note="The reeds on both sides stood up.")
    await maud.suffer(first, 5)
    hammer = await _gear(hob, "signature-weapon")
    await hob.roll("call-on-a-hireling", target=porter, inputs={"skill": "warrior"})
    await hob.roll("hack-and-slash", 3, 3, 6, target=first, weapon=hammer)
    await hob.suffer(first, 4)
    await isolde.roll("magic-missile", 2, 4, 4, 4, target=second, pick="forget")
    await isolde.roll("defy-danger", 1, 3, stat="dex", note="The tide came back early.")
    await isolde.do("debilities", debility="sick")
    await maud.roll("cure-light-wounds", 5, 4, 3, target=maud.id)
    answers = {"learned": True, "overcame": True}
    await gm.do("/sessions/1/end", answers=answers, personal={hob.id: ["alignment"]})
    return str(porter)


async def _the_belfry(party: Party, porter: str) -> None:
    gm, hob, isolde, maud = party
    await gm.do("/sessions", title="Who rings it")
    await gm.do("/scenes", place="The Abbey Steps")
    for each in (hob, isolde, maud):
        await each.roll("make-camp")
    await isolde.roll("prepare-spells", inputs={"spells": ["magic-missile", "alarm"]})
    await hob.roll("order-hirelings", 1, 3, target=porter, note="Wet Tam would not go in first.")

    await gm.do("/scenes", place="The Belfry")
    await gm.do("/notes", text="Somebody was up there already, unscrewing the clapper.")
    finch = await gm.invite(
        "Finch",
        class_="thief",
        attributes=_scores(9, 16, 12, 13, 8, 15),
        picks={
            "race": "halfling",
            "alignment": "chaotic",
            "armament": "dagger-and-short-sword",
            "ranged": "ragged-bow",
            "extra": "adventuring-gear",
            "poison": "goldenroot",
        },
        outfit="Somebody else's boots",
    )
    await finch.roll("tricks-of-the-trade", 2, 2, note="The clapper fell through three floors.")
    sexton = (await gm.do("/npcs", template="ghoul", name="The Sexton"))["id"]
    await maud.roll("bless", 3, 4, target=hob.id, pick="penalty")
    await gm.acting_for(hob).suffer(sexton, 6)
    await gm.do(f"/commands/{gm.stage.command}/undo", reason="Finch was nearer the stairs")
    await finch.suffer(sexton, 6)
    bow = await _gear(finch, "ragged-bow")
    await finch.roll("volley", 3, 3, 2, target=sexton, weapon=bow, pick="ammo")
    await isolde.roll("magic-missile", 1, 2, target=sexton)
    hammer = await _gear(hob, "signature-weapon")
    await hob.roll("hack-and-slash", 4, 5, 8, target=sexton, weapon=hammer, pick="avoid")
    await maud.roll("end-a-spell", inputs={"spell": "bless"})
    await maud.roll("cure-light-wounds", 4, 4, 4, target=finch.id, pick="forget")
    await gm.do("/notes", text="The Sexton had been ringing to keep something else asleep.")
    [bell] = (await gm.do("/threads", "GET"))["items"]
    outcome = "The bell is silent, and Eelmarket may come to regret it."
    await gm.do(f"/threads/{bell['id']}", "PATCH", status="resolved", outcome=outcome)
    await gm.do("/threads", title="What sleeps under the abbey?", about=[sexton])
    await gm.do("/clocks", name="The sleeper wakes", segments=6, filled=1, visibility="gm")
    await finch.do("barter", amount=40, reason="The abbey's poor box")

    await gm.do("/scenes", place="Eelmarket", town=True)
    answers = {"learned": True, "overcame": True, "looted": True}
    personal = {isolde.id: ["alignment"], finch.id: ["alignment"]}
    await gm.do("/sessions/2/end", answers=answers, personal=personal)
    picks = {"ability": "constitution", "spell": "charm-person"}
    await isolde.do("level-up", advancement="advanced-move", move="arcane-ward", picks=picks)
