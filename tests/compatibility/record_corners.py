"""Scripted play of the homebrew, for the parts of the engine that seeded play seldom reaches."""

from random import Random

from tests.compatibility.recorder import Recorder

STATS = {"brawn": 2, "wits": 0, "nerve": -1}
HEIRLOOM = {"heirloom": {"head": "maul", "work": ["honed", "tarred"]}}
WARDEN = {"class": "warden", "stats": STATS, "moves": ["rally"], "setup": HEIRLOOM}
WITCH = {"class": "witch", "stats": STATS, "moves": ["hex", "night-eyes"]}
BARE = "{id: bare, name: Bare, stats: [{id: brawn, name: Brawn}]}"


class Script:
    def __init__(self, server, rules):
        self.table = Recorder(server, Random(0), veto=lambda receipt: False)
        for each in (rules, BARE):
            self.table.record("POST", "/v1/rulesets", each)
        founding = {"name": "Corners", "ruleset": "saltmarsh"}
        self.table.campaign = self.table.record("POST", "/v1/campaigns", founding)["result"]["id"]

    def post(self, path, /, **body):
        """The id of the result, if it has one."""
        steps = len(self.table.steps)
        self.receipt = self.table.command(path, body)
        assert len(self.table.steps) > steps, f"The server would roll for {path} {body}"
        return self.receipt and self.receipt["result"].get("id")

    def of(self, character, path, /, **body):
        return self.post(f"characters/{character}/{path}", **body)

    def move(self, character, move, /, *dice, **body):
        return self.of(character, f"moves/{move}", **({"dice": dice} if dice else {}), **body)

    def party(self, *names):
        return [self.post("characters", name=name, **WARDEN) for name in names]


def play_the_corners(server, rules):
    script = Script(server, rules)
    for part in (_creation, _requests, _damage_dice, _help, _choices, _growth, _undo, _campaign):
        part(script)
    return script.table.steps


def _creation(s):
    for wrong in (
        {"class": None},
        {"moves": []},
        {"moves": ["hex"]},
        {"moves": ["wade"]},
        {"stats": {"brawn": 2}},
        {"stats": STATS | {"wits": 2}},
        {"setup": {}},
        {"setup": {"heirloom": {"head": "maul", "work": ["twinned", "honed"]}}},
        {"gear": [{"item": "mail"}] * 3},
        {"gear": [{"item": "knife", "tags": ["bone", "steel"]}]},
        {"gear": [{"item": "knife", "tags": ["steel"]}], "max_health": 20, "base_health": 5},
    ):
        s.post("characters", name="Ash", **WARDEN | wrong)


def _requests(s):
    bo, cy = s.party("Bo", "Cy")
    s.move(bo, "wade", 3, 4)
    s.move(bo, "wade", 7, 4, stat="wits")
    s.move(bo, "wade", 3, 4, stat="wits", situations=["high-tide"])
    s.move(bo, "wade", 3, 4, stat="wits", damage_dice=[1])
    s.move(bo, "wade", 3, 4, stat="wits", target=s.table.campaign)
    s.move(bo, "lend-a-hand", 3, 4)
    s.move(bo, "read-omens", 3, 4, inputs={"bones": 7})
    s.move(bo, "tend", 3, 4, inputs={"ills": 1})
    s.of(bo, "holds/keep-watch/spend", option="push")
    s.of(bo, "debilities")
    for debility in ("shaken", "lame"):
        s.of(bo, "debilities", debility=debility)
    s.of(bo, "barter", amount=5)
    for ills in ([], ["gout"], "lame", []):
        s.move(bo, "tend", 4, 4, inputs={"ills": ills})
    s.of(cy, "harm", amount=6)
    s.of(cy, "gear", item="tonic")
    s.move(cy, "tend", 2, 3, target=cy, inputs={"hours": 8})
    s.move(cy, "carouse")
    s.move(cy, "carouse")
    s.of(cy, "harm", amount=30)
    s.move(cy, "cling", 4, 4)
    s.of(cy, "harm", amount=1)
    for roll in ("2d6kh3", "100d6+1d6"):
        s.post("dice", roll=roll, dice=[1, 1])


def _damage_dice(s):
    [di] = s.party("Di")
    foe = s.post("npcs", name="Eel", health=120, armour=1)
    gaff = s.of(di, "gear", item="gaff") and s.receipt["result"]["gear"][-1]["id"]
    for again in ([1, 1, 3], [5, 2, 3], [3]):
        play = s.move(di, "brawl", 5, 5, target=foe, weapon=gaff, damage_dice=[5, 2])
        s.post(f"plays/{play}/choices", options=["heavy", "wild"], damage_dice=again)
    # The miss deals damage, so its dice stay when the roll becomes a hit.
    play = s.move(di, "brawl", 1, 2, target=foe, weapon=gaff, damage_dice=[5, 2, 4])
    s.post(f"plays/{play}/amendments", reason="Miscounted", modifier=6)
    s.post(f"plays/{play}/choices", options=["heavy"], damage_dice=[1, 1, 3])
    for faces in ([7, 2], [7], [7, 5]):
        play = s.move(di, "brawl", 5, 5, target=foe)
        s.post(f"plays/{play}/choices", options=["heavy", "open-up"], damage_dice=faces)
    play = s.move(di, "brawl", 5, 5, target=foe)
    s.post(f"plays/{play}/choices", options=["pull"], damage_dice=[1])
    s.move(di, "swear", 6, 5, 5, mode="advantage")
    s.post(f"plays/{s.receipt['result']['id']}/choices", options=["fierce", "sure"])
    for situations in ([], ["dark"]):
        dice = (1, 1, 2) if not situations else (1, 2)
        s.move(di, "brawl", *dice, target=foe, situations=situations, damage_dice=[3, 6])
    play = s.move(di, "brawl", 1, 2, target=foe, damage_dice=[3, 6])
    s.post(f"npcs/{foe}/harm", amount=3)
    s.post(f"plays/{play}/amendments", reason="Too late", modifier=-1)
    play = s.move(di, "brawl", 5, 5, target=foe)
    s.table.command(f"npcs/{foe}", method="DELETE")
    s.post(f"plays/{play}/choices", options=["open-up"], damage_dice=[2])


def _help(s):
    ed, fay, gil = s.party("Ed", "Fay", "Gil")
    s.of(ed, "xp", amount=9)
    play = s.move(ed, "wade", 1, 1, stat="wits")
    s.move(fay, "wade", 3, 4, stat="wits", play=play)
    s.move(fay, "dig-deep", play=play)
    s.move(fay, "lend-a-hand", 5, 5, play=play, target=gil)
    for _ in range(2):
        s.move(ed, "dig-deep", play=play)
    for dice in ((5, 5), (5, 6), (6, 6)):
        helped = s.move(fay, "lend-a-hand", *dice, play=play)
    s.post(f"plays/{helped}/amendments", reason="Too late", modifier=-5)
    s.move(fay, "lend-a-hand", 6, 6, target=gil)
    play = s.move(gil, "wade", 1, 2, stat="wits")
    s.post(f"plays/{play}/amendments", reason="Uphill", modifier=-2)
    play = s.move(gil, "keep-watch", 4, 4, stat="wits", visibility="gm")
    for link in range(9):
        play = s.move((fay, gil)[link % 2], "lend-a-hand", 4, 4, play=play)


def _choices(s):
    hal, ivy = s.party("Hal", "Ivy")
    s.post("sessions")
    play = s.move(hal, "swear", 4, 5, target=ivy)
    first, second = (each["id"] for each in s.receipt["result"]["pending"])
    s.post(f"plays/{play}/choices", options=["sure"])
    s.post(f"plays/{play}/choices", options=["sure", "sure"], choice=first)
    s.post(f"plays/{play}/choices", options=["scar"], choice=second, text="A notch")
    for choice, option in ((first, "again"), (second, "fear")):
        s.post(f"plays/{play}/choices", options=[option], choice=choice)
    s.post(f"plays/{play}/choices", options=["sore", "dull"])
    s.post(f"plays/{play}/choices", options=["sure"])
    play = s.move(ivy, "swear", 5, 6)
    s.table.command("sessions/1", {"characters": [hal, ivy], "title": "Low water"}, "PATCH")
    s.post("sessions/1/end", answers={"cargo": True}, personal={hal: ["oath"]})
    s.table.record("GET", f"plays/{play}")
    s.post(f"plays/{play}/amendments", reason="Too late", modifier=1)


def _growth(s):
    jo, [kit] = s.post("characters", name="Jo", **WITCH), s.party("Kit")
    s.of(jo, "xp", amount=60)
    for body in (
        {"advancement": "stat"},
        {"advancement": "tale", "stat": "wits"},
        {"advancement": "own-move"},
        {"advancement": "own-move", "move": "rally"},
        {"advancement": "other-move", "move": "heirloom", "setup": HEIRLOOM},
    ):
        s.of(jo, "level-up", **body)
    s.of(jo, f"gear/{s.receipt['result']['gear'][-1]['id']}/give", to=kit)
    s.of(jo, "corrections", reason="A slip", saved_level=5)
    s.of(jo, "corrections", reason="A slip", health=99)
    s.of(jo, "death")
    s.of(jo, "respawn", restored_by=kit)
    s.of(jo, "respawn")


def _undo(s):
    lee, mo = s.party("Lee", "Mo")
    s.of(lee, "bonds", **{"with": mo}, text="Sworn")
    bonded = s.receipt["command_id"]
    s.move(lee, "lend-a-hand", 5, 5, target=mo)
    s.move(mo, "wade", 4, 4, stat="brawn")
    s.post(f"commands/{bonded}/undo")
    s.post(f"commands/{bonded}/undo", cascade=True)
    undone = s.receipt["command_id"]
    s.post(f"commands/{bonded}/undo")
    s.post(f"commands/{undone}/undo")


def _campaign(s):
    [ned] = s.party("Ned")
    s.table.command("ruleset", {"ruleset": "bare"}, "PUT")
    s.table.command("", {"settings": {"table_dice": "nobody"}}, "PATCH")
    s.move(ned, "wade", 4, 4, stat="brawn")
