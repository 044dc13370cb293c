"""A campaign of any length, played through the real pipeline without HTTP or commits."""

import asyncio
import random
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.campaign import scenes, sessions, setup
from domain.character import creation, resources
from domain.log.envelope import ResultRef
from domain.play import making
from domain.rewind import Flip, Return, go_back
from domain.table import Table
from service.accounts.users import User
from service.commands.founding import blank_world
from service.commands.settling import outcome_of
from service.commands.turn import Turn
from service.history.moment import Moment
from service.rulesets.library import bundled
from service.sources import SystemChance, new_id, system_clock
from service.store.log import Log
from service.store.records import encode
from service.transfer.format import FORMAT, ExportHeader, ExportTrailer
from tests.support.api import BLORBS_STATS

MOVES = ["take-cover", "live-dangerously", "empathy", "whats-going-on", "familiar-faces"]
CAMPAIGN = ResultRef(kind="campaign")


@cache
def _folder():
    return TemporaryDirectory()


@cache
def export_of(events):
    file = Path(_folder().name) / f"{events}.jsonl"
    with file.open("wb") as out:
        asyncio.run(Author(out).write(events))
    return file


class Author:
    """Writes an export: five characters, sessions of about 200 events, an undo in each."""

    def __init__(self, file):
        self.file, self.rng = file, random.Random(1)
        self.user = User(id=new_id(), name="A GM", kind="owner")
        self.world = blank_world(
            Log(None, new_id()), self.user, bundled()["blorbs"], system_clock()
        )

    async def run(self, name, decide):
        world = self.world
        table = Table(
            aggregates=world.aggregates,
            rules=world.rules,
            head=world.head,
            actor=world.actor(self.user),
            now=max(system_clock(), world.head_time),
            chance=SystemChance(),
        )
        made = decide(table)
        turn = Turn(table, Moment(world), self.user, world.member(self.user), None)
        outcome = await outcome_of(turn, new_id(), name, CAMPAIGN)
        self.world = outcome.after.world
        for record in outcome.records:
            self.file.write(
                b'{"event":%b,"hash":"%b"}\n' % (record.body, record.hash.hex().encode())
            )
        return made

    async def write(self, events):
        self.file.write(encode(ExportHeader(scribe="export", format=FORMAT)) + b"\n")
        founding = setup.CreateCampaign(name="A long campaign", ruleset="blorbs")
        await self.run("create_campaign", partial(setup.create_campaign, request=founding))
        hero = creation.CreateCharacter(
            name="Pip", class_="tamer", stats=BLORBS_STATS, moves=("diplomacy",)
        )
        party = [
            await self.run("create_character", partial(creation.create_character, request=hero))
            for _ in range(5)
        ]
        while self.world.head < events:
            await self._session(party)
        self.file.write(
            encode(ExportTrailer(events=self.world.head, head_hash=self.world.head_hash.hex()))
            + b"\n"
        )

    async def _session(self, party):
        await self.run(
            "start_session", lambda t: sessions.start_session(t, sessions.StartSession())
        )
        for place in ("Mill", "Pond", "Town"):
            await self.run(
                "start_scene", partial(scenes.start_scene, request=scenes.StartScene(place=place))
            )
            for _ in range(26):
                await self.run(
                    "make_move", partial(_move, self.rng.choice(party), self.rng.choice(MOVES))
                )
        await self._slip_and_undo(self.rng.choice(party))
        await self.run(
            "end_session", lambda t: sessions.end_session(t, t.game.session, sessions.EndSession())
        )

    async def _slip_and_undo(self, hero):
        before = self.world
        await self.run(
            "mark_xp", lambda t: resources.mark_xp(t, t.character(hero), 1, "table", None)
        )
        flip = Flip(seq=self.world.head, session=before.game.session.number, live=False)
        way_back = Return(
            to=before.head,
            now=self.world.aggregates[hero],
            then=before.aggregates[hero],
            flips=(flip,),
        )
        await self.run("undo_command", lambda table: go_back(table, [way_back], None))


def _move(hero, move, table):
    making.make_move(table, table.character(hero), move, making.MakeMove())
