"""The one or two things that a recap leads with."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from uuid import UUID

from projections.recap.beats import Beat, Weight, cited, distinct, ranked, undoes
from projections.recap.english import Pronouns, clipped, within_sentence

_LONGEST_LEAD = 240


def leads_of(beats: Iterable[Beat]) -> list[Beat]:
    """The weightiest, and beside it the best turning point that is not more of the same."""
    told = ranked(each for each in beats if each.part == "story" or each.weight == Weight.LEVEL)
    if not told or told[0].weight == Weight.ROUTINE:
        return []
    lead = told[0]
    # A death is never the headline without the return that followed it.
    returns = (each for each in reversed(told) if undoes(each, lead))
    second = next(chain(returns, (each for each in told[1:] if _adds_to(lead, each))), None)
    return sorted(filter(None, (lead, second)), key=lambda each: (each.part != "story", each.at))


def _adds_to(lead: Beat, other: Beat) -> bool:
    if lead.weight == Weight.CLOSED:
        return other.weight == Weight.CLOSED
    if lead.weight == Weight.DEATH and other.weight == Weight.DYING:
        return False
    both_notes = lead.written and other.written and lead.weight != Weight.OPENED
    is_news = other.turning and other.weight >= Weight.CROWD
    return is_news and other.weight != lead.weight and not both_notes


def headline(
    leads: Sequence[Beat], start: int, otherwise: str, pronouns: Callable[[UUID], Pronouns | None]
) -> Beat:
    texts = [clipped(each.alone, _LONGEST_LEAD) for each in leads]
    text = " ".join(texts) or otherwise
    if leads[1:] and not any(each.written for each in leads):
        text = _in_one_sentence(leads[0], leads[1], pronouns) or text
    return Beat(
        id=f"headline-{start}",
        part="headline",
        weight=max((each.weight for each in leads), default=Weight.ROUTINE),
        text=text,
        seqs=cited(seq for each in leads for seq in each.seqs) or (start,),
        mentions=distinct(who for each in leads for who in each.mentions),
    )


def _in_one_sentence(
    earlier: Beat, later: Beat, pronouns: Callable[[UUID], Pronouns | None]
) -> str | None:
    """None if the two would make too long a sentence."""
    first, second = earlier.alone.removesuffix("."), later.alone
    if first == earlier.alone or len(first + second) > _LONGEST_LEAD or not earlier.mentions:
        return None
    who = earlier.mentions[0]
    if undoes(later, earlier):
        known = pronouns(who.id)
        second = second.replace(f" {who.name} back", f" {known.object} back") if known else second
        return f"{first}, but {second.removeprefix(f'{who.name} ')}"
    if "," in first + second:
        return None
    if first.startswith(f"{who.name} ") and second.startswith(f"{who.name} "):
        return f"{first}, then{second.removeprefix(who.name)}"
    return f"{first}, and {within_sentence(second)}"
