"""Campaigns of any length, played through the real pipeline without HTTP or commits."""

import asyncio
import math
import random
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from domain.campaign import setup
from domain.character import resources
from domain.character.gear import AddGear, add_gear
from domain.history.envelope import ResultRef
from domain.history.rewind import LivenessChange, Reversion, revert
from domain.kernel.actors import PUBLIC
from domain.kernel.aggregate import Snapshot
from domain.procedures.free_rolls import RollDice, roll_dice
from domain.procedures.joining import CreateCharacter, create_character
from domain.procedures.moves import making
from domain.procedures.scenes import StartScene, start_scene
from domain.procedures.sessions import EndSession, StartSession, end_session, start_session
from domain.procedures.unit_of_work import CampaignUnitOfWork
from service.accounts.users import User
from service.chance import SystemChance, new_id
from service.clock import system_clock
from service.commands import sheet_size
from service.commands.context import CommandContext
from service.commands.founding import blank_head
from service.commands.outcomes import build_outcome
from service.repository.campaign_at import CampaignAt
from service.rulesets.bundled import bundled
from service.store.records import encode
from service.transfer.format import FORMAT, ExportHeader, ExportTrailer
from tests.support.api import BLORBS_STATS
from tests.support.memory_service import MemoryLog

MOVES = ["take-cover", "live-dangerously", "empathy", "whats-going-on", "familiar-faces"]
HOARD_TAGS = tuple(f"{number:03}{'x' * 197}" for number in range(500))
CAMPAIGN = ResultRef(kind="campaign")


@cache
def _folder():
    return TemporaryDirectory()


@cache
def _written(play, size):
    file = Path(_folder().name) / f"{play.__name__}-{size}.jsonl"
    with file.open("wb") as out:
        asyncio.run(ExportWriter(out).write(play, size))
    return file


def export_of(events):
    return _written(ExportWriter.sessions, events)


def rolls_of(count):
    return _written(ExportWriter.rolls, count)


def hoard_of(pieces):
    with mock.patch.object(sheet_size, "MAX_SHEET", math.inf):
        return _written(ExportWriter.hoard, pieces)


class _RecentLog(MemoryLog):
    """An undo reads the command that it takes back, which here is always the last."""

    async def scan(self, after, upto, *, aggregate=None, **_):
        for record in self.records:
            if after < record.entry.seq <= upto and aggregate in (None, record.entry.originator_id):
                yield record


class ExportWriter:
    """Writes an export of what one of its methods plays."""

    def __init__(self, file):
        self.file, self.rng = file, random.Random(1)
        self.user = User(id=new_id(), name="A GM", kind="owner")
        self.head = blank_head(_RecentLog(new_id()), self.user, bundled()["blorbs"], system_clock())

    async def run(self, name, decide):
        head = self.head
        work = self._last_work = CampaignUnitOfWork(
            snapshots=head.aggregates,
            rules=head.rules,
            head=head.seq,
            actor=head.actor(self.user),
            now=max(system_clock(), head.time),
            chance=SystemChance(),
        )
        made = decide(work)
        context = CommandContext(work, CampaignAt(head), self.user, head.member(self.user), None)
        outcome = await build_outcome(context, new_id(), name, CAMPAIGN)
        self.head, head.log.records = outcome.after.head, outcome.records
        for record in outcome.records:
            self.file.write(
                b'{"event":%b,"hash":"%b"}\n' % (record.body, record.hash.hex().encode())
            )
        return made

    async def write(self, play, size):
        self.file.write(encode(ExportHeader(scribe="export", format=FORMAT)) + b"\n")
        founding = setup.CreateCampaign(name="A long campaign", ruleset="blorbs")
        await self.run("create_campaign", partial(setup.create_campaign, request=founding))
        await play(self, size)
        self.file.write(
            encode(ExportTrailer(events=self.head.seq, head_hash=self.head.hash.hex())) + b"\n"
        )

    async def sessions(self, events):
        """Five characters, and sessions of about 200 events with an undo in each."""
        party = [await self._create_character() for _ in range(5)]
        while self.head.seq < events:
            await self._session(party)

    async def rolls(self, count):
        """Free rolls, of which every tenth is undone."""
        for number in range(1, count + 1):
            roll = await self.run("roll_dice", partial(roll_dice, request=RollDice(roll="1d6")))
            if number % 10 == 0:
                await self._undo_last_event(Snapshot(id=roll, kind="roll"))

    async def hoard(self, pieces):
        hero, piece = await self._create_character(), AddGear(name="Hoard", tags=HOARD_TAGS)
        for _ in range(pieces):
            await self.run("add_gear", lambda work: add_gear(work, work.character(hero), piece))

    async def _create_character(self):
        hero = CreateCharacter(name="Pip", class_="tamer", stats=BLORBS_STATS, moves=("diplomacy",))
        return await self.run("create_character", partial(create_character, request=hero))

    async def _session(self, party):
        await self.run("start_session", lambda work: start_session(work, StartSession()))
        for place in ("Mill", "Pond", "Town"):
            await self.run("start_scene", partial(start_scene, request=StartScene(place=place)))
            for _ in range(26):
                await self.run(
                    "make_move", partial(_move, self.rng.choice(party), self.rng.choice(MOVES))
                )
        await self._mark_xp_and_undo(self.rng.choice(party))
        await self.run(
            "end_session", lambda work: end_session(work, work.campaign.state.session, EndSession())
        )

    async def _mark_xp_and_undo(self, hero):
        before = self.head.aggregates[hero]
        await self.run(
            "mark_xp", lambda work: resources.mark_xp(work, work.character(hero), 1, "table", None)
        )
        await self._undo_last_event(before)

    async def _undo_last_event(self, then):
        seq, session = self.head.seq, self.head.campaign.session
        change = LivenessChange(
            seq=seq, session=session and session.number, secrecy=PUBLIC, live=False
        )
        now = self._last_work.loaded[then.id].snapshot()
        reversion = Reversion(to=seq - 1, now=now, then=then, liveness_changes=(change,))
        await self.run("undo_command", lambda work: revert(work, [reversion], None))


def _move(hero, move, work):
    making.make_move(work, work.character(hero), move, making.MakeMove())
