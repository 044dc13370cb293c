"""Derived values read each other, so a few short expressions could loop, or take for ever."""

from collections.abc import Iterable, Iterator, Sequence

from domain.dice.grammar import Call, Name, Node, nodes, read
from domain.rules.expressions import Reference
from domain.rules.faults import Fault, Path
from domain.rules.passives import ArmourBonus
from domain.rules.ruleset import Ruleset

MAX_CHAIN = 8
# In steps of evaluation. What a sheet needs is worked out again for each move that is listed.
MAX_SHEET_STEPS = 5_000
MAX_STEPS = 200_000
_ROWS_PER_STEP = 10
_OF_THE_SHEET = frozenset({"stats", "attributes", "armour", "health", "passives", "granted"})

Key = tuple[str, str]  # (whose, field)
_WHOSE = {
    "target": ("character", "npc"),
    "named": ("character", "npc"),
    "reverse": ("pair",),
    "pair": ("pair",),
    "campaign": ("campaign",),
}


class _Loop(Exception):
    pass


def cost_faults(rules: Ruleset, checked: Sequence[tuple[Path, Node]]) -> Iterator[Fault]:
    costs, of_sheet, of_all = _Costs(rules), 0, 0
    for path, tree in checked:
        whose = rules.attributes[int(path[1])].per if path[0] == "attributes" else "character"
        try:
            steps, _ = costs.of_tree(tree, whose, ())
        except _Loop as loop:
            yield Fault(path=path, detail=str(loop))
            return
        of_all += steps
        of_sheet += (
            steps if _OF_THE_SHEET.intersection(path) or path[-3::2] == ("amend", "when") else 0
        )
        if of_sheet > MAX_SHEET_STEPS or of_all > MAX_STEPS:
            detail = "The expressions up to here take too long to work out. Derive fewer values."
            yield Fault(path=path, detail=detail)
            return


class _Costs:
    """How many steps each field takes to read, and through how long a chain of others."""

    def __init__(self, rules: Ruleset) -> None:
        passives = [
            p for each in rules.features() for p in each.passives if isinstance(p, ArmourBonus)
        ]
        self._reads: dict[Key, Iterable[object]] = {
            **{
                (per, key): (
                    each.derived,
                    each.min,
                    each.max,
                    each.start if each.type == "number" else None,
                )
                for per, attributes in rules.attributes_of.items()
                for each in attributes.values()
                for key in (each.id, f"attributes.{each.id}")
            },
            **{("character", f"stats.{each.id}"): [each.derived] for each in rules.stats},
            ("character", "max-health"): [rules.health_rule and rules.health_rule.max],
            ("character", "health"): ["max_health"],
            ("character", "moves"): [move.granted for move in rules.moves],
            ("character", "armour"): [
                rules.armour,
                "moves",
                *(p.when for p in passives),
                *(p.value for p in passives),
            ],
        }
        self._tables = rules.tables
        self._known: dict[Key, tuple[int, int]] = {}

    def of_tree(self, tree: Node, whose: str, chain: tuple[Key, ...]) -> tuple[int, int]:
        steps = depth = 0
        calls = (node for node in nodes(tree) if isinstance(node, Call))
        tables = {call.arguments[0].column for call in calls if call.function == "lookup"}
        for node in nodes(tree):
            keys = [] if node.column in tables else self._keys(node, whose)
            reads = [self._of_field(key, chain) for key in keys] or [(0, 0)]
            steps += self._own_steps(node) + max(each for each, _ in reads)
            depth = max(depth, *(each for _, each in reads))
        return steps, depth

    def _own_steps(self, node: Node) -> int:
        match node:
            case Call(function="lookup", arguments=[Name(path=[table]), _]):
                return 1 + len(self._tables[table]) // _ROWS_PER_STEP
        return 1

    def _keys(self, node: Node, whose: str) -> list[Key]:
        if not isinstance(node, Name):
            return []
        owner, key = Reference.of((*node.path, "") if node.index else node.path)
        own = "character" if whose == "pair" else whose
        owners = _WHOSE.get(owner, (own,) if owner in ("self", "party", "others", "ally") else ())
        if node.index:
            return [each for each in self._reads if each[0] in owners and each[1].startswith(key)]
        return [(each, key) for each in owners if (each, key) in self._reads]

    def _of_field(self, key: Key, chain: tuple[Key, ...]) -> tuple[int, int]:
        if key in chain:
            names = " from ".join(name for _, name in (*chain[chain.index(key) :], key))
            raise _Loop(f"A value cannot follow from itself: {names}.")
        if key not in self._known and len(chain) <= MAX_CHAIN:
            trees = [read(each) for each in self._reads[key] if isinstance(each, str)]
            costs = [self.of_tree(tree, key[0], (*chain, key)) for tree in trees]
            self._known[key] = (
                sum(steps for steps, _ in costs),
                max((1 + depth for _, depth in costs), default=0),
            )
        if key not in self._known or self._known[key][1] > MAX_CHAIN:
            raise _Loop(f"Values follow from each other more than {MAX_CHAIN} deep here.")
        return self._known[key]
