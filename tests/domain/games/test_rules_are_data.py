"""The engine knows no game: what is particular to one lives in its ruleset."""

import ast
import io
import re
import tokenize

from tests.support.campaign import found
from tests.support.servers import ROOT

GAMES = ("blorbs", "sword", "stonetop")
UNIVERSAL = {"level-up", "save-legacy", "respawn", "end-of-session", "stat-roll"}
EXAMPLES = ("service/demo/", "service/reference/examples.py")


def strings_in(node, skip_examples):
    if isinstance(node, ast.keyword) and node.arg == "example" and skip_examples:
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from strings_in(child, skip_examples)


def named_in(source, ids, skip_examples=False):
    """Ids such as `build` are plain words too, so those count only as a string's whole value."""
    unmistakable = [each for each in ids if "-" in each or each in GAMES]
    pattern = re.compile(rf"(?<![\w-])({'|'.join(unmistakable)})(?![\w-])", re.IGNORECASE)
    strings = set(strings_in(ast.parse(source), skip_examples))
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    words = {t.string for t in tokens if t.type in (tokenize.COMMENT, tokenize.NAME)}
    return (strings & ids) | {name for text in strings | words for name in pattern.findall(text)}


def test_the_search_finds_an_id_in_code_and_passes_over_a_plain_word():
    source = 'x = {"bless": f"{a} take-cover"}; y("build it", example="tamer")  # sword'

    named = named_in(source, {"bless", "take-cover", "build", "tamer", "sword"}, skip_examples=True)

    assert named == {"bless", "take-cover", "sword"}


def test_the_python_names_no_game_class_or_move():
    rulesets = [found(game).rules for game in GAMES]
    ids = {each["id"] for rules in rulesets for each in (rules, *rules["classes"], *rules["moves"])}
    paths = [p for top in ("domain", "projections", "service") for p in (ROOT / top).rglob("*.py")]
    sources = {path.relative_to(ROOT).as_posix(): path.read_text() for path in paths}

    named = {
        name: named_in(source, ids - UNIVERSAL, name.startswith("service/http/routes/"))
        for name, source in sources.items()
        if not name.startswith(EXAMPLES)
    }

    assert "domain/procedures/moves/making.py" in named
    assert {name: each for name, each in named.items() if each} == {}
