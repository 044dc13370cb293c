"""What the pages say of the code is still true of it."""

import re
import tomllib

import pytest

from service.store.schema import tables
from tests.support.manual import PAGES, shown, tokens_of
from tests.support.servers import ROOT

PAGE = "docs/architecture.md"
TEXT = (ROOT / PAGE).read_text(encoding="utf-8")
FOLDERS = (".ci", "deploy", "docs", "domain", "openapi", "projections", "service", "tests")
FILES = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")]
MADE_BY_THE_READER = {"deploy/.env", "service/console/api.d.ts", "bot.py"}


def spans_in(page):
    children = (child for token in tokens_of(page) for child in token.children or ())
    return [child.content for child in children if child.type == "code_inline"]


def missing_paths(span):
    """A path starts at the root or, as `ui/dom.js` does, at a folder that its page has named."""
    for word in span.split():
        if word in MADE_BY_THE_READER or not re.fullmatch(r"\.?\w[\w./-]*", word):
            continue
        if "/" in word and word.split("/")[0] in FOLDERS:
            found = (ROOT / word).exists()
        elif word == span and word.endswith((".py", ".js", ".sql", "/")):
            found = any(path.match(word) for path in FILES)
        else:
            continue
        if not found:
            yield word


@pytest.mark.parametrize("page", PAGES)
def test_every_path_that_a_page_names_exists(page):
    assert [path for span in spans_in(page) for path in missing_paths(span)] == []


@pytest.mark.parametrize("span", ["domain/undo.py", "./run test tests/nowhere", "ui/none.js"])
def test_a_path_that_does_not_exist_is_noticed(span):
    assert list(missing_paths(span)) == span.split()[-1:]


def test_every_name_on_the_architecture_page_is_in_the_code():
    sources = (path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".py")
    known = {word for source in sources for word in re.findall(r"\w+", source)}
    names = [span for span in spans_in(PAGE) if re.fullmatch(r"@?\w+(\.\w+)?", span)]

    unknown = [name for name in names if not set(re.findall(r"\w+", name)) <= known]

    assert [name for name in unknown if not (ROOT / name).exists()] == []


def first_column(heading):
    """The names in each row of the table that has this heading."""
    rows = TEXT.split(f"| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [re.findall(r"`(\w+)`", row.split("|")[1]) for row in rows]


@pytest.mark.parametrize("package", ["domain", "service"])
def test_the_layers_are_those_that_are_enforced(package):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    [layers] = [each["layers"] for each in contracts if each.get("containers") == [package]]

    assert first_column(f"Layer of `{package}`") == [layer.split(" | ") for layer in layers]


def test_every_table_has_an_owner():
    listed = {name for row in first_column("Table") for name in row}

    assert listed == {*tables(), "schema_migrations"}


def test_the_example_of_a_rule_test_passes():
    names = {}
    exec(shown("docs/architecture.md", "python", "A rule test"), names)
    [example] = [value for name, value in names.items() if name.startswith("test_")]

    example()
