"""The plan for an undo, against the rule itself, on histories of commands, undos and rewinds."""

from itertools import count
from uuid import UUID

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.history.envelope import Header, ResultRef
from domain.history.undo import LogTail
from domain.kernel.event import Rewound
from tests.support.entries import entry, marked_xp

AGGREGATES = [UUID(int=n) for n in range(1, 4)]
HEADER = Header(name="", as_gm=True, relied_on=(), result=ResultRef(kind="rewind"))
steps = st.lists(st.tuples(st.sampled_from("ccuuur"), st.integers(0, 1000)), max_size=25)


def outcome_of(steps):
    """What a generator returns, and how many steps it took."""
    for taken in count():
        try:
            next(steps)
        except StopIteration as finished:
            return finished.value, taken
    return None


class Model:
    """Keeps every aggregate's effective history after every command, the obvious way."""

    def __init__(self):
        self.tail, self.head, self.commands = LogTail(), 0, []
        self.histories = {0: dict.fromkeys(AGGREGATES, ())}

    def append(self, points):
        """A point of None is an ordinary event."""
        first, now = self.head + 1, dict(self.histories[self.head])
        for aggregate, to in points.items():
            self.head += 1
            now[aggregate] = (
                (*now[aggregate], self.head) if to is None else self.histories[to][aggregate]
            )
            tip = max(now[aggregate], default=0)
            rewound = Rewound(
                to=to,
                to_version=0,
                last_seq=tip,
                reason=None,
                undoes=None,
                undone=(),
                restored=(),
                sessions=(),
            )
            made = (
                marked_xp(self.head, aggregate_id=aggregate)
                if to is None
                else entry(self.head, rewound, aggregate)
            )
            header = HEADER if self.head == first else None
            self.tail.add(replace(made, command=header, command_end=first + len(points) - 1))
        self.histories[self.head] = now
        self.commands.append((first, self.head, list(points)))

    def plan(self, seq):
        return outcome_of(self.tail.planning(seq))[0]

    def go_back(self, points):
        now = self.histories[self.head]
        if differing := {a: to for a, to in points.items() if self.histories[to][a] != now[a]}:
            self.append(differing)

    def can_be_undone(self, last, written):
        return all(
            self.histories[last][each] == self.histories[self.head][each] for each in written
        )


@settings(max_examples=300)
@given(steps)
def test_a_command_can_be_undone_when_all_it_wrote_has_the_history_it_left(steps):
    model = Model()
    model.append(dict.fromkeys(AGGREGATES))
    for kind, number in steps:
        first, last, _ = model.commands[number % len(model.commands)]
        if kind == "c":
            model.append(dict.fromkeys(AGGREGATES[number % 3 :][: 1 + number % 2]))
        elif kind == "r":
            model.go_back(dict.fromkeys(AGGREGATES, last))
        elif first > 1 and (plan := model.plan(first)):
            model.go_back(plan.points)

        live = {seq for history in model.histories[model.head].values() for seq in history}
        for first, last, written in model.commands:
            plan = model.plan(first)
            assert (plan is not None and not plan.dependents) == model.can_be_undone(last, written)
            assert len({seq in live for seq in range(first, last + 1)}) == 1, (
                "half a command stands"
            )


def test_planning_is_linear_in_a_chain_of_commands_that_each_build_on_the_last():
    tail, hands = LogTail(), 400
    for n in range(hands):
        for seq, header in ((2 * n + 1, HEADER), (2 * n + 2, None)):
            made = marked_xp(seq, aggregate_id=UUID(int=seq // 2))
            tail.add(replace(made, command=header, command_end=2 * n + 2))

    plan, steps = outcome_of(tail.planning(1))

    assert (len(plan.dependents), len(plan.points)) == (hands - 1, hands + 1)
    assert steps < 3 * hands
