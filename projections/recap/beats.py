"""A beat is one thing to tell, in words, with a weight that says how much it matters."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal
from uuid import UUID

from domain.kernel.values import Value, capitalised
from projections.recap.english import finished
from projections.recap.model import Mention, Statement

Part = Literal[
    "headline", "cast", "story", "new_faces", "loot", "changes", "open_threads", "left_off", "dice"
]


class Weight(IntEnum):
    """What people wrote outranks what the dice did, short of a death or a named foe's fall."""

    ROUTINE = 0
    AIMED = 5
    REMARK = 8
    DETAIL = 10
    HURT = 15
    SAVE = 18
    NOTED = 20
    SKIRMISH = 22
    BOND = 24
    # From here on, a beat is worth whatever room a short recap has.
    CROWD = 25
    WHEREABOUTS = 26
    FLUKE = 30
    TURNED = 32
    FACE = 34
    LEVEL = 38
    BELATED = 39
    TREASURE = 40
    CLUE = 42
    WORN_DOWN = 43
    REVEAL = 44
    ARRIVAL = 45
    CLOCK = 46
    RENAME = 47
    DYING = 48
    PURSUED = 49
    NOTE = 50
    LOSS = 55
    LAST_STAND = 58
    FIRST_WORD = 60
    CAST = 62
    VICTORY = 70
    LAST_WORD = 72
    UNDERTAKING = 74
    UNSETTLED = 75
    CRUX = 80
    RETIREMENT = 85
    RESPAWN = 90
    OPEN = 95
    OPENED = 98
    DEATH = 100
    CLOSED = 102


_MOMENTOUS = frozenset({
    Weight.SAVE, Weight.FLUKE, Weight.TURNED, Weight.BOND, Weight.LEVEL, Weight.REVEAL,
    Weight.CLOCK, Weight.DYING, Weight.VICTORY, Weight.LAST_WORD, Weight.CRUX, Weight.RETIREMENT,
    Weight.RESPAWN, Weight.OPENED, Weight.DEATH, Weight.CLOSED, Weight.WORN_DOWN,
    Weight.PURSUED,
})  # fmt: skip

# The `stakes` of the opening of a thread whose title says what is to be done.
QUEST = 2


class Beat(Value):
    """`text` is told in its place, and `gist`, if that differs, wherever it must stand alone.

    `id` is made from its first event or from what it is about, so that later play leaves it be.
    `stakes` ranks beats of one weight. `at` orders them, and `passage` groups those of the story.
    `written` words are someone's own. A `twist` is a turning point whatever it weighs.
    `spare` beats are left out unless the GM has edited them.
    """

    id: str
    part: Part = "story"
    weight: Weight
    stakes: int = 0
    text: str
    gist: str = ""
    seqs: tuple[int, ...]
    mentions: tuple[Mention, ...] = ()
    at: int = 0
    passage: int = 0
    written: bool = False
    cost: bool = False
    twist: bool = False
    spare: bool = False
    pinned: bool = False
    rewritten: bool = False

    @property
    def momentous(self) -> bool:
        return self.pinned or self.weight in _MOMENTOUS

    @property
    def turning(self) -> bool:
        return self.momentous or self.twist

    @property
    def alone(self) -> str:
        return self.gist or self.text

    def is_about(self, subject_id: UUID) -> bool:
        return any(each.id == subject_id for each in self.mentions)

    def said(self, text: str = "") -> Statement:
        """A name that was typed without a capital takes one at the head of Scribe's sentence."""
        text = text or self.text
        text = text if self.written else capitalised(text)
        return Statement(id=self.id, text=text, seqs=self.seqs, mentions=self.mentions)


def aside_beat(
    part: Part,
    key: str,
    weight: Weight,
    text: str,
    seqs: Iterable[int],
    mentions: Iterable[Mention] = (),
    *,
    cost: bool = False,
) -> Beat:
    """One that stands outside the story, in a part of its own."""
    return Beat(
        id=key,
        part=part,
        weight=weight,
        text=finished(text),
        seqs=cited(seqs),
        mentions=distinct(mentions),
        cost=cost,
    )


def cited(seqs: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(seqs)))


def distinct(mentions: Iterable[Mention | None]) -> tuple[Mention, ...]:
    return tuple({each.id: each for each in mentions if each}.values())


def key_for(kind: str, thing_id: UUID) -> str:
    """The end of an id is its random part."""
    return f"{kind}-{thing_id.hex[-12:]}"


def undoes(beat: Beat, death: Beat) -> bool:
    """Whether it is the return from that death."""
    same = [who.id for who in beat.mentions[:1]] == [who.id for who in death.mentions[:1]]
    kinds = death.weight, beat.weight
    return kinds == (Weight.DEATH, Weight.RESPAWN) and same and beat.at > death.at


def is_needless(beat: Beat, told: Iterable[Beat]) -> bool:
    """Of a change of name, where the name that it explains is in nothing else that is told."""
    if beat.weight != Weight.RENAME or beat.pinned or beat.rewritten:
        return False
    name = beat.mentions[0].name.casefold()
    return not any(name in each.text.casefold() for each in told if each.id != beat.id)


def ranked(beats: Iterable[Beat]) -> list[Beat]:
    """Of two that weigh the same the later leads, since stories build."""
    return sorted(beats, key=lambda each: (-each.weight, -each.stakes, -each.at))
