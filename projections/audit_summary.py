"""The audit at a glance: how many findings, by whom, and what each member gave themselves."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct, field
from msgspec.structs import asdict

from domain.character.corrections import CorrectedSheet
from domain.character.resources import ChangedBarter, MarkedXP
from domain.kernel.actors import Author
from domain.kernel.values import MAX_SEQ, Value
from projections.audit import AuditKind, Flag
from projections.statistics import DiceCount, Tally, tally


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


class _Count(Struct, array_like=True):
    """Each session is kept as it is shown, since a long campaign has a great many."""

    sessions: dict[int, SessionFindings] = field(default_factory=dict)
    kinds: dict[AuditKind, int] = field(default_factory=dict)
    undone: int = 0

    def add(self, flag: Flag, undone: bool) -> None:
        known = self.sessions.get(flag.session or 0)
        kinds = _one_more(known.kinds if known else {}, flag.kind)
        self.sessions[flag.session or 0] = SessionFindings(
            session=flag.session, findings=sum(kinds.values()), kinds=kinds
        )
        self.kinds = _one_more(self.kinds, flag.kind)
        self.undone += undone

    def view(self) -> FindingCounts:
        return FindingCounts(
            findings=sum(self.kinds.values()),
            undone=self.undone,
            kinds=self.kinds,
            sessions=tuple(self.sessions[number] for number in sorted(self.sessions)),
        )


def _one_more(kinds: dict[AuditKind, int], kind: AuditKind) -> dict[AuditKind, int]:
    return kinds | {kind: kinds.get(kind, 0) + 1}


class _Sender(Struct, array_like=True):
    """`actor` is as they were at `last_seq`. Gifts are by what was given, and then to whom."""

    actor: Author
    first_seq: int = MAX_SEQ
    last_seq: int = 0
    count: _Count = field(default_factory=_Count)
    gifts_as_player: dict[str, dict[UUID, int]] = field(default_factory=dict)
    gifts_as_gm: dict[str, dict[UUID, int]] = field(default_factory=dict)

    def add(self, flag: Flag, undone: bool) -> None:
        self.first_seq = min(self.first_seq, flag.seq)
        if flag.seq >= self.last_seq:
            self.actor, self.last_seq = flag.actor, flag.seq
        self.count.add(flag, undone)
        gifts = self.gifts_as_gm if flag.actor.as_gm else self.gifts_as_player
        for character, what, amount in () if undone else _gifts(flag):
            given = gifts.setdefault(what, {})
            given[character] = given.get(character, 0) + amount

    def taken(self, what: str, characters: Collection[UUID]) -> int:
        """A player can change no other character than their own."""
        own = (self.gifts_as_gm.get(what, {}).get(each, 0) for each in characters)
        return sum(self.gifts_as_player.get(what, {}).values()) + sum(own)


class Summariser(Struct):
    """Fed flags. It need not know who the members are until the end, since they change."""

    everyone: _Count = field(default_factory=_Count)
    senders: dict[UUID, _Sender] = field(default_factory=dict)

    def add(self, flag: Flag, undone: bool) -> None:
        self.everyone.add(flag, undone)
        self.senders.setdefault(flag.actor.id, _Sender(flag.actor)).add(flag, undone)

    def summary(self, members: Mapping[UUID, Seated], dice: DiceCount) -> AuditSummary:
        others = (each for key, each in self.senders.items() if key not in members)
        gone = (Seated(each.actor, ()) for each in sorted(others, key=lambda s: s.first_seq))
        return AuditSummary(
            members=tuple(self._of_member(each, dice) for each in (*members.values(), *gone)),
            **asdict(self.everyone.view()),
        )

    def _of_member(self, member: Seated, dice: DiceCount) -> MemberFindings:
        sender = self.senders.get(member.actor.id) or _Sender(member.actor)
        own = (each for each in dice.piles.values() if each.sender_id == member.actor.id)
        return MemberFindings(
            actor=member.actor,
            own_xp=sender.taken("xp", member.characters),
            own_barter=sender.taken("barter", member.characters),
            table_dice=tally(each.sums for each in own if each.source == "table"),
            **asdict(sender.count.view()),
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
