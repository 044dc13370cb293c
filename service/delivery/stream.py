"""One reader's event stream. It reads from the log at its own pace, so nothing queues for it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from domain.kernel.actors import Actor
from domain.kernel.refusals import Missing, Refusal
from service.accounts.users import User
from service.delivery.frames import members_frame
from service.delivery.hub import Feed, Hub
from service.repository.campaigns import CampaignHead
from service.store.database import StoreError

HEARTBEAT_SECONDS = 15.0
_OPENING = b"retry: 2000\n\n"
_HEARTBEAT = b": still here\n\n"


async def follow(
    hub: Hub,
    head: CampaignHead,
    user: User,
    after: int,
    *,
    live: bool,
    admitted: Callable[[], Awaitable[bool]],
) -> AsyncIterator[bytes]:
    """`admitted` is asked before every write, since a token can be revoked at any time.

    When the store fails the stream just ends, and its reader resumes where it was.
    """
    clock, end = asyncio.get_running_loop().time, None if live else head.seq
    with hub.follow(head) as feed, suppress(StoreError, Missing):
        chunk, written = _OPENING, clock()
        members, told = feed.members, _members_frame(feed, user)
        while (not chunk or await admitted()) and feed.head and _reader(feed.head, user):
            if chunk:
                yield chunk
                chunk, written = b"", clock()
            elif end is not None and after >= end:
                return
            elif after < feed.head.seq:
                batch = await feed.after(feed.head, after)
                if feed.head and batch and (reader := _reader(feed.head, user)):
                    chunk = b"".join([await each.frames(reader, after) for each in batch])
                    after = batch[-1].last
                else:
                    return
            elif members is not feed.members:
                # A change that the reader may not see sends nothing.
                members, before, told = feed.members, told, _members_frame(feed, user)
                chunk = b"" if told == before else told
            else:
                try:
                    async with asyncio.timeout_at(written + HEARTBEAT_SECONDS):
                        await feed.changed.wait()
                except TimeoutError:
                    chunk = _HEARTBEAT


def _members_frame(feed: Feed, user: User) -> bytes:
    reader = feed.head and _reader(feed.head, user)
    return members_frame(feed.members, reader) if reader else b""


def _reader(head: CampaignHead, user: User) -> Actor | None:
    """None once the user is no member, or their delegate may no longer act for them."""
    try:
        return head.actor(user)
    except Refusal:
        return None
