"""No correction, in any bundled game, leaves a sheet that play could not continue from."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from domain.kernel.refusals import Refusal
from service.rulesets.bundled import bundled
from tests.domain.games.dungeon_world.adventurers import SCORES, adventurer
from tests.support.campaign import found
from tests.support.rules import LONGSWORD

STATUSES = ["active", "dying", "stable", "dead", "retired"]


class Meddler:
    """A GM who corrects one character at random, between levels that it gains in play."""

    def __init__(self, game, seed):
        self.rng, self.gm = Random(f"{game} {seed}"), found(game)
        self.rules = self.gm.campaign.head.rules
        dungeon = game == "dungeon-world"
        self.hero = adventurer(self.gm, "fighter") if dungeon else self.gm.create()
        self.class_moves = [move.id for move in self.rules.moves if move.kind == "class"]

    def some(self, things, most=2):
        return self.rng.sample(things, self.rng.randint(0, min(most, len(things))))

    def pick(self, moves):
        rng, rules = self.rng, self.rules
        rule = rng.choice(rules.advancements)
        pick = {"advancement": rule.id}
        if rule.gives == "stat":
            pick["stat"] = rng.choice(rules.stat_ids)
        elif rule.gives == "new-class":
            class_ = rng.choice(rules.classes)
            pick |= {"class": class_.id, "moves": [rng.choice(class_.moves)]}
        elif "move" in rule.gives and moves:
            pick["move"] = rng.choice(moves)
        else:
            pick["note"] = "Something of their own"
        return pick

    def grow(self):
        own = self.rules.classes_by_id.get(self.hero.sheet["class"])
        pick = self.pick(own.all_moves if own else self.class_moves)
        if self.rules.id == "dungeon-world":
            pick["picks"] = {"ability": [self.rng.choice(list(SCORES))]}
        if pick.get("move") == "customized":
            pick["setup"] = LONGSWORD
        self.hero.advance(**pick)
        if self.rng.random() < 0.3:
            self.hero.save_legacy()

    def correction(self, sheet):
        rng, rules = self.rng, self.rules
        stats = [stat.id for stat in rules.stats if not stat.derived]
        slots = [
            {name: value for name, value in each.items() if value and name != "picks"}
            for each in sheet["advancements"]
        ]
        new_slot = self.pick(self.class_moves) | {"level": rng.randint(2, 6)}
        fields = {
            "stats": {each: rng.choice([-100, -3, 0, 2, 100]) for each in self.some(stats)},
            "xp": rng.randint(0, 30),
            "health": rng.randint(0, 8),
            "max_health": rng.choice([1, 2, 7, 30]),
            "status": rng.choice(STATUSES),
            "add_moves": self.some(self.class_moves),
            "remove_moves": self.some(sheet["moves"]),
            "level": rng.randint(1, sheet["level"] + 1),
            "saved_level": rng.randint(1, 3),
            "advancements": self.some(slots, 5) + self.some([new_slot]),
        }
        if rules.classes:
            fields["class"] = rng.choice(rules.classes).id
        return {name: fields[name] for name in rng.sample(list(fields), rng.randint(1, 3))}


def check_sheet(before, asked, after):
    health, levels = after["health"], [each["level"] for each in after["advancements"]]
    assert health["max"] == asked.get("max_health", health["max"]) >= 1
    assert health["current"] == asked.get("health", min(before["health"]["current"], health["max"]))
    assert max([*levels, after["saved_level"] or 1]) <= after["level"]
    assert after["level"] == asked.get("level", after["level"])
    assert after["stats"] | asked.get("stats", {}) == after["stats"]
    assert len({gear["id"] for gear in after["gear"]}) == len(after["gear"])
    if "status" not in asked and after["status"] != before["status"]:
        assert "health" in asked or before["status"] == "retired"


def check_play_goes_on(meddler):
    """By the game's own means, unless the GM ended the character for good."""
    hero, start = meddler.hero, meddler.gm.head
    if hero.sheet["status"] == "dead" and meddler.rules.legacies:
        hero.respawn()
    if hero.sheet["status"] in ("dead", "retired"):
        return
    assert hero.heal(amount=1)["status"] == "active"
    assert hero.move("stat-roll", stat=meddler.rules.stat_ids[0])["band"]
    hero.suffer_harm(amount=1, ignores_armour=True)
    if meddler.rules.legacies:
        hero.die()
        sheet = hero.respawn()
        assert sheet["level"] == sheet["saved_level"]
        assert sheet["health"]["current"] == sheet["health"]["max"]
    meddler.gm.rewind(to=start)


@pytest.mark.parametrize("game", bundled())
def test_play_goes_on_after_any_correction(game):
    changed = Counter()
    for seed in range(12):
        meddler = Meddler(game, seed)
        for _ in range(6):
            for _ in range(2):
                with suppress(Refusal):
                    meddler.grow()
            before = meddler.hero.sheet
            asked = meddler.correction(before)
            try:
                after = meddler.hero.correct(**asked)
            except Refusal:
                assert meddler.hero.sheet == before
                continue
            check_sheet(before, asked, after)
            check_play_goes_on(meddler)
            changed.update(name for name in after if after[name] != before[name])
            changed["dropped"] += len(after["advancements"]) < len(before["advancements"])

    assert all(changed[name] for name in ("dropped", "level", "health", "status")), changed
