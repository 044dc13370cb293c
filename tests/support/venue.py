"""A server whose dice, ids and clock a test holds."""

import asyncio
import random
from collections import Counter
from contextlib import contextmanager
from uuid import UUID

from service.chance import SystemChance
from service.clock import system_clock
from service.repository.rebuilding import rebuild
from service.store.opening import open_database
from tests.support.servers import Threaded


class Fate(SystemChance):
    """Seeded dice and ids, and the real clock. Dice and clock can be made to raise."""

    def __init__(self):
        self.rng, self.forbidden = random.Random(0), False

    def die(self, sides):
        assert not self.forbidden, "replay rolled a die"
        return self.rng.randint(1, sides)

    def new_id(self):
        return UUID(int=self.rng.getrandbits(128))

    def now(self):
        assert not self.forbidden, "replay read the clock"
        return system_clock()


class Venue:
    """The server that a run's campaigns share, and a tally of what happened in them."""

    def __init__(self, settings):
        self.settings, self.fate, self.tally = settings, Fate(), Counter()
        self.server = Threaded(settings, clock=self.fate.now, chance=self.fate)

    def restart(self):
        self.server.stop()
        self.server = Threaded(self.settings, clock=self.fate.now, chance=self.fate)

    @contextmanager
    def without_dice_or_clock(self):
        self.fate.forbidden = True
        try:
            yield
        finally:
            self.fate.forbidden = False

    def rebuild(self, campaign_id):
        async def run():
            database = await open_database(self.settings)
            await rebuild(database, campaign_id)
            await database.close()

        asyncio.run(run())
