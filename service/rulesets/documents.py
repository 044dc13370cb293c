"""From a file's bytes to plain lists, mappings and scalars, with a line for each."""

import codecs
import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from domain.rules.checks import Path
from service.validation import whole_if_whole

MAX_DEPTH = 32
# Aliases may repeat parts of a file, but not inflate it past what could be sent outright.
_MAX_WEIGHT = 1024 * 1024
_TOO_DEEP = f"The file nests more than {MAX_DEPTH} levels deep."
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Unreadable(Exception):
    def __init__(self, detail: str, line: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.line = line


class Bare(str):
    """An unquoted YAML scalar. Whether `no` or `1984` is text depends on where it stands."""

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
        return codecs.decode(data, encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("This is not UTF-8 text. Save the file as UTF-8.", line) from None


def parse_json(text: str) -> Document:
    try:
        root = json.loads(text, object_pairs_hook=_without_repeats, parse_float=whole_if_whole)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This is not valid JSON: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable("A number in the file is too long.") from None
    level = [root]
    for _ in range(MAX_DEPTH):
        nested = (each for each in level if isinstance(each, dict | list))
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    if any(isinstance(each, dict | list) for each in level):
        raise Unreadable(_TOO_DEEP)
    return Document(root, {})


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise Unreadable(f"The key {key!a} is given twice in one object.")
        mapping[key] = value
    return mapping


def parse_yaml(text: str) -> Document:
    builder = _Builder()
    try:
        # From events rather than a tree, so that a hostile file is refused before it is built.
        for event in yaml.parse(text, Loader=_LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        tabs = line and "\t" in "".join(text.splitlines()[line - 1 : line])
        hint = " Indent with spaces, not tabs." if tabs else ""
        raise Unreadable(f"This is not valid YAML: {error.problem}.{hint}", line) from None
    except yaml.YAMLError:
        raise Unreadable("The file holds a control character, which YAML forbids.") from None
    return builder.finished()


@dataclass
class _Node:
    value: Any
    line: int
    anchor: str | None = None
    weight: int = 1
    height: int = 0
    key: "_Node | None" = None
    merged: list[dict[str, Any]] = field(default_factory=list)


class _Builder:
    def __init__(self) -> None:
        self._open = [_Node([], 1)]
        self._anchors: dict[str, _Node] = {}
        self._lines: dict[int, dict[str | int, int]] = {}
        # Keeps every container alive, since `_lines` knows them by address.
        self._containers: list[Any] = []

    def finished(self) -> Document:
        documents = [each for each in self._open[0].value if each != ""]
        if len(documents) != 1:
            raise Unreadable("The file must hold exactly one YAML document.", 1)
        return Document(documents[0], self._lines)

    def take(self, event: yaml.Event) -> None:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.ScalarEvent):
            value = Bare(event.value) if event.implicit[0] else event.value
            self._close(_Node(value, line, event.anchor, weight=1 + len(value)))
        elif isinstance(event, yaml.AliasEvent):
            if (aliased := self._anchors.get(str(event.anchor))) is None:
                raise Unreadable(
                    f"The alias *{event.anchor} has no finished anchor above it.", line
                )
            self._close(_Node(aliased.value, line, None, aliased.weight, aliased.height))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self._open) > MAX_DEPTH:
                raise Unreadable(_TOO_DEEP, line)
            self._containers.append({} if isinstance(event, yaml.MappingStartEvent) else [])
            self._open.append(_Node(self._containers[-1], line, event.anchor, height=1))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self._open.pop())

    def _close(self, node: _Node) -> None:
        for source in node.merged:
            node.value.update({k: v for k, v in source.items() if k not in node.value})
        if node.anchor:
            self._anchors[node.anchor] = node
        parent = self._open[-1]
        parent.weight += node.weight
        parent.height = max(parent.height, node.height + 1)
        if parent.weight > _MAX_WEIGHT:
            raise Unreadable("The file's aliases expand to more than 1 MiB.", node.line)
        if len(self._open) - 1 + node.height > MAX_DEPTH:
            raise Unreadable(_TOO_DEEP, node.line)
        lines = self._lines.setdefault(id(parent.value), {})
        if isinstance(parent.value, list):
            lines[len(parent.value)] = node.line
            parent.value.append(node.value)
        elif parent.key is None:
            parent.key = node
        else:
            key, parent.key = parent.key, None
            _set(parent, key, node.value, lines)


def _set(mapping: _Node, key: _Node, value: Any, lines: dict[str | int, int]) -> None:
    if not isinstance(key.value, str):
        raise Unreadable("A key must be a word, not a list or a mapping.", key.line)
    if key.value == "<<":
        sources = value if isinstance(value, list) else [value]
        if not all(isinstance(source, dict) for source in sources):
            raise Unreadable("`<<` merges mappings only.", key.line)
        mapping.merged += sources
    elif key.value in mapping.value:
        raise Unreadable(f"The key '{key.value}' is given twice.", key.line)
    else:
        mapping.value[str(key.value)] = value
        lines[str(key.value)] = key.line
