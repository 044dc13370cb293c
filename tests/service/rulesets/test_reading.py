"""From bytes to rules: what an author meant, and what cannot be read at all."""

import codecs
import json

import pytest
import yaml

from service.rulesets.documents import Unreadable
from service.rulesets.reading import Draft
from tests.service.rulesets.files import LOWLIGHT, TINY, edited, faults, read, with_move
from tests.support.random_play import CAPES

ACCENTED = edited(LOWLIGHT, "name: Wits", "name: Présence 🕯")


def unreadable(text, *, is_json=False):
    with pytest.raises(Unreadable) as caught:
        Draft.read(text if isinstance(text, bytes) else text.encode(), is_json=is_json)
    return caught.value


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (b"", "utf-8", "\r\n"),
        (b"", "utf-8", "\r"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\r\n"),
        (codecs.BOM_UTF32_LE, "utf-32-le", "\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(mark, encoding, newline):
    def saved(text):
        return mark + text.replace("\n", newline).encode(encoding)

    as_json = json.dumps(yaml.safe_load(ACCENTED), indent=1, ensure_ascii=False)

    assert read(saved(ACCENTED)) == Draft.read(saved(as_json), is_json=True).resolve()
    assert read(saved(ACCENTED)).stats[1].name == "Présence 🕯"
    assert faults(saved(TINY + "\ncolour: red\n"))[0][:2] == ("/colour", 5)


@pytest.mark.parametrize("word", ["no", "on", "Off", "yes", "true", "null", "1984", "007", "1e3"])
def test_a_word_that_yaml_would_convert_is_text_where_text_belongs(word):
    move = f"outcome: {{effects: [{{do: choose}}]}}, options: [{{id: {word}, text: {word}}}]"

    [option] = read(with_move(move)).move("go").options

    assert (option.id, option.text) == (word.lower(), word)


@pytest.mark.parametrize("key", ["no", "on"])
def test_a_key_that_yaml_would_convert_is_reported_as_it_was_written(key):
    assert faults(f"{TINY}{key}: 1\n")[0][:2] == (f"/{key}", 4)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("advantage_dice: no", "advantage_dice: false"),
        ("health: {chosen: On}", "health: {chosen: true}"),
        ("creation: {arrays: [[+2], [\u22121], [3.0]]}", "creation: {arrays: [[2], [-1], [3]]}"),
        ("levels: {base_cost: 010}", "levels: {base_cost: !!int '10'}"),
        (
            "levels: {base_cost: \"1\", cost_per_level: '+2'}",
            "levels: {base_cost: 1, cost_per_level: 2}",
        ),
        (
            "creation: {arrays: [['\u22121']]}\nversion: '3'",
            "creation: {arrays: [[-1]]}\nversion: 3",
        ),
        (
            "items: [{id: a, name: A, damage: 'b[2d8] \u2212 1'}]",
            "items: [{id: a, name: A, damage: 2d8kh1-1}]",
        ),
        ("tables: {Score Table: {'+3': '1', \u22122: 0}}", "tables: {score-table: {3: 1, -2: 0}}"),
        ("text: null\nmoves: ~\nitems:\nlegacies:", ""),
        ("situations: [{id: What\u2019s Going On}]", "situations: [{id: whats-going-on}]"),
        (
            "items: [&a {id: a, name: A, uses: 2}, {<<: *a, id: b}]",
            "items: [{id: a, name: A, uses: 2}, {id: b, name: A, uses: 2}]",
        ),
    ],
)
def test_a_value_reads_as_its_author_meant(written, meant):
    assert read(TINY + written) == read(TINY + meant)


def test_keywords_are_as_forgiving_as_ids():
    move = "kind: Class, roll: {stats: ANY}, outcomes: {Weak: {effects: [{do: Adjust Roll}]}}"

    assert read(with_move(move)) == read(with_move(move.lower().replace("t r", "t-r")))


def test_the_words_for_healing_are_as_forgiving_as_other_keywords():
    [heal] = read(with_move("costs: [{do: heal, amount: Worst Track}]")).move("go").costs

    assert heal.amount == "worst-track"


@pytest.mark.parametrize(
    "paste",
    [
        lambda text: f"```yaml\n{text}```\n",
        lambda text: f"\n  ~~~~ YAML \r\n{text}~~~~",
        lambda text: f"```\n{text.rstrip()}```",
        lambda text: f"```yml\n{text}",
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("  ", "\xa0 "),
        lambda text: text.replace("  ", " \u202f"),
        lambda text: text.replace(": ", ":\xa0"),
        lambda text: text.replace("- ", "-\xa0"),
        lambda text: text.replace("{id: ", "{id:\xa0"),
    ],
)
def test_a_ruleset_pasted_from_a_page_or_a_chat_reads_as_it_was_written(paste):
    assert read(paste(CAPES)) == read(CAPES)


def test_pasted_json_loses_its_fence_and_the_odd_spaces_outside_its_texts():
    file = yaml.safe_load(TINY) | {"text": "10\xa0km"}
    pasted = json.dumps(file, indent="\xa0", ensure_ascii=False)

    assert Draft.read(f"```json\n{pasted}\n```".encode(), is_json=True).resolve() == read(file)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("10\xa0km", "10\xa0km"),
        ("|\n  A verse,\n  \xa0\xa0indented", "A verse,\n\xa0\xa0indented"),
        ('"Gear, cost:\xa03"', "Gear, cost:\xa03"),
    ],
)
def test_a_no_break_space_in_a_text_is_kept(written, meant):
    assert read(f"{TINY}text: {written}").text == meant


@pytest.mark.parametrize(("written", "count"), [("'2'", 2), ("'0'", "0")])
def test_a_quoted_number_is_an_expression_where_no_such_number_may_stand(written, count):
    choosing = f"outcome: {{text: Pick., effects: [{{do: choose, count: {written}}}]}}"

    rules = read(with_move(f"{choosing}, options: [{{id: a, text: A}}, {{id: b, text: B}}]"))

    assert rules.move("go").outcome.effects[0].count == count


def test_a_quoted_number_stays_text_where_text_belongs():
    rules = read(TINY + "attributes: [{id: '1', name: '1', type: text, start: '1'}]")

    assert [(each.id, each.name, each.start) for each in rules.attributes] == [("1", "1", "1")]


def test_a_band_under_two_spellings_is_refused_rather_than_dropped():
    move = "roll: {}, outcomes: {weak: {text: a}, Weak: {text: b}}"

    assert faults(with_move(move))[0][0] == "/moves/0/outcomes"


def test_a_json_file_may_name_its_schema_and_write_a_whole_number_with_a_point():
    file = yaml.safe_load(TINY) | {"$schema": "ruleset.schema.json", "version": 2.0}

    assert read(file) == read(TINY + "version: 2")


@pytest.mark.parametrize(
    ("text", "line", "saying"),
    [
        (" \n", None, "empty"),
        (f"```yaml\n{TINY}```\nHave fun!", 5, "Markdown fence"),
        (f"```yaml\n{TINY}name: Again\n```", 5, "given twice"),
        (TINY + "items:\n\t- id: a\n\t  name: A", 5, "indented with a tab"),
        (TINY + "levels:\n  base_cost: 1\n  \tcost_per_level: 1", 6, "indented with a tab"),
        (TINY + "levels:\n\tbase_cost: 1", 5, "not tabs"),
        (TINY + "text: Beware: dragons", 4, "in quotes"),
        (TINY + "levels: {base_cost: 1\n\ntext: Hello", 6, "begins on line 4"),
        (TINY + "name: Again", 4, "'name' is given twice"),
        (TINY + "text: \x07", 4, "U+0007"),
        (TINY + "text: !include intro.txt", 4, "'!include' means nothing"),
        (TINY + "items: &self [*self]", 4, "no finished anchor"),
        (f"{TINY}---\n{TINY}", 1, "exactly one"),
        (f"{TINY}text: café".encode("cp1252"), 4, "Save the file as UTF-8"),
    ],
)
def test_yaml_that_cannot_be_read_is_refused_with_its_line_and_cause(text, line, saying):
    error = unreadable(text)

    assert saying in error.detail
    assert error.line == line


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('{"id": "a",\n}', "Remove the comma"),
        ('// Mine\n{"id": "a"}', "no comments"),
        ("{\u201cid\u201d: 1}", "curly quotes"),
        ('{"id": "a", "id": "b"}', "given twice"),
        ('{"\\ud800": 1}', "half of a character"),
        pytest.param('{"version": ' + "9" * 5000 + "}", "too long", id="digits"),
        pytest.param("[" + "0," * 200_000 + "0]", "more than 200,000", id="values"),
    ],
)
def test_json_that_cannot_be_read_is_refused_with_its_cause(text, saying):
    assert saying in unreadable(text, is_json=True).detail


@pytest.mark.parametrize(
    ("seed", "repeat"),
    [("[x]", "[{}]"), ("[]", "[{}]"), ("{k: v}", "{{<<: [{}]}}"), ("x" * 5000, "[{}]")],
    ids=["words", "nothing", "merges", "text"],
)
def test_an_alias_bomb_is_refused_before_its_last_line_is_read(seed, repeat):
    levels = [f"a{n + 1}: &a{n + 1} " + repeat.format(f"*a{n}, " * 9) for n in range(12)]

    error = unreadable("\n".join([f"a0: &a0 {seed}", *levels]))

    assert "alias" in error.detail
    assert error.line <= 7


@pytest.mark.parametrize("is_json", [False, True])
def test_nesting_is_read_to_32_levels_and_refused_beyond(is_json):
    def nested(levels):
        return '{"a": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    assert "a" in Draft.read(nested(32).encode(), is_json=is_json).own
    for levels in (33, 100_000):
        assert "more than 32 levels" in unreadable(nested(levels), is_json=is_json).detail


def test_aliases_cannot_nest_past_32_either():
    text = f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}"

    assert "more than 32 levels" in unreadable(text).detail
