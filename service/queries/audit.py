"""The audit view: findings from the log, interleaved with changes of membership."""

from collections import defaultdict
from collections.abc import AsyncIterator

from domain.history.envelope import AnyEntry
from domain.kernel.event import Rewound
from projections.audit import DICE_EVENTS, Finding, dice_source, findings_in
from projections.words import counted
from service.accounts.members import Action, MembershipChange, membership_changes
from service.repository.campaign_at import CampaignAt

_MAX_DISCARDED = 100
_SENTENCES: dict[Action, str] = {
    "founded": "{actor} became the first GM.",
    "invited": "{actor} made an invite for a {role}{replacing}.",
    "invite-revoked": "{actor} revoked an invite for a {role}.",
    "joined": "{member} joined as a {role}.",
    "changed": "{actor} made {member} a {role}, playing {characters}.",
    "left": "{member} left.",
    "removed": "{actor} removed {member}.",
    "replaced": "{actor} took over the seat of {member}.",
    "seated": "{actor} seated {member} as a {role}, with no token.",
    "renamed": "{actor} renamed a member to {member}.",
    "external-id-changed": "{actor} changed the external id of {member}.",
    "delegate-granted": "{actor} let {member} act for other members.",
    "delegate-revoked": "{actor} stopped {member} acting for other members.",
}


async def findings(campaign: CampaignAt, after: int) -> AsyncIterator[tuple[int, list[Finding]]]:
    """For each command that ends at `after` or later: its last `seq`, and its findings.

    Changes of membership are listed with the command that they followed.
    """
    memberships: dict[int, list[Finding]] = defaultdict(list)
    for change in await membership_changes(campaign.log.database, campaign.head.id):
        memberships[change.seq].append(_of_membership(change))
    start = await campaign.log.command_start(min(after, campaign.seq)) - 1 if after else 0
    timeline = await campaign.timeline(start)
    command: list[AnyEntry] = []
    async for entry, _, _ in campaign.log.scan(start, campaign.seq):
        command.append(entry)
        if entry.seq == entry.command_end:
            discarded = (
                await _discarded(campaign, entry.data) if isinstance(entry.data, Rewound) else []
            )
            found = findings_in(
                command, await campaign.rules(), not timeline.is_live(entry), discarded
            )
            yield entry.seq, [*found, *memberships.get(entry.seq, ())]
            command = []


async def _discarded(campaign: CampaignAt, rewound: Rewound) -> list[AnyEntry]:
    rolls: list[AnyEntry] = []
    for span in rewound.undone:
        async for entry, _, _ in campaign.log.scan(span.first - 1, span.last, types=DICE_EVENTS):
            if dice_source(entry):
                rolls.append(entry)
            if len(rolls) == _MAX_DISCARDED:
                return rolls
    return rolls


def _of_membership(change: MembershipChange) -> Finding:
    member = change.member
    text = _SENTENCES[change.action].format(
        actor=change.actor.name + (f", through {change.via.name}," if change.via else ""),
        role="GM" if change.role == "gm" else change.role,
        member=member.user.name if member else "",
        replacing=f", to replace {member.user.name}" if member else "",
        characters=counted(len(member.characters) if member else 0, "character"),
    )
    return Finding(
        kind="membership",
        seq=change.seq,
        time=change.time,
        actor=change.actor,
        command_id=None,
        character_id=None,
        undone=False,
        text=text,
        events=(),
        discarded=(),
    )
