"""Which rules were in force at each `seq`, leaving out any whose adoption has been undone."""

from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import CAMPAIGN_ID
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from service.repository.campaign_at import CampaignAt
from service.repository.loading import decode_rules

_FIRST_ADOPTION = 2


async def rules_at(campaign: CampaignAt, seq: int) -> Ruleset:
    timeline = await campaign.timeline(seq)
    return await campaign.at(max(_FIRST_ADOPTION, timeline.last_live(CAMPAIGN_ID, seq))).rules()


class RulesOverTime:
    """Over a range. It must be asked in ascending order."""

    def __init__(self, rules: Ruleset, adoptions: list[AnyEntry]) -> None:
        self._rules, self._coming = rules, adoptions[::-1]

    @classmethod
    async def of(cls, campaign: CampaignAt, after: int, upto: int) -> "RulesOverTime":
        adoptions = campaign.live(after, upto, types=[AdoptedRuleset.__name__])
        return cls(await rules_at(campaign, after), [entry async for entry in adoptions])

    def at(self, seq: int) -> Ruleset:
        while self._coming and self._coming[-1].seq <= seq:
            self._rules = decode_rules(bytes(self._coming.pop().rules))
        return self._rules
