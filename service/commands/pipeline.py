"""Who may? Decide. Append in one transaction. Answer with a receipt."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from domain.log.envelope import ResultRef
from domain.refusals import Refusal
from domain.rules.ruleset import Ruleset
from domain.table import Chance, Table
from domain.values import Value
from service.accounts.users import User
from service.commands import founding
from service.commands.idempotency import Key, earlier_use
from service.commands.locks import Locks
from service.commands.receipts import Outcome, Receipt, receipt, result_of
from service.commands.settling import append_for, outcome_of
from service.commands.turn import Turn
from service.history.moment import Moment
from service.history.worlds import World, Worlds
from service.rulesets.library import Library
from service.sources import Clock, NoDice
from service.store import appending
from service.store.committer import Committer
from service.store.database import Database, StoreUnavailable
from service.store.log import Log
from service.store.lookups import Lookups
from service.store.writes import Append
from service.transfer.copying import Copy

_MOST_ATTEMPTS = 100


class Sender(Value):
    user: User
    key: Key | None = None
    dry_run: bool = False


class Command(Sender):
    """`decide` may run more than once, each time on a fresh table."""

    name: str
    decide: Callable[[Turn], Awaitable[ResultRef]]


class Pipeline:
    def __init__(
        self,
        database: Database,
        committer: Committer,
        lookups: Lookups,
        worlds: Worlds,
        library: Library,
        clock: Clock,
        chance: Chance,
    ) -> None:
        self._database = database
        self._worlds = worlds
        self._library = library
        self._clock = clock
        self._chance = chance
        self._committer = committer
        self._lookups = lookups
        self._locks = Locks()

    async def run(self, campaign_id: UUID, command: Command) -> Receipt:
        async with self._key_lock(command), self._locks[campaign_id]:
            world = await self._worlds.cached(campaign_id)
            for _ in range(_MOST_ATTEMPTS):
                try:
                    # After loading the world: had another process used the key in between,
                    # the world would show its command's effect while the key seemed unused.
                    if answer := await self._retried(command):
                        return answer
                    answer, append, after = await self._decide(world, command)
                except Refusal:
                    stale, world = world, await self._worlds.current(campaign_id)
                    if world.revision == stale.revision:
                        raise
                    continue
                if append and await self._commit(append, after):
                    return answer
                stale, world = world, await self._worlds.current(campaign_id)
                if append is None and world.revision == stale.revision:
                    return answer
        raise StoreUnavailable("Other processes kept changing this campaign first.")

    async def found(self, rules: Callable[[], Awaitable[Ruleset]], command: Command) -> Receipt:
        """Run the command that begins a new campaign's log, with its sender as the GM."""
        async with self._key_lock(command):
            while (answer := await self._retried(command)) is None:
                blank = self._blank(command.user, await rules())
                answer, append, after = await self._decide(blank, command)
                also = [partial(founding.enrol, after, after.head_time)]
                if append is None or await self._commit(replace(append, also=also), after):
                    break
            return answer

    async def copy_in(self, source: Callable[[], Awaitable[Copy]], sender: Sender) -> Receipt:
        """Make a campaign of a fork or an import, whole or not at all."""
        async with self._key_lock(sender):
            while (answer := await self._retried(sender)) is None:
                copy, command_id = await source(), self._chance.new_id()
                world = founding.copied_world(self._blank(sender.user, copy.rules), copy)
                outcome = Outcome(before=Moment(world), after=Moment(world), records=())
                reader = world.actor(sender.user)
                result = await result_of(outcome, reader, founding.THE_CAMPAIGN)
                answer = await receipt(outcome, command_id, reader, result)
                whole = founding.append_copy(world, copy, command_id, sender.key, self._clock())
                # In a transaction of its own: it is long, and may fail for reasons of its own.
                if sender.dry_run or await appending.append(self._database, [whole]) == [True]:
                    break
            return answer

    def _blank(self, founder: User, rules: Ruleset) -> World:
        log = Log(self._database, self._chance.new_id())
        return founding.blank_world(log, founder, rules, self._clock())

    async def finish(self) -> None:
        await self._committer.finish()

    def _key_lock(self, command: Sender) -> AbstractAsyncContextManager[None]:
        return self._locks[command.user.id, command.key.value] if command.key else nullcontext()

    async def _retried(self, command: Sender) -> Receipt | None:
        earlier = command.key and await earlier_use(self._lookups, command.user.id, command.key)
        if not earlier:
            return None
        campaign_id, used = earlier
        world = await self._worlds.current(campaign_id)
        reader = world.actor(command.user)
        outcome = await Outcome.recalled(Moment(world), used.after, used.last)
        result = await result_of(outcome, reader, used.result)
        return await receipt(outcome, used.command_id, reader, result)

    async def _decide(self, world: World, command: Command) -> tuple[Receipt, Append | None, World]:
        await _let_others_catch_up()
        actor = world.actor(command.user)
        table = Table(
            aggregates=world.aggregates,
            rules=world.rules,
            head=world.head,
            actor=actor,
            now=max(self._clock(), world.head_time),
            chance=NoDice(self._chance) if command.dry_run else self._chance,
        )
        turn = Turn(table, Moment(world), command.user, world.member(command.user), self._library)
        result = await command.decide(turn)
        await _let_others_catch_up()
        command_id = self._chance.new_id()
        outcome = await outcome_of(turn, command_id, command.name, result)
        await _let_others_catch_up()
        answer = await receipt(outcome, command_id, actor, await result_of(outcome, actor, result))
        after = outcome.after.world
        if command.dry_run or not (outcome.records or command.key):
            return answer, None, after
        return answer, await append_for(turn, outcome, command_id, result, command.key), after

    async def _commit(self, append: Append, after: World) -> bool:
        # If the outcome is unknown the cache may be behind, which the next swap will notice.
        committed = await self._committer.commit(append)
        if committed:
            self._worlds.keep(after)
        return committed


def _let_others_catch_up() -> Awaitable[None]:
    """Under load, each stage then runs for many commands in a row, and stays in the CPU's cache."""
    return asyncio.sleep(0)
