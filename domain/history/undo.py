"""Undoing one command, and finding the later ones that stand in its way."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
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


class LogTail:
    """The end of a log, from a point that no rewind in it reaches behind."""

    def __init__(self) -> None:
        self._commands: list[LoggedCommand] = []
        self._steps: dict[UUID, list[_Step]] = defaultdict(list)
        self._jumps: list[Jump] = []

    def add(self, entry: AnyEntry) -> None:
        rewinds = isinstance(entry.data, Rewound)
        if entry.command:
            done = LoggedCommand(entry.seq, entry.command_end, entry.command.relied_on, rewinds)
            self._commands.append(done)
        if rewinds:
            self._jumps.append(Jump.of(entry))
        command = self._commands[-1]
        if command.rewinds and not rewinds:
            return  # It lapsed what an undo brought back too late, and is in no other undo's way.
        tip = command.tips[entry.originator_id] = entry.data.tip(entry.seq)
        step = _Step(entry.seq, tip, entry.data.to if rewinds else None, command)
        self._steps[entry.originator_id].append(step)

    def plan(self, seq: int) -> Plan | None:
        """For undoing the command at `seq`; None if it is out of the story already."""
        target, head = self._command_at(seq), self._commands[-1].last
        now = Timeline(self._jumps, head)
        if not target.rewinds and not _stands(target, now):
            return None
        going = {target}
        while True:
            earliest: dict[UUID, LoggedCommand] = {}
            for command in sorted(going, key=lambda each: -each.first):
                earliest |= dict.fromkeys(command.tips, command)
            points = {aggregate: command.first - 1 for aggregate, command in earliest.items()}
            jumps = (Jump(aggregate, head + 1, to) for aggregate, to in points.items())
            after = Timeline([*self._jumps, *jumps], head + 1)
            unfounded = [each for each in self._commands if any(_lost_by(each, after))]
            more = {each for pair in earliest.items() for each in self._on_top_of(*pair)}
            more |= {each for each in unfounded if _stands(each, now)}
            if more <= going:
                break
            going |= more
        lacking = {self._command_at(seq) for each in unfounded for seq in _lost_by(each, after)}
        return Plan(points, _in_order(going - {target}), _in_order(lacking))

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


def _stands(command: LoggedCommand, timeline: Timeline) -> bool:
    """A command's events leave and rejoin the story together, so one speaks for all."""
    return not command.rewinds and timeline.holds(*next(iter(command.tips.items())))


def _lost_by(command: LoggedCommand, timeline: Timeline) -> Iterator[int]:
    """The events that it would stand without, although it relied on them."""
    for each in command.relied_on if _stands(command, timeline) else ():
        if not timeline.holds(each.aggregate_id, each.seq):
            yield each.seq


def _in_order(commands: set[LoggedCommand]) -> list[LoggedCommand]:
    return sorted(commands, key=lambda each: each.first)
