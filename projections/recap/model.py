"""A recap as the API gives it."""

from typing import Literal
from uuid import UUID

from domain.kernel.values import Value

Length = Literal["full", "short"]


class Mention(Value):
    """Someone or something that a statement is about, for a frontend to link to."""

    id: UUID
    kind: Literal["character", "npc", "thread", "clock"]
    name: str


class Statement(Value):
    """Plain text, never markup. `seqs` are the events that it rests on.

    `id` is what a GM's edit names it by. Two statements with one `id` tell the same fact.
    """

    id: str
    text: str
    seqs: tuple[int, ...]
    mentions: tuple[Mention, ...]


class Passage(Value):
    """One place in a session, or one session of a longer story."""

    heading: str
    statements: tuple[Statement, ...]


class Recap(Value):
    """`turning_points` are ranked, the weightiest first.

    They, `costs` and the last of `left_off` pick out statements that other parts may hold too.
    In a full recap, `changes` also holds the `loot`, and the deaths and returns in the `story`.
    """

    title: str
    length: Length
    headline: Statement
    cast: Statement | None
    story: tuple[Passage, ...]
    turning_points: tuple[Statement, ...]
    new_faces: tuple[Statement, ...]
    loot: tuple[Statement, ...]
    changes: tuple[Statement, ...]
    costs: tuple[Statement, ...]
    open_threads: tuple[Statement, ...]
    left_off: tuple[Statement, ...]
    dice: Statement | None
