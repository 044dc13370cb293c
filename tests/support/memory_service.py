"""The service's own commands and queries, over a log that is a list.

This is all that the rule tests use of `service`. They reach it through `tests.support.campaign`.
"""

from copy import copy
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.recaps import EditRecap, edit_recap
from domain.campaign.state import Session
from domain.character.play_events import fold_play
from domain.history.catalogue import MAPPER, RESIDENT
from domain.history.replay import Replay
from domain.history.rewind import Rewind, revert
from domain.history.timeline import Jump
from domain.history.undo import Undo
from domain.kernel.actors import THE_GMS, THE_TABLE, Author
from domain.kernel.event import Rewound
from domain.procedures.removal import plays_waiting
from domain.procedures.unit_of_work import CampaignUnitOfWork
from projections.events import view_recorded
from projections.plays import waiting_choices, waiting_proposals
from projections.visibility import as_seen_by, seen_by
from service.accounts.members import Member
from service.accounts.users import User
from service.commands import reversions
from service.commands.context import CommandContext
from service.commands.founding import blank_head
from service.commands.outcomes import build_outcome
from service.commands.receipts import receipt, result_of
from service.queries import entities, recaps
from service.queries.hindsight import Hindsight
from service.queries.points import command_end
from service.queries.search import Search
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.loading import decode_rules
from service.rulesets.bundled import bundled, earlier_versions
from service.rulesets.reading import Draft
from service.store.records import Record, correlation_key_of
from service.store.tables.events import Log

_OPENING_NIGHT = datetime(2026, 1, 9, 19, 30, tzinfo=UTC)


def ruleset(game):
    """A bundled game by its id or id@version, or a homebrew from its YAML."""
    name, _, version = game.partition("@")
    if name in bundled():
        versions = (bundled()[name], *(each for each in earlier_versions() if each.id == name))
        return next(each for each in versions if version in ("", str(each.version)))
    draft = Draft.read(game.encode(), is_json=False)
    return draft.resolve(ruleset(draft.extends) if draft.extends else None)


def finish(coroutine):
    """Nothing in memory waits, so no event loop is needed."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    raise AssertionError("a rule test waited for something outside memory")


class SeededChance:
    """Ids count up. Dice show the `loaded` faces first, and then the same ones in every run."""

    def __init__(self):
        self.loaded, self._random, self._ids = [], Random(1), 0

    def die(self, sides):
        return self.loaded.pop(0) if self.loaded else self._random.randint(1, sides)

    def new_id(self):
        self._ids += 1
        return UUID(int=self._ids, version=4)


class _NoCopies:
    """The two tables that are read beside the log."""

    async def fetch(self, sql, *arguments):
        assert "FROM snapshots" in sql or "FROM checkpoints" in sql
        return []


class UnsavedCheckpoints(Checkpoints):
    def __init__(self):
        super().__init__(_NoCopies())

    async def save(self, *_, **__):
        pass


class MemoryLog(Log):
    """Each read that `Log` makes in SQL, made of a list. It keeps no snapshots."""

    def __init__(self, campaign_id):
        super().__init__(_NoCopies(), campaign_id)
        self.records = []

    async def scan(self, after, upto, *, aggregate=None, types=(), descending=False):
        for record in self.records[after:upto][:: -1 if descending else 1]:
            entry = record.entry
            is_its = aggregate is None or aggregate.int == entry.originator_id.int
            if is_its and (not types or entry.type in types):
                yield record

    async def picked(self, seqs):
        for seq in seqs:
            yield self.records[seq - 1]

    async def correlated(self, keys, upto):
        return [r.entry for r in self.records[:upto] if correlation_key_of(r.entry) in keys]

    async def first_of_command(self, command_id):
        return next((r.entry for r in self.records if r.entry.command_id == command_id), None)

    async def command_start(self, seq):
        return next(r.entry.seq for r in reversed(self.records[:seq]) if r.entry.command)

    async def aggregates_written(self, after, upto):
        return {record.entry.originator_id for record in self.records[after:upto]}


class MemoryCampaign:
    """One campaign's log and members. Its state is only ever what replaying the log gives."""

    def __init__(self, rules):
        self.chance = SeededChance()
        self.log = MemoryLog(self.chance.new_id())
        self.founder = User(id=self.chance.new_id(), name="A GM", kind="host")
        self.head = blank_head(self.log, self.founder, rules, _OPENING_NIGHT)
        self.href = f"/v1/campaigns/{self.head.id}"
        self._replay = Replay(())

    def admit(self, name, role):
        user = User(id=self.chance.new_id(), name=name, kind="guest")
        member = Member(user=Author(id=user.id, name=name), role=role, characters=())
        self.head = replace(self.head, members={**self.head.members, user.id: member})
        return user

    def new_work(self, user):
        """With every NPC, clock and note in it, where a route adds those that its request names."""
        return CampaignUnitOfWork(
            snapshots={key: each.snapshot() for key, each in self._replay.aggregates.items()},
            rules=self.head.rules,
            head=self.head.seq,
            actor=self.head.actor(user),
            now=self.head.time + timedelta(minutes=1),
            chance=self.chance,
        )

    def run(self, user, name, decide, plays=()):
        """The receipt and the entries of `decide(work)`. If that raises, nothing is appended."""
        work, member = self.new_work(user), self.head.member(user)
        context = CommandContext(work, CampaignAt(self.head), user, member, None)
        for play_id in plays:
            finish(context.load_play(play_id, to_change=True))
        for play_id in plays_waiting(work) if name == "remove_character" else ():
            finish(context.load_play(play_id, to_change=False))
        result = decide(work)
        if member.role == "player":
            created = work.loaded.keys() - self.head.aggregates.keys()
            context.claimed += [key for key in created if work.loaded[key].KIND == "character"]
        return self._commit(context, name, result)

    def run_route(self, user, name, decide):
        """The same for a route's own `decide(context)`, which loads what it needs."""
        work = self.new_work(user)
        work.snapshots = dict(self.head.aggregates)
        context = CommandContext(work, CampaignAt(self.head), user, self.head.member(user), None)
        return self._commit(context, name, finish(decide(context)))

    def _commit(self, context, name, result):
        work, command_id = context.work, self.chance.new_id()
        outcome = finish(build_outcome(context, command_id, name, result))
        shown = finish(result_of(outcome, work.actor, result))
        answer = finish(receipt(outcome, command_id, work.actor, shown))

        stored = [Record.read((record.body, record.hash)) for record in outcome.records]
        self._append(stored)
        for key in {entry.originator_id for entry in outcome.entries}:
            replayed, decided = self._replay.aggregates[key], work.loaded[key]
            assert replayed.snapshot() == decided.snapshot(), "replay differs from the decision"
        self.head = replace(outcome.after.head, aggregates=self._replay.snapshots())
        return answer, [record.entry for record in stored]

    def restore(self, bodies):
        """Begin from these stored events, instead of a founding."""
        records, last_hash = [], self.head.hash
        for body in bodies:
            records.append(Record.following(last_hash, MAPPER.read(body)))
            last_hash = records[-1].hash
        self._append(records)
        last = records[-1].entry
        head = replace(self.head, aggregates=self._replay.snapshots())
        rules = decode_rules(bytes(records[head.campaign.rules_seq - 1].entry.rules))
        self.head = replace(head, seq=last.seq, hash=last_hash, time=last.timestamp, rules=rules)

    def copy(self):
        """With the same log and members, and a future of its own."""
        other = copy(self)
        other.chance, other.log = copy(self.chance), MemoryLog(self.head.id)
        other.log.records = list(self.log.records)
        other.head = replace(self.head, log=other.log)
        other._replay = Replay(())
        other._replay.aggregates = {
            key: type(each).load(each.snapshot(), self.head.time)
            for key, each in self._replay.aggregates.items()
        }
        return other

    def things(self):
        """The state of every NPC, clock and the like that is there."""
        things = (each for each in self._replay.aggregates.values() if each.KIND not in RESIDENT)
        return {each.id: each.state for each in things if each.state_or_none}

    def _append(self, records):
        self.log.records += records
        entries = [record.entry for record in records]
        # A replay must know of every rewind before it starts.
        if any(isinstance(entry.data, Rewound) for entry in entries):
            entries = [record.entry for record in self.log.records]
            self._replay = Replay(Jump.of(e) for e in entries if isinstance(e.data, Rewound))
        for entry in entries:
            self._replay.fold(entry)

    # The decisions that read the log.

    def rewind(self, work, request: Rewind):
        to = finish(command_end(self.head, request.to))
        revert(work, finish(reversions.reversions_to(self._at(), to)), request.reason)

    def undo(self, work, command_id: UUID, request: Undo):
        now, actor = self._at(), work.actor
        entries = finish(reversions.command_entries(now, actor, command_id))
        changes = finish(reversions.reversions_undoing(now, actor, entries, request))
        public = any(entry.secrecy.visibility == "table" for entry in entries)
        revert(work, changes, request.reason, undoes=command_id if public else None)

    def edit_recap(self, work, session: Session, request: EditRecap):
        edit_recap(work, session, finish(recaps.editable_statements(self._at(), session)), request)

    # Queries.

    def _at(self, seq=None):
        return CampaignAt(self.head, seq)

    def overview(self, reader):
        return finish(entities.campaign_view_at(self._at(), reader))

    def sheet(self, character_id, at=None):
        return finish(self._at(at).sheet(character_id))

    def session(self, number):
        return finish(entities.session_at(self._at(), number))

    def session_view(self, number):
        return finish(entities.session_view_at(self._at(), number))

    def play(self, reader, play_id):
        return finish(entities.play_at(self._at(), reader, play_id))

    def thing(self, reader, kind, thing_id):
        return finish(entities.aggregate_at(self._at(), reader, kind, thing_id))

    def events(self, reader):
        timeline = finish(self._at().timeline())
        return [
            view_recorded(reader, seen, hash_, self.head.rules, timeline)
            for entry, _, hash_ in self.log.records
            if (seen := as_seen_by(reader, entry))
        ]

    def search(self, reader, query, kinds):
        async def every_hit():
            search = Search(self._at(), UnsavedCheckpoints(), reader, query)
            return [hit async for _, hit in search.hits(kinds, 0)]

        return finish(every_hit())

    def in_hindsight(self, entry):
        return finish(Hindsight(self._at()).with_past(entry))

    def pending(self, reader):
        characters = finish(self._at().characters())
        keys = {str(choice.play_id) for state in characters.values() for choice in state.choices}
        groups = finish(self._at().correlated(keys)).values()
        plays = filter(None, (fold_play(seen_by(reader, entries)) for entries in groups))
        return [*waiting_choices(self.href, plays), *waiting_proposals(self.href, characters)]

    def recap(self, session=None, character_id=None, secrets=False, at=None, length="full"):
        audience = THE_GMS if secrets else THE_TABLE
        if session:
            return finish(recaps.session_recap(self._at(at), audience, session, length))
        return finish(recaps.long_recap(self._at(at), audience, character_id, length))
