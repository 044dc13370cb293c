"""Random commands. Most are legal, since they start from the sheets; many are not."""

from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from tests.support.api import BLORBS_STATS

CAPES = Path(__file__).with_name("capes.yaml").read_text(encoding="utf-8")
CAPES_STATS = {"danger": 1, "savior": 0}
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
    """Thinks of one Blorbs command, given what a GM sees of the campaign."""

    GAME, STAT, ADVANCEMENTS = "blorbs", "might", _ADVANCEMENTS

    def __init__(self, rng, seen):
        self.rng, self.seen = rng, seen
        self.sheets = seen["characters"]["items"]
        self.sheet = rng.choice(self.sheets) if self.sheets else None

    def order(self, only=()):
        """`only` names the ideas to draw from."""
        if len(self.sheets) < 2:
            return self.create()
        ideas = {getattr(self, name): 1 for name in only} or self.ideas()
        return self.rng.choices(list(ideas), list(ideas.values()))[0]()

    def ideas(self):
        ideas = {
            self.move: 8, self.choose: 5, self.grow: 6, self.suffer: 3, self.keep_books: 4,
            self.bond: 3, self.change_a_roll: 3, self.run_the_table: 4, self.dress_the_world: 3,
            self.create: 1, self.edit_a_recap: 2, self.tell_the_story: 3, self.move_in: 1,
        }  # fmt: skip
        if self.sheet["status"] == "dead":
            ideas[self.respawn] = 40
        return ideas

    def act(self, path, method="POST", **body):
        return Order(method, f"characters/{self.sheet['id']}/{path}", body or None)

    def any_id(self, things, key="id"):
        return self.rng.choice(things)[key] if things else NOBODY

    def other(self):
        return self.any_id([each for each in self.sheets if each is not self.sheet])

    def create(self):
        body = {"name": self.rng.choice(["Pip", "Bräm", '"Moss" 🐸']), "stats": BLORBS_STATS}
        return Order("POST", "characters", body | self.rng.choice(_CLASSES))

    def move_in(self):
        """A copy of a sheet, with a bond that waits for the next such copy."""
        awaiting = {"with": "Twin", "text": "We were parted."}
        sheet = self.sheet | {"name": "Twin", "bonds": [*self.sheet["bonds"], awaiting]}
        return Order("POST", "characters/import", sheet)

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
        body = {"options": options, "text": "A limp", "stat": self.STAT}
        return Order("POST", f"plays/{asked['play_id']}/choices", body)

    def grow(self):
        if self.sheet["xp"] < self.sheet["xp_to_level"]:
            return self.rng.choice([self.act("xp", amount=30)] * 3 + [self.act("save-legacy")])
        if self.sheet["level"] > self.sheet["saved_level"] and self.rng.random() < 0.5:
            return self.act("save-legacy")
        return self.act("level-up", **self.rng.choice(self.ADVANCEMENTS))

    def suffer(self):
        harm = [self.act("harm", amount=self.rng.randint(0, 6)), self.act("harm", roll="1d4+1")]
        return self.rng.choice([*harm, self.act("healing", amount=2), *[self.act("death")] * 2])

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
                self.act(f"gear/{gear}", "PATCH", quantity=rng.randint(1, 4)),
                self.act(f"gear/{gear}/give", to=self.other(), quantity=rng.randint(1, 2)),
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
                self.act("corrections", reason="A slip", level=1, max_health=rng.randint(3, 9)),
                Order("DELETE", f"characters/{sheet['id'] if self.sheets[2:] else NOBODY}"),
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
        if self.rng.random() < 0.25:
            body = {
                "reason": "Misheard",
                "target": self.any_id(self.seen["npcs"]["items"] or self.sheets),
            }
        return Order("POST", f"plays/{play}/amendments", body)

    def run_the_table(self):
        rng, session = self.rng, self.seen[""]["session"]
        cast = rng.choice([None, [self.sheet["id"]]])
        scene = {
            "place": rng.choice(["Mill", "Pond"]),
            "town": rng.random() < 0.7,
            "characters": cast,
        }
        turn = Order(
            "POST", "sessions", rng.choice([{}, {"number": self.seen[""]["sessions"] + 7}])
        )
        if session:
            turn = Order(
                "POST", f"sessions/{session['number']}/end", {"answers": {"learned": True}}
            )
        settings = Order("PATCH", "", {"settings": {"xp_on_miss": rng.random() < 0.7}})
        if cast and not session and self.seen[""]["sessions"]:
            settings = Order("PATCH", "sessions/1", {"characters": cast})
        join = Order("POST", f"scenes/{self.any_id(self.seen['']['scenes'])}/join", {})
        return rng.choices(
            [turn, Order("POST", "scenes", scene), settings, join], [2 if session else 6, 3, 1, 1]
        )[0]

    def edit_a_recap(self):
        sessions = self.seen["sessions"]["items"]
        if not sessions:
            return self.run_the_table()
        session, note = self.rng.choice(sessions), self.any_id(self.seen["notes"]["items"])
        path = f"sessions/{session['number']}/recap"
        told = self.rng.choice([f"cast-{session['start_seq']}", f"note-{note[-12:]}"])
        edits = [{"summary": "A *long* night"}, {"rewrite": {told: "So it went."}}]
        edits += ({verb: [told]} for verb in ("pin", "hide", "restore"))
        edit = Order("PATCH", path, self.rng.choice(edits))
        return self.rng.choice([edit, edit, Order("POST", f"{path}/publication")])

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

    def tell_the_story(self):
        rng, seen = self.rng, {key: each.get("items") for key, each in self.seen.items()}
        hidden = {"visibility": rng.choice(["table", "table", "gm"])}
        subjects = [each["id"] for each in self.sheets + seen["npcs"] + seen["threads"]]
        about = {"about": rng.sample(subjects, rng.randint(0, 2))}
        if not seen["threads"]:
            return Order("POST", "threads", {"title": "The flood"} | about | hidden)
        thread = f"threads/{self.any_id(seen['threads'])}"
        status = {"status": rng.choice(["open", "resolved", "abandoned"]), "outcome": "So it went"}
        return rng.choice(
            [
                Order("POST", "threads", {"title": "The bell", "session": 1} | about | hidden),
                Order("PATCH", thread, status),
                Order("PATCH", thread, rng.choice([about, hidden])),
                Order("DELETE", thread),
                Order("POST", "notes", {"title": "Seen", "text": "Tracks."} | about | hidden),
                Order("PATCH", f"notes/{self.any_id(seen['notes'])}", rng.choice([about, hidden])),
                Order("PATCH", f"plays/{self.any_id(seen['plays'])}", {"note": "In the rain."}),
                Order("PATCH", f"scenes/{self.any_id(seen['scenes'])}", {"place": "Weir"}),
                self.act("", "PATCH", pronouns=rng.choice(["she/her", None]), description="Tall."),
            ]
        )


class CapesImproviser(Improviser):
    """The same for the homebrew with attributes, pairs, pools and triggers."""

    GAME, STAT = "capes", "danger"
    ADVANCEMENTS = (
        {"advancement": "stat", "stat": "danger"},
        {"advancement": "train", "picks": {"focus": ["savior"]}},
    )

    def ideas(self):
        more = {self.move: 14, self.change_an_attribute: 8, self.grow: 3, self.bond: 1}
        if self.seen["pending"]["items"]:
            more[self.choose] = 20
        return super().ideas() | more

    def create(self):
        highlighted = {"highlighted": [self.rng.choice(list(CAPES_STATS))]}
        body = {"name": "Nova", "stats": CAPES_STATS, "attributes": highlighted}
        return Order("POST", "characters", body)

    def anyone(self):
        npcs = self.seen["npcs"]["items"]
        return self.any_id(npcs) if npcs and self.rng.random() < 0.6 else self.other()

    def move(self):
        rng, clocks = self.rng, self.seen["clocks"]["items"]
        extras = rng.choice([{}, {}, {"mode": "advantage"}, {"visibility": "gm"}, {"modifier": 4}])
        race = self.act("moves/race", inputs={"clock": self.any_id(clocks)})
        engage = self.act("moves/engage", target=self.anyone(), stat="danger", **extras)
        return rng.choice(
            [
                engage,
                engage,
                self.act("moves/comfort", target=self.other(), **extras),
                self.act("moves/comfort", target=self.other(), dice=[6, 6]),
                self.act("moves/engage", target=self.anyone(), stat="danger", dice=[4, 4]),
                self.act("moves/defy", **extras),
                self.act("moves/defy"),
                race if clocks else Order("POST", "clocks", {"name": "Fuse", "segments": 6}),
            ]
        )

    def change_an_attribute(self):
        rng, npcs = self.rng, self.seen["npcs"]["items"]
        by, stat = {"by": rng.choice([-1, 1, 2])}, rng.choice(list(CAPES_STATS))
        own = [
            self.act("attributes/luck", **by),
            self.act("attributes/score", to=rng.randint(2, 18)),
            self.act("attributes/masked", to=True),
            self.act("attributes/focus", to=rng.choice([stat, None])),
            self.act("attributes/highlighted", **{rng.choice(["add", "remove"]): stat}),
            self.act("attributes/punch", to="2d4kh"),
        ]
        pair = [self.act("attributes/strings", **{"with": self.anyone(), "by": 2})]
        shared = [Order("POST", f"attributes/{each}", by) for each in ("team", "doom")]
        of_npc = [
            Order("POST", f"npcs/{npc['id']}/attributes/{attribute}", body)
            for npc in npcs
            for attribute, body in (("morale", by), ("motive", {"to": "Greed"}))
        ]
        return rng.choice(rng.choice([own, pair, shared, of_npc or [self.add_goons()]]))

    def add_goons(self):
        body = {"template": "goon", "count": 2, "attributes": {"motive": "Envy"}}
        return Order("POST", "npcs", body)

    def suffer(self):
        struck = self.act("harm", **{"from": self.any_id(self.seen["npcs"]["items"])})
        return self.rng.choice([struck, super().suffer()])

    def change_a_roll(self):
        team_up = self.act("moves/team-up", play=self.any_id(self.seen["plays"]["items"][-1:]))
        return self.rng.choice([team_up, super().change_a_roll()])

    def dress_the_world(self):
        return self.rng.choice([self.add_goons(), super().dress_the_world()])
