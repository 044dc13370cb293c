"""Which of the webhooks that are due may start, so that no campaign waits on another's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

# A campaign's second and later webhooks share the first places. The rest are kept for campaigns
# that have none under way.
SHARED_PLACES = 32
ALL_PLACES = 128


class Due(NamedTuple):
    hook_id: UUID
    campaign_id: UUID


def next_turns(due: Iterable[Due], under_way: Mapping[UUID, UUID]) -> Iterator[Due]:
    """Campaigns with the fewest under way go first, and among equals the order of `due` holds.

    `under_way` has the campaign of each webhook that is being sent now.
    """
    counts, ranked = Counter(under_way.values()), []
    for each in due:
        ranked.append((counts[each.campaign_id], each))
        counts[each.campaign_id] += 1
    ranked.sort(key=lambda pair: pair[0])
    for taken, (ahead, each) in enumerate(ranked, start=len(under_way)):
        if taken >= (SHARED_PLACES if ahead else ALL_PLACES):
            return
        yield each
