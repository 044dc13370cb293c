"""Any expression is refused with its line, or else it can be played."""

import json
import re
from contextlib import suppress
from random import Random

import msgspec
import pytest
import yaml
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from domain.dice.notation import DAMAGE_PATTERN, ROLL_PATTERN, parse
from domain.kernel.refusals import Refusal
from service.rulesets.reading import BadRuleset, Draft
from tests.faults.inventing import Inventor
from tests.service.rulesets.files import TINY
from tests.support import THOROUGH
from tests.support.campaign import found
from tests.support.random_play import CAPES, CAPES_STATS

pytestmark = pytest.mark.slow

ROUNDS = 100 if THOROUGH else 1
WHICH = {"id": "which", "name": "Which", "type": "one-of", "options": ["luck", "score"]}
SCRAPS = [
    *"()[],.'\"+-*/<>=!&|%_ \t\n\0",
    *("if(", "max(", "count(", "lookup(", "has(", "sum(", "nope(", "stats[", "not ", " and "),
    *("or", "==", "true", "level", "luck", "target.", "modifier", "'angry'", "gear", "1", "0"),
    *("9" * 400, "d", "d6", "0d0", "999999999d999999999", "4d6dl9", "b[2d8]", "(" * 200, "-" * 99),
    *"\u0663\u00b2\u2212\u200b\u202e\ufdfa\u33ff\u0130\u00df\uff11\U0001d7d8\U0001f3b2\u0301",
]
PLACES = [
    "attributes: [{id: a, name: A, derived: %s}]",
    "attributes: [{id: a, name: A, start: %s}]",
    "moves: [{id: a, name: A, roll: {add: %s}}]",
    "moves: [{id: a, name: A, costs: [{do: change, path: %s, by: 1}]}]",
    "moves: [{id: a, name: A, outcome: {effects: [{do: change, path: xp, by: %s}]}}]",
    "moves: [{id: a, name: A, inputs: [{id: a, type: set, from: %s}]}]",
    "triggers: [{event: changed, path: %s, effects: []}]",
]


def lines_at_fault(place):
    file = f"{TINY}tables: {{modifier: {{1: 1}}}}\n{place}"
    try:
        Draft.read(file.encode(), is_json=False).resolve()
    except BadRuleset as error:
        sent = msgspec.json.encode([(fault.detail, line) for fault, line in error.faults])
        return [line for _, line in json.loads(sent)]
    return ["none"]


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_text_in_place_of_an_expression_is_read_or_refused_with_its_line(seed):
    rng, lines = Random(seed), set()
    for _ in range(600):
        text = "".join(rng.choices(SCRAPS, k=rng.randint(1, 5))) + rng.choice(["", "", ")", "1)"])
        lines.update(lines_at_fault(rng.choice(PLACES) % json.dumps(text, ensure_ascii=False)))

    assert lines == {"none", 5}


@settings(max_examples=100 * ROUNDS)
@given(st.one_of(*(st.from_regex(each) for each in (ROLL_PATTERN, DAMAGE_PATTERN))))
def test_text_that_matches_a_dice_pattern_parses_to_a_spelling_that_means_the_same(text):
    # No pattern can say that dice keep no more than they roll, or count them all.
    try:
        dice = parse(text)
    except Refusal as refusal:
        if refusal.slug in ("too-many-dice", "keeps-too-many-dice"):
            reject()
        raise

    assert parse(dice.spelled) == dice
    assert re.fullmatch(DAMAGE_PATTERN, dice.spelled)
    assert dice.spelled.isascii()


@pytest.mark.parametrize("word", ["or", "and", "not", "true", "if", "dd", "dk", "bd", "NOT"])
def test_a_stat_in_damage_may_be_named_like_a_word_of_the_grammar(word):
    assert parse(f"{word} + 1d6-{word}").stats == ((1, word.lower()), (-1, word.lower()))


def invented(rng):
    """Capes, with each of many additions that loads."""
    file, inventor, added = yaml.safe_load(CAPES), Inventor(rng), 0
    file["attributes"].append(WHICH)
    while added < 25:
        more = inventor.addition()
        grown = file | {k: file[k] + v if isinstance(v, list) else v for k, v in more.items()}
        with suppress(BadRuleset):
            Draft.read(json.dumps(grown).encode(), is_json=False).resolve()
            file, added = grown, added + 1
    return file


def attempts(gm, rules, rng):
    """Commands and reads, each as a function. Any may be refused."""
    nova, zed = (gm.create(name, stats=CAPES_STATS) for name in ("Nova", "Zed"))
    goon, clock = gm.add_npc(template="goon")["id"], gm.add_clock(name="Fuse", segments=9)["id"]
    inputs = {"clock": clock, "pick": "danger"}
    yield gm.start_session
    yield lambda: gm.start_scene(place="Downtown")
    yield lambda: zed.change_attribute("focus", to="savior")
    yield lambda: zed.change_attribute("which", to="luck")
    for hero, other in ((nova, zed), (zed, nova)):
        for item in rules["items"]:
            yield lambda hero=hero, item=item: hero.gain(item["id"])
        for debility in rules["debilities"][1:]:
            yield lambda hero=hero, each=debility: hero.mark_debility(debility=each["id"])
        yield hero.moves
        for move in rules["moves"]:
            body = {"target": rng.choice([None, other, goon]), "situations": ["dark"]}
            body["inputs"] = {
                k: v for k, v in inputs.items() if f"'{k}'" in str(move.get("inputs"))
            }
            body["stat"] = "danger" if move["id"] == "engage" else None
            yield from _a_play(gm, hero, move["id"], body, rng)
        yield lambda hero=hero: hero.suffer_harm(from_=goon)
        for each in rules["advancements"][1:]:
            yield lambda hero=hero, each=each: hero.advance(each["id"])
        yield lambda hero=hero, other=other: hero.moves(target=other)
    yield lambda: gm.end_session(1)
    yield from (nova.die, nova.respawn, gm.markdown_recap, lambda: gm.markdown_recap(1))
    yield lambda: (gm.overview, gm.events, gm.npc(goon), nova.sheet)


def _a_play(gm, hero, move, body, rng):
    made = []
    yield lambda: made.append(hero.move(move, **body))
    for play in made:
        yield lambda play=play: gm.amend_move(play, reason="Why", modifier=rng.choice([-3, 3]))
        for choice in (each for each in gm.pending if each.get("play_id") == play["id"]):
            picks = [each["id"] for each in rng.sample(choice["options"], choice["max"])]
            yield lambda play=play, picks=picks: gm.choose(play, *picks, target=body["target"])
        if hero.sheet["holds"]:
            options = next(each for each in gm.rules["moves"] if each["id"] == move)["options"]
            for each in options:
                yield lambda each=each: hero.spend_hold(move, option=each["id"])
        if hero.sheet["status"] != "active":
            yield lambda: hero.correct(status="active", health=1)


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_any_ruleset_that_loads_can_be_played_and_listed(seed):
    rng, done = Random(seed), 0
    rules = invented(rng)

    for attempt in attempts(found(json.dumps(rules)), rules, rng):
        with suppress(Refusal):
            attempt()
            done += 1

    assert done >= 15
