"""Founding a campaign, and changing its name and settings."""

from typing import Any

from msgspec import UNSET, UnsetType, field
from msgspec.structs import replace

from domain.campaign.adoption import record_adoption
from domain.campaign.state import CampaignEvent, CampaignState, Settings, TableDice
from domain.log.event import Change
from domain.table import Table
from domain.values import Name, Request, given, given_fields


class CreatedCampaign(CampaignEvent):
    """The first event of every log."""

    name: str
    settings: Settings

    def fold(self, state: CampaignState | None, change: Change[Any]) -> CampaignState:
        return CampaignState(
            name=self.name, name_seq=change.seq, settings=self.settings, settings_seq=change.seq
        )


class RenamedCampaign(CampaignEvent):
    """The campaign has a new name."""

    name: str

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
        return replace(state, name=self.name, name_seq=change.seq)


class ChangedSettings(CampaignEvent):
    """The campaign's settings, as they now are."""

    settings: Settings

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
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


def create_campaign(table: Table, request: CreateCampaign) -> None:
    settings = Settings(**given_fields(request.settings))
    table.record(table.campaign, CreatedCampaign(name=request.name, settings=settings))
    record_adoption(table)


def edit_campaign(table: Table, known_as: str, request: EditCampaign) -> None:
    """A fork is `known_as` another name than the one in its log."""
    name = given(request.name, known_as)
    if name != known_as:
        table.record(table.campaign, RenamedCampaign(name=name))
    settings = replace(table.settings, **given_fields(request.settings))
    if settings != table.settings:
        table.record(table.campaign, ChangedSettings(settings=settings))
