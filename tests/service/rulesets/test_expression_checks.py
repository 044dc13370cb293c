"""What the checks say of a faulty expression, attribute or trigger, and where they say it is."""

import json

import pytest
import yaml

from tests.service.rulesets.files import TINY, faults
from tests.support.campaign import found

GAME = f"""{TINY}debilities: [{{id: angry, name: Angry}}]
tables: {{modifier: {{3: -1, 9: 0}}, cost: {{angry: 1}}}}
attributes:
  - {{id: luck, name: Luck}}
  - {{id: look, name: Look, type: text}}
  - {{id: brave, name: Brave, type: flag}}
  - {{id: mood, name: Mood, type: one-of, options: [look, luck]}}
  - {{id: punch, name: Punch, type: dice}}
  - {{id: team, name: Team, per: campaign}}
  - {{id: crowd, name: Crowd, per: campaign, derived: team * 2}}
"""
LAST = GAME.count("\n") + 1


def only_fault(more):
    """Of one more line at the end of the file."""
    [(path, line, detail)] = faults(GAME + more)
    assert line == LAST
    return path, detail


def with_effect(effect):
    return f"moves: [{{id: go, name: Go, outcome: {{effects: [{effect}]}}}}]"


@pytest.mark.parametrize(
    ("written", "column", "saying"),
    [
        ("luck = 1", 6, "'=' cannot stand here. Write ==."),
        ("brave && brave", 7, "Write and."),
        ("has(debilities, 'angry)", 17, "Close the quote."),
        ("luck >", 6, "stops short"),
        ("luck > 1 2", 10, "'2' cannot stand here."),
        ("luck > \u0663", 8, "'\\u0663' cannot stand here."),
        ("not " * 40 + "brave", 129, "nests more than 32 deep"),
        ("1 < lcuk", 5, "There is no `lcuk`. Did you mean luck?"),
        ("1 < team", 5, "Did you mean campaign.team?"),
        ("1 < target.stats.girt", 5, "Did you mean target.stats.grit?"),
        ("1 < max_helth", 5, "Did you mean max_health?"),
        ("1 < wxyz", 5, "The nearest names are "),
        ("1 < harm.amount", 5, "`harm` means nothing here."),
        ("option == 'a'", 1, "`option` means nothing here."),
        ("luck", 1, "This is a number, and must be true or false. Compare it, as in `> 0`."),
        ("1 + look > 0", 5, "This is an id or text, and must be a number."),
        ("luck == 'angry'", 9, "must be a number"),
        ("luck > 1000001", 8, "A number is at most 1,000,000."),
        ("luck > 1d6", 8, "Dice cannot be rolled here"),
        ("luck > punch", 8, "Dice cannot be rolled here"),
        ("1 < cuont(gear)", 5, "There is no function `cuont`. Did you mean count?"),
        ("if(brave, brave)", 1, "`if` takes 3 in its brackets."),
        ("has(debilities, 'angyr')", 17, "There is no 'angyr'. Did you mean angry?"),
        ("mood == 'lock'", 9, "Did you mean look or luck?"),
        ("1 < lookup(modifer, 1)", 12, "There is no such table. Did you mean modifier?"),
        ("1 < lookup(cost, 1)", 18, "The rows of cost are by id, and this is a number."),
        ("1 < stats[look]", 11, "This could be any text, so it names no one field."),
        ("1 < attributes[mood]", 5, "Each field that this can name must be a number."),
    ],
)
def test_a_faulty_expression_is_refused_with_its_line_and_column(written, column, saying):
    when = json.dumps(written, ensure_ascii=False)

    path, detail = only_fault(with_effect(f"{{do: xp, when: {when}}}"))

    assert path == "/moves/0/outcome/effects/0/when"
    assert detail.startswith(f"Column {column} of the expression: ")
    assert saying in detail


@pytest.mark.parametrize(
    ("change", "field", "saying"),
    [
        ("path: luck", "", "Give one of `by`, `to`, `add` and `remove`."),
        ("path: luck, by: 1, to: 1", "", "Give one of"),
        ("path: luck + 1, by: 1", "/path", "A path names one field"),
        ("path: campaign.taem, by: 1", "/path", "Did you mean campaign.team?"),
        ("path: level, by: 1", "/path", "This can be read, but not changed."),
        ("path: luck, add: angry", "/path", "This is changed with `by` or `to`."),
        ("path: masked_harm, to: 1", "/path", "can only be cleared"),
        ("path: debilities, add: angyr", "/add", "There is no 'angyr'. Did you mean angry?"),
        ("path: debilities, add: [angyr]", "/add", "Did you mean angry?"),
        ("path: look, to: 7", "/to", "Put it in quotes."),
        ("path: brave, to: 1", "/to", "This is true or false."),
        ("path: luck, by: 1d1001", "/by", "needs 1 to 100 dice of 1 to 1,000 sides"),
        ("path: luck, by: 2d6kh3", "/by", "keeps more dice than it rolls"),
        ("path: luck, by: 2d6dl2", "/by", "keeps none of its dice"),
        ("path: luck, by: 60d6 + 60d6", "/by", "An expression rolls at most 100 dice."),
    ],
)
def test_a_faulty_change_is_refused_at_the_field_at_fault(change, field, saying):
    path, detail = only_fault(with_effect(f"{{do: change, {change}}}"))

    assert path == f"/moves/0/outcome/effects/0{field}"
    assert saying in detail


@pytest.mark.parametrize(
    ("fields", "field", "saying"),
    [
        ("id: level", "/id", "`level` means something already."),
        ("id: luck, per: pair", "/id", "'luck' is listed twice."),
        ("id: a, type: set", "/options", "has `options`, and no other type does"),
        ("id: a, type: flag, start: 3", "/start", "This is true or false."),
        ("id: a, type: dice, start: lots", "/start", "Write dice, such as 1d8+1."),
        ("id: a, type: one-of, options: [calm], start: clam", "/start", "Did you mean calm?"),
        ("id: a, start: " + "1+" * 300 + "1", "/start", "at most 500 characters"),
        ("id: a, min: 2, max: 1", "", "`min` is above `max`."),
        ("id: a, type: text, min: 1", "/min", "Only a number has a `min`."),
        ("id: a, type: text, max: 1", "/max", "Only a number or a set has a `max`."),
        ("id: a, per: pair, derived: luck", "/derived", "cannot be derived"),
        ("id: a, derived: luck, start: 1", "/start", "Nobody sets a derived value."),
        ("id: a, per: npc, resets: scene", "/resets", "Neither an NPC's nor a derived value"),
        ("id: a, per: campaign, resets: respawn", "/resets", "The campaign does not respawn."),
        ("id: a, visibility: gm", "/visibility", "Everyone can read a sheet."),
        ("id: a, derived: campaign.team", "/derived", "`campaign` means nothing here."),
        ("id: a, derived: a + 1", "/derived", "A value cannot follow from itself: a from a."),
        ("id: a, max: a", "/max", "cannot follow from itself"),
        ("id: a, type: one-of, options: [luck], derived: mood", "/derived", "no 'look'"),
        ("id: a, type: one-of, options: [luck], derived: look", "/derived", "could be any text"),
    ],
)
def test_a_faulty_attribute_is_refused_at_the_field_at_fault(fields, field, saying):
    path, detail = only_fault(f"  - {{name: A, {fields}}}")

    assert path == f"/attributes/7{field}"
    assert saying in detail


@pytest.mark.parametrize(
    ("fields", "field", "saying"),
    [
        ("event: changed, effects: []", "path", "has a `path` to watch"),
        ("event: changed, path: target.luck, effects: []", "path", "watches one field"),
        ("event: changed, path: campaign.crowd, effects: []", "path", "Watch one of those."),
        ("event: rolled, per: campaign, effects: []", "per", "Only the game's own triggers"),
        ("event: scene-started, per: campaign, effects: [{do: xp}]", "effects/0", "is a `change`"),
        ("event: rolled, effects: [{do: damage}]", "effects/0", "needs a move"),
        ("event: leveled, when: roll.total > 1, effects: []", "when", "`roll` means nothing"),
        (
            "event: scene-started, per: campaign, "
            "effects: [{do: change, path: campaign.team, by: 1, when: {that: in-town}}]",
            "effects/0/when",
            "Write this as an expression.",
        ),
    ],
)
def test_a_faulty_trigger_is_refused_at_the_field_at_fault(fields, field, saying):
    path, detail = only_fault(f"triggers: [{{{fields}}}]")

    assert path == f"/triggers/0/{field}"
    assert saying in detail


@pytest.mark.parametrize(
    ("fields", "field", "saying"),
    [
        ("roll: {dice: 2d6+1}", "roll/dice", "Put the number in `add`."),
        ("roll: {add: -1d4}", "roll", "never taken away"),
        ("roll: {dice: 2d100}", "roll", "at most 120 faces"),
        ("roll: {dice: 2d6kh3}", "roll", "keeps more dice"),
        ("roll: {add: 2 * 1d4}", "roll/add", "Column 5 of the expression: Dice cannot be rolled"),
        ("roll: {add: 'mni(1, 2)'}", "roll/add", "Did you mean min?"),
        ("roll: {add: if(brave)}", "roll/add", "`if` takes 3"),
        ("roll: {against: [2d10]}", "roll/against/0", "Each is one die"),
        ("roll: {against: [1d10], bands: [{id: miss}]}", "roll/bands", "decide the band"),
        ("roll: {min_modifier: 0, max_modifier: -1}", "roll", "is above `max_modifier`"),
        ("inputs: [{id: a, type: set}]", "inputs/0/from", "is picked `from` a list"),
        ("inputs: [{id: a, type: clock, usual: luck}]", "inputs/0/usual", "Only a number"),
        ("granted: brave", "granted", "add `kind: class`"),
        ("kind: class, granted: count(moves) > 1", "granted", "moves from moves"),
        (
            "kind: class, amend: [{move: go, outcomes: {weak: {}}}]",
            "amend/0/outcomes/weak",
            "no weak",
        ),
        ("kind: class, amend: [{move: go, outcome: {}}]", "amend/0/outcome", "no single `outcome`"),
        ("kind: class, amend: [{move: go, picks: 21}]", "amend/0/picks", "at most 20 picks"),
        ("kind: class, picks: [{id: mood, from: [lukc]}]", "picks/0/from/0", "Did you mean luck?"),
    ],
)
def test_a_faulty_move_is_refused_at_the_field_at_fault(fields, field, saying):
    path, detail = only_fault(f"moves: [{{id: go, name: Go, {fields}}}]")

    assert path == f"/moves/0/{field}"
    assert saying in detail


@pytest.mark.parametrize(
    ("more", "where", "saying"),
    [
        ("npcs: [{id: a, name: A, attributes: {luck: 1}}]", "/npcs/0/attributes", "Unknown attr"),
        ("armour: armour + 1", "/armour", "armour from armour"),
        ("health: {max: health}", "/health/max", "health from max-health from health"),
        ("creation: {assigns: [luck], arrays: [[1, 2]]}", "/creation/arrays/0", "that it assigns"),
        ("creation: {assigns: [look]}", "/creation/assigns/0", "no number attribute 'look'"),
    ],
)
def test_a_fault_elsewhere_is_refused_where_it_stands(more, where, saying):
    path, detail = only_fault(more)

    assert path == where
    assert saying in detail


@pytest.mark.parametrize("effect", ["{do: harm, amount: 1}", "{do: change, path: health, by: 1}"])
def test_a_game_without_health_has_no_effect_on_it(effect):
    assert "This game has no health." in only_fault(f"{with_effect(effect)}\nhealth: false")[1]


def several(count, **fields):
    return [{"id": f"x{n}", "name": "X"} | fields for n in range(count)]


def chain(length, form):
    """Each attribute is `form` of the one before it."""
    links = (
        {"id": f"x{n}", "name": "X", "derived": form.format(f"x{n - 1}")} for n in range(length)
    )
    return {"attributes": [{"id": "x0", "name": "X", "start": 10_000}, *list(links)[1:]]}


TRIGGERS = [{"event": "leveled", "effects": []}] * 100
EACH = [{"id": f"x{n}", "text": "X", "each": "game.items"} for n in range(21)]
LONG_TABLE = {"t": {str(n): n for n in range(500)}}


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        (chain(500, "{0}"), "more than 8 deep"),
        (chain(9, "+".join(["{0}"] * 150)), "take too long to work out"),
        (chain(9, "{0} * {0} * {0} * {0}"), "take too long to work out"),
        (
            {"tables": LONG_TABLE, "attributes": several(200, derived="lookup(t, level)")},
            "take too long to work out",
        ),
        ({"attributes": several(500, derived="1 + " * 120 + "1")}, "at most 100,000 characters"),
        ({"items": several(6, triggers=TRIGGERS)}, "600 triggers; 500 is the most"),
        ({"items": several(26, amend=[{"move": "stat-roll"}] * 20)}, "520 amendments"),
        ({"moves": several(1, options=EACH)}, "at most 20 options with `each`"),
        (
            {"items": several(51), "moves": several(1, roll={"add": "stats[weapon.item]"})},
            "any of 51 ids; 50 is the most",
        ),
    ],
)
def test_expressions_that_would_take_for_ever_are_refused(fields, saying):
    [(_, _, detail)] = faults(yaml.safe_load(TINY) | fields)

    assert saying in detail


def test_aliases_cannot_repeat_an_expression_past_the_limit_on_them_all():
    effects = f"&all [&one {{do: xp, amount: {'1 + ' * 120}1}}{', *one' * 19}]"
    moves = [f"  - {{id: x{n}, name: X, costs: {'*all' if n else effects}}}" for n in range(90)]

    [(_, line, detail)] = faults("\n".join([f"{TINY}moves:", *moves]))

    assert (line, detail) == (5, "A ruleset has at most 100,000 characters of expressions.")


@pytest.mark.parametrize(
    ("form", "value"),
    [
        ("{0} * {0}", 10**9),
        ("-(" * 30 + "{0}" + ")" * 30, 10_000),
        ("min(" * 31 + "{0}" + ",9)" * 31, 9),
    ],
)
def test_the_longest_and_deepest_chain_that_loads_can_be_worked_out(form, value):
    gm = found(json.dumps(yaml.safe_load(TINY) | chain(9, form)))

    assert gm.create(stats={"grit": 0}).sheet["attributes"]["x8"] == value


def test_the_deepest_condition_can_stand_beside_an_older_situation():
    passive = {"gives": "armour", "value": 1, "situation": "dark", "when": "not " * 31 + "false"}
    more = {"situations": [{"id": "dark"}], "items": several(1, passives=[passive])}
    hero = found(json.dumps(yaml.safe_load(TINY) | more)).create(stats={"grit": 0})
    hero.gain("x0")

    assert hero.suffer_harm(amount=2, situations=["dark"]).events[0].suffered == 1


def test_at_most_twenty_faulty_expressions_are_told():
    file = yaml.safe_load(TINY) | {"attributes": several(100, derived="lcuk")}

    assert len(faults(file)) == 20
