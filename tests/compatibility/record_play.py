"""Seeded, untidy play of any ruleset: each move in each band, among everything else a table does.

It keeps clear of the release's known faults, which later releases may correct: see `_veto`, and the
comments that begin "Fault:".
"""

import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from service.settings import Settings
from tests.compatibility.record_corners import play_the_corners
from tests.compatibility.recorder import Recorder
from tests.support.servers import OWNER_TOKEN, Process

# Fault: these options lack an effect, or words, that their game's source gives them.
FAULTY_OPTIONS = {"halve", "out-of-action", "ride", "half-gear", "be-defensive"}
ROUNDS = {"blorbs": 1, "sword": 1, "stonetop": 2}


def record(program, folder, games=(*ROUNDS, "corners", "homebrew")):
    with tempfile.TemporaryDirectory() as data:
        settings = Settings(
            data_dir=Path(data), owner_token=OWNER_TOKEN, rate_limit=0, send_webhooks=False
        )
        with Process(settings, program=program) as server:
            for game in games:
                yield game, _play(server, folder, game)


def _play(server, folder, game):
    if game in ROUNDS:
        return Game(server, game).play(f"{game}@1", ROUNDS[game])
    if game == "corners":
        return play_the_corners(server, (folder / "homebrew.yaml").read_text("utf-8"))
    homebrew = Game(server, "homebrew")
    for name in ("homebrew.yaml", "homebrew-extension.yaml"):
        homebrew.table.record("POST", "/v1/rulesets", (folder / name).read_text("utf-8"))
    return homebrew.play("saltmarsh", 3, then="saltmarsh-winter")


def _effects(node):
    if isinstance(node, dict):
        yield from [node] if "do" in node else ()
        yield from _effects(list(node.values()))
    elif isinstance(node, list):
        yield from (effect for each in node for effect in _effects(each))


def _does(move, kind):
    return any(effect["do"] == kind for effect in _effects(move))


class Game:
    def __init__(self, server, name):
        self.name, self.random = name, Random(name)
        self.table = Recorder(server, self.random, self._veto)
        self.numbers, self.taken, self.recent = count(1), Counter(), []
        self.players_own = self.session = None

    def _veto(self, receipt):
        for event in receipt["events"]:
            data = event["data"]
            # Fault: a weak hit on The Sword's Help does nothing.
            if (
                data.get("move_name") == "Help Someone"
                and data.get("roll", {}).get("band") == "weak"
            ):
                return True
            # Fault: its Safe Rest cures every debility.
            if self.name == "sword" and event["type"] == "LostDebility" and event["play_id"]:
                return True
            # Fault: a new maximum moves current health with it.
            if event["type"] == "LeveledUp":
                before = self.table.look(f"characters/{event['character_id']}")
                if before["health"]["max"] != receipt["result"]["health"]["max"]:
                    return True
            # Fault: an effect that harms or heals its target passes an NPC by.
            if event["type"] in ("RolledMove", "AmendedRoll") and self._misses_an_npc(event):
                return True
        return self._deals_before_its_choice(receipt)

    def _deals_before_its_choice(self, receipt):
        """Fault: damage does not wait for an extra pick, which may add to it."""
        dealt = set()
        for event in receipt["events"]:
            if event["type"] == "DealtDamage":
                dealt.add(event["play_id"])
            elif event["type"] == "OfferedChoice" and event["play_id"] in dealt:
                return True
        return False

    def _misses_an_npc(self, event):
        if event["type"] == "RolledMove":
            move, target = event["data"]["move"], (event["data"]["target"] or {}).get("id")
        else:
            play = self.table.look(f"plays/{event['play_id']}")
            move, target = play["move"], play["target"]
        outcome = self.move(move)["outcomes"].get(event["data"]["roll"]["band"])
        done = {each["do"] for each in _effects(outcome) if each.get("to") == "target"}
        return bool(done & {"harm", "heal"}) and any(
            "harm" in done or npc["health"] < npc["max_health"]
            for npc in self.table.look("npcs")["items"]
            if npc["id"] == target and npc["health"] is not None
        )

    def play(self, ruleset, rounds, then=None):
        founding = {"name": "Recorded", "ruleset": ruleset}
        self.table.campaign = self.table.record("POST", "/v1/campaigns", founding)["result"]["id"]
        self.rules = self.table.record("GET", "ruleset")
        self.players_own = self.create(by="player")["id"]
        for round_ in range(rounds):
            if then and round_ == rounds - 1:
                self.table.record("PUT", "ruleset", {"ruleset": then})
                self.rules, self.recent = self.table.look("ruleset"), []
            tour = [(move, band) for move in self.rules["moves"] for band in self.bands(move)]
            self.random.shuffle(tour)
            for move, band in tour:
                # If nobody in the party can make it, a newcomer may.
                tries = (self.turn(move, band, self.create() if n > 8 else None) for n in range(20))
                assert any(tries), (move["id"], band)
                for _ in range(self.random.choice((0, 1, 1) if len(tour) > 100 else (1, 2, 3))):
                    self.interlude()
        for _ in self.rules["advancements"] * 2:
            self.level_up(self.someone())
        self.table.record("GET", "characters")
        return self.table.steps

    # Picking

    def pick(self, among):
        return self.random.choice(list(among) or [None])

    def maybe(self, chance):
        return self.random.random() < chance

    def some(self, among, chance=0.3):
        return [each for each in among if self.maybe(chance)]

    def rarest(self, kind, among):
        """What has been picked least, so that everything has its turn."""
        picked = min(among, key=lambda each: (self.taken[kind, each], self.random.random()))
        self.taken[kind, picked] += 1
        return picked

    def ids(self, field):
        return [each["id"] for each in self.rules[field]]

    def move(self, move_id):
        return next(each for each in self.rules["moves"] if each["id"] == move_id)

    def bands(self, move):
        if not move["roll"]:
            return [None] if move["outcome"] else []
        bands = dict.fromkeys(each["id"] for each in move["roll"]["bands"] or self.rules["bands"])
        return [band for band in bands if (move["id"], band) != ("help-someone", "weak")]

    def party(self, *statuses):
        sheets = self.table.look("characters")["items"]
        return [each for each in sheets if each["status"] in (statuses or ("active",))]

    def someone(self, but=None):
        """An active character. The fallen are seen to, and replaced if need be."""
        while len(active := self.party()) < 3:
            assert len(self.table.steps) < 5000, self.table.steps[-1]
            if fallen := self.pick(self.party("dying", "stable")):
                if fallen["health"]["current"]:  # An effect felled them, so healing would not do.
                    self.do(fallen, "corrections", reason="Came round", status="active")
                else:
                    self.do(fallen, "healing", amount=self.random.randint(1, 9))
            elif self.rules["legacies"] and (dead := self.pick(self.party("dead"))):
                self.respawn(dead)
            else:
                self.create()
        return self.pick(each for each in active if not but or each["id"] != but["id"])

    def fresh(self, sheet):
        return self.table.look(f"characters/{sheet['id']}")

    def anyone(self):
        npcs = self.table.look("npcs")["items"]
        return self.pick([*self.party("active", "dying", "stable"), *npcs[-2:]])["id"]

    def send(self, path, body=None, method="POST", by="gm"):
        receipt = self.table.command(path, body, method, by)
        if receipt and receipt["events"]:
            self.recent.append(receipt)
        return receipt

    def do(self, sheet, path, method="POST", /, **body):
        body = {name.rstrip("_"): value for name, value in body.items()}
        return self.send(f"characters/{sheet['id']}/{path}".rstrip("/"), body or None, method)

    # Characters

    def create(self, by="gm"):
        rules, body = self.rules, {"name": f"Hero {next(self.numbers)}"}
        arrays, moves = rules["creation"]["arrays"], []
        if rules["classes"]:
            class_, moves = self.class_and_moves()
            body |= {"class": class_["id"], "moves": moves}
            arrays, moves = class_["arrays"] or arrays, moves + class_["fixed_moves"]
        stats = self.pick(arrays) or [self.random.randint(-2, 3) for _ in rules["stats"]]
        body["stats"] = dict(
            zip(self.ids("stats"), self.random.sample(stats, len(stats)), strict=True)
        )
        body["gear"] = [{"item": self.pick(self.ids("items"))} for _ in self.some("ab", 0.6)]
        if rules["health"]["chosen"] and self.maybe(0.5):
            body |= {"max_health": self.random.randint(9, 16), "base_health": 4}
        receipt = self.send("characters", body | self.setup(moves), by=by)
        return receipt["result"] if receipt else self.create(by)

    def class_and_moves(self):
        picked = self.rarest("class", self.ids("classes"))
        class_ = next(each for each in self.rules["classes"] if each["id"] == picked)
        free = self.rules["creation"]["class_moves"] - len(class_["fixed_moves"])
        return class_, self.random.sample(class_["moves"], free)

    def setup(self, moves):
        setup = {}
        for move in (each for each in map(self.move, moves) if each["builds"]):
            picks, widened = setup.setdefault(move["id"], {}), []
            for part in reversed(move["builds"]["parts"]):
                if not part["optional"] or self.maybe(0.5):
                    wanted = part["count"] + widened.count(part["id"])
                    options = self.random.sample(part["options"], wanted)
                    picks[part["id"]] = [each["id"] for each in options]
                    widened += [each["widens"] for each in options]
        return {"setup": setup} if setup else {}

    def level_up(self, sheet):
        picked = self.rarest("advancement", self.ids("advancements"))
        [gives] = (each["gives"] for each in self.rules["advancements"] if each["id"] == picked)
        moves, body = [], {}
        taught = [each["id"] for each in self.rules["moves"] if each["kind"] == "class"]
        if gives == "stat":
            body = {"stat": self.pick(self.ids("stats"))}
        elif gives == "new-class":
            class_, chosen = self.class_and_moves()
            body, moves = {"class_": class_["id"], "moves": chosen}, chosen + class_["fixed_moves"]
        elif gives.endswith("-move") or (gives == "move-or-note" and taught and self.maybe(0.6)):
            own = [
                m for c in self.rules["classes"] if c["id"] == sheet["class"] for m in c["moves"]
            ]
            moves = [self.pick(own if gives == "class-move" and self.maybe(0.8) else taught)]
            body = {"move": moves[0]}
        else:
            body = {"note": "Something to tell"}
        if sheet["xp"] < sheet["xp_to_level"] and self.maybe(0.9):
            self.do(sheet, "xp", amount=sheet["xp_to_level"])
        # Fault: The Sword's leave to level up outlasts the rest that gave it.
        if self.name == "sword" and not self.do(sheet, "moves/safe-rest"):
            return
        if self.maybe(0.5):
            self.scene(town=True)
        self.do(sheet, "level-up", advancement=picked, **body, **self.setup(moves))
        if self.maybe(0.4):
            self.do(sheet, "save-legacy")

    def respawn(self, sheet):
        restorer = self.pick(self.party())
        if restorer and self.rules["legacies"] and self.maybe(0.4):
            self.do(restorer, "gear", item=self.rules["legacies"]["restore_item"])
            self.do(sheet, "respawn", restored_by=restorer["id"])
        else:
            self.do(sheet, "respawn")
        self.recent = self.recent[-1:]  # As at a session's end: choices have lapsed.

    # Moves

    def turn(self, move, band, sheet=None):
        """Whether the move came out in the band."""
        sheet, about = sheet or self.someone(), None
        if move["kind"] == "class" and move["id"] not in sheet["moves"]:
            self.do(sheet, "corrections", reason="Taught", add_moves=[move["id"]])
        if _does(move, "adjust-roll") and (move["target"] == "own-play" or self.maybe(0.7)):
            roller = sheet if move["target"] == "own-play" else self.someone(but=sheet)
            if move["target"] == "own-play":
                self.do(sheet, "xp", amount=sheet["xp_to_level"])
            about = self.any_roll(roller)
        play = self.make(sheet, move, band, about, prepared=True)
        if play:
            self.follow(sheet, play)
        return play and play["band"] == band

    def any_roll(self, sheet):
        plain = (m for m in self.rules["moves"] if m["roll"] and m["kind"] == "basic")
        move = self.pick(plain)
        return self.make(sheet, move, self.pick(self.bands(move)))

    def make(self, sheet, move, band, about=None, prepared=False):
        body = self.request(self.fresh(sheet), move, about)
        if prepared:
            self.prepare(sheet, move, body)
        # Fault: a move for the dying can be rolled again while its choice waits.
        if move["statuses"] == ["dying"]:
            for pending in self.pending():
                if (pending["character_id"], pending["move"]) == (sheet["id"], move["id"]):
                    self.answer(pending)
                    return None
        path = f"characters/{sheet['id']}/moves/{move['id']}"
        by = "player" if sheet["id"] == self.players_own else "gm"
        if _does(move, "damage") and (self.maybe(0.7) or not _does(move, "choose")):
            body = self.table.with_dice(path, body, "damage_dice", by)
        body = self.aimed(path, body, band, by)
        # Fault: what a move itself does to a sheet settles the roll that it is about to change.
        if about and self.is_settled(path, body, by):
            nudge = {"reason": "To see", "modifier": 1}
            if not self.is_settled(f"plays/{about['id']}/amendments", nudge):
                return None
        receipt = self.send(path, body, by=by)
        return receipt and receipt["result"]

    def is_settled(self, path, body, by="gm"):
        return self.table.rehearse(path, body, by=by).get("code") == "play-settled"

    def request(self, sheet, move, about):
        roll, body = move["roll"], {"situations": self.some(self.ids("situations"))}
        if about:
            body["play"] = about["id"]
        elif move["target"] == "other-character":
            body["target"] = self.someone(but=sheet)["id"]
        elif self.maybe(0.8):
            body["target"] = self.anyone()
        weapons = [each["id"] for each in sheet["gear"] if each["harm"] or each["damage"]]
        if weapons and self.maybe(0.7 if _does(move, "damage") or move["inputs"] else 0.1):
            body["weapon"] = self.pick(weapons[-2:])
        body["inputs"] = self.inputs(sheet, move)
        if roll and roll["skip"] and roll["skip"]["situation"] in body["situations"]:
            return body
        if roll:
            stats = self.ids("stats") if roll["stats"] == "any" else list(roll["stats"])
            passives = (each for known in sheet["moves"] for each in self.move(known)["passives"])
            stats += [p["stat"] for p in passives if p.get("move") == move["id"] and "stat" in p]
            body["stat"] = self.pick(stats) if len(stats) > 1 else None
            body["modifier"] = self.pick((0, 0, 0, 0, 1, -2))
            body["mode"] = self.pick(("advantage", "disadvantage")) if self.maybe(0.15) else None
            body["visibility"] = "gm" if self.maybe(0.05) else None
        return {name: value for name, value in body.items() if value}

    def inputs(self, sheet, move):
        return {
            each["id"]: self.random.randint(each["min"], min(each["max"], 9))
            if each["type"] == "integer"
            else self.some((debility["id"] for debility in sheet["debilities"]), 0.6)
            for each in move["inputs"]
            if self.maybe(0.85)
        }

    def prepare(self, sheet, move, body):
        """Meets what the move needs, most of the time."""
        needs = str(move["requires"])
        if self.maybe(0.1):
            return
        for cost in (each for each in move["costs"] if each["do"] == "use"):
            if not any(g["item"] == cost["item"] and g["uses"] for g in sheet["gear"]):
                self.do(sheet, "gear", item=cost["item"])
        for cost in (each for each in move["costs"] if each["do"] in ("barter", "meter")):
            self.do(sheet, f"meters/{cost['meter']}" if "meter" in cost else "barter", amount=1)
        if "target-hurt" in needs and "target" in body:
            self.do({"id": body["target"]}, "harm", amount=4)
        if "bond-with-target" in needs:
            about = body.get("play") and self.table.look(f"plays/{body['play']}")["character_id"]
            self.do(sheet, "bonds", with_=about or body["target"], text="We go back")
        if "harm-to-roll" in needs or (_does(move, "heal") and self.maybe(0.7)):
            self.do(sheet, "harm", amount=self.random.randint(1, 4), ignores_armour=True)
        if _does(move, "cure") and self.name != "sword":
            self.debility(sheet)
            body["inputs"] = self.inputs(self.fresh(sheet), move)
        if move["statuses"] == ["dying"]:
            self.do(sheet, "harm", amount=30)

    def aimed(self, path, body, band, by):
        """`body` with dice, and if need be a modifier, that come out in the band."""
        if band is None or "dice" not in (body := self.table.with_dice(path, body, "dice", by)):
            return body
        for attempt in range(40):
            rehearsed = self.table.rehearse(path, body, by=by)
            if rehearsed.get("result", {}).get("band") == band:
                break
            if "code" in rehearsed and attempt > 4:
                break
            faces = self.pick(([6], [1], *[range(1, 7)] * 8))
            body = body | {"dice": [self.pick(faces) for _ in body["dice"]]}
            body |= {"modifier": self.random.randint(-7, 7)} if attempt > 12 else {}
        return body

    def follow(self, sheet, play):
        while play["roll"] and self.maybe(0.2):
            self.amend(play)
        for _ in range(4):
            pending = [each for each in self.pending() if each["play_id"] == play["id"]]
            if not pending or self.maybe(0.1):
                break
            self.answer(self.pick(pending))
        while self.fresh(sheet)["holds"] and self.maybe(0.7):
            self.spend(self.fresh(sheet))
        if self.maybe(0.03):
            self.amend(play)

    def amend(self, play):
        path = f"plays/{play['id']}/amendments"
        body = {"reason": "On second thought"}
        if play["roll"] and self.maybe(0.3):
            body = self.table.with_dice(path, body, "dice")
        elif self.maybe(0.3):
            body["stat"] = self.pick([play["stat"], *self.ids("stats")])
        else:
            body["modifier"] = self.pick((-4, -3, -1, 1, 3, 4))
        self.send(path, body)

    def pending(self):
        return [each for each in self.table.look("pending")["items"] if each["kind"] == "choice"]

    def answer(self, choice):
        play = self.table.look(f"plays/{choice['play_id']}")
        options = {
            each["id"]: each for each in choice["options"] if each["id"] not in FAULTY_OPTIONS
        }
        picked = []
        for _ in range(self.random.randint(choice["min"], choice["max"]) + self.maybe(0.04)):
            if left := [k for k, each in options.items() if each["repeatable"] or k not in picked]:
                picked.append(self.rarest(play["move"], left))
        needs = [need for each in picked for need in options[each]["needs"]]
        body = {"options": picked} | self.details(needs)
        if len(play["pending"]) > 1 and self.maybe(0.9):
            body["choice"] = choice["id"]
        path = f"plays/{play['id']}/choices"
        by = (
            "player"
            if self.maybe(0.6 if play["character_id"] == self.players_own else 0.03)
            else "gm"
        )
        self.send(path, self.table.with_dice(path, body, "damage_dice", by), by=by)

    def details(self, needs):
        details = {"target": self.anyone()} if self.maybe(0.5) else {}
        # Fault: words that name one of the game's own debilities mark a lookalike.
        words = {"text": f"Trouble {next(self.numbers)}", "stat": self.pick(self.ids("stats"))}
        return details | {need: words[need] for need in needs if self.maybe(0.95)}

    def spend(self, sheet):
        move = self.move(self.pick(sheet["holds"])["move"])
        path = f"characters/{sheet['id']}/holds/{move['id']}"
        if self.maybe(0.1):
            self.send(path, method="DELETE")
            return
        options = {each["id"]: each for each in move["options"] if each["id"] not in FAULTY_OPTIONS}
        picked = self.rarest(move["id"], options)
        body = {"option": picked} | self.details(options[picked]["needs"])
        if sheet["gear"] and self.maybe(0.4):
            body["weapon"] = self.pick(sheet["gear"])["id"]
        self.send(f"{path}/spend", self.table.with_dice(f"{path}/spend", body, "damage_dice"))

    # Between moves

    def interlude(self):
        kinds = "harm harm debility gear gear bond modifier counters correct level_up level_up "
        kinds += "die world world new_scene sessions undo undo loose_end odds hasty"
        kinds = [f"{kind}:{index}" for index, kind in enumerate(kinds.split())]
        getattr(self, self.rarest("interlude", kinds).partition(":")[0])(self.someone())

    def blow(self, path, **body):
        body |= {"piercing": self.pick((0, 0, 1)), "ignores_armour": self.maybe(0.2)}
        if self.maybe(0.5):
            body = self.table.with_dice(
                path, body | {"roll": self.pick(("1d6", "2d4kl1+1"))}, "dice"
            )
        else:
            body["amount"] = self.random.randint(0, 6)
        self.send(path, body)

    def harm(self, _):
        sheet = self.pick(self.party("active", "dying", "stable"))
        self.blow(f"characters/{sheet['id']}/harm", situations=self.some(self.ids("situations")))
        for masked in self.party():
            if masked["health"]["masked"]:
                self.do(masked, "masked-harm/return")
        if self.maybe(0.4):
            self.do(sheet, "healing", amount=self.random.randint(1, 8))

    def debility(self, sheet):
        if len(sheet["debilities"]) > 1:
            self.do(sheet, f"debilities/{self.pick(sheet['debilities'])['id']}", "DELETE")
        elif self.rules["debilities"] and self.maybe(0.7):
            self.do(sheet, "debilities", debility=self.pick(self.ids("debilities")))
        else:
            self.do(sheet, "debilities", text=f"Trouble {next(self.numbers)}")

    def gear(self, sheet):
        if self.maybe(0.3):
            made = {"damage": f"1d8+{self.pick(self.ids('stats'))}", "uses": 2, "piercing": 1}
            self.do(sheet, "gear", name="A find", **self.pick((made, made, {"armour": 1})))
        else:
            price = {"price": 2} if self.maybe(0.3) else {}
            self.do(sheet, "gear", item=self.rarest("item", self.ids("items")), **price)
        if piece := self.pick(sheet["gear"]):
            path, method, body = self.pick((
                ("", "PATCH", {"worn": not piece["worn"]}),
                ("", "PATCH", {"uses": 1, "harm": 2}),
                ("", "DELETE", {}),
                ("/use", "POST", {}),
                ("/give", "POST", {"to": self.someone()["id"]}),
            ))  # fmt: skip
            self.do(sheet, f"gear/{piece['id']}{path}", method, **body)

    def bond(self, sheet):
        other = self.someone(but=sheet)["id"]
        if not (written := self.do(sheet, "bonds", with_=other, text="I owe them")):
            return
        path = f"bonds/{written['result']['id']}"
        if self.maybe(0.6):
            new = {"new_bond": {"with": other, "text": "We are even"}} if self.maybe(0.6) else {}
            self.do(sheet, f"{path}/resolution", **new)
        then = self.rarest("bond", ("agree", "agree again", "refuse", "rewrite", "erase", "keep"))
        if then == "rewrite":
            self.do(sheet, path, "PATCH", text="They owe me")
        elif then == "erase":
            self.do(sheet, path, "DELETE")
        elif then != "keep":
            self.do(sheet, f"{path}/agreement", agree=then != "refuse")

    def modifier(self, sheet):
        limit = self.pick((
            {"value": self.pick((-1, 1, 2))},
            {"value": 1, "stat": self.pick(self.ids("stats"))},
            {"value": -1, "move": self.pick(self.ids("moves"))},
            {"mode": self.pick(("advantage", "disadvantage"))},
        ))  # fmt: skip
        self.do(
            sheet, "modifiers", label="Fortune", lasts=self.pick(("forward", "ongoing")), **limit
        )
        if carried := self.pick(sheet["modifiers"]):
            self.do(sheet, f"modifiers/{carried['id']}", "DELETE")

    def counters(self, sheet):
        for path in ("barter", *(f"meters/{each}" for each in self.ids("meters"))):
            self.do(sheet, path, amount=self.pick((-3, -1, 2, 5)))

    def correct(self, sheet):
        taught = [each["id"] for each in self.rules["moves"] if each["passives"] or each["builds"]]
        slots = [{k: v for k, v in each.items() if v} for each in sheet["advancements"]]
        # Fault: a new maximum moves current health, and a lower level keeps its advancements.
        changes = {
            "stats": {"stats": {self.pick(self.ids("stats")): self.random.randint(-2, 3)}},
            "xp": {"xp": self.random.randint(0, 9), "last_town": "Home"},
            "health": {"health": self.pick((0, 1, sheet["health"]["max"]))},
            "maximum": {"max_health": sheet["health"]["max"] + 1, "health": 3},
            "class": {"class_": self.pick(self.ids("classes")) or "none", "health": 3},
            "forget": {"remove_moves": sheet["moves"][-1:]},
            "status": {"status": "dead"},
            "slots": {"advancements": [*slots[:-1], *(s | {"note": "Retold"} for s in slots[-1:])]},
        }
        kind = self.rarest("correction", changes)
        if kind == "slots":
            changes[kind]["health"] = sheet["health"]["current"]
        self.do(sheet, "corrections", reason="A slip", **changes[kind])
        if taught:
            self.do(
                sheet, "corrections", reason="Taught", add_moves=[self.rarest("passive", taught)]
            )

    def die(self, sheet):
        if self.maybe(0.5):
            self.do(sheet, "death", cause="Bad luck")
            self.any_roll(sheet)
            self.respawn(sheet)
        else:
            self.do(sheet, "", "PATCH", outfit=f"Outfit {next(self.numbers)}")

    def world(self, _):
        npcs = self.table.look("npcs")["items"]
        if npcs and self.maybe(0.3):
            self.blow(f"npcs/{npcs[-1]['id']}/harm")
        elif len(npcs) > 1 and self.maybe(0.4):
            self.send(f"npcs/{npcs[-2]['id']}", method="DELETE")
        elif self.maybe(0.15):
            roll = {"roll": self.pick(("3d6kh2+1", "1d20-1d4"))}
            self.send("dice", self.table.with_dice("dice", roll, "dice"))
        else:
            npc = {"name": f"Foe {next(self.numbers)}", "armour": self.pick((0, 1, 2))}
            self.send("npcs", npc | {"health": self.pick((6, 15, 30, None))})

    def scene(self, **body):
        # Fault: a scene at the place where someone already is takes their hold.
        return self.send("scenes", {"place": f"Place {next(self.numbers)}"} | body)

    def new_scene(self, sheet):
        apart = {"characters": [sheet["id"]]} if self.maybe(0.3) else {}
        scene = self.scene(town=self.maybe(0.3), downtime=self.maybe(0.4), **apart)
        if scene and self.maybe(0.3):
            self.send(f"scenes/{scene['result']['id']}", {"town": True}, "PATCH")
        if self.maybe(0.3):
            self.send("", {"settings": {"xp_on_miss": self.maybe(0.8)}}, "PATCH")

    def sessions(self, sheet):
        if self.session:
            questions = {each["id"]: each["personal"] for each in self.rules["questions"]}
            answers = {k: self.maybe(0.6) for k, personal in questions.items() if not personal}
            own = self.some((k for k, personal in questions.items() if personal), 0.7)
            body = {"answers": answers, "personal": {sheet["id"]: own} if own else {}}
            self.send(f"sessions/{self.session}/end", body)
        self.send("sessions")
        self.session = self.table.look("sessions")["items"][-1]["number"]
        # Fault: undoing an answer after its session has ended leaves the choice pending.
        self.recent = []

    def undo(self, _):
        if not (receipt := self.pick(self.recent[-4:])):
            return
        if self.maybe(0.2):
            self.send("rewinds", {"to": receipt["seq"]})
            return
        undone = self.send(f"commands/{receipt['command_id']}/undo", {"cascade": self.maybe(0.5)})
        if undone and self.maybe(0.25):
            self.send(f"commands/{undone['command_id']}/undo")

    def loose_end(self, sheet):
        if pending := self.pick(self.pending()):
            self.answer(pending)
        if (sheet := self.fresh(sheet))["holds"]:
            self.spend(sheet)

    def odds(self, sheet):
        query = self.pick(("", f"?target={self.anyone()}", "?modifier=1"))
        situations = (f"&situations={each}" for each in self.some(self.ids("situations")) if query)
        self.table.record("GET", f"characters/{sheet['id']}/moves{query}{''.join(situations)}")

    def hasty(self, sheet):
        """Moves with no thought for whether they can be made, and a helper for one that is."""
        move = self.pick(each for each in self.rules["moves"] if each["id"] != "safe-rest")
        self.make(sheet, move, self.pick(self.bands(move)))
        helps = [m for m in self.rules["moves"] if _does(m, "adjust-roll")]
        self.turn(move := self.pick(helps), self.pick(self.bands(move)))
