"""Threads of the story: quests, mysteries and fronts."""

from typing import Literal, Self
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.kernel.names import SessionNumber
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Request, Text, Visibility, given, given_fields
from domain.rules.ruleset import Ruleset
from domain.world import things
from domain.world.links import About, LinkedState, linked, refreshed

ThreadStatus = Literal["open", "resolved", "abandoned"]


class ThreadState(LinkedState):
    """`outcome` says how it ended. `secret_about` are those of `about` that only the GMs see.

    `session` is the one that it began in, and `status_session` the one in which it took its
    `status`. Each is null unless it was given, and the event's own session then applies.
    """

    title: str
    text: str
    status: ThreadStatus
    outcome: str | None
    session: int | None
    status_session: int | None


class Thread(things.Thing[ThreadState]):
    KIND = "thread"

    @classmethod
    def label(cls, state: ThreadState) -> str:
        return state.title


class ThreadShown(things.Shown[ThreadState]):
    thread: ThreadState

    def shown(self) -> ThreadState:
        return self.thread

    def public(self) -> Self:
        return replace(self, thread=self.thread.public()) if self.thread.secret_about else self


class AddedThread(ThreadShown):
    """A thread began. One that is written up afterwards may have ended already."""


class ChangedThread(ThreadShown):
    """A thread, as it now is. Its status is what it was."""


class RevealedThread(ThreadShown):
    """A secret thread is now known to the table, as it is at this point."""


class ResolvedThread(ThreadShown):
    """A thread came to its end."""


class AbandonedThread(ThreadShown):
    """A thread was given up."""


class ReopenedThread(ThreadShown):
    """A thread that had ended is open again."""


class RemovedThread(things.Removed[ThreadState]):
    """A thread was struck out or, if `hidden`, became a secret."""


_TO_STATUS: dict[ThreadStatus, type[ThreadShown]] = {
    "open": ReopenedThread,
    "resolved": ResolvedThread,
    "abandoned": AbandonedThread,
}


class AddThread(Request):
    """For one that is written up afterwards, give the `session` that it began in.

    If it has ended too, `status_session` defaults to that.
    """

    title: Name
    text: Text = ""
    about: About = ()
    status: ThreadStatus = "open"
    outcome: Text | None = None
    session: SessionNumber | None = None
    status_session: SessionNumber | None = None
    visibility: Visibility = "table"


class EditThread(Request):
    """A new `status` drops the old `outcome`.

    Beside a `status` and without a `status_session`, `session` says when the status changed.
    """

    title: Name | UnsetType = UNSET
    text: Text | UnsetType = UNSET
    about: About | UnsetType = UNSET
    status: ThreadStatus | UnsetType = UNSET
    outcome: Text | UnsetType | None = UNSET
    session: SessionNumber | UnsetType | None = UNSET
    status_session: SessionNumber | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET


def add_thread(work: UnitOfWork[Ruleset], request: AddThread) -> UUID:
    details = given_fields(request) | linked(work, None, request.about)
    if request.status != "open":
        details["status_session"] = request.status_session or request.session
    thread = work.load(Thread, work.chance.new_id())
    things.show(work, thread, AddedThread(thread=ThreadState(id=thread.id, **details)))
    return thread.id


def edit_thread(work: UnitOfWork[Ruleset], thread: Thread, request: EditThread) -> None:
    old, changes = refreshed(work, thread.state), given_fields(request)
    status = given(request.status, old.status)
    dates_status = "status" in changes and (old.status, status) != ("open", "open")
    if dates_status and "session" in changes and "status_session" not in changes:
        changes["status_session"] = changes.pop("session")
    if status != old.status:
        changes = {"outcome": None, "status_session": None} | changes
    changed = ChangedThread if status == old.status else _TO_STATUS[status]
    things.edit(
        work,
        thread,
        changes | linked(work, old, given(request.about, None)),
        changed=lambda state: changed(thread=state),
        revealed=lambda state: RevealedThread(thread=state),
        removed=RemovedThread,
        old=old,
    )


def remove_thread(work: UnitOfWork[Ruleset], thread: Thread) -> None:
    things.remove(work, thread, RemovedThread())
