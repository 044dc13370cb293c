"""Finding every expression in a ruleset, and checking it against what it may use there."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, get_args

from domain.dice.grammar import BadExpression, Dice, Name, Node, nodes, read_within_limits, terms_of
from domain.dice.notation import MAX_DICE, is_roll
from domain.kernel.lookup import suggestion
from domain.rules import effects as do
from domain.rules.attributes import Attribute
from domain.rules.expression_costs import cost_faults
from domain.rules.expression_types import (
    TYPE_WORDS,
    Place,
    field_named,
    require_among,
    require_type,
)
from domain.rules.expressions import Reference
from domain.rules.faults import Fault, Path
from domain.rules.features import Feature, MoveAmendment
from domain.rules.fields import BLANK_OF, NUMBER, Field, Type, field_of, fields_of, ids, one_of
from domain.rules.moves import Input, Move
from domain.rules.passives import ArmourBonus, DamageBonus, RollBonus
from domain.rules.picks import Bundle
from domain.rules.ruleset import Ruleset
from domain.rules.terms import BandId, Condition, Conditional

# Reading one takes about ten microseconds a character.
MAX_CHARACTERS = 100_000
_MOST_FAULTS = 20
_HOWS_BY_TYPE: dict[Type, tuple[do.How, ...]] = {
    "number": ("by", "to"),
    "ids": ("add", "remove", "to"),
}
_HOWS_BY_KEY: dict[str, tuple[do.How, ...]] = {
    "gear": ("add", "remove"),
    "marks": ("remove",),
    "masked-harm": ("to",),
}


class _Enough(Exception):
    pass


def expression_faults(rules: Ruleset) -> list[Fault]:
    checker = _Checker(rules)
    with suppress(_Enough):
        checker.check_game()
    return checker.faults or list(cost_faults(rules, checker.checked))


class _Checker:
    """Each method takes the path to a part of the ruleset, the part, and the place it stands in."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.fields = rules, fields_of(rules)
        self.faults: list[Fault] = []
        self.checked: list[tuple[Path, Node]] = []
        self._characters = 0
        self._places: dict[str, Place] = {}
        known = self.fields.by_owner
        self._situations = {"situations": ids([each.id for each in rules.situations])}
        self._sheet = Place({"self": known["self"], "game": known["game"]}, rules.tables)
        self._table = self._sheet.plus("campaign", known["campaign"]).plus("scene", known["scene"])
        roll = {
            "total": NUMBER,
            "natural": NUMBER,
            "stat": one_of(rules.stat_ids),
            "band": one_of(get_args(BandId)),
            "move": one_of([move.id for move in rules.moves]),
        }
        in_play = {"roll": roll, "play": {**self._situations, "chosen": Field(type="ids")}}
        self._play = Place({**known, **in_play}, rules.tables)

    def check_game(self) -> None:
        rules = self.rules
        for path, stat in _each((), rules, "stats"):
            self._check((*path, "derived"), stat.derived, self._sheet, "number")
        self._check(("armour",), rules.armour, self._sheet.plus("play", self._situations), "number")
        self._check(
            ("health", "max"), rules.health_rule and rules.health_rule.max, self._sheet, "number"
        )
        for path, attribute in _each((), rules, "attributes"):
            self._attribute(path, attribute)
        self._requirements(("levels",), rules.levels, self._table)
        self._requirements(("legacies",), rules.legacies, self._table)
        for path, advancement in _each((), rules, "advancements"):
            self._requirements(path, advancement, self._table)
            self._effects(path, advancement, "effects", self._table)
            self._picks(path, advancement)
        for kind in ("classes", "items", "debilities", "moves"):
            for path, feature in _each((), rules, kind):
                self._feature(path, feature)
        self._triggers((), rules)

    def _attribute(self, path: Path, attribute: Attribute) -> None:
        place = self._sheet
        if attribute.per in ("npc", "campaign"):
            own = self.fields.npc if attribute.per == "npc" else self.fields.campaign
            owners = {"self": own, "game": self.fields.game}
            place = place._replace(
                owners=owners | ({"campaign": own} if attribute.per == "campaign" else {})
            )
        place = place._replace(shown=attribute.visibility == "table")
        for name in ("min", "max", *(["start"] if attribute.type == "number" else [])):
            self._check((*path, name), getattr(attribute, name), place, "number")
        if attribute.derived:
            with self._reading((*path, "derived"), attribute.derived) as tree:
                found = require_type(tree(), place, field_of(attribute).type)
                if attribute.type == "one-of":
                    require_among(tree(), found, attribute.options)

    def _feature(self, path: Path, feature: Feature) -> None:
        for here, passive in _each(path, feature, "passives"):
            on_sheet = isinstance(passive, ArmourBonus)
            place = self._sheet.plus("play", self._situations) if on_sheet else self._play
            place = place._replace(shown=isinstance(passive, RollBonus))
            self._check((*here, "when"), passive.when, place, "flag")
            place = place._replace(dice=isinstance(passive, DamageBonus))
            self._check((*here, "value"), getattr(passive, "value", None), place, "number")
        for here, amendment in _each(path, feature, "amend"):
            self._check((*here, "when"), amendment.when, self._play, "flag")
            if move := self.rules.moves_by_id.get(amendment.move):
                self._outcomes_and_options(here, amendment, self._place_in(move))
        self._triggers(path, feature)
        self._picks(path, feature)
        if isinstance(feature, Move):
            self._move(path, feature)

    def _move(self, path: Path, move: Move) -> None:
        place, to_take = self._place_in(move), move.requirements_to("take")
        self._check((*path, "granted"), move.granted, self._sheet, "flag")
        for here, requirement in _each(path, move, "requires"):
            self._condition(here, requirement, self._table if requirement in to_take else place)
        for here, rule in _each(path, move, "inputs"):
            self._check((*here, "from"), rule.from_, self._play._replace(shown=True), "ids")
            option = {"option": one_of(self._ids_in(rule.from_, self._play))}
            self._check((*here, "when"), rule.when, self._play.plus("play", option), "flag")
            self._check((*here, "usual"), rule.usual, self._play._replace(shown=True), "number")
        self._effects(path, move, "costs", place, dice=False)
        if move.roll and isinstance(move.roll.add, str):
            with self._reading((*path, "roll", "add"), move.roll.add) as tree:
                for _, term in terms_of(tree()):
                    require_type(
                        term, place._replace(dice=isinstance(term, Dice), shown=True), "number"
                    )
        self._outcomes_and_options(path, move, place)

    def _place_in(self, move: Move) -> Place:
        """Kept, since each amendment of the move stands there too."""
        if move.id not in self._places:
            inputs = {each.id: self._input(each) for each in move.inputs}
            self._places[move.id] = self._play.plus("input", inputs)
        return self._places[move.id]

    def _input(self, rule: Input) -> Field:
        if rule.type in ("integer", "clock"):
            return Field(type="number", writable=rule.type == "clock")
        known = self._ids_in(rule.from_, self._play)
        return Field(type="text" if rule.type == "one-of" else "ids", ids=known)

    def _ids_in(self, listed: str | Iterable[Any] | None, place: Place) -> Collection[str] | None:
        """Those that a list can hold. A fault in it is told where the list itself is checked."""
        if isinstance(listed, str):
            with suppress(BadExpression):
                return require_type(read_within_limits(listed), place, "ids").ids
        elif listed is not None:
            return [getattr(each, "id", each) for each in listed]
        return None

    def _outcomes_and_options(self, path: Path, owner: Move | MoveAmendment, place: Place) -> None:
        outcomes = [(("outcomes", band), each) for band, each in owner.outcomes.items()]
        for where, outcome in (*outcomes, (("outcome",), owner.outcome)):
            self._effects((*path, *where), outcome, "effects", place)
            self._effects((*path, *where), outcome, "afterwards", place)
        for here, option in _each(path, owner, "options"):
            self._check((*here, "each"), option.each, place, "ids")
            own = (
                place.plus("play", {"option": one_of(self._ids_in(option.each, place))})
                if option.each
                else place
            )
            self._condition(here, option, own)
            self._effects(here, option, "effects", own)
            if option.damage:
                self._check(
                    (*here, "damage", "plus"), option.damage.plus, place.with_dice(), "number"
                )

    def _picks(self, path: Path, owner: object) -> None:
        place = self._table.plus("play", {"chosen": Field(type="ids")})
        for here, pick in _each(path, owner, "picks"):
            self._check((*here, "from"), pick.from_, place, "ids")
            self._check((*here, "count"), pick.count, place, "number")
            self._check((*here, "level"), pick.level, place, "number")
            own = place.plus("play", {"option": one_of(self._ids_in(pick.from_, place))})
            bundles = () if isinstance(pick.from_, str) else enumerate(pick.from_)
            for where, part in (
                (here, pick),
                *(((*here, "from", n), b) for n, b in bundles if isinstance(b, Bundle)),
            ):
                self._check((*where, "when"), part.when, own, "flag")
                self._effects(where, part, "effects", own)

    def _triggers(self, path: Path, owner: Ruleset | Feature) -> None:
        for here, trigger in _each(path, owner, "triggers"):
            place = self._play if trigger.event == "rolled" else self._table
            if trigger.per == "campaign":
                place = place._replace(
                    owners={"campaign": self.fields.campaign, "game": self.fields.game}
                )
            if trigger.event in ("dealt-damage", "gave-healing"):
                place = place.plus("target", self.fields.other)
            if trigger.event in ("harmed", "dealt-damage"):
                place = place.plus("harm", {"amount": NUMBER})
            if trigger.event == "session-ended":
                place = place.plus(
                    "session", {"answers": ids([q.id for q in self.rules.questions])}
                )
            if trigger.event == "changed" and trigger.path:
                with self._reading((*here, "path"), trigger.path) as tree:
                    place = self._watching(tree(), place)
            self._check((*here, "when"), trigger.when, place, "flag")
            self._effects(here, trigger, "effects", place, dice=trigger.per == "character")

    def _watching(self, name: Node, place: Place) -> Place:
        pair = {"pair": self.fields.pair} if "self" in place.owners else {}
        owner = Reference.of(name.path).owner if isinstance(name, Name) and not name.index else ""
        if not isinstance(name, Name) or owner not in ("self", "pair", "campaign"):
            raise BadExpression(
                1, "A trigger watches one field of a sheet, a pair or the campaign."
            )
        field = field_named(name, place._replace(owners={**place.owners, **pair}))
        if owner != "self" and not field.writable:
            raise BadExpression(1, "This follows from other values. Watch one of those.")
        if owner == "pair":
            place = (
                place.plus("pair", self.fields.pair)
                .plus("reverse", self.fields.pair)
                .plus("target", self.fields.other)
            )
        value = Field(type="text" if field.rolls else field.type, ids=field.ids)
        return place.plus("change", {"before": value, "after": value, "by": NUMBER})

    def _requirements(self, path: Path, owner: object, place: Place) -> None:
        for here, requirement in _each(path, owner, "requires"):
            self._condition(here, requirement, place)

    def _condition(self, path: Path, rule: Conditional, place: Place) -> None:
        for name in ("when", "unless"):
            written = getattr(rule, name)
            if isinstance(written, Condition) and "self" not in place.owners:
                self._fault((*path, name), "Write this as an expression.")
            self._check((*path, name), written, place, "flag")

    def _effects(
        self, path: Path, owner: object, name: str, place: Place, *, dice: bool = True
    ) -> None:
        for here, effect in _each(path, owner, name):
            self._condition(here, effect, place)
            rolling = place._replace(dice=dice)
            if isinstance(effect, do.Change):
                self._change(here, effect, rolling)
                continue
            for key in ("amount", "value", "at_least", "unarmed", "count"):
                written = getattr(effect, key, None)
                if not (isinstance(effect, do.Heal) and written in do.HEALING_WORDS):
                    self._check(
                        (*here, key), written, place if key == "count" else rolling, "number"
                    )
            self._requirements(here, effect, place)
            self._effects(here, effect, "costs", place, dice=False)

    def _change(self, path: Path, effect: do.Change, place: Place) -> None:
        if len(effect.operations) != 1:
            self._fault(path, "Give one of `by`, `to`, `add` and `remove`.")
            return
        [(how, operand)], field = effect.operations, None
        with self._reading((*path, "path"), effect.path) as tree:
            field = self._changed_field(tree(), how, operand, place)
        if field is None:
            return
        wanted: tuple[Type, ...] = ("text",) if field.rolls else (field.type,)
        if not isinstance(operand, str):
            if problem := misfit(field, operand):
                self._fault((*path, how), problem)
        elif how == "by" or field.literal(operand) is None:
            with self._reading((*path, how), operand, field.ids) as tree:
                require_type(tree(), place, *wanted, *(("text",) if field.type == "ids" else ()))

    def _changed_field(self, name: Node, how: do.How, operand: object, place: Place) -> Field:
        if not isinstance(name, Name):
            raise BadExpression(1, "A path names one field, such as `target.stats.might`.")
        if "self" in place.owners:
            place = place.plus("party", self.fields.character).plus("others", self.fields.character)
        if "named" in place.owners:
            place = place.plus("ally", self.fields.other)
        field, key = field_named(name, place), Reference.of(name.path).key
        if not field.writable:
            raise BadExpression(1, "This can be read, but not changed.")
        if key == "health" and not self.rules.health_rule and "target" not in name.path:
            raise BadExpression(1, "This game has no health.")
        hows = _HOWS_BY_KEY.get(key) if not field.attribute else None
        hows = hows or (("to",) if field.rolls else _HOWS_BY_TYPE.get(field.type, ("to",)))
        if how not in hows:
            raise BadExpression(1, f"This is changed with {' or '.join(f'`{h}`' for h in hows)}.")
        if key == "masked-harm" and operand != 0:
            raise BadExpression(1, "Masked harm can only be cleared, with `to: 0`.")
        return field

    def _check(self, path: Path, written: object, place: Place, wanted: Type) -> None:
        if isinstance(written, str):
            with self._reading(path, written) as tree:
                require_type(tree(), place, wanted)

    @contextmanager
    def _reading(
        self, path: Path, written: str, ids: Collection[str] | None = None
    ) -> Iterator[Callable[[], Node]]:
        """Tells what goes wrong inside as a fault at `path`. A bare word may be one of `ids`."""

        def tree() -> Node:
            root = read_within_limits(written)
            if sum(each.pool.count for each in nodes(root) if isinstance(each, Dice)) > MAX_DICE:
                raise BadExpression(1, f"An expression rolls at most {MAX_DICE} dice.")
            return root

        self._characters += len(written)
        if self._characters > MAX_CHARACTERS:
            self._fault(
                path, f"A ruleset has at most {MAX_CHARACTERS:,} characters of expressions."
            )
            raise _Enough
        try:
            yield tree
        except BadExpression as error:
            if ids is not None and re.fullmatch(r"[\w -]+", written):
                self._fault(path, f"There is no '{written}'. {suggestion(written, ids)}")
            else:
                self._fault(path, f"Column {error.column} of the expression: {error.detail}")
        else:
            self.checked.append((path, tree()))

    def _fault(self, path: Path, detail: str) -> None:
        self.faults.append(Fault(path=path, detail=detail))
        if len(self.faults) == _MOST_FAULTS:
            raise _Enough


def misfit(field: Field, value: object) -> str | None:
    """Why a value that is written out cannot be this field's, if it cannot."""
    wanted = str if field.rolls else type(BLANK_OF[field.type])
    if type(value) is not wanted:
        hint = " Put it in quotes." if wanted is str and not isinstance(value, tuple) else ""
        return f"This is {'dice' if field.rolls else TYPE_WORDS[field.type]}.{hint}"
    if field.rolls:
        return None if is_roll(str(value)) else "Write dice, such as 1d8+1."
    for each in value if isinstance(value, tuple) else [value]:
        if field.ids is not None and each not in field.ids:
            return f"There is no '{each}'. {suggestion(str(each), field.ids)}"
    return None


def _each(path: Path, owner: object, name: str) -> Iterator[tuple[Path, Any]]:
    """The entries of one of its lists, if it has that list."""
    return (((*path, name, index), each) for index, each in enumerate(getattr(owner, name, ())))
