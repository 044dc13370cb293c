"""What a class, a move, a worn item or a debility can do just by being on the sheet."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from domain.dice.notation import RollText
from domain.kernel.values import Bonus, Count, StoredName, Text
from domain.rules.effects import MAIN_LIST, Effect, Effects
from domain.rules.passives import Passives
from domain.rules.terms import BandId, Conditional, Expression, Id, Ids, Number, Rule

Need = Literal["text", "stat"]
TriggerEvent = Literal[
    "rolled", "changed", "harmed", "leveled", "scene-started", "session-started", "session-ended",
    "dealt-damage", "gave-healing",
]  # fmt: skip


class DamageChange(Rule, omit_defaults=True):
    plus: Number = 0
    dice: RollText | None = None
    percent: Count = 100


class Option(Conditional):
    """Something to choose or to spend hold on. `when` and `unless` decide if it is offered.

    With `each`, it stands for one option for each id in that list. Expressions read that id as
    `option`, and its name takes the place of `{option}` in `text`.
    """

    id: Id
    text: Text
    each: Expression | None = None
    list: Id = MAIN_LIST
    repeatable: bool = False
    needs: tuple[Need, ...] = ()
    damage: DamageChange | None = None
    effects: Effects = ()


class Outcome(Rule):
    """`effects` happen at once; `afterwards`, when the play has no choice left pending."""

    text: Text = ""
    effects: Effects = ()
    afterwards: Effects = ()


def effects_in(outcomes: Iterable[Outcome | None], options: Iterable[Option]) -> Iterator[Effect]:
    for outcome in filter(None, outcomes):
        yield from (*outcome.effects, *outcome.afterwards)
    for option in options:
        yield from option.effects


class Trigger(Rule):
    """Effects that follow an event, in the same command. `changed` takes the `path` to watch.

    It runs for each character whom the event concerns or, with `per: campaign`, once for nobody.
    `gave-healing` is the healer's, when their move heals another character, who is its `target`.
    """

    event: TriggerEvent
    name: StoredName | None = None
    path: Expression | None = None
    per: Literal["character", "campaign"] = "character"
    when: Expression | None = None
    effects: Effects


class MoveAmendment(Rule):
    """Changes another move: more `hold`, more `picks`, other `stats` to roll, or no costs.

    `options` and `outcomes` are added to the move's own. So are `stats`, unless `instead`.
    """

    move: Id
    when: Expression | None = None
    stats: Ids = ()
    instead: bool = False
    hold: Bonus = 0
    picks: Count = 0
    free: bool = False
    options: tuple[Option, ...] = ()
    outcomes: dict[BandId, Outcome] = field(default_factory=dict)
    outcome: Outcome | None = None

    def every_effect(self) -> Iterator[Effect]:
        return effects_in((*self.outcomes.values(), self.outcome), self.options)


Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=100)]


class Feature(Rule):
    id: Id
    name: StoredName
    passives: Passives = ()
    triggers: Triggers = ()
    amend: Annotated[tuple[MoveAmendment, ...], Meta(max_length=20)] = ()
