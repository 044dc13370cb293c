"""The characters' lives, as they are told now. Gear passes between them, so it takes all."""

from uuid import UUID

from msgspec import Struct, field

from domain.character.state import CharacterState
from domain.history.retraction.retelling import Retelling
from domain.kernel.aggregate import Snapshot
from projections.lives import Lives
from service.queries.commands import commands_between
from service.queries.rules_over_time import RulesOverTime
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.folds import Fold


class _Party(Struct):
    """With how far the retelling has got."""

    lives: dict[UUID, Lives] = field(default_factory=dict)
    told: dict[UUID, CharacterState] = field(default_factory=dict)
    logged: dict[UUID, CharacterState] = field(default_factory=dict)


async def _retell(party: _Party, campaign: CampaignAt, after: int, upto: int) -> None:
    start = await campaign.log.command_start(after + 1) - 1
    rules = await RulesOverTime.of(campaign, start, upto)
    ever = sorted(campaign.head.aggregates.values(), key=lambda each: each.first_seq)
    told = [
        Snapshot(id=each.id, kind=each.kind, state=party.told.get(each.id))
        for each in ever
        if each.kind == "character"
    ]
    retelling = Retelling(await campaign.timeline(start), told, rules.at(start))
    retelling.logged = {each.id: party.logged.get(each.id) for each in told}
    async for command in commands_between(campaign.log, start, upto, descending=False):
        retelling.rules = rules.at(command[-1].seq)
        for each in retelling.read(command):
            if entry := each.entry():
                lives = party.lives.setdefault(entry.originator_id, Lives())
                lives.add(entry, each.after, retelling.rules)
    party.told = {key: state for key, state in retelling.told.items() if state}
    party.logged = {key: state for key, state in retelling.logged.items() if state}


LIVES = Fold("lives", _Party, _retell)


async def lives_of(campaign: CampaignAt, kept: Checkpoints, character_id: UUID) -> Lives:
    return (await LIVES.at(campaign, kept)).lives.get(character_id) or Lives()
