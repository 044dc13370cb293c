"""The grammar that telling a story takes, and the fitting of people's own words into it."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from projections.words import listed, spelled


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MOST_NAMED = 4
_ENDS = (".", "!", "?", "…", "。", "\uff01", "\uff1f")
_CLOSERS = "\"'”\u2019"
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?…][\"'”]?(?= [^a-z])")
_LOWER_OPENING = re.compile(r"^.|(?<=\w{4}[.!?] )[a-z](?=[a-z]* )")
_PREPOSITIONS = _words(
    "aboard above across along among at atop behind below beneath beside between beyond by down "
    "in inside near off on outside over through under up within"
)
_WAYS = _PREPOSITIONS - _words("among at atop by in near off on within")
# Places that one is in, or on, rather than at.
_ENCLOSED = _words(
    "barrow castle cave cavern cellar chamber chapel city crypt desert dungeon forest gallery "
    "hall house jungle library marsh mine nest room ruins sewer sewers swamp temple tomb tower "
    "tunnel tunnels valley vault village wood woods"
)
_OPEN = _words("beach bridge coast deck hill island moor path road shore stairs trail")
_TITLES = _words(
    "aunt baron brother captain duke father grandfather grandmother king lady lord master mayor "
    "mother old prince princess queen saint sir sister uncle widow"
)
_ROLES = _words("boss captain chief guard king leader lord priest priestess queen shaman")
_DETERMINERS = _words("a an the his her their its my our some every this that")
_AFTER_A_VERB = (
    _PREPOSITIONS
    | _DETERMINERS
    | _words("about after around away back for from into it him them out past to with")
)
_QUESTION_WORDS = _words("how what when where who why")
_GLUE = _words("all and are but get got had has not she they was were who you")
_NOT_GERUNDS = re.compile(
    r"(some|any|no|every)thing|(k|r|s|w|th|br|spr|str|st|sw|sl|fl|cl)ing|"
    r"(dur|morn|even|ceil|lightn|darl|vik|halfl|sibl)ing"
)
# Only verbs whose past tense is certain: a homebrew's other verbs get "managed to".
_PAST = {
    verb: verb.removesuffix("e") + "ed"
    for verb in _words(
        "ask befriend bless burn call calm cheat check command convalesce cow ease face foil help "
        "patch pull reason recall resist rest rouse salvage sense shield shout size sway talk turn "
        "ward work wreck"
    )
} | dict(
    re.findall(
        r"(\w+):(\w+)",
        "beat:beat build:built carry:carried cast:cast catch:caught come:came cut:cut defy:defied "
        "draw:drew find:found get:got hide:hid hit:hit hold:held keep:kept lead:led make:made "
        "read:read see:saw shoot:shot stand:stood strike:struck take:took throw:threw weave:wove "
        "win:won",
    )
)
# Those that begin a note such as "grab kid" or a title such as "Find the heir".
_ORDERS = _words(
    "avenge break bring capture carry catch clear climb close convince cross cure defeat defend "
    "deliver destroy disarm discover distract dodge drive escape escort explore expose fetch find "
    "fix follow free get go grab help hide hold hunt investigate jump keep kill learn lift mend "
    "open persuade pick protect pull push reach recover repair rescue restore retrieve return save "
    "slay solve steal stop survive swim take uncover warn win"
)
_PLURALS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=[lr])f$|(?<=thie)f$|(?<=kni)fe$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[ml])ouse$", "ice"),
    (r"(?<=g)oose$", "eese"),
    (r"(?<=child)$", "ren"),
    (r"(?:(?<=dead)|(?<=folk)|(?<=fish)|(?<=sheep)|(?<=spawn)|(?<=[^su]s))$", ""),
    (r"(?:(?<=[sxz])|(?<=[cs]h))$", "es"),
)


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str


_PRONOUNS = {
    "he": Pronouns("he", "him", "his"),
    "she": Pronouns("she", "her", "her"),
    "they": Pronouns("they", "them", "their"),
    "it": Pronouns("it", "it", "its"),
}


def pronouns_from(typed: str | None) -> Pronouns | None:
    """From "she/her", or any set that is spelled out, such as "xe/xem/xyr"."""
    forms = re.findall(r"[^\W\d_]+", (typed or "").lower())
    if forms and forms[0] in _PRONOUNS:
        return _PRONOUNS[forms[0]]
    return Pronouns(*forms[:3]) if len(forms) > 2 and "/" in (typed or "") else None


def one_line(text: str) -> str:
    """So that no format can take part of a user's text for its own structure."""
    return " ".join(text.split())


def is_finished(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_ENDS)


def finished(text: str) -> str:
    text = one_line(text)
    return text if is_finished(text) else f"{text}."


def as_sentence(written: str) -> str:
    """Someone's own words, given a capital where they plainly lack one."""
    first, *rest = written.split() or [""]
    if len(rest) > 1 and first.isalpha() and first.islower():
        written = _LOWER_OPENING.sub(lambda letter: letter[0].upper(), one_line(written))
    return finished(written)


def quoted(text: str) -> str:
    return f"“{one_line(text)}”"


def clipped(text: str, most: int) -> str:
    """The whole sentences that fit, or failing that the whole words."""
    if len(text) <= most:
        return text
    ends = [each.end() for each in _SENTENCE_END.finditer(text, 0, most + 2) if each.end() <= most]
    if ends and ends[-1] > most // 4:
        kept = text[: ends[-1]]
    else:
        space = text.rfind(" ", most // 2, most)
        kept = text[: space if space > 0 else most - 1].rstrip(",;: ") + "…"
    return kept + "”" * (kept.count("“") > kept.count("”"))


def after_first_sentence(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[end.end() :].lstrip() if end else ""


def within_sentence(name: str) -> str:
    """As in "fought the Bellwarden", or "found a silver key"."""
    first, _, rest = name.partition(" ")
    return f"{first.lower()} {rest}" if rest and first in ("The", "A", "An") else name


def takes_the(name: str, prose: str) -> bool:
    """As "Goblin Chief" and "old lady" do, and "Giant Eel" if the `prose` speaks of "the eel"."""
    first, *rest = name.lower().split() or [""]
    if "'" in name or first in _DETERMINERS:
        return False
    if rest and (name.islower() or rest[-1] in _ROLES):
        return True
    forms = "|".join(map(re.escape, (name, name.lower(), (rest or [first])[-1])))
    return first not in _TITLES and bool(re.search(rf"\b[Tt]he ({forms})\b(?!')", prose))


def at_place(place: str) -> str:
    first, _, rest = (place := one_line(place)).partition(" ")
    if rest and first.lower() in _PREPOSITIONS:
        return f"{first.lower()} {rest}"
    if place.lower() == "town":
        return "in town"
    kind = place.rpartition(" ")[2].lower() if first.lower() == "the" or not rest else ""
    article = "the " if kind == place else ""
    preposition = "in" if kind in _ENCLOSED else "on" if kind in _OPEN else "at"
    return f"{preposition} {article * (preposition != 'at')}{within_sentence(place)}"


def to_place(place: str) -> str:
    """As in "to the mill", "to Gull Rock" or "down the well"."""
    first, _, rest = place.partition(" ")
    if rest and first.lower() in _PREPOSITIONS:
        return f"{first.lower()} {rest}" if first.lower() in _WAYS else f"to {_the_place(rest)}"
    return f"to {_the_place(place)}"


def from_place(place: str) -> str:
    return f"from {to_place(place).removeprefix('to ')}"


def _the_place(place: str) -> str:
    if place.lower() in ("town", "home", "camp"):
        return place.lower()
    common = place.islower() and "'" not in place and place.split()[0] not in _DETERMINERS
    return f"the {place}" if common else within_sentence(place)


def as_matter(title: str) -> str:
    """From a jotted "cistern??" to "the matter of the cistern". Any other title is quoted."""
    word = one_line(title).rstrip("?!. ")
    is_noun = word.isalpha() and word.islower() and word not in _ORDERS | _QUESTION_WORDS
    return f"the matter of {_the_place(word) if is_noun else quoted(title)}"


def with_article(thing: str) -> str:
    """As in "the Tide-glass dagger" or "the bow", but "Odo's ledger" and "Excalibur"."""
    first, *rest = thing.split() or [""]
    if first.lower() == "half":
        return " ".join(("half", *rest))
    bare = first.replace("-", "").isalpha() and first.lower() not in _DETERMINERS
    return f"the {thing}" if bare and bool(rest) != first.islower() else within_sentence(thing)


def in_the_past(deed: str) -> str | None:
    verb, space, rest = deed.partition(" ")
    return _PAST[verb] + space + rest if verb in _PAST else None


def is_narration(note: str) -> bool:
    """A whole sentence in the past tense, which can stand in the story as it is."""
    whole = note[:1].isupper() and note.endswith(".") and note.count(" ") > 2
    present = re.search(r"\b(is|are|has|will|I|we|you|me|us)\b", note, re.IGNORECASE)
    return whole and not present and bool(re.search(r" (was|were|had|[a-z]{2,}[^e ]ed)\b", note))


def as_deed(words: str, names: Collection[str]) -> str | None:
    """From "grab kid", "Rescue Wick" or "Holds the door", what can follow "set out to"."""
    first, *rest = (text := one_line(words).rstrip(".!")).split() or [""]
    forms = (first.lower().removesuffix(ending) for ending in ("", "s", "es"))
    verb = next((each for each in forms if each in _ORDERS), None)
    if not verb or not rest or re.search(r"[.,;:!?]", text):
        return None
    # Otherwise the verb may well be a noun, as in "Rescue mission".
    certain = first == verb or _follows_a_verb(rest[0], names)
    return f"{verb} {within_sentence(' '.join(rest))}" if certain else None


def _follows_a_verb(word: str, names: Collection[str]) -> bool:
    is_name = word in names or "'" in word or (word.istitle() and word != "Of")
    return is_name or word in _AFTER_A_VERB


def as_activity(note: str, names: Collection[str]) -> str | None:
    """A note such as "Picking the lock", ready to follow "had no trouble"."""
    first, *rest = (text := note.rstrip(".")).split() or [""]
    verb = first.lower()
    if not re.fullmatch(r"[a-z]+ing", verb) or _NOT_GERUNDS.fullmatch(verb):
        return None
    if re.search(r"[.,;:!?]| (is|are|was|were|has|had) ", text):
        return None
    if rest and not _follows_a_verb(rest[0], names):
        return None
    return " ".join((verb, *rest))


def stems(text: str) -> set[str]:
    return {re.sub(r"(ing|ed|e|s)$", "", word) for word in re.findall(r"\w{3,}", text.lower())}


def topics(text: str) -> set[str]:
    """Its stems, without the words that any sentence might have."""
    return stems(text) - stems(" ".join(_AFTER_A_VERB | _GLUE))


def is_noun_phrase(text: str) -> bool:
    """Only where that is plain, as for "leeches", "the bell's toll" or "Mother Brine"."""
    first, *rest = text.split() or [""]
    is_verb = first.endswith("ed") or first.lower() in ("fell", "bit", "shot", "hit")
    if is_finished(text) or len(rest) > 4 or (is_verb and not text.istitle()):
        return False
    return (
        first.lower() in _DETERMINERS
        or first.endswith("'s")
        or all(word[0].isupper() for word in rest)
        or (len(rest) == 1 and rest[0] not in _AFTER_A_VERB)
    )


def common_noun(name: str) -> str:
    """From "Bog Goblin" to "bog goblin". The names in "Odo's Guard" and "Monk of Orm" stay."""
    head, of, tail = re.sub(r"^(The|An?) ", "", name).partition(" of ")
    words = (word if "'" in word or word.isupper() else word.lower() for word in head.split())
    return " ".join(words) + of + tail


def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    for ending, replacement in _PLURALS:
        if re.search(ending, head):
            return re.sub(ending, replacement, head, count=1) + of + tail
    return f"{head}s{of}{tail}"


def some(names: Iterable[str]) -> str:
    named = list(dict.fromkeys(names))
    more = len(named) - _MOST_NAMED
    return listed([*named[:_MOST_NAMED], f"{spelled(more)} more"] if more > 1 else named)


def joined(clauses: Iterable[str]) -> str:
    """With a comma before the last "and" wherever another "and" could be mistaken for it."""
    *rest, last = clauses
    if len(rest) > 1 or (rest and " and " in rest[0] + last):
        return f"{', '.join(rest)}, and {last}"
    return listed([*rest, last])
