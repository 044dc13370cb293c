"""Log entries made by hand, for tests below the level of commands."""

from datetime import UTC, datetime
from uuid import UUID

from domain.character.resources import MarkedXP
from domain.history.envelope import GENESIS, Entry
from domain.kernel.actors import PUBLIC, Author
from service.store.committer import Append
from service.store.records import Record

PIP = UUID(int=1)


def entry(seq, data, aggregate_id=PIP, version=None):
    return Entry(
        originator_id=aggregate_id,
        originator_version=version or seq,
        timestamp=datetime(2026, 1, 9, 19, 30, tzinfo=UTC),
        seq=seq,
        play_id=None,
        secrecy=PUBLIC,
        data=data,
        type=type(data).__name__,
        version=data.VERSION,
        aggregate="character",
        name="Pip",
        command_id=UUID(int=seq),
        command_end=seq,
        actor=Author(id=UUID(int=2), name="A GM"),
        session=None,
        interlude=False,
        scene_id=None,
    )


def marked_xp(seq, reason=None, **where):
    return entry(seq, MarkedXP(amount=1, xp=seq, source="table", reason=reason), **where)


def command(campaign, revision, first=None, count=1, **more):
    first = first or revision + 1
    records = [Record.following(GENESIS, marked_xp(seq)) for seq in range(first, first + count)]
    return Append(campaign, revision, records[-1].entry.seq, records[-1].hash, records, **more)
