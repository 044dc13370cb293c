"""Founding a campaign, and changing its name, its settings and its rules."""

from typing import Any

from msgspec import UNSET, UnsetType, field
from msgspec.structs import replace

from domain.campaign.state import (
    CAMPAIGN_ID,
    Campaign,
    CampaignEvent,
    CampaignState,
    Settings,
    TableDice,
)
from domain.kernel.event import DomainEvent
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Request, given, given_fields
from domain.rules.ruleset import Ruleset


class CreatedCampaign(CampaignEvent):
    """The first event of every log."""

    name: str
    settings: Settings

    def next_state(self, state: CampaignState | None, change: DomainEvent[Any]) -> CampaignState:
        return CampaignState(
            name=self.name, name_seq=change.seq, settings=self.settings, settings_seq=change.seq
        )


class RenamedCampaign(CampaignEvent):
    """The campaign has a new name."""

    name: str

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(state, name=self.name, name_seq=change.seq)


class ChangedSettings(CampaignEvent):
    """The campaign's settings, as they now are."""

    settings: Settings

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(state, settings=self.settings, settings_seq=change.seq)


class SettingsPatch(Request):
    xp_on_miss: bool | UnsetType = UNSET
    table_dice: TableDice | UnsetType = UNSET


class CreateCampaign(Request):
    """`ruleset` is an id, for its newest version, or `id@version`."""

    name: Name
    ruleset: Name
    settings: SettingsPatch = field(default_factory=SettingsPatch)


class EditCampaign(Request):
    name: Name | UnsetType = UNSET
    settings: SettingsPatch = field(default_factory=SettingsPatch)


def create_campaign(work: UnitOfWork[Ruleset], request: CreateCampaign) -> None:
    settings = Settings(**given_fields(request.settings))
    work.record(_campaign(work), CreatedCampaign(name=request.name, settings=settings))
    record_adoption(work)


def edit_campaign(work: UnitOfWork[Ruleset], known_as: str, request: EditCampaign) -> None:
    """A fork is `known_as` another name than the one in its log."""
    name = given(request.name, known_as)
    if name != known_as:
        work.record(_campaign(work), RenamedCampaign(name=name))
    old = _campaign(work).state.settings
    settings = replace(old, **given_fields(request.settings))
    if settings != old:
        work.record(_campaign(work), ChangedSettings(settings=settings))


class AdoptedRuleset(CampaignEvent):
    """These rules are in force from here on. Read them with `GET .../ruleset?at=` this `seq`."""

    id: str
    version: int
    name: str

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(state, rules_seq=change.seq)


def record_adoption(work: UnitOfWork[Ruleset]) -> None:
    rules = work.rules
    work.record(
        _campaign(work), AdoptedRuleset(id=rules.id, version=rules.version, name=rules.name)
    )


def _campaign(work: UnitOfWork[Ruleset]) -> Campaign:
    return work.load(Campaign, CAMPAIGN_ID)
