"""Undoing one command, and finding the later ones that stand in its way."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from domain.character.health import SufferedHarm
from domain.character.play_events import DealtDamage, RolledForEffect, RolledMove
from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump, Timeline
from domain.kernel.actors import Actor, Author
from domain.kernel.codes import Code
from domain.kernel.event import Rewound
from domain.kernel.refusals import Forbidden, Refusal
from domain.kernel.unit_of_work import Reliance
from domain.kernel.values import Request, Text, Value
from domain.world.rolls import RolledDice

_Holds = Callable[[UUID, int], bool]


class Undo(Request):
    """With `cascade`, a GM also undoes every command that is in the way."""

    reason: Text | None = None
    cascade: bool = False


class CommandRef(Value):
    command_id: UUID
    seq: int
    actor: Author
    text: str


class BlockedUndo(Refusal):
    def __init__(self, code: Code, detail: str, commands: Sequence[CommandRef]) -> None:
        super().__init__(code, detail)
        self.commands = tuple(commands)


def require_may_undo(actor: Actor, entries: Sequence[AnyEntry], request: Undo) -> None:
    header = entries[0].command
    assert header is not None
    if entries[0].seq == 1:
        raise Refusal(Code.CANNOT_UNDO_FOUNDING, "A campaign's founding stays. Erase it instead.")
    if actor.is_gm:
        return
    characters = {entry.originator_id for entry in entries if entry.aggregate == "character"}
    involved = characters | {each.aggregate_id for each in header.relied_on}
    if request.cascade:
        raise Forbidden("Only a GM may cascade.")
    if entries[0].actor.id != actor.id or header.as_gm:
        raise Forbidden("A player may undo only their own commands.")
    if characters and not involved & actor.characters:
        raise Forbidden("You no longer play that character.")
    if any(_rolls_dice_or_harms(entry.data) for entry in entries):
        raise Forbidden("That command rolled dice or took harm, so only a GM may undo it.")


def _rolls_dice_or_harms(event: object) -> bool:
    rolled_damage = isinstance(event, DealtDamage) and event.throw is not None
    return rolled_damage or isinstance(
        event, RolledMove | RolledForEffect | RolledDice | SufferedHarm
    )


@dataclass(eq=False, slots=True)
class LoggedCommand:
    """One command in the log. `tips` has the tip that it left on each aggregate that it wrote."""

    first: int
    last: int
    relied_on: tuple[Reliance, ...]
    rewinds: bool
    tips: dict[UUID, int] = field(default_factory=dict)


class _Step(NamedTuple):
    seq: int
    tip: int
    jumps_to: int | None
    command: LoggedCommand


class Plan(NamedTuple):
    """`points` is the `seq` that each aggregate returns to once `dependents` go too.

    `lacking` are undone commands that something which would come back relied on.
    """

    points: dict[UUID, int]
    dependents: list[LoggedCommand]
    lacking: list[LoggedCommand]


class _Prospect:
    """The story as it would be if each aggregate in `points` went back to that `seq`."""

    def __init__(self, jumps: Iterable[Jump], head: int) -> None:
        self.points: dict[UUID, int] = {}
        self._next_seq = head + 1
        self._jumps: dict[UUID, list[Jump]] = defaultdict(list)
        for jump in jumps:
            self._jumps[jump.aggregate].append(jump)
        self._timelines: dict[UUID, Timeline] = {}

    def go_back_before(self, commands: set[LoggedCommand]) -> dict[UUID, LoggedCommand]:
        """Returns each aggregate whose point this moves, with the command that it is now before."""
        moved = {}
        for command in _in_order(commands):
            for aggregate in command.tips:
                if command.first <= self.points.get(aggregate, command.first):
                    self.points[aggregate], moved[aggregate] = command.first - 1, command
                    self._timelines.pop(aggregate, None)
        return moved

    def holds(self, aggregate: UUID, seq: int) -> bool:
        if aggregate not in self._timelines:
            to = self.points.get(aggregate)
            planned = [] if to is None else [Jump(aggregate, self._next_seq, to)]
            self._timelines[aggregate] = Timeline(self._jumps[aggregate] + planned, self._next_seq)
        return self._timelines[aggregate].holds(aggregate, seq)


class LogTail:
    """The end of a log, from a point that no rewind in it reaches behind."""

    def __init__(self) -> None:
        self._commands: list[LoggedCommand] = []
        self._steps: dict[UUID, list[_Step]] = defaultdict(list)
        self._jumps: list[Jump] = []
        # By aggregate, the commands that may lose what they relied on when its point moves.
        self._concerned: dict[UUID, list[LoggedCommand]] = defaultdict(list)

    def add(self, entry: AnyEntry) -> None:
        rewinds = isinstance(entry.data, Rewound)
        if entry.command:
            done = LoggedCommand(entry.seq, entry.command_end, entry.command.relied_on, rewinds)
            self._commands.append(done)
            for aggregate in {entry.originator_id, *(e.aggregate_id for e in done.relied_on)}:
                self._concerned[aggregate].append(done)
        if rewinds:
            self._jumps.append(Jump.of(entry))
        command = self._commands[-1]
        if command.rewinds and not rewinds:
            return  # It lapsed what an undo brought back too late, and is in no other undo's way.
        tip = command.tips[entry.originator_id] = entry.data.tip(entry.seq)
        step = _Step(entry.seq, tip, entry.data.to if rewinds else None, command)
        self._steps[entry.originator_id].append(step)

    def planning(self, seq: int) -> Generator[None, None, Plan | None]:
        """For undoing the command at `seq`; None if it is out of the story already.

        Each round takes in what the last one found in the way, and looks again only at the
        aggregates whose points that moved. It yields so that its caller can give way.
        """
        target, head = self._command_at(seq), self._commands[-1].last
        now = Timeline(self._jumps, head)
        if not target.rewinds and not _stands(target, now.holds):
            return None
        after = _Prospect(self._jumps, head)
        going, joining, unfounded = set[LoggedCommand](), {target}, set[LoggedCommand]()
        while joining:
            going |= joining
            moved = after.go_back_before(joining)
            joining, concerned = set(), set()
            for aggregate, earliest in moved.items():
                joining.update(self._on_top_of(aggregate, earliest))
                concerned.update(self._concerned[aggregate])
                yield
            unfounded -= concerned
            for command in concerned:
                if any(_lost_by(command, after.holds)):
                    unfounded.add(command)
                    joining.update([command] if _stands(command, now.holds) else [])
                yield
            joining -= going
        lost = (seq for each in unfounded for seq in _lost_by(each, after.holds))
        lacking = set(map(self._command_at, lost))
        return Plan(after.points, _in_order(going - {target}), _in_order(lacking))

    def _command_at(self, seq: int) -> LoggedCommand:
        return self._commands[bisect_right(self._commands, seq, key=lambda each: each.first) - 1]

    def _on_top_of(self, aggregate: UUID, command: LoggedCommand) -> Iterator[LoggedCommand]:
        """What must go for the aggregate to have the history that it had just after `command`."""
        steps = self._steps[aggregate]
        position = len(steps) - 1
        while (step := steps[position]).seq > command.last and step.tip != command.tips[aggregate]:
            if step.jumps_to is not None and step.jumps_to >= command.last:
                # It only cancelled what lies between, so neither it nor that is in the way.
                position = bisect_right(steps, step.jumps_to, key=lambda each: each.seq) - 1
            else:
                yield step.command
                position -= 1


def _stands(command: LoggedCommand, holds: _Holds) -> bool:
    """A command's events leave and rejoin the story together, so one speaks for all."""
    return not command.rewinds and holds(*next(iter(command.tips.items())))


def _lost_by(command: LoggedCommand, holds: _Holds) -> Iterator[int]:
    """The events that it would stand without, although it relied on them."""
    for each in command.relied_on if _stands(command, holds) else ():
        if not holds(each.aggregate_id, each.seq):
            yield each.seq


def _in_order(commands: set[LoggedCommand]) -> list[LoggedCommand]:
    return sorted(commands, key=lambda each: each.first)
