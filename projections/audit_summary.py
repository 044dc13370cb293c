"""The audit at a glance: how many findings, by whom, and what each member gave themselves."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import asdict

from domain.character.corrections import CorrectedSheet
from domain.character.resources import ChangedBarter, MarkedXP
from domain.kernel.actors import Author
from domain.kernel.values import Value
from projections.audit import AuditKind, Flag
from projections.statistics import Sample, Tally, tally


class SessionFindings(Value):
    """`session` is null for what came before the first."""

    session: int | None
    findings: int
    kinds: dict[AuditKind, int]


class FindingCounts(Value):
    """They count all that the audit lists, of which `undone` have been taken back since."""

    findings: int
    undone: int
    kinds: dict[AuditKind, int]
    sessions: tuple[SessionFindings, ...]


class MemberFindings(FindingCounts):
    """`own_xp` and `own_barter` are what they gave their own characters by hand, and still stands.

    `table_dice` are the moves that they rolled with dice of their own.
    """

    actor: Author
    own_xp: int
    own_barter: int
    table_dice: Tally


class AuditSummary(FindingCounts):
    """`members` has everyone who is a member now, and anyone else who has a finding."""

    members: tuple[MemberFindings, ...]


class Seated(NamedTuple):
    """A member as they are now."""

    actor: Author
    characters: Collection[UUID]


@dataclass
class _Count:
    by_session: dict[int | None, Counter[AuditKind]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    undone: int = 0
    taken: Counter[str] = field(default_factory=Counter)
    samples: Counter[Sample] = field(default_factory=Counter)

    def add(self, flag: Flag, undone: bool) -> None:
        self.by_session[flag.session][flag.kind] += 1
        self.undone += undone

    def view(self) -> FindingCounts:
        kinds = sum(self.by_session.values(), Counter[AuditKind]())
        in_order = sorted(self.by_session.items(), key=lambda pair: pair[0] or 0)
        return FindingCounts(
            findings=kinds.total(),
            undone=self.undone,
            kinds=dict(kinds),
            sessions=tuple(
                SessionFindings(session=session, findings=each.total(), kinds=dict(each))
                for session, each in in_order
            ),
        )


class Summariser:
    """Fed flags and rolls, oldest first."""

    def __init__(self, members: Mapping[UUID, Seated]) -> None:
        self._members = members
        self._actors = {user_id: each.actor for user_id, each in members.items()}
        self._everyone = _Count()
        self._by_actor: dict[UUID, _Count] = defaultdict(_Count)

    def add(self, flag: Flag, undone: bool) -> None:
        member, own = self._members.get(flag.actor.id), self._by_actor[flag.actor.id]
        self._actors[flag.actor.id] = member.actor if member else flag.actor
        self._everyone.add(flag, undone)
        own.add(flag, undone)
        for character, what, amount in () if undone else _gifts(flag):
            # A player can change no other character than their own.
            if not flag.actor.as_gm or (member and character in member.characters):
                own.taken[what] += amount

    def add_roll(self, actor_id: UUID, sample: Sample) -> None:
        if sample.source == "table":
            self._by_actor[actor_id].samples[sample] += 1

    def summary(self) -> AuditSummary:
        members = tuple(map(self._of_member, self._actors.values()))
        return AuditSummary(members=members, **asdict(self._everyone.view()))

    def _of_member(self, actor: Author) -> MemberFindings:
        count = self._by_actor[actor.id]
        return MemberFindings(
            actor=actor,
            own_xp=count.taken["xp"],
            own_barter=count.taken["barter"],
            table_dice=tally(count.samples.items()),
            **asdict(count.view()),
        )


def _gifts(flag: Flag) -> Iterator[tuple[UUID, str, int]]:
    """Barter that only changes hands is no gift."""
    for entry in flag.entries if flag.kind in ("manual", "correction") else ():
        match entry.data:
            case MarkedXP(source="table", amount=amount):
                yield entry.originator_id, "xp", amount
            case ChangedBarter(amount=amount) if amount > 0 and flag.step == "change_barter":
                yield entry.originator_id, "barter", amount
            case CorrectedSheet(changes=changes):
                for old, new in ((c.before, c.after) for c in changes if c.field == "xp"):
                    if isinstance(old, int) and isinstance(new, int) and new > old:
                        yield entry.originator_id, "xp", new - old
