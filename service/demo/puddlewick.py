"""Three sessions of Blorbs, with a level saved, a level lost to death, and one rewind."""

from datetime import timedelta
from typing import Any, NamedTuple

from service.demo.stage import Seat, Stage

NAME = "The Puddlewick Affair (sample)"


class Party(NamedTuple):
    gm: Seat
    pip: Seat
    bram: Seat
    sorrel: Seat


async def play(stage: Stage, gm_token: str) -> str:
    founded = await stage.send(
        gm_token, "POST", "/v1/campaigns", {"name": NAME, "ruleset": "blorbs"}
    )
    party = await _gather(Seat(stage, gm_token, f"/v1/campaigns/{founded['id']}"))
    for session in (_the_goose, _the_dam, _the_pike):
        evening = stage.clock.now
        await session(party)
        stage.clock.now = evening + timedelta(weeks=1)
    return str(founded["id"])


def _stats(*values: int) -> dict[str, int]:
    return dict(zip(("grace", "heart", "might", "spark", "unity"), values, strict=True))


async def _gather(gm: Seat) -> Party:
    pip = await gm.invite(
        "Pip",
        class_="tamer",
        stats=_stats(2, 1, 0, 0, -1),
        moves=["best-friend"],
        gear=[{"item": "small-weapon"}, {"item": "pretty-gift"}],
        outfit="A patched yellow raincoat",
    )
    spade = {
        "base": "axe",
        "range": "close",
        "enhancements": ["serrated", "huge"],
        "look": "ancient",
    }
    bram = await gm.invite(
        "Bram",
        class_="warrior",
        stats=_stats(-1, 1, 2, 0, 0),
        moves=["merciless"],
        setup={"customized": spade},
        gear=[{"item": "leather-armour"}],
        outfit="A saucepan, worn as a helmet",
    )
    sorrel = await gm.invite(
        "Sorrel",
        class_="cleric",
        stats=_stats(0, 0, -1, 2, 1),
        moves=["bless"],
        gear=[{"item": "first-aid"}, {"item": "holy-relic"}],
        outfit="Robes that were once curtains",
    )
    await pip.do("bonds", with_=bram.id, text="Bram thinks that I need protecting.")
    await bram.do("bonds", with_=pip.id, text="Pip will get us both killed.")
    await sorrel.do("bonds", with_=bram.id, text="I have stitched Bram up too often.")
    return Party(gm, pip, bram, sorrel)


async def _sheet(player: Seat) -> Any:
    return await player.do("", "GET")


async def _weapon(player: Seat) -> str:
    return str(max((await _sheet(player))["gear"], key=lambda gear: gear["harm"] or 0)["id"])


async def _the_goose(party: Party) -> None:
    gm, pip, bram, sorrel = party
    await gm.do("/sessions", title="The goose at the mill")
    await gm.do("/scenes", place="Puddlewick", town=True)
    await gm.do("/notes", text="The river had shrunk to a trickle, and the mill had stopped.")
    await gm.do("/clocks", name="The dam bursts", segments=6, filled=1, visibility="gm")
    await pip.roll("familiar-faces", 2, 3, note="The miller had not forgotten her hens.")
    await sorrel.roll("whats-going-on", 4, 5, pick="happened lookout in-control")
    await gm.do("/scenes", place="Old Mill")
    goose = (await gm.do("/npcs", name="Old Hiss", health=8))["id"]
    await bram.roll(
        "hard-words", 1, 2, target=goose, note="A goose called Old Hiss barred the door."
    )
    await bram.do("harm", amount=3, source="Old Hiss")
    await bram.roll("harm-move", 3, 3, pick="lose-footing")
    await pip.roll("take-cover", 2, 2)
    await pip.roll("soother", 5, 4, target=goose)
    await pip.roll("charm-creature", 4, 4, target=goose, pick="ride fight secret")
    await gm.do("/notes", text="The goose led the way upstream, to a dam that nobody built.")
    await sorrel.roll("mend-wounds", 5, 3, target=bram.id)
    await gm.do("/sessions/1/end", answers={"learned": True, "overcame": True})


async def _the_dam(party: Party) -> None:
    gm, pip, bram, sorrel = party
    await gm.do("/sessions", title="What the beavers knew")
    await gm.do("/scenes", place="Beaver Dam")
    foreman = (await gm.do("/npcs", name="Foreman Alder", health=6, armour=1))["id"]
    await pip.roll(
        "pluck-heartstrings", 1, 2, target=foreman, note="The beavers were promised more trees."
    )
    blessing = await sorrel.roll("bless", 5, 5, target=bram.id)
    await sorrel.choose(blessing, "stat-boost no-strain unnoticed", stat="might")
    axe = await _weapon(bram)
    picks = "objective terrible-harm little-harm"
    await bram.roll("exchange-blows", 4, 4, target=foreman, weapon=axe, pick=picks)
    leap = await pip.roll(
        "live-dangerously", 2, 3, note="The only way over was along the top of the dam."
    )
    await bram.roll("help-or-hinder", 5, 4, play=leap["id"], pick="help")
    await gm.do(
        "/notes", text="The beavers had built the dam to keep something in, not the water out."
    )
    await pip.do("gear", name="Alder's brass whistle", tags=["loud"])
    await gm.do(f"/characters/{pip.id}/xp", amount=14, reason="Made peace with the beavers")
    await gm.do("/scenes", place="Puddlewick", town=True)
    await pip.do("level-up", advancement="stat", stat="heart")
    await pip.do("save-legacy")
    await sorrel.do("barter", amount=4, reason="The miller's thanks")
    await sorrel.do("gear", item="restore", price=5)
    await gm.do("/sessions/2/end", answers={"learned": True, "overcame": True, "looted": True})


async def _the_pike(party: Party) -> None:
    gm, pip, bram, sorrel = party
    await gm.do("/sessions", title="The thing in the pond")
    await pip.do("level-up", advancement="class-move", move="diplomacy")
    await gm.do("/scenes", place="Blackwater Pond")
    pike = (await gm.do("/npcs", name="Grandmother Pike", health=9, visibility="gm"))["id"]
    await sorrel.roll("detect-magic", 3, 3, note="Something old lay under the water.")
    await gm.do(f"/npcs/{pike}", "PATCH", visibility="table")
    await pip.roll("diplomacy", 1, 2, target=pike, note="Somebody had to wade in and talk.")
    before_the_slip = gm.stage.seq
    await gm.do(f"/characters/{bram.id}/harm", amount=6, source="Grandmother Pike")
    await gm.do("/rewinds", to=before_the_slip, reason="That bite was meant for Pip")
    await pip.do("harm", amount=6, source="Grandmother Pike")
    await pip.roll("hold-on", 2, 3)
    axe = await _weapon(bram)
    picks = "objective terrible-harm little-harm"
    await bram.roll("exchange-blows", 6, 6, target=pike, weapon=axe, pick=picks)
    await sorrel.do(f"/characters/{pip.id}/respawn", restored_by=sorrel.id)
    await bram.roll("exchange-blows", 3, 4, target=pike, weapon=axe, pick="objective little-harm")
    await gm.do("/notes", text="With the pike landed, the river ran to the mill again.")
    bond = (await _sheet(bram))["bonds"][0]["id"]
    new_bond = {"with": pip.id, "text": "I was right about Pip, and I hated it."}
    await bram.do(f"bonds/{bond}/resolution", new_bond=new_bond)
    await pip.do(f"/characters/{bram.id}/bonds/{bond}/agreement", agree=True)
    await gm.do("/sessions/3/end", answers={"overcame": True})
