"""Starting a campaign: the head that it begins from, and the rows that make its founder GM."""

from datetime import datetime
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from domain.history.envelope import GENESIS, ResultRef
from domain.rules.ruleset import Ruleset
from service.accounts.members import Member, Membership, author
from service.accounts.users import User
from service.commands.idempotency import IdempotencyKey
from service.repository.campaigns import CampaignHead
from service.store.committer import Append
from service.store.database import Queries
from service.store.long_work import HiddenLog
from service.store.tables import campaigns, metadata
from service.store.tables.events import Log
from service.transfer.copying import LogCopy

THE_CAMPAIGN = ResultRef(kind="campaign")


def blank_head(log: Log, founder: User, rules: Ruleset, now: datetime) -> CampaignHead:
    return CampaignHead(
        log=log,
        revision=0,
        seq=0,
        hash=GENESIS,
        time=now,
        rules=rules,
        aggregates={},
        members={founder.id: Member(user=author(founder), role="gm", characters=())},
    )


def copied_head(blank: CampaignHead, copy: LogCopy) -> CampaignHead:
    return replace(
        blank,
        revision=1,
        seq=copy.last.entry.seq,
        hash=copy.last.hash,
        time=copy.last.entry.timestamp,
        aggregates=copy.aggregates,
        alias=copy.alias,
    )


async def add_founder(head: CampaignHead, now: datetime, transaction: Queries) -> None:
    [founder] = head.members.values()
    await Membership(transaction, head.id, head.seq, now).put(founder.user, founder, "founded")
    if head.alias:
        await campaigns.set_alias(transaction, head.id, head.alias.name, head.alias.seq)


def append_copy(
    head: CampaignHead,
    copy: LogCopy,
    hidden: HiddenLog,
    command_id: UUID,
    key: IdempotencyKey | None,
    now: datetime,
) -> Append:
    """The one commit that makes a campaign of a log that is all there."""
    [founder] = head.members
    return Append(
        campaign_id=head.id,
        revision=0,
        head=head.seq,
        head_hash=head.hash,
        key=key and key.used(founder, command_id, head.seq, head.seq, THE_CAMPAIGN),
        also=[
            hidden.release,
            partial(add_founder, head, now),
            partial(metadata.insert, head.id, copy.metadata),
        ],
    )
