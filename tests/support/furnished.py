"""A campaign with one of everything, for tests that walk the whole API."""

import json

from tests.support.api import Client
from tests.support.servers import ROOT

DOCUMENT = json.loads((ROOT / "openapi/openapi.json").read_text(encoding="utf-8"))
OPERATIONS = {
    described["operationId"]: (method.upper(), path, described)
    for path, methods in DOCUMENT["paths"].items()
    for method, described in methods.items()
}
# Blorbs, with what it takes for every route to have something to do.
RULES = """
id: furnished
name: Furnished
extends: blorbs
meters: [{id: luck, name: Luck, max: 9}]
attributes:
  - {id: cheer, name: Cheer}
  - {id: cheer, name: Cheer, per: campaign}
  - {id: cheer, name: Cheer, per: npc}
  - {id: plot, name: Plot, per: campaign, type: text, visibility: gm}
  - {id: plot, name: Plot, per: npc, type: text, visibility: gm}
"""


class Furnished:
    """`ids` has a real value for every path parameter."""

    def __init__(self, owner, operation=None):
        owner.upload(RULES)
        gm = self.gm = owner.found("furnished", name="Furnished")
        gm.ruleset = "blorbs"
        self.player = gm.invite()
        pip, self.bram = self.player.create(), gm.create("Bram")
        self.pip = pip = gm.acting_for(pip)
        self.ids = {
            "campaign": gm.id,
            "character": pip.id,
            "session": gm.post("sessions")["result"]["number"],
            "scene": gm.post("scenes", place="Puddlewick", town=True)["result"]["id"],
            "npc": gm.post("npcs", name="Goose", health=6)["result"]["id"],
            "clock": gm.post("clocks", name="Flood", segments=6)["result"]["id"],
            "note": gm.post("notes", text="Rain")["result"]["id"],
            "thread": gm.post("threads", title="The drought")["result"]["id"],
            "webhook": gm.post("webhooks", url="https://hooks.example/", types=[])["id"],
            "invite": gm.post("invites", role="viewer")["id"],
            "bond": pip.post("bonds", with_=self.bram, text="Old friends")["result"]["id"],
            "gear": pip.gain("first-aid"),
            "modifier": pip.post("modifiers", label="Luck", lasts="ongoing")["result"]["modifiers"][
                0
            ]["id"],
            "debility": pip.post("debilities", text="A cough")["result"]["debilities"][0]["id"],
            "user": self.player.user_id,
            "token": owner.post("/v1/me/tokens")["id"] if operation == "revoke_token" else gm.id,
            "move": "empathy",
            "meter": "luck",
            "attribute": "cheer",
            "ruleset": "blorbs",
            "namespace": "com.example.map",
        }
        if operation is None or "metadata" in operation:
            for thing in ("campaign", "character", "npc"):
                gm.put(self.path(f"put_{thing}_metadata"), colour="red")
        pip.correct(xp=30, level=2, health=4)
        pip.post(f"bonds/{self.ids['bond']}/resolution")
        pip.move("empathy", 6, 6)
        if operation == "return_masked_harm":
            pip.move("mend-wounds", 4, 4, target=pip)
        made = pip.post("moves/charm-creature", dice=[6, 6])
        self.ids |= {"play": made["result"]["id"], "command": made["command_id"]}
        if operation == "respawn":
            pip.post("death")
        if operation == "join_scene":
            gm.post("scenes", place="The Weir", characters=[self.bram.id])
        if operation == "start_session":
            gm.post("sessions/1/end")

    def path(self, operation):
        return OPERATIONS[operation][1].format_map(self.ids)

    def example_call(self, member, operation, **options):
        """The operation's own example, with real ids in it."""
        method, _, described = OPERATIONS[operation]
        content = described.get("requestBody", {}).get("content", {})
        body = dict(content.get("application/json", {}).get("example", {}))
        body |= {name: self.bram.id for name in ("with", "to") if isinstance(body.get(name), str)}
        if operation == "accept_invite":
            body["code"] = self.gm.post("invites", role="viewer")["code"]
            member = Client(member.http, None)
        if operation == "import_campaign":
            options["content"] = self.gm.request("GET", "export").content
        required = [
            p["name"]
            for p in described.get("parameters", [])
            if p.get("required") and p["in"] == "query"
        ]
        query = {name: {"confirm": "Furnished", "from": 2, "q": "e"}[name] for name in required}
        query |= {"follow": "false", "after": 0} if operation == "stream_events" else {}
        query |= options.pop("params", {})
        return member.request(
            method, self.path(operation), json=body or None, params=query or None, **options
        )
