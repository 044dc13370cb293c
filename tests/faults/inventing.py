"""Seeded additions to the Capes ruleset. Most are well typed, and few are sensible."""

# Each type's names, whether or not they mean anything where the expression will stand.
_OWN = {
    "number": "level xp luck score burden armour health max_health stats.danger stats.poise n0 n1 "
    "hold.comfort bonds deaths base_health worn_armour stats[focus] attributes[which] punch",
    "flag": "masked alive f0",
    "text": "focus look class status which t0",
    "ids": "highlighted debilities moves gear worn gear.tags game.stats game.debilities s0 marks",
}
_OTHERS = {
    "number": "target.morale target.luck target.health target.punch target.n0 named.armour "
    "pair.strings reverse.strings pair.n0 campaign.team campaign.doom campaign.n0 roll.total "
    "roll.natural input.amount input.clock weapon.uses change.by harm.amount stats[option] "
    "target.stats[roll.stat] stats[input.pick] stats[answer.stat] morale team campaign[which]",
    "flag": "target.is_npc target.alive scene.town target.masked campaign.f0 pair.f0",
    "text": "roll.stat roll.band roll.move option input.pick answer.text target.motive "
    "target.template weapon.item change.after target.focus campaign.t0",
    "ids": "situations chosen weapon.tags target.tags target.debilities input.several "
    "session.answers campaign.s0 pair.s0",
}
_CONSTANTS = {
    "number": "0 1 2 -3 1000000 1d4 2d6kh",
    "flag": "true false",
    "text": "'' 'danger' 'angry' 'shield'",
    "ids": "[] ['danger','savior'] ['angry'] ['luck','score']",
}
_FORMS = {
    "number": [
        "{number} + {number}", "{number} - {number}", "({number}) * ({number})",
        "({number}) / ({number})", "min({number}, {number})", "count({ids})", "sum(gear.weight)",
        "lookup(modifier, {number})", "lookup(modifier, {text})", "sum(lookup(modifier, {ids}))",
    ],
    "flag": [
        "{number} > {number}", "{number} <= {number}", "{text} == {text}", "{ids} != {ids}",
        "not ({flag})", "({flag}) and ({flag})", "({flag}) or ({flag})", "has({ids}, {text})",
    ],
    "text": [],
    "ids": ["[{text}, {text}]"],
}  # fmt: skip
_PATHS = {
    "number": "luck xp barter health stats.danger n0 n1 hold.comfort stats[focus] party.luck "
    "ally.health target.health target.armour target.exposed target.morale target.n0 pair.strings "
    "reverse.n0 campaign.team campaign.n0 input.clock attributes[which] stats[option] named.xp",
    "flag": "masked f0 target.f0 campaign.f0 pair.f0",
    "text": "look focus t0 punch target.motive target.t0 campaign.t0 party.focus",
    "ids": "debilities gear marks highlighted s0 target.debilities target.s0 campaign.s0 pair.s0",
}
_EVENTS = ("rolled", "harmed", "leveled", "scene-started", "session-started", "session-ended")
_INPUTS = [
    {"id": "amount", "default": 1},
    {"id": "clock", "type": "clock"},
    {"id": "pick", "type": "one-of", "from": ["danger", "savior"]},
    {"id": "several", "type": "set", "from": "debilities"},
]


class _Filler(dict):
    def __init__(self, inventor, depth):
        self._inventor, self._depth = inventor, depth

    def __missing__(self, kind):
        return self._inventor.expression(kind, self._depth)


class Inventor:
    def __init__(self, rng):
        self.rng, self._ids = rng, 0

    def word(self, words):
        return self.rng.choice(words.split())

    def new_id(self):
        self._ids += 1
        return f"x{self._ids}"

    def some(self, **fields):
        return {name: make() for name, make in fields.items() if self.rng.random() < 0.35}

    def expression(self, kind, depth=2):
        rng = self.rng
        kind = kind if rng.random() < 0.99 else rng.choice(list(_OWN))
        if depth and rng.random() < 0.4:
            forms = [*_FORMS[kind], f"if({{flag}}, {{{kind}}}, {{{kind}}})"]
            return rng.choice(forms).format_map(_Filler(self, depth - 1))
        return self.word(rng.choices([_OWN, _OTHERS, _CONSTANTS], [5, 2, 2])[0][kind])

    def number(self):
        return self.expression("number")

    def flag(self):
        return self.expression("flag")

    def change(self):
        kind = self.word("number number number flag text ids")
        how = self.word({"number": "by by to", "ids": "add remove to"}.get(kind, "to"))
        return {"do": "change", "path": self.word(_PATHS[kind]), how: self.expression(kind)}

    def effect(self):
        to = {"to": self.word("self target ally party")}
        effects = [
            {"do": self.word("xp harm heal"), "amount": self.number()} | to,
            {"do": "modifier", "value": self.number(), "applies": self.word("roll harm damage")},
            {"do": "damage", "amount": self.number()},
            {"do": "adjust-roll", self.word("value at_least"): self.number()},
            {"do": "choose", "count": self.number()},
            {"do": "hold", "amount": self.number()},
            {"do": "cure", "count": self.number()},
            {"do": "xp", "amount": {"stat": "poise", "sheet": "max-health"}},
            {"do": "status", "status": self.word("dying dead")} | to,
            {"do": "xp", "when": {"that": self.word("target-hurt weapon-has-uses in-town")}},
        ]
        effect = self.change() if self.rng.random() < 0.6 else self.rng.choice(effects)
        return self.some(when=self.flag) | effect

    def effects(self):
        return [self.effect()]

    def option(self):
        return {"id": self.new_id(), "text": "Take {option}."} | self.some(
            each=lambda: self.expression("ids"),
            when=self.flag,
            effects=self.effects,
            damage=lambda: {"plus": self.number()},
        )

    def trigger(self):
        watched = self.word(self.rng.choice([*_PATHS.values(), *_OWN.values()]))
        event = self.rng.choice(
            [{"event": self.rng.choice(_EVENTS)}, {"event": "changed", "path": watched}]
        )
        per = self.word("character character character campaign")
        return event | {"per": per, "effects": self.effects()} | self.some(when=self.flag)

    def attribute(self):
        name, type_, kind = self.rng.choice([
            ("n0", "number", "number"), ("n1", "number", "number"), ("f0", "flag", "flag"),
            ("t0", "text", "text"), ("t0", "one-of", "text"), ("s0", "set", "ids"),
            ("n0", "text", "text"), ("n0", "dice", "text"), ("level", "text", "text"),
        ])  # fmt: skip
        made = {"id": name, "name": name, "type": type_}
        made["per"] = self.word("character character npc campaign pair")
        if type_ in ("one-of", "set"):
            made["options"] = ["danger", "savior", "angry"]
        if type_ == "number":
            made |= self.some(min=self.number, max=self.number, start=self.number)
        more = self.some(derived=lambda: self.expression(kind), resets=lambda: "scene")
        return made | (self.some(max=self.number) if type_ == "set" else {}) | more

    def pick(self):
        return {"id": self.word("focus highlighted any"), "from": self.expression("ids")} | (
            self.some(count=self.number, when=self.flag, effects=lambda: [self.change()])
            | {"up_to": True}
        )

    def feature(self):
        amendment = {"move": self.word("engage comfort")} | self.some(
            when=self.flag,
            options=lambda: [self.option()],
            outcomes=lambda: {"weak": {"effects": self.effects()}},
        )
        passive = {"gives": self.word("roll armour damage"), "value": self.number()}
        parts = {
            "passives": passive | self.some(when=self.flag, situation=lambda: "dark"),
            "triggers": self.trigger(),
            "amend": amendment,
        }
        part = self.rng.choice(list(parts))
        return {"id": self.new_id(), "name": "A feature", part: [parts[part]]}

    def move(self):
        outcome = {self.word("effects effects afterwards"): self.effects()}
        rolled = {
            "roll": {"stats": ["danger"]} | self.some(add=self.number, against=lambda: ["1d10"]),
            "outcomes": dict.fromkeys(("miss", "weak", "strong"), outcome),
        }
        return (
            {"id": self.new_id(), "name": "A move", "inputs": _INPUTS, "options": [self.option()]}
            | self.rng.choice([rolled, {"outcome": outcome}])
            | self.rng.choice(
                [{}, {}, {"costs": [self.change()]}, {"requires": [self.requirement()]}]
            )
        )

    def requirement(self):
        return {"when": self.flag(), "why": "Not now."}

    def addition(self):
        """Fields to lay over the ruleset. A list is added to the one that is there."""
        named = {"id": self.new_id(), "name": "A thing"}
        ideas = [
            *[lambda: {"attributes": [self.attribute()]}] * 4,
            *[lambda: {"moves": [self.move()]}] * 6,
            *[lambda: {"triggers": [self.trigger()]}] * 4,
            *[lambda: {self.word("items debilities"): [self.feature()]}] * 3,
            lambda: {"moves": [self.feature() | {"kind": "class", "granted": self.flag()}]},
            lambda: {"stats": [named | {"derived": self.number()}]},
            lambda: {"advancements": [named | {"picks": [self.pick()]}]},
            lambda: {"advancements": [named | {"effects": [self.change()]}]},
            lambda: {"armour": self.number()},
            lambda: {"health": {"max": self.number()}},
        ]
        return self.rng.choice(ideas)()
