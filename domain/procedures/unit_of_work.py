"""The unit of work as procedures use it: it knows the campaign, its characters and their plays."""

from collections import deque
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID, Campaign, Settings
from domain.character.play_events import PlayEvent
from domain.character.plays import Play
from domain.character.state import Character
from domain.dice import throws
from domain.dice.grammar import Pool
from domain.kernel.actors import Actor, Party, Secrecy
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.codes import Code
from domain.kernel.event import DomainEvent, Event
from domain.kernel.names import Candidate
from domain.kernel.refusals import Forbidden, Missing, Refusal
from domain.kernel.unit_of_work import Chance, UnitOfWork
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset

S = TypeVar("S")

MAX_EFFECTS = 20_000


class OutcomeSnapshots(Value):
    """The aggregates that a play's outcome touched, just before that outcome and just after.

    It is `interrupted` if other play changed one of them while a choice waited.
    """

    before: dict[UUID, Snapshot[Any]]
    after: dict[UUID, Snapshot[Any]]
    interrupted: bool = False


class Happening(NamedTuple):
    """An event that triggers have yet to see. `depth` counts the triggers that led to it."""

    change: DomainEvent[Any]
    before: Any
    after: Any
    depth: int


class CampaignUnitOfWork(UnitOfWork[Ruleset]):
    """It begins with the campaign, its attributes and every character.

    Whoever makes it adds any other aggregate that the command names to `snapshots`, any past
    play to `plays` and `outcomes`, and the clocks that a move's input may name to `clocks`.
    """

    def __init__(
        self,
        *,
        snapshots: Mapping[UUID, Snapshot[Any]],
        rules: Ruleset,
        head: int,
        actor: Actor,
        now: datetime,
        chance: Chance,
    ) -> None:
        super().__init__(
            snapshots=snapshots, rules=rules, head=head, actor=actor, now=now, chance=chance
        )
        self.campaign = self.load(Campaign, CAMPAIGN_ID)
        self.plays: dict[UUID, Play] = {}
        self.outcomes: dict[UUID, OutcomeSnapshots] = {}
        self.clocks: Sequence[Candidate] = ()
        self.amended: set[UUID] = set()
        self.happenings: deque[Happening] = deque()
        self.trigger_depth = 0
        self.triggers_tried = 0
        self._effects_tried = 0
        self._effect_dice: deque[int] | None = None

    @property
    def settings(self) -> Settings:
        self.rely_on(CAMPAIGN_ID, self.campaign.state.settings_seq)
        return self.campaign.state.settings

    def character(self, character_id: UUID, *, or_removed: bool = False) -> Character:
        """`or_removed` is for one whom the past names, as an earlier play or a bond does."""
        character = self.find(Character, character_id)
        if character.state.removed and not or_removed:
            raise Missing("character")
        return character

    def mention(self, character_id: UUID, *, or_removed: bool = False) -> Party:
        """Name a character, which relies only on their having been created."""
        character = self.visible(Character, character_id)
        if character.state.removed and not or_removed:
            raise Missing("character")
        self.rely_on(character_id, character.first_seq)
        return Party(id=character_id, name=character.state.name)

    def roster(self, *, or_removed: bool = False) -> list[Character]:
        """Every character, oldest first. Looking through them relies on none."""
        found = (s for s in self.snapshots.values() if s.kind == "character" and s.state)
        every = (self.load(Character, s.id) for s in sorted(found, key=lambda s: s.first_seq))
        return [each for each in every if or_removed or not each.state.removed]

    def play(self, play_id: UUID) -> Play:
        play = self.plays.get(play_id)
        if play is None or not self.actor.sees(play.secrecy):
            raise Missing("play")
        self.rely_on(play.character_id, play.seq)
        return play

    def record(
        self, aggregate: Aggregate[S], event: Event[S], secrecy: Secrecy | None = None
    ) -> DomainEvent[Any]:
        before = aggregate.state_or_none
        change = super().record(aggregate, event, secrecy)
        if self.rules.trigger_events or self.rules.with_moving_bounds:
            self.happenings.append(
                Happening(change, before, aggregate.state_or_none, self.trigger_depth)
            )
        if change.play_id and isinstance(event, PlayEvent):
            play = event.fold_play(self.plays.get(change.play_id), change)
            if play:
                self.plays[play.id] = play
        return change

    def count_effects(self, count: int) -> None:
        """Those that change nothing record no event, but they take time too."""
        self._effects_tried += count
        if self._effects_tried > MAX_EFFECTS:
            detail = f"One command tries at most {MAX_EFFECTS:,} effects. Do this in smaller steps."
            raise Refusal(Code.TOO_MANY_EVENTS, detail)

    def throw(self, pools: Sequence[Pool], faces: tuple[int, ...] | None) -> throws.Throw:
        """The server's dice or, where the campaign allows it, the faces rolled at the table."""
        if faces is None:
            return throws.roll(pools, self.chance.die)
        self.require_table_dice()
        return throws.entered(pools, faces)

    def enter_effect_dice(self, faces: tuple[int, ...] | None) -> None:
        if faces is not None:
            self.require_table_dice()
            self._effect_dice = deque(faces)

    def throw_for_effect(self, pool: Pool) -> throws.Throw:
        """The next of the faces that were entered for effects, or else the server's dice."""
        if self._effect_dice is None:
            return throws.roll([pool], self.chance.die)
        if len(self._effect_dice) < pool.count:
            detail = f"An effect also rolls {pool.count}d{pool.sides}. Add it to `effect_dice`."
            raise Refusal(Code.WRONG_DICE, detail)
        return throws.entered([pool], tuple(self._effect_dice.popleft() for _ in range(pool.count)))

    def require_effect_dice_used(self) -> None:
        if self._effect_dice:
            detail = (
                f"No effect here rolls the last {len(self._effect_dice)} of `effect_dice`. "
                "An option's dice go with its answer."
            )
            raise Refusal(Code.WRONG_DICE, detail)

    def require_table_dice(self) -> None:
        allowed = self.settings.table_dice
        if allowed == "nobody":
            raise Refusal(
                Code.TABLE_DICE_OFF, "This campaign uses server dice. Leave the dice out."
            )
        if allowed == "gm" and not self.actor.is_gm:
            raise Forbidden("In this campaign only a GM may enter dice. Leave the dice out.")
