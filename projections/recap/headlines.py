"""What a recap leads with: what the party wanted, and the weightiest thing that came of it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from uuid import UUID

from projections.recap.beats import QUEST, Beat, Weight, cited, distinct, ranked, undoes
from projections.recap.english import Pronouns, clipped

_LONGEST_LEAD = 240


def session_leads(beats: Sequence[Beat], outing: Beat | None) -> list[Beat]:
    """A thread that ended says both what was wanted and what came of it.

    The `outing` stands in for an aim that nobody put into words.
    """
    leads, aims = leads_of(beats), filter(_is_aim, beats)
    aim = max(aims, key=lambda each: (each.weight, each.stakes), default=None)
    if outing and not (aim and (aim.written or aim.stakes == QUEST or aim.pinned)):
        aim = outing
    if aim is None or not leads or leads[0].weight == Weight.CLOSED:
        return leads
    news = [each for each in beats if each.weight >= Weight.CROWD and not _is_aim(each)]
    news = [each for each in news if aim is not outing or each.weight != Weight.OPENED]
    rest = leads_of(each for each in news if each.momentous) or leads_of(news)
    return [aim, *(rest if rest[1:] and undoes(rest[1], rest[0]) else ranked(rest)[:1])]


def _is_aim(beat: Beat) -> bool:
    return beat.weight == Weight.UNDERTAKING or (beat.weight == Weight.OPENED and beat.stakes > 0)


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
    is_news = other.momentous and other.weight >= Weight.CROWD
    return is_news and other.weight != lead.weight and not both_notes


def headline(
    leads: Sequence[Beat], start: int, otherwise: str, pronouns: Callable[[UUID], Pronouns | None]
) -> Beat:
    texts = [each.said(clipped(each.alone, _LONGEST_LEAD)).text for each in leads]
    if leads[1:] and undoes(leads[-1], leads[-2]) and not any(b.written for b in leads[-2:]):
        who = leads[-1].mentions[0]
        texts[-2:] = [_back_again(texts[-2], leads[-1].alone, who.name, pronouns(who.id))]
    return Beat(
        id=f"headline-{start}",
        part="headline",
        weight=max((each.weight for each in leads), default=Weight.ROUTINE),
        text=" ".join(texts) or otherwise,
        seqs=cited(seq for each in leads for seq in each.seqs) or (start,),
        mentions=distinct(who for each in leads for who in each.mentions),
    )


def _back_again(death: str, return_: str, name: str, pronouns: Pronouns | None) -> str:
    return_ = return_.replace(f" {name} back", f" {pronouns.object if pronouns else name} back")
    woke, again, place = return_.removesuffix(".").partition(" woke again")
    if place and f" died{place}" in death:
        return_ = f"{woke}{again}."
    return f"{death.removesuffix('.')}, but {return_.removeprefix(f'{name} ')}"
