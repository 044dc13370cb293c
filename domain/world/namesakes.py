"""NPCs who share a name, or all of it but a number or a letter."""

import re
from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from domain.kernel.text import fold
from domain.world.npcs import NpcState

# "Cultist 3", "Cultist #3", "Cultist3", "Guard B", "Guard (b)"
_MARK = re.compile(r"(?:[\s#(-]*+(?<!\d)\d++|[\s#(-]++[^\W\d_])\)?$")


def common_name(name: str) -> str:
    """Without the number or the letter at its end: "Cultist" of "Cultist 3"."""
    return _MARK.sub("", name) or name


def minor_npcs(npcs: Iterable[NpcState]) -> set[UUID]:
    """Those marked `minor` and, where that is null, those who share a common name with another.

    Give only the NPCs that the reader may see, or the answer tells of a secret one.
    """
    named = {npc.id: (npc.minor, fold(common_name(npc.name))) for npc in npcs}
    bearers = Counter(name for _, name in named.values())
    return {
        npc_id
        for npc_id, (minor, name) in named.items()
        if (bearers[name] > 1 if minor is None else minor)
    }
