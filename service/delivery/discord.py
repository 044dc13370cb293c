"""Posting to Discord: its API version, its rate limits, its refusals and its forums."""

import re
from functools import cache
from importlib.metadata import version

import httpx
import msgspec

from service.delivery.http_client import HttpClient, Outcome, Post, Reply, decoded, seconds_in
from service.delivery.messages import Message
from service.store.records import encode

# Discord hands out URLs with no version, which means 6. Before 8, waits are in milliseconds.
_OLD_VERSION = re.compile(rb"^/api(/v[0-8])?(?=/webhooks/[0-9]+/)")
_ESCAPE = re.compile(r"\\(.)")
# Discord allows 100, and may count a character as two.
_POST_NAME_BYTES = 200

_UNKNOWN_CHANNEL, _THREAD_LOCKED, _TOO_MANY_THREADS, _NEEDS_THREAD = 10003, 160005, 160006, 220001
# With these, no message can get through until somebody mends the channel or the URL.
_WEBHOOK_FAULTS = {
    _UNKNOWN_CHANNEL: "the channel or thread is gone",
    10015: "the webhook is gone",
    40067: "the forum requires a tag, so add a post's `thread_id` to the URL",
    50027: "the token in the URL is wrong",
    50083: "the thread is archived",
    _THREAD_LOCKED: "the thread is locked",
    _NEEDS_THREAD: "the channel is a forum, so add a post's `thread_id` to the URL",
    220004: "the URL is for another service's format",
}
_REASONS = _WEBHOOK_FAULTS | {
    40005: "the message is too large",
    40333: "its firewall blocked the request",
    50006: "the message is empty",
    50013: "the webhook lacks a permission",
    50035: "the message is not valid",
    _TOO_MANY_THREADS: "the server has too many active threads",
    200000: "AutoMod blocked the message",
    200001: "AutoMod blocked the post's title",
    240000: "its filter for harmful links blocked the message",
}


class _Error(msgspec.Struct):
    code: int


class _Stored(msgspec.Struct):
    channel_id: str


async def send(
    client: HttpClient, post: Post, message: Message, thread: str | None
) -> tuple[Outcome, str | None]:
    """`thread` is the forum post that Scribe has open, and is returned as it stands afterwards.

    In a forum, each recap is one post, and the lines between two recaps are another.
    """
    # Without `wait` Discord answers before it has stored the message, and may then lose it.
    given = post._replace(url=post.url.copy_set_param("wait", "true"), user_agent=_user_agent())
    post = given._replace(url=_current(given.url))
    is_recap = message.title is not None
    if is_recap and message.part == 0:
        thread = None
    reply = await client.send(_in_thread(post, thread))
    if post.url.path != given.url.path and reply.outcome.status == 404 and _code(reply) is None:
        # That is not Discord's own 404: a relay may know only the path that it was given.
        reply = await client.send(_in_thread(post := given, thread))
    if _needs_new_thread(reply, thread) and "thread_id" not in post.url.params:
        reply = await client.send(post._replace(body=_opening(message), answer_wanted=True))
        stored = decoded(reply.body, _Stored)
        thread = stored.channel_id if stored and _is_snowflake(stored.channel_id) else None
    outcome = _outcome(reply)
    ends_post = is_recap and message.last and outcome.verdict in ("sent", "skip")
    return outcome, None if ends_post else thread


def _current(url: httpx.URL) -> httpx.URL:
    return url.copy_with(raw_path=_OLD_VERSION.sub(b"/api/v10", url.raw_path))


def _in_thread(post: Post, thread: str | None) -> Post:
    return post._replace(url=post.url.copy_set_param("thread_id", thread)) if thread else post


@cache
def _user_agent() -> str:
    """Discord may block a client that does not name itself in this form."""
    return f"DiscordBot (pkg:generic/campaign-scribe, {version('campaign-scribe')})"


def _needs_new_thread(reply: Reply, thread: str | None) -> bool:
    return _code(reply) in ((_UNKNOWN_CHANNEL, _THREAD_LOCKED) if thread else (_NEEDS_THREAD,))


def _opening(message: Message) -> bytes:
    """The same body, as the first of a forum post that is named by its recap or its line."""
    body = msgspec.json.decode(message.body)
    name = " ".join((message.title or _ESCAPE.sub(r"\1", body["content"])).split())
    cut = name.encode("utf-16-le")[:_POST_NAME_BYTES].decode("utf-16-le", errors="ignore")
    return encode(body | {"thread_name": cut})


def _is_snowflake(text: str) -> bool:
    return re.fullmatch("[0-9]{1,20}", text) is not None


def _code(reply: Reply) -> int | None:
    error = decoded(reply.body, _Error)
    return error.code if error else None


def _outcome(reply: Reply) -> Outcome:
    outcome, code = reply.outcome, _code(reply)
    if reply.headers.get("x-ratelimit-remaining") == "0" and not outcome.wait:
        outcome = outcome._replace(
            wait=seconds_in(reply.headers.get("x-ratelimit-reset-after", ""))
        )
    if code:
        reason = f": {_REASONS[code]}" if code in _REASONS else ""
        outcome = outcome._replace(error=f"Discord gave error {code}{reason}.")
    if outcome.status in (401, 404) or code in _WEBHOOK_FAULTS:
        return outcome._replace(verdict="disable")
    # A refusal with no code is not Discord's own, but that of something in between.
    if outcome.status in (400, 413) and code not in (None, _TOO_MANY_THREADS):
        return outcome._replace(verdict="skip")
    return outcome
