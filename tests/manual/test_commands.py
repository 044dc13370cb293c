"""No command in the manual goes untried: it is run, or it says that it is not."""

import ast
import re
import shlex

import click
import pytest

from service.cli.main import scribe
from tests.support.manual import PAGES, SHELLS, blocks_of, chosen, tokens_of
from tests.support.servers import ROOT

BLOCKS = [block for page in PAGES for block in blocks_of(page)]
_COMMAND = re.compile(
    r"(?m)(?:^|[$|;&(] *)(?:\w+=\S+ +)*((?:scribe|\./run) [^|;&>#)\n]*)", re.MULTILINE
)


def blocks_that_tests_take():
    for file in [*ROOT.glob("tests/**/test_*.py"), ROOT / "tests/support/python_client.py"]:
        source = file.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if "support.manual" in source else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "shown":
                yield from chosen(*map(ast.literal_eval, node.args))


def commands_in(page):
    spans = (child for token in tokens_of(page) for child in token.children or ())
    texts = [span.content for span in spans if span.type == "code_inline"]
    texts += [b.text.replace("\\\n", " ") for b in blocks_of(page) if b.language in SHELLS]
    return [command.strip() for text in texts for command in _COMMAND.findall(text)]


def bench_command():
    """Its flags are read from the source, since importing it would start it."""
    source = (ROOT / "tests/benchmarks/__main__.py").read_text(encoding="utf-8")
    flags = re.findall(r'"(--[\w-]+)"', source)
    return click.Command("bench", params=[click.Option([flag]) for flag in flags])


def unknown_words(line):
    """The subcommands and flags in a command line that do not exist."""
    program, *words = shlex.split(re.sub(r"[][]", " ", line))
    command = scribe
    if program == "./run":
        script = (ROOT / "run").read_text(encoding="utf-8")
        own = {name: click.Command(name) for name in re.findall(r"^(\w+)\)", script, re.MULTILINE)}
        own |= {"scribe": scribe, "bench": bench_command(), "test": None}
        command = click.Group(commands=scribe.commands | own)
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        name = words.pop(0)
        if name not in command.commands:
            return [name]
        command = command.commands[name]
    if command is None:  # The rest is pytest's.
        return []
    flags = {"--help", *(flag for p in command.params for flag in (*p.opts, *p.secondary_opts))}
    return [
        word for word in words if re.match("--?[a-z]", word) and word.split("=")[0] not in flags
    ]


def test_every_block_names_its_language():
    assert [f"{block.page}:{block.line}" for block in BLOCKS if not block.language] == []


def test_every_block_of_commands_or_code_is_run_or_marked():
    taken = set(blocks_that_tests_take())

    untried = [f"{b.page}:{b.line}" for b in BLOCKS if b.must_run and b not in taken]

    assert untried == [], "Run each through shown(), or begin it '# Not run by the tests: <why>'"


def test_every_command_that_is_mentioned_exists_with_its_flags():
    commands = [(page, command) for page in PAGES for command in commands_in(page)]

    assert {"./run serve --demo", "scribe import FILE"} < {command for _, command in commands}
    assert [(page, command) for page, command in commands if unknown_words(command)] == []


@pytest.mark.parametrize(
    ("line", "unknown"),
    [
        ("scribe rules chekc game.yaml", ["chekc"]),
        ("scribe verify [FILE] [--haed HASH]", ["--haed"]),
        ("./run scribe serve --port=0 --dmeo", ["--dmeo"]),
        ("./run bench --yaml", ["--yaml"]),
        ("./run lint --fix", ["--fix"]),
        ("./run deploy", ["deploy"]),
    ],
)
def test_a_command_or_flag_that_does_not_exist_is_noticed(line, unknown):
    assert unknown_words(line) == unknown
