"""Gear as a ruleset lists it."""

from domain.dice.notation import DamageText
from domain.kernel.values import Count, Positive, StoredName, Text
from domain.rules.features import Feature
from domain.rules.terms import Id, Ids, Rule


class Item(Feature):
    """Of each group in `tag_choices` the owner picks one tag; the first is the default."""

    text: Text = ""
    price: Count = 0
    weight: Count = 0
    harm: Count | None = None
    damage: DamageText | None = None
    piercing: Count = 0
    ignores_armour: bool = False
    armour: Count | None = None
    armour_bonus: Count = 0
    uses: Count | None = None
    tags: Ids = ()
    tag_choices: tuple[Ids, ...] = ()


class PartOption(Rule):
    """`widens` names another part, of which one more is then picked."""

    id: Id
    text: Text = ""
    harm: Count = 0
    ignores_armour: bool = False
    tags: Ids = ()
    widens: Id | None = None


class Part(Rule):
    id: Id
    count: Positive = 1
    optional: bool = False
    options: tuple[PartOption, ...]


class Blueprint(Rule):
    """A weapon that comes with a move, put together from the request's `setup`."""

    name: StoredName
    harm: Count = 0
    parts: tuple[Part, ...]


def armour_counted(armour: int, *, piercing: int, ignored: bool) -> int:
    return 0 if ignored else max(0, armour - piercing)
