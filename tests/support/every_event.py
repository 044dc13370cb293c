"""Plays on from the sample campaign until its log holds every type of event.

`python -m tests.support.every_event FOLDER` writes the fixtures of a new format. Those of a
released format are never written again: they stand for what users have stored.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from service.settings import Settings
from tests.support.api import BLORBS_STATS, Hero, Table
from tests.support.servers import OWNER_TOKEN, Process

RULES = """
id: puddlewick-house-rules
name: Puddlewick house rules
extends: blorbs
meters: [{id: luck, name: Luck, max: 3}]
attributes:
  - {id: keepsakes, name: Keepsakes, type: set, options: [acorn, feather]}
  - {id: favours, name: Favours, per: pair, min: 0}
  - {id: stores, name: Stores, per: campaign, min: 0, max: 3}
  - {id: omen, name: Omen, per: campaign, type: text, visibility: gm}
  - {id: temper, name: Temper, per: npc}
  - {id: motive, name: Motive, per: npc, type: text, visibility: gm}
npcs: [{id: eel, name: Eel, health: 4, damage: 1d4}]
triggers:
  - {event: changed, path: campaign.stores, effects: [{do: change, path: keepsakes, add: acorn}]}
moves:
  - id: forage
    name: Forage
    roll: {dice: 1d6, stats: [heart], against: [1d10, 1d10]}
    outcomes:
      strong:
        effects:
          - {do: change, path: campaign.stores, by: 1d6}
          - {do: change, path: stats.spark, by: 1}
          - {do: change, path: target.temper, by: 1}
  - id: dig-deep
    name: Dig Deep
    target: own-play
    outcome:
      effects: [{do: adjust-roll, value: 1, xp_cost: 1}, {do: mark, id: spent, until: scene}]
"""


def play_an_epilogue(gm):
    pip, bram, sorrel = (Hero(gm, each) for each in gm.get()["characters"])
    gm.upload(RULES)
    gm.put("ruleset", ruleset="puddlewick-house-rules")
    gm.patch(name="The Puddlewick Affair", settings={"table_dice": "gm"})
    gm.post("sessions")
    gm.patch("sessions/4", title="Loose ends")
    scene = gm.post("scenes", place="The Weir")["result"]["id"]
    gm.patch(f"scenes/{scene}", downtime=True)
    _keep_the_books(pip, bram)
    _put_a_mistake_right(gm, pip, bram)
    _take_a_beating(pip, sorrel)
    _dress_the_world(gm)
    _follow_a_thread(gm, pip)
    _mend_the_record(gm, pip, bram)
    _change_attributes(gm, bram, sorrel)
    bram.move("dig-deep", play=bram.move("live-dangerously", 4, 4)["id"])
    pip.move("charm-creature", 6, 6, visibility="gm")
    gm.post("scenes", place="Puddlewick", town=True)
    gm.undo(gm.undo(pip.post("barter", amount=2)))
    gm.create("A trial").delete()
    _move_in(gm)
    gm.post("sessions/4/end")
    _edit_the_recap(gm)


def _edit_the_recap(gm):
    first, second, third, *_ = (s["id"] for s in gm.get("sessions/3/recap")["turning_points"])
    edits = {"pin": [first], "hide": [second], "rewrite": {third: "The pike was landed."}}
    gm.patch("sessions/3/recap", summary="The river runs again.", **edits)
    gm.patch("sessions/3/recap", restore=[second])
    gm.post("sessions/3/recap/publication")


def _keep_the_books(pip, bram):
    pip.patch(relations=["The miller, on better terms"])
    pip.post("meters/luck", amount=2)
    pip.move("empathy", 6, 6)
    pip.post("holds/empathy/spend", option="truth")
    gear = pip.gain("shield")
    pip.patch(f"gear/{gear}", worn=False)
    pip.post(f"gear/{gear}/give", to=bram)
    bond = pip.sheet["bonds"][0]["id"]
    pip.patch(f"bonds/{bond}", text="Bram was right.")
    pip.post(f"bonds/{bond}/resolution")
    pip.post(f"bonds/{bond}/agreement", agree=False)
    pip.delete(f"bonds/{bond}")
    bram.correct(stats={"heart": 2})


def _put_a_mistake_right(gm, pip, bram):
    steps = [{"path": f"{pip.path}/{path}", "body": {"amount": 2}} for path in ("xp", "barter")]
    mistake = gm.post("batches", steps=steps)["command_id"]
    pip.post("barter/give", to=bram, amount=1)
    instead = [{"path": f"{bram.path}/xp", "body": {"amount": 2}}]
    gm.post(f"commands/{mistake}/retraction", reason="It was Bram", accept=True, instead=instead)
    crane = gm.post("npcs", name="A crane", health=3)["result"]["id"]
    gm.post(f"commands/{gm.delete(f'npcs/{crane}')['command_id']}/retraction")


def _take_a_beating(pip, sorrel):
    pip.post("harm", roll="1d4+5", dice=[1])
    pip.move("hold-on", 6, 6)
    sorrel.move("mend-wounds", 3, 3, target=pip)
    pip.post("debilities", text="A limp")
    pip.move("rest-and-relaxation", inputs={"days": 3, "debilities": ["A limp"]})


def _dress_the_world(gm):
    gm.post("dice", roll="3d6kh2", note="The weather")
    for kind, fields, change in (
        ("npcs", {"name": "A heron"}, {"armour": 1}),
        ("clocks", {"name": "The thaw", "segments": 4}, {"filled": 1}),
        ("notes", {"text": "There were eggs."}, {"text": "There were many eggs."}),
    ):
        path = f"{kind}/{gm.post(kind, **fields, visibility='gm')['result']['id']}"
        gm.patch(path, **change)
        gm.patch(path, visibility="table")
        gm.delete(path)


def _follow_a_thread(gm, pip):
    spy = gm.post(
        "npcs", name="A spy", description="All ears.", pronouns="she/her", visibility="gm"
    )
    about = [pip.id, spy["result"]["id"]]
    thread = gm.post("threads", title="The eggs", about=about, session=3, visibility="gm")
    path = f"threads/{thread['result']['id']}"
    gm.patch(path, text="Whose are they?")
    gm.patch(path, visibility="table")
    gm.patch(path, status="abandoned")
    gm.patch(path, status="open")
    gm.patch(path, status="resolved", outcome="The heron's.")
    gm.post("notes", title="Shells", text="Blue, and speckled.", about=about, session=3)
    gm.delete(f"threads/{gm.post('threads', title='A slip of the pen')['result']['id']}")


def _mend_the_record(gm, pip, bram):
    gm.patch(f"plays/{gm.items('plays')[0]['id']}", note="It began with a bun.")
    gm.patch(f"scenes/{gm.items('scenes')[0]['id']}", place="Puddlewick Green")
    pip.patch(pronouns="she/her", description="Small, and sure of herself.")
    candles = pip.post("gear", name="Candle", quantity=4, description="Beeswax.")
    path = f"gear/{candles['result']['gear'][-1]['id']}"
    pip.post(f"{path}/use")
    pip.post(f"{path}/give", to=bram, quantity=2)
    for _ in range(2):
        gm.post("npcs", name="Rat", minor=True)


def _move_in(gm):
    gm.post("members", name="A co-GM", role="gm", external_id="chat:1")
    gm = gm.invite_delegate().acting_as("chat:1")
    gm.put("metadata/com.example.map", zoom=1.5)
    veteran = {"class_": "tamer", "stats": BLORBS_STATS, "level": 2, "health": 4, "xp": 3}
    veteran["advancements"] = [{"advancement": "stat", "stat": "heart"}]
    for name, other in (("Fen", "Reed"), ("Reed", "Fen")):
        ties = {
            "bonds": [{"with": other, "text": "We rowed."}],
            "attributes": {"favours": {other: 1}},
        }
        gm.post("characters/import", name=name, gear=["shield"], **veteran, **ties)


def _change_attributes(gm, bram, sorrel):
    eel = gm.post("npcs", template="eel", attributes={"motive": "Hunger"})["result"]["id"]
    gm.post(f"npcs/{eel}/attributes/motive", to="Revenge")
    gm.post("attributes/omen", to="A red sky")
    bram.post("attributes/favours", with_=sorrel, by=2, reason="The rope")
    sorrel.move("forage", 6, 1, 2, target=eel, effect_dice=[5])


def answers(gm):
    """What a later release must still say of this campaign."""
    lists = ("characters", "events", "plays", "sessions", "scenes", "npcs", "clocks", "notes")
    return {path: gm.items(path) for path in (*lists, "threads")} | {
        "characters at the end of session 2": gm.items("characters", at_session=2),
        "the campaign's attributes": gm.get()["attributes"],
        "session 3": gm.get("sessions/3/log"),
        "verification": gm.get("verification"),
    }


def write_fixtures(folder):
    folder.mkdir(parents=True, exist_ok=True)
    settings = Settings(
        data_dir=Path(tempfile.mkdtemp()),
        owner_token=OWNER_TOKEN,
        rate_limit=0,
        send_webhooks=False,
    )
    with Process(settings, "--demo") as server:
        blorbs, *others = server.owner.items("/v1/campaigns")
        for other in others:
            server.owner.delete(f"/v1/campaigns/{other['id']}", confirm=other["name"])
        gm = Table(server.http, OWNER_TOKEN, blorbs["id"])
        play_an_epilogue(gm)
        (folder / "campaign.jsonl").write_bytes(gm.export())
        lines = (
            f"{json.dumps(name)}: {json.dumps(answer)}" for name, answer in answers(gm).items()
        )
        (folder / "answers.json").write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")
    shutil.move(settings.data_dir / settings.sqlite_name, folder / settings.sqlite_name)
    shutil.rmtree(settings.data_dir)


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
