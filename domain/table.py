"""The table: all that one command can see and touch, and what it has recorded so far."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Protocol, TypeVar, cast
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID, Campaign, CampaignState, Settings
from domain.character.state import Character
from domain.dice import cup
from domain.dice.expression import Pool
from domain.log.aggregate import Aggregate, Held
from domain.log.envelope import Reliance
from domain.log.event import PUBLIC, Change, Event, Secrecy
from domain.play.state import Party, Play, PlayEvent
from domain.refusals import Forbidden, Missing, Refusal
from domain.rules.ruleset import Ruleset
from domain.values import Value, Visibility

A = TypeVar("A", bound=Aggregate[Any])
S = TypeVar("S")


class Chance(Protocol):
    def die(self, sides: int) -> int: ...

    def new_id(self) -> UUID: ...


class Actor(Value):
    """The member behind a command or a read."""

    id: UUID
    name: str
    is_gm: bool
    characters: frozenset[UUID] = frozenset()

    def plays(self, character: UUID) -> bool:
        return self.is_gm or character in self.characters

    def sees(self, secrecy: Secrecy) -> bool:
        return secrecy.visibility == "table" or self.is_gm or secrecy.author_id == self.id

    def secrecy_for(self, visibility: Visibility) -> Secrecy:
        return PUBLIC if visibility == "table" else Secrecy(visibility="gm", author_id=self.id)


class Aftermath(Value):
    """The aggregates that a play's outcome touched, just before that outcome and just after."""

    before: dict[UUID, Held[Any]]
    after: dict[UUID, Held[Any]]


class Table:
    """Holds the campaign and every character. Other aggregates, and past plays, are brought in."""

    def __init__(
        self,
        *,
        aggregates: Mapping[UUID, Held[Any]],
        rules: Ruleset,
        head: int,
        actor: Actor,
        now: datetime,
        chance: Chance,
    ) -> None:
        self.rules = rules
        self.actor = actor
        self.now = now
        self.chance = chance
        self.seq = head
        self.at_start = dict(aggregates)
        self.plays: dict[UUID, Play] = {}
        self.aftermaths: dict[UUID, Aftermath] = {}
        self.awake: dict[UUID, Aggregate[Any]] = {}
        self.relied_on: set[Reliance] = set()
        self._play_id: UUID | None = None
        self._secrecy = PUBLIC

    def wake(self, kind: type[A], aggregate_id: UUID) -> A:
        """The aggregate with this id, whether or not it exists yet."""
        aggregate = self.awake.get(aggregate_id)
        if aggregate is None:
            held = self.at_start.get(aggregate_id) or Held(id=aggregate_id, kind=kind.KIND)
            if held.kind == kind.KIND:
                aggregate = self.awake[aggregate_id] = kind.wake(held, self.now)
        if not isinstance(aggregate, kind):
            raise Missing(kind.KIND)
        return aggregate

    def find(self, kind: type[A], aggregate_id: UUID) -> A:
        """An aggregate that exists and that the actor may see. The command relies on its state."""
        aggregate = self._existing(kind, aggregate_id)
        self.rely_on(aggregate_id, aggregate.held.tip)
        return aggregate

    def _existing(self, kind: type[A], aggregate_id: UUID) -> A:
        aggregate = self.wake(kind, aggregate_id)
        state = aggregate.held.state
        if state is None or not self.actor.sees(kind.secrecy(state)):
            raise Missing(kind.KIND)
        return aggregate

    def character(self, character_id: UUID) -> Character:
        return self.find(Character, character_id)

    def mention(self, character_id: UUID) -> Party:
        """Name a character, which relies only on their having been created."""
        character = self._existing(Character, character_id)
        self.rely_on(character_id, character.held.first_seq)
        return Party(id=character_id, name=character.state.name)

    def roster(self) -> list[Character]:
        """Every character, oldest first. Looking through them relies on none."""
        held = (each for each in self.at_start.values() if each.kind == "character" and each.state)
        return [self.wake(Character, each.id) for each in sorted(held, key=lambda h: h.first_seq)]

    @property
    def campaign(self) -> Campaign:
        return self.wake(Campaign, CAMPAIGN_ID)

    @property
    def game(self) -> CampaignState:
        return self.campaign.state

    @property
    def settings(self) -> Settings:
        self.rely_on(CAMPAIGN_ID, self.game.settings_seq)
        return self.game.settings

    def play(self, play_id: UUID) -> Play:
        play = self.plays.get(play_id)
        if play is None or not self.actor.sees(play.secrecy):
            raise Missing("play")
        self.rely_on(play.character_id, play.seq)
        return play

    def rely_on(self, aggregate_id: UUID, seq: int) -> None:
        if seq:
            self.relied_on.add(Reliance(aggregate_id=aggregate_id, seq=seq))

    @contextmanager
    def within(self, play_id: UUID | None, secrecy: Secrecy) -> Iterator[None]:
        """Events recorded inside belong to this play, and are as secret as it is."""
        outer = self._play_id, self._secrecy
        self._play_id, self._secrecy = play_id, secrecy
        try:
            yield
        finally:
            self._play_id, self._secrecy = outer

    def record(
        self, aggregate: Aggregate[S], event: Event[S], secrecy: Secrecy | None = None
    ) -> None:
        self.seq += 1
        aggregate.trigger_event(
            Change,
            timestamp=self.now,
            seq=self.seq,
            play_id=self._play_id,
            secrecy=secrecy or self._secrecy,
            data=event,
        )
        if self._play_id and isinstance(event, PlayEvent):
            change = cast(Change[Any], aggregate.pending_events[-1])
            if play := event.fold_play(self.plays.get(self._play_id), change):
                self.plays[play.id] = play

    def throw(self, pools: Sequence[Pool], faces: tuple[int, ...] | None) -> cup.Throw:
        """The server's dice or, where the campaign allows it, the faces rolled at the table."""
        if faces is None:
            return cup.roll(pools, self.chance.die)
        self.require_table_dice()
        return cup.entered(pools, faces)

    def require_table_dice(self) -> None:
        allowed = self.settings.table_dice
        if allowed == "nobody":
            raise Refusal("table-dice-off", "This campaign uses server dice. Leave the dice out.")
        if allowed == "gm" and not self.actor.is_gm:
            raise Forbidden("In this campaign only a GM may enter dice. Leave the dice out.")
