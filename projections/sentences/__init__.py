"""One readable sentence for each event, in the game's own names and terms.

Each subject's module has an `of`, which words its own events and gives None for the others.
"""

from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from projections.sentences import campaign, character, history, plays, world
from projections.words import closed

_SUBJECTS = (plays.of, character.of, campaign.of, world.of, history.of)


def sentence(entry: AnyEntry, rules: Ruleset) -> str:
    for subject in _SUBJECTS:
        if words := subject(entry, rules):
            return closed(words)
    raise NotImplementedError(f"{entry.type} has no sentence")
