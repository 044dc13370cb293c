"""The campaign's attributes, such as a pool that the party shares.

Each is an aggregate of its own, so that spending from one and starting a scene never stand in the
way of undoing each other.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self
from uuid import UUID, uuid5

from domain.campaign.state import CAMPAIGN_ID
from domain.kernel.actors import GMS_ONLY, PUBLIC, Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.edits import Edits
from domain.kernel.event import DomainEvent
from domain.kernel.reverting import without_change
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Value, Visibility
from domain.rules.attribute_values import AttributeChanged, Operation, OwnScope, start_of, value_of
from domain.rules.attributes import Attribute, Plain, Reset
from domain.rules.ruleset import Ruleset


class CampaignAttributeState(Value):
    name: str
    value: Plain
    secrecy: Secrecy


class ChangedCampaignAttribute(AttributeChanged[CampaignAttributeState]):
    """One of the campaign's attributes went from `before` to `value`.

    `by` is the amount asked for, which a bound may have cut short.
    """

    visibility: Visibility

    def next_state(
        self, state: CampaignAttributeState | None, change: DomainEvent[Any]
    ) -> CampaignAttributeState:
        secrecy = PUBLIC if self.visibility == "table" else GMS_ONLY
        return CampaignAttributeState(name=self.name, value=self.value, secrecy=secrecy)

    def intended(self, before: CampaignAttributeState) -> Edits:
        return self.edits_at(("value",))


class CampaignAttribute(Aggregate[CampaignAttributeState]):
    KIND = "attribute"

    @classmethod
    def label(cls, state: CampaignAttributeState) -> str:
        return state.name

    @classmethod
    def secrecy(cls, state: CampaignAttributeState) -> Secrecy:
        return state.secrecy


@lru_cache(maxsize=4096)
def attribute_aggregate_id(attribute_id: str) -> UUID:
    """The same in every log, so that a fork or an import keeps it."""
    return uuid5(CAMPAIGN_ID, attribute_id)


def attribute_aggregate_ids(rules: Ruleset) -> list[UUID]:
    return [attribute_aggregate_id(each.id) for each in rules.attributes_of["campaign"].values()]


class CampaignScope(OwnScope):
    """`state_of` gives what is stored for an aggregate's id."""

    def __init__(
        self, rules: Ruleset, state_of: Callable[[UUID], CampaignAttributeState | None]
    ) -> None:
        self.rules, self._state_of = rules, state_of

    @classmethod
    def of(cls, work: UnitOfWork[Ruleset]) -> Self:
        def state_of(aggregate_id: UUID) -> CampaignAttributeState | None:
            aggregate = work.load(CampaignAttribute, aggregate_id)
            work.rely_on(aggregate_id, aggregate.tip)
            return aggregate.state_or_none

        return cls(work.rules, state_of)

    def stored(self) -> dict[str, Plain]:
        """Only those that have been set."""
        states = {
            key: self._state_of(attribute_aggregate_id(key))
            for key in self.rules.attributes_of["campaign"]
        }
        return {key: state.value for key, state in states.items() if state}

    def own(self, key: str) -> Plain:
        rule = self.rules.attributes_of["campaign"][key.removeprefix("attributes.")]
        state = self._state_of(attribute_aggregate_id(rule.id))
        return value_of(rule, {rule.id: state.value} if state else {}, rule.id, self)


def change_campaign_attribute(
    work: UnitOfWork[Ruleset], rule: Attribute, operation: Operation
) -> None:
    scope = CampaignScope.of(work)
    before = scope.own(rule.id)
    after = operation.on_attribute(work, rule, before, scope)
    if after != before:
        event = ChangedCampaignAttribute(
            **operation.facts(rule, before, after), visibility=rule.visibility
        )
        aggregate = work.load(CampaignAttribute, attribute_aggregate_id(rule.id))
        work.record(aggregate, event, GMS_ONLY if rule.visibility == "gm" else None)


def reset_campaign_attributes(work: UnitOfWork[Ruleset], moment: Reset) -> None:
    for rule in work.rules.attributes_of["campaign"].values():
        if rule.resets == moment:
            start = start_of(rule, CampaignScope.of(work))
            change_campaign_attribute(work, rule, Operation("to", start, "reset"))


def take_back_campaign_attribute(
    work: UnitOfWork[Ruleset],
    aggregate: CampaignAttribute,
    before: CampaignAttributeState | None,
    after: CampaignAttributeState | None,
    reason: str,
) -> None:
    for rule in work.rules.attributes_of["campaign"].values():
        if attribute_aggregate_id(rule.id) == aggregate.id:
            scope = CampaignScope.of(work)
            states = (before, after, aggregate.state_or_none)
            values = (
                value_of(rule, {rule.id: s.value} if s else {}, rule.id, scope) for s in states
            )
            change_campaign_attribute(
                work, rule, Operation("to", without_change(*values), "taken-back", reason)
            )
