"""From a file's bytes to plain lists, mappings and scalars, with a line for each."""

import codecs
import json
import re
from typing import Any, NamedTuple

from domain.rules.faults import Path
from service.validation import whole_if_whole

MAX_DEPTH = 32
MAX_VALUES = 200_000
TOO_DEEP = f"The file nests more than {MAX_DEPTH} levels deep."
TOO_MANY = f"The file holds more than {MAX_VALUES:,} keys and values."

_SURROGATE = re.compile("[\ud800-\udfff]")
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+\w*+\s*+")
# What a web page or a word processor has where a space was typed.
ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f]")
_JSON_TEXT_OR_SPACE = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|{ODD_SPACES.pattern}')
# A parser says what it expected. These say what people tend to have written instead.
_LIKELY_CAUSES = (
    (r"^\s*```", "Remove the Markdown fence (```), and any text outside it."),
    (r"(^|[:,\[{])\s*[\u201c\u201d]", "Retype the curly quotes on this line as straight ones."),
)
_LIKELY_IN_JSON = ((r"^\s*(//|/\*|#)", "JSON has no comments."),)


class Unreadable(Exception):
    def __init__(self, detail: str, line: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.line = line


class Bare(str):
    """An unquoted YAML scalar. Whether `no` or `1984` is text depends on where it stands."""

    __slots__ = ()


class Quoted(str):
    """A quoted YAML scalar. Where only a number can stand, `"1"` is one."""

    __slots__ = ()


class Document(NamedTuple):
    """`lines` has, for each list and mapping by its `id()`, the line of each entry."""

    root: Any
    lines: dict[int, dict[str | int, int]]

    def line_of(self, path: Path) -> int | None:
        """The line of whatever on this path the file actually has."""
        node, line = self.root, 1 if self.lines else None
        for part in path:
            if part not in self.lines.get(id(node), ()):
                break
            node, line = node[part], self.lines[id(node)][part]
        return line


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with a byte order mark or without."""
    encoding = json.detect_encoding(data)
    try:
        text = codecs.decode(data, encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("This is not UTF-8 text. Save the file as UTF-8.", line) from None
    text = _out_of_its_fence(re.sub("\r\n?", "\n", text))
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text


def _out_of_its_fence(text: str) -> str:
    """As pasted from a chat or a page. Each line keeps its number."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if filled and (fence := _FENCE.fullmatch(lines[filled[0]])):
        lines[filled[0]] = ""
        lines[filled[-1]] = lines[filled[-1]].rstrip().removesuffix(fence[1])
    return "\n".join(lines)


def likely_cause(text: str, line: int, more: tuple[tuple[str, str], ...]) -> str:
    """A sentence to append to a syntax error on this line, or nothing."""
    written = "".join(text.split("\n")[line - 1 : line])[:500]
    causes = (*_LIKELY_CAUSES, *more)
    return next((f" {cause}" for pattern, cause in causes if re.search(pattern, written)), "")


def require_whole_characters(text: str, line: int | None = None) -> None:
    """An escape can spell half a character, which could be neither stored nor reported."""
    if half := _SURROGATE.search(text):
        raise Unreadable(f"The escape {half[0]!a} is only half of a character.", line)


def parse_json(text: str) -> Document:
    text = _JSON_TEXT_OR_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        root = json.loads(text, object_pairs_hook=_without_repeats, parse_float=whole_if_whole)
    except json.JSONDecodeError as error:
        hint = likely_cause(text, error.lineno, _LIKELY_IN_JSON)
        # Python points at the bracket up to 3.12, and at the comma from 3.13.
        if re.match(r",\s*[]}]", text[text.rfind(",", 0, error.pos + 1) :]):
            hint = " Remove the comma after the last entry."
        raise Unreadable(f"This is not valid JSON: {error.msg}.{hint}", error.lineno) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError:
        raise Unreadable("A number in the file is too long.") from None
    level, count = [root], 1
    for _ in range(MAX_DEPTH):
        level = [inner for each in level for inner in _contents(each)]
        count += len(level)
        if count > MAX_VALUES:
            raise Unreadable(TOO_MANY)
        require_whole_characters("".join(each for each in level if isinstance(each, str)))
    if any(isinstance(each, dict | list) for each in level):
        raise Unreadable(TOO_DEEP)
    return Document(root, {})


def _contents(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, list) else []


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise Unreadable(f"The key {key!a} is given twice in one object.")
        mapping[key] = value
    return mapping
