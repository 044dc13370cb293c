"""How one event's edits are made to a state that it never met, within that state's bounds.

A `told` state is one that leaves out what is retracted. The `logged` one, beside it, does not.
"""

from collections.abc import Hashable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from uuid import UUID

from msgspec.structs import asdict, replace

from domain.campaign.attributes import CampaignAttributeState, CampaignScope, attribute_aggregate_id
from domain.campaign.recaps import RecapEdits
from domain.campaign.scenes import SceneStarted
from domain.campaign.sessions import SessionEnded
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.kernel.edits import Edits, edits_between, parts_of
from domain.kernel.event import Event
from domain.kernel.values import within
from domain.rules.attribute_values import AttributeChanged, value_of
from domain.rules.attributes import Attribute, Plain, Reset
from domain.rules.ruleset import Ruleset
from domain.world.clocks import ClockState
from domain.world.npcs import ChangedNpcAttribute, HarmedNpc, NpcScope, NpcState

S = TypeVar("S")


class Transition(NamedTuple):
    """One event as it was logged. `by_hand` is for a request to edit its very aggregate."""

    entry: AnyEntry
    before: Any
    after: Any
    by_hand: bool = False


class Fields(Generic[S]):
    """All that an aggregate needs, unless its fields have bounds or follow from one another."""

    # The numbers that can be owed. Any other stops at its bounds.
    BALANCES: ClassVar[tuple[str, ...]] = ()

    def __init__(self, aggregate_id: UUID, rules: Ruleset) -> None:
        self.aggregate_id, self.rules = aggregate_id, rules

    def edits(self, change: Transition) -> Edits:
        before, after = self.compared(change.before), self.compared(change.after)
        found = edits_between(before, after, outright=change.by_hand)
        intended: Edits = change.entry.data.intended(change.before)
        return {
            path: edit
            for path, edit in found.items()
            if not any(path[: len(own)] == own[: len(path)] for own in intended)
        } | intended

    def compared(self, logged: S | None) -> Any:
        """The state as its edits are found."""
        return logged

    def prepared(self, told: S | None, change: Transition) -> Any:
        """The state as edits are made to it, with a value for any field that was never set."""
        return told

    def settled(self, told: S | None, edited: Any, change: Transition, edits: Edits) -> S:
        """`told` has been `prepared` and edited. This adds what follows from that."""
        return self.bounded(edited, change.after)

    def bounded(self, told: S, logged: S | None) -> S:
        return told

    def handed_over(self, told: S | None, change: Transition) -> dict[Hashable, Any]:
        """Any entry that the event passes to another aggregate, by its id, as `told` has it."""
        return {}

    def outliving(self, event: Event[Any], told: S, logged: S | None) -> S:
        """Once this has happened to the campaign, which ended only what the log then had."""
        return told

    def went_otherwise(self, change: Transition, before: S, after: S) -> bool:
        """Whether, between these told states, it lacks what it needed or has another upshot."""
        return False

    def restated(self, change: Transition, before: S, after: S) -> dict[str, Any]:
        """Any of the event's fields that report where it left things, as they are now told.

        Of a thing that is given whole, only the numbers are: its words may have been secret.
        """
        event, told = change.entry.data, parts_of(after) or {}
        if isinstance(event, AttributeChanged):
            values = [self.attribute_in(each, event) for each in (before, after)]
            return dict(zip(("before", "value"), values, strict=True))
        numbers = {name: value for name, value in told.items() if type(value) is int}
        whole = (name for name, value in asdict(event).items() if value is change.after)
        return {name: replace(change.after, **numbers) for name in whole}

    def attribute_in(self, told: S, event: Any) -> Plain:
        raise NotImplementedError


class ClockFields(Fields[ClockState]):
    def bounded(self, told: ClockState, logged: ClockState | None) -> ClockState:
        return replace(told, filled=within(told.filled, 0, told.segments))


class RecapFields(Fields[RecapEdits]):
    """A recap that has never been edited has no state."""

    def prepared(self, told: RecapEdits | None, change: Transition) -> RecapEdits:
        return told or RecapEdits(session=change.after.session)


class NpcFields(Fields[NpcState]):
    def prepared(self, told: NpcState | None, change: Transition) -> NpcState | None:
        event = change.entry.data
        known = self.rules.attributes_of["npc"]
        if not (told and isinstance(event, ChangedNpcAttribute) and event.attribute in known):
            return told
        return replace(
            event, value=NpcScope(told, self.rules).own(f"attributes.{event.attribute}")
        ).apply(told)

    def bounded(self, told: NpcState, logged: NpcState | None) -> NpcState:
        most = None if told.health is None else told.max_health
        told = replace(
            told,
            health=told.health and within(told.health, 0, most),
            max_health=told.health if most is None else most,
            armour=max(0, told.armour),
        )
        known, scope = self.rules.attributes_of["npc"], NpcScope(told, self.rules)
        values = {
            key: scope.own(f"attributes.{key}") for key in differing(told, logged) if key in known
        }
        return replace(told, attributes=told.attributes | values)

    def went_otherwise(self, change: Transition, before: NpcState, after: NpcState) -> bool:
        return bool(before.health and not after.health) != bool(
            change.before.health and not change.after.health
        )

    def restated(self, change: Transition, before: NpcState, after: NpcState) -> dict[str, Any]:
        lost = {"lost": (before.health or 0) - (after.health or 0)}
        is_harm = isinstance(change.entry.data, HarmedNpc)
        return super().restated(change, before, after) | (lost if is_harm else {})

    def attribute_in(self, told: NpcState, event: Any) -> Plain:
        value: Plain = NpcScope(told, self.rules).own(f"attributes.{event.attribute}")
        return value


def differing(told: NpcState | CharacterState, logged: Any) -> Iterator[str]:
    """The attributes that play itself has not kept within their bounds."""
    theirs = logged.attributes if logged else {}
    return (key for key, value in told.attributes.items() if value != theirs.get(key))


class AttributeFields(Fields[CampaignAttributeState]):
    """One of the campaign's attributes. Until it is first set, it has no state."""

    def prepared(
        self, told: CampaignAttributeState | None, change: Transition
    ) -> CampaignAttributeState:
        state: CampaignAttributeState = replace(change.after, value=self._value(told))
        return state

    def bounded(
        self, told: CampaignAttributeState, logged: CampaignAttributeState | None
    ) -> CampaignAttributeState:
        return replace(told, value=self._value(told))

    def outliving(
        self, event: Event[Any], told: CampaignAttributeState, logged: CampaignAttributeState | None
    ) -> CampaignAttributeState:
        moments: dict[type, Reset] = {SessionEnded: "session", SceneStarted: "scene"}
        resets = (rule := self._rule()) and rule.resets == moments.get(type(event), "")
        return replace(told, value=self._value(logged)) if resets else told

    def attribute_in(self, told: CampaignAttributeState, event: Any) -> Plain:
        return self._value(told)

    def _rule(self) -> Attribute | None:
        known = self.rules.attributes_of["campaign"].values()
        return next((r for r in known if attribute_aggregate_id(r.id) == self.aggregate_id), None)

    def _value(self, state: CampaignAttributeState | None) -> Plain:
        """A bound that hangs on other attributes is left to be applied as the value is read."""
        if (rule := self._rule()) is None:
            return state.value if state else None
        fixed = {end: None for end in ("min", "max") if isinstance(getattr(rule, end), str)}
        stored = {rule.id: state.value} if state else {}
        scope = CampaignScope(self.rules, lambda _: None)
        return value_of(replace(rule, **fixed), stored, rule.id, scope)
