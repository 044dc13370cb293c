"""Random play in any game, in memory: it goes by the rules and the sheets, and knows no ids."""

from contextlib import suppress

from domain.character.carried import GainedMarker
from domain.character.state import Marker
from domain.kernel.refusals import Refusal
from tests.domain.games.dungeon_world.adventurers import PICKS, adventurer
from tests.support.api import BLORBS_STATS, SIX_STATS
from tests.support.campaign import found
from tests.support.random_play import CAPES_STATS


def ready_to_level(hero):
    """In a town, rested, and with the XP, which is all that any bundled game asks."""
    hero.seat.start_scene(place="Home", town=True, downtime=True, characters=[hero.id])
    hero.given(GainedMarker(marker=Marker(id="rested", until="scene")))
    hero.mark_xp(amount=hero.sheet["xp_to_level"])


class Careers:
    """A party of three. Most of what they try is legal, and what is refused is passed over."""

    def __init__(self, game, rng):
        self.gm, self.rng = found(game), rng
        self.rules = self.gm.campaign.head.rules
        self.class_moves = [m for m in self.rules.moves if m.kind == "class"]
        self.party = [self._create(name) for name in ("Ash", "Bräm", "Cy")]

    def play(self, steps):
        ideas = {
            self.level: 5, self.move: 8, self.choose: 4, self.correct: 3, self.equip: 3,
            self.suffer: 2, self.tie: 2, self.set_attribute: 2, self.keep_books: 2, self.save: 1,
        }  # fmt: skip
        for _ in range(steps):
            hero = self.rng.choice(self.party)
            [idea] = self.rng.choices(list(ideas), list(ideas.values()))
            with suppress(Refusal, IndexError):  # Or there was nothing to choose from.
                idea(hero) if hero.sheet["status"] != "dead" else hero.respawn()

    def _create(self, name):
        rules, rng = self.rules, self.rng
        if rules.id == "dungeon-world":
            return adventurer(self.gm, rng.choice(list(PICKS)))
        fields = {"stats": {"blorbs": BLORBS_STATS, "capes": CAPES_STATS}.get(rules.id, SIX_STATS)}
        if rules.classes:
            fields |= self._start(rng.choice([each for each in rules.classes if not each.arrays]))
        if rules.health_rule.chosen:
            fields |= {"max_health": rng.randint(10, 30), "base_health": rng.randint(4, 8)}
        return self.gm.create(name, **fields)

    def _start(self, class_):
        count = max(0, self.rules.creation.class_moves - len(class_.fixed_moves))
        moves = self.rng.sample(class_.moves, min(count, len(class_.moves)))
        return {
            "class_": class_.id,
            "moves": moves,
            "setup": self._setup(*class_.fixed_moves, *moves),
        }

    def _setup(self, *moves):
        built = {move: self.rules.move(move).builds for move in moves}
        return {
            move: {
                part.id: [o.id for o in part.options[: part.count]]
                for part in weapon.parts
                if not part.optional
            }
            for move, weapon in built.items()
            if weapon
        }

    def _other(self, hero):
        return self.rng.choice([each for each in self.party if each is not hero])

    def advancement(self, hero):
        """A request to level up, which may be one that the rules refuse."""
        rng, rules = self.rng, self.rules
        [offer] = [
            each for each in hero.moves() if each["href"] and each["href"].endswith("level-up")
        ] or [{"inputs": []}]
        offered = [each["options"] for each in offer["inputs"] if each["name"] == "advancement"]
        kinds = [a for a in rules.advancements if a.id in (offered[0] if offered else [a.id])]
        weights = {"retirement": 0.1, "note": 1}
        [rule] = rng.choices(kinds, [weights.get(each.gives, 3) for each in kinds])
        request = {"advancement": rule.id, "note": "At last"}
        if rule.gives == "stat":
            request["stat"] = rng.choice(rules.stat_ids)
        elif rule.gives == "new-class":
            request |= self._start(rng.choice(rules.classes))
        elif "move" in rule.gives and self.class_moves:
            listed = [
                e["options"]
                for e in offer["inputs"]
                if (e["name"], e["only_with"]) == ("move", rule.id)
            ]
            own = (
                rules.classes_by_id[hero.sheet["class"]].moves if rule.gives == "class-move" else ()
            )
            weapons = [move.id for move in self.class_moves if move.builds] * 20
            move = rng.choice(
                listed[0] if listed else own or [m.id for m in self.class_moves] + weapons
            )
            request |= {"move": move, "setup": self._setup(move)}
        causes, request["picks"] = {rule.id, request.get("move")}, {}
        for each in offer["inputs"]:
            if each["name"].startswith("picks.") and each["only_with"] in causes:
                picked = rng.sample(each["options"], each["max"])
                request["picks"][each["name"].removeprefix("picks.")] = picked
                causes.update(picked)
        if not offered:
            request["picks"] = {pick.id: rng.choice(pick.from_) for pick in rule.picks}
        return request

    def level(self, hero):
        ready_to_level(hero)
        hero.level_up(**self.advancement(hero))

    def save(self, hero):
        hero.save_legacy()

    def move(self, hero):
        rng = self.rng
        move = rng.choice(
            [
                m
                for m in hero.moves()
                if m["available"] and m["kind"] == rng.choice(["basic", "class"])
            ]
        )
        fields = {"inputs": {}, "target": self._other(hero)}
        for each in move["inputs"]:
            if each["name"] == "stat":
                fields["stat"] = rng.choice(each["options"])
            elif each["name"].startswith("inputs.") and each["options"]:
                some = rng.sample(each["options"], max(1, each["min"] or 0))
                value = some[0] if each["type"] == "option" else some
                fields["inputs"][each["name"].removeprefix("inputs.")] = value
        hero.move(move["id"], **fields)

    def choose(self, hero):
        asked = self.rng.choice(self.gm.pending)
        options = [each["id"] for each in asked["options"][: asked["max"]]]
        self.gm.choose(asked["play_id"], *options, text="A limp", stat=self.rules.stat_ids[0])

    def correct(self, hero):
        rng, rules = self.rng, self.rules
        changes = [
            lambda: {"stats": {rng.choice(rules.stat_ids): rng.randint(-3, 4)}},
            lambda: {"max_health": rng.randint(3, 30)},
            lambda: {"add_moves": [rng.choice(self.class_moves).id]},
            lambda: {"remove_moves": [rng.choice(hero.sheet["moves"])]},
            lambda: {"class_": rng.choice(rules.classes).id},
            lambda: {"level": hero.sheet["level"] + 1},
        ]
        hero.correct(**rng.choice(changes)())

    def equip(self, hero):
        rng, gear = self.rng, hero.sheet["gear"]
        ideas = [
            lambda: hero.gain(rng.choice(self.rules.items).id),
            lambda: hero.gain(name="Eels", quantity=3, uses=2, description="Jellied", damage="1d4"),
            lambda: hero.use_gear(rng.choice([each for each in gear if each["uses"]])),
            lambda: hero.edit_gear(rng.choice(gear), worn=False, tags=["Bent"]),
            lambda: hero.give_gear(gear[-1], to=self._other(hero)),
        ]
        rng.choice(ideas)()

    def suffer(self, hero):
        rng = self.rng
        ideas = [
            lambda: hero.suffer_harm(amount=rng.randint(1, 4)),
            lambda: hero.mark_debility(debility=rng.choice(self.rules.debilities).id),
            lambda: hero.mark_debility(text="A cough", lasting=True),
            lambda: hero.die() if self.rules.legacies else hero.heal(amount=2),
        ]
        rng.choice(ideas)()

    def tie(self, hero):
        hero.write_bond(
            with_=self._other(hero), text=f"We go back {self.rng.randint(2, 99)} years."
        )

    def set_attribute(self, hero):
        rng, of = self.rng, self.rules.attributes_of
        rule = rng.choice([*of["character"].values(), *[*of["pair"].values()] * 3])
        values = {"number": rng.randint(0, 3), "flag": True, "text": "Tall", "dice": "2d4kh"}
        value = rng.choice(rule.options) if rule.options else values[rule.type]
        hero.change_attribute(
            rule.id, to=value, with_=self._other(hero) if rule.per == "pair" else None
        )

    def keep_books(self, hero):
        hero.change_barter(amount=self.rng.randint(1, 10_000))
        hero.add_modifier(label="Luck", lasts="ongoing", value=1, stat=self.rules.stat_ids[0])
        hero.describe_character(relations=["A cousin"], pronouns="they/them", description="Damp")
