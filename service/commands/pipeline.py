"""The path of a command: lock, load, decide, commit, and answer with a receipt.

Start at `Pipeline.run`. The locks only spare this process from racing itself; what keeps a log
consistent is the commit's compare-and-swap, and a command that loses it is decided again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from domain.history.envelope import ResultRef
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import Chance
from domain.kernel.values import Value
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Ruleset
from service.accounts.users import User
from service.chance import NoDice
from service.clock import Clock
from service.commands import founding
from service.commands.context import CommandContext
from service.commands.idempotency import IdempotencyKey, RecentKeys, find_earlier_use
from service.commands.outcomes import append_for, build_outcome
from service.commands.receipts import CommandOutcome, Receipt, receipt, result_of
from service.locks import KeyedLocks
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead, CampaignRepository
from service.repository.lookups import Lookups
from service.rulesets.library import Library
from service.store.committer import Append, Committer
from service.store.committer import append as append_batch
from service.store.database import Database, StoreUnavailable
from service.store.long_work import LongWork
from service.store.tables.events import Log
from service.transfer.copying import Copier

_MAX_ATTEMPTS = 100

# The receipt, what to commit (None if nothing), and the head once that is committed.
_Attempt = tuple[Receipt, Append | None, CampaignHead]


class CommandMetadata(Value):
    """Who sent a command, and with which options."""

    user: User
    key: IdempotencyKey | None = None
    dry_run: bool = False


class Command(CommandMetadata):
    """`decide` may run more than once, each time on a fresh unit of work."""

    name: str
    decide: Callable[[CommandContext], Awaitable[ResultRef]]


class Pipeline:
    def __init__(
        self,
        database: Database,
        committer: Committer,
        long_work: LongWork,
        lookups: Lookups,
        campaigns: CampaignRepository,
        library: Library,
        clock: Clock,
        chance: Chance,
    ) -> None:
        self._database = database
        self._campaigns = campaigns
        self._library = library
        self._clock = clock
        self._chance = chance
        self._committer = committer
        self._long_work = long_work
        self._lookups = lookups
        self._locks = KeyedLocks()
        self._recent_keys = RecentKeys()

    async def run(self, campaign_id: UUID, command: Command) -> Receipt:
        """Decide on the cached head, and again on a fresh one whenever that proves stale."""
        async with self._locks[campaign_id.int]:
            head = await self._campaigns.cached(campaign_id)
            for _ in range(_MAX_ATTEMPTS):
                try:
                    attempt = self._attempt_unless_retry if command.key else self._attempt
                    answer, append, after = await attempt(head, command)
                except Refusal:
                    # A refusal stands only if it was decided on the latest revision.
                    stale, head = head, await self._campaigns.current(campaign_id)
                    if head.revision == stale.revision:
                        raise
                    continue
                if append and await self._commit(append, after):
                    return answer
                # It lost the swap, or it writes nothing and must confirm its revision instead.
                stale, head = head, await self._campaigns.current(campaign_id)
                if append is None and head.revision == stale.revision:
                    return answer
        raise StoreUnavailable("Other processes kept changing this campaign first.")

    async def create_campaign(
        self, rules: Callable[[], Awaitable[Ruleset]], command: Command
    ) -> Receipt:
        """Run the command that begins a new campaign's log, with its sender as the GM."""
        async with self._key_lock(command):
            while (answer := await self._earlier_receipt(command)) is None:
                blank = founding.blank_head(
                    self._new_log(), command.user, await rules(), self._clock()
                )
                answer, append, after = await self._attempt(blank, command)
                also = [partial(founding.add_founder, after, after.time)]
                if append is None or await self._commit(replace(append, also=also), after):
                    break
            return answer

    async def create_from_copy(self, copier: Copier, sender: CommandMetadata) -> Receipt:
        """Make a campaign of a fork or an import, whole or not at all."""
        async with self._key_lock(sender):
            while (answer := await self._earlier_receipt(sender)) is None:
                async with self._long_work.turn(sender.user.id):
                    if answer := await self._attempt_copy(copier, sender):
                        break
            return answer

    async def _attempt_copy(self, copier: Copier, sender: CommandMetadata) -> Receipt | None:
        """None if another process has used its idempotency key meanwhile."""
        log, command_id = self._new_log(), self._chance.new_id()
        async with self._long_work.staging(log.campaign_id) as hidden:
            copy = await copier(None if sender.dry_run else hidden)
            blank = founding.blank_head(log, sender.user, copy.rules, self._clock())
            head = founding.copied_head(blank, copy)
            outcome = CommandOutcome(before=CampaignAt(head), after=CampaignAt(head), records=())
            reader = head.actor(sender.user)
            result = await result_of(outcome, reader, founding.THE_CAMPAIGN)
            answer = await receipt(outcome, command_id, reader, result)
            whole = founding.append_copy(head, copy, hidden, command_id, sender.key, self._clock())
            # Not grouped, since a lost lease must not fail others' commands.
            if sender.dry_run or await append_batch(self._database, [whole]) == [True]:
                return answer
            await hidden.delete()
            return None

    async def finish(self) -> None:
        """Wait for the commits under way."""
        await self._committer.finish()

    def _key_lock(self, command: CommandMetadata) -> AbstractAsyncContextManager[None]:
        return self._locks[command.user.id, command.key.value] if command.key else nullcontext()

    async def _earlier_receipt(self, command: CommandMetadata) -> Receipt | None:
        """The receipt of the command that already used this idempotency key, if any did."""
        earlier = command.key and await find_earlier_use(
            self._lookups, command.user.id, command.key
        )
        if not earlier:
            return None
        campaign_id, used = earlier
        head = await self._campaigns.current(campaign_id)
        reader = head.actor(command.user)
        outcome = await CommandOutcome.from_log(CampaignAt(head), used.after, used.last)
        outcome.unrecorded_warnings = used.warnings
        result = await result_of(outcome, reader, used.result)
        return await receipt(outcome, used.command_id, reader, result)

    async def _attempt_unless_retry(self, head: CampaignHead, command: Command) -> _Attempt:
        """A key that seems new is left to the commit, which loses if the key has been used.

        A key is looked up only after the head is loaded. In the other order, a commit in between
        would be in the head while its key seemed unused.
        """
        assert command.key is not None
        if command.dry_run or not self._recent_keys.seems_new(command.user.id, command.key):
            earlier = await self._earlier_receipt(command)
            return (earlier, None, head) if earlier else await self._attempt(head, command)
        try:
            return await self._attempt(head, command)
        except StoreUnavailable:
            raise
        except Exception:
            # A retry gets its receipt, though the command could not be given now.
            if earlier := await self._earlier_receipt(command):
                return earlier, None, head
            raise

    async def _attempt(self, head: CampaignHead, command: Command) -> _Attempt:
        await _yield_to_other_commands()
        actor = head.actor(command.user)
        work = CampaignUnitOfWork(
            snapshots=head.aggregates,
            rules=head.rules,
            head=head.seq,
            actor=actor,
            now=max(self._clock(), head.time),
            chance=NoDice(self._chance) if command.dry_run else self._chance,
        )
        context = CommandContext(
            work, CampaignAt(head), command.user, head.member(command.user), self._library
        )
        result = await command.decide(context)
        await _yield_to_other_commands()
        command_id = self._chance.new_id()
        outcome = await build_outcome(context, command_id, command.name, result)
        await _yield_to_other_commands()
        answer = await receipt(outcome, command_id, actor, await result_of(outcome, actor, result))
        await _yield_to_other_commands()
        after = outcome.after.head
        if command.dry_run or not (outcome.records or command.key):
            return answer, None, after
        return answer, await append_for(context, outcome, command_id, result, command.key), after

    async def _commit(self, append: Append, after: CampaignHead) -> bool:
        # If this raises although it committed, the cache is left behind; the next swap notices.
        committed = await self._committer.commit(append)
        if committed:
            self._campaigns.remember(after)
        return committed

    def _new_log(self) -> Log:
        return Log(self._database, self._chance.new_id())


def _yield_to_other_commands() -> Awaitable[None]:
    """Under load each stage then runs for many commands in a row, and stays in the CPU's cache."""
    return asyncio.sleep(0)
