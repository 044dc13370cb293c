"""Random Blorbs commands. Most are legal, since they start from the sheets; many are not."""

from typing import NamedTuple
from uuid import UUID

from tests.support.api import BLORBS_STATS

NOBODY = str(UUID(int=1))
WEAPON = {"customized": {"base": "axe", "range": "close", "enhancements": ["sharp", "serrated"]}}
_CLASSES = [
    {"class": "tamer", "moves": ["best-friend"]},
    {"class": "cleric", "moves": ["bless"], "gear": [{"item": "first-aid"}]},
    {"class": "warrior", "moves": ["merciless"], "setup": WEAPON},
    {"class": "rogue", "moves": ["backstab", "trap-sense"]},
]
_ADVANCEMENTS = [
    {"advancement": "stat", "stat": "might"},
    {"advancement": "great-stat", "stat": "grace"},
    {"advancement": "other-move", "move": "customized", "setup": WEAPON},
    {"advancement": "homestead", "note": "A hollow log"},
    {"advancement": "new-class", "class": "bard", "moves": ["shout", "carouse"]},
]
_MOVES = [
    "charm-creature", "empathy", "exchange-blows", "protect-target", "whats-going-on",
    "mend-wounds", "follow-up", "pluck-heartstrings", "harm-move", "hold-on", "no-such-move",
]  # fmt: skip


class Order(NamedTuple):
    method: str
    path: str
    body: dict | None = None


class Improviser:
    """Thinks of one command, given what a GM sees of the campaign."""

    def __init__(self, rng, seen):
        self.rng, self.seen = rng, seen
        self.sheets = seen["characters"]["items"]
        self.sheet = rng.choice(self.sheets) if self.sheets else None

    def order(self):
        if len(self.sheets) < 2:
            return self.create()
        ideas = {
            self.move: 8, self.choose: 5, self.grow: 6, self.suffer: 3, self.keep_books: 4,
            self.bond: 3, self.change_a_roll: 3, self.run_the_table: 4, self.dress_the_world: 3,
            self.create: 1,
        }  # fmt: skip
        if self.sheet["status"] == "dead":
            ideas[self.respawn] = 40
        return self.rng.choices(list(ideas), list(ideas.values()))[0]()

    def act(self, path, method="POST", **body):
        return Order(method, f"characters/{self.sheet['id']}/{path}", body or None)

    def any_id(self, things, key="id"):
        return self.rng.choice(things)[key] if things else NOBODY

    def other(self):
        return self.any_id([each for each in self.sheets if each is not self.sheet])

    def create(self):
        body = {"name": self.rng.choice(["Pip", "Bräm", '"Moss" 🐸']), "stats": BLORBS_STATS}
        return Order("POST", "characters", body | self.rng.choice(_CLASSES))

    def move(self):
        rng, npcs = self.rng, self.seen["npcs"]["items"]
        extras = [{}, {"mode": "advantage"}, {"dice": [rng.randint(1, 7), 5]}, {"visibility": "gm"}]
        target = rng.choice([None, self.other(), self.any_id(npcs) if npcs else None])
        move = rng.choice(_MOVES + self.sheet["moves"] * 2)
        weapon = self.any_id(self.sheet["gear"][-1:])
        return self.act(f"moves/{move}", target=target, weapon=weapon, **rng.choice(extras))

    def choose(self):
        waiting = self.seen["pending"]["items"]
        if not waiting:
            return self.move()
        asked = self.rng.choice(waiting)
        if asked["kind"] == "bond":
            path = f"characters/{asked['character_id']}/bonds/{asked['id']}/agreement"
            return Order("POST", path, {"agree": self.rng.random() < 0.8})
        count = asked["max"] - (self.rng.random() < 0.1)
        options = [each["id"] for each in self.rng.sample(asked["options"], count)]
        body = {"options": options, "text": "A limp", "stat": "might"}
        return Order("POST", f"plays/{asked['play_id']}/choices", body)

    def grow(self):
        if self.sheet["xp"] < self.sheet["xp_to_level"]:
            return self.rng.choice([self.act("xp", amount=30)] * 3 + [self.act("save-legacy")])
        if self.sheet["level"] > self.sheet["saved_level"] and self.rng.random() < 0.5:
            return self.act("save-legacy")
        return self.act("level-up", **self.rng.choice(_ADVANCEMENTS))

    def suffer(self):
        harm = [self.act("harm", amount=self.rng.randint(0, 6)), self.act("harm", roll="1d4+1")]
        return self.rng.choice([*harm, self.act("healing", amount=2), self.act("death")])

    def respawn(self):
        return self.act("respawn", restored_by=self.rng.choice([None, None, self.other()]))

    def keep_books(self):
        rng, sheet = self.rng, self.sheet
        gear, hold = self.any_id(sheet["gear"]), self.any_id(sheet["holds"], "move")
        return rng.choice(
            [
                self.act("gear", item=rng.choice(["shield", "restore", "first-aid"])),
                self.act(f"gear/{gear}/give", to=self.other()),
                self.act(f"gear/{gear}/use"),
                self.act("barter", amount=rng.randint(-6, 3)),
                self.act(
                    "modifiers", label="Luck", lasts=rng.choice(["forward", "ongoing"]), value=1
                ),
                self.act(
                    f"holds/{hold}/spend",
                    option=rng.choice(["truth", "opening"]),
                    target=self.other(),
                ),
                self.act("debilities", text="A cough"),
                self.act("corrections", reason="So be it", stats={"spark": rng.randint(-1, 2)}),
                self.act("", "PATCH", name=rng.choice(["Pip", "Pip II"])),
                self.act("xp", amount="many"),
            ]
        )

    def bond(self):
        if not self.sheet["bonds"]:
            return self.act("bonds", **{"with": self.other(), "text": "We go back."})
        new_bond = {"with": self.other(), "text": "And forward."}
        return self.act(f"bonds/{self.any_id(self.sheet['bonds'])}/resolution", new_bond=new_bond)

    def change_a_roll(self):
        play = self.any_id(self.seen["plays"]["items"][-1:])
        if self.sheet["bonds"] and self.rng.random() < 0.5:
            return self.act("moves/help-or-hinder", play=play)
        body = {"reason": "Miscounted", "modifier": self.rng.choice([-4, 4])}
        return Order("POST", f"plays/{play}/amendments", body)

    def run_the_table(self):
        rng, session = self.rng, self.seen[""]["session"]
        cast = rng.choice([None, [self.sheet["id"]]])
        scene = {
            "place": rng.choice(["Mill", "Pond"]),
            "town": rng.random() < 0.7,
            "characters": cast,
        }
        turn = Order("POST", "sessions", {})
        if session:
            turn = Order(
                "POST", f"sessions/{session['number']}/end", {"answers": {"learned": True}}
            )
        settings = Order("PATCH", "", {"settings": {"xp_on_miss": rng.random() < 0.7}})
        return rng.choices(
            [turn, Order("POST", "scenes", scene), settings], [2 if session else 6, 3, 1]
        )[0]

    def dress_the_world(self):
        seen = {"visibility": self.rng.choice(["table", "gm"])}
        npc = f"npcs/{self.any_id(self.seen['npcs']['items'])}"
        return self.rng.choice(
            [
                Order("POST", "npcs", {"name": "Goose", "health": 9} | seen),
                Order("POST", "npcs", {"name": "Pike", "health": 5, "armour": 1} | seen),
                Order("PATCH", npc, seen),
                Order("DELETE", npc),
                Order("POST", "notes", {"text": "It rains.\n\\ \u2028"} | seen),
                Order("POST", "dice", {"roll": "3d6kh2"} | seen),
            ]
        )
