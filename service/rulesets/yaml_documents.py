"""YAML, from its events rather than a tree, so that a bomb is refused before it is built."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from service.rulesets.documents import (
    MAX_DEPTH,
    MAX_VALUES,
    ODD_SPACES,
    TOO_DEEP,
    TOO_MANY,
    Bare,
    Document,
    Quoted,
    Unreadable,
    likely_cause,
    require_whole_characters,
)

# Aliases may repeat parts of a file, but not inflate it past what could be sent outright.
_MAX_CHARACTERS = 1024 * 1024
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LIKELY_IN_YAML = (
    (r"^[ -]*\w+: +([@`%]|[^\s\"'\[{&].*:( |$))", "Put the text on this line in quotes."),
)
_SPACE_THAT_MEANS_SOMETHING = re.compile(
    rf"^ *(?:- +)*(?:-|[\w-]+:)?{ODD_SPACES.pattern}|[\[{{,] *[\w-]+:{ODD_SPACES.pattern}",
    re.MULTILINE,
)
_CORE = "tag:yaml.org,2002:"
_TYPED_TAGS = (f"{_CORE}int", f"{_CORE}float", f"{_CORE}bool", f"{_CORE}null")
_KNOWN_TAGS = (None, "!", f"{_CORE}str", f"{_CORE}seq", f"{_CORE}map", *_TYPED_TAGS)


def parse_yaml(text: str) -> Document:
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        detail = f"Remove the control character U+{ord(control[0]):04X}, which YAML forbids."
        raise Unreadable(detail, text.count("\n", 0, control.start()) + 1)
    # No-break spaces in a text are the author's. In the layout, they show that the file was pasted.
    if not _SPACE_THAT_MEANS_SOMETHING.search(text):
        return _parsed(text)
    with suppress(Unreadable):
        document = _parsed(text)
        if isinstance(document.root, dict) and not _has_layout_for_text(document.root):
            return document
    return _parsed(ODD_SPACES.sub(" ", text))


def _has_layout_for_text(node: Any) -> bool:
    """To YAML an odd space is a letter, so it makes a key or a word of what was layout."""
    if isinstance(node, dict):
        return any(ODD_SPACES.search(k) or _has_layout_for_text(v) for k, v in node.items())
    if isinstance(node, list):
        return any(map(_has_layout_for_text, node))
    return isinstance(node, Bare) and bool(_SPACE_THAT_MEANS_SOMETHING.match(node))


def _parsed(text: str) -> Document:
    builder = _Builder()
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, error) from None
    return builder.finished()


def _syntax_error(text: str, error: yaml.MarkedYAMLError) -> Unreadable:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    # Looking ahead, libyaml can reach a limit of its own before it has passed on an event.
    if "nesting depth" in str(error.problem):
        return Unreadable(TOO_DEEP, line)
    if tabbed := re.search(r"^ *\t[ \t]*[^\s#]", text, re.MULTILINE):
        first = text.count("\n", 0, tabbed.start()) + 1
        if first <= line:
            return Unreadable(
                "This line is indented with a tab. Indent with spaces, not tabs.", first
            )
    hint = likely_cause(text, line, _LIKELY_IN_YAML)
    # A key without its space, or a bracket or quote left open, shows only further down.
    if not hint and (earlier := likely_cause(text, line - 1, ())):
        line, hint = line - 1, earlier
    began = error.context_mark.line + 1 if error.context_mark else line
    if not hint and began < line and "block" not in str(error.context):
        hint = f" Check what begins on line {began}."
    return Unreadable(f"This is not valid YAML: {error.problem}.{hint}", line)


@dataclass
class _Node:
    value: Any
    line: int
    anchor: str | None = None
    characters: int = 0
    values: int = 1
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
        if (tag := getattr(event, "tag", None)) not in _KNOWN_TAGS:
            raise Unreadable(f"The tag {tag!a} means nothing here. If it is text, quote it.", line)
        if isinstance(event, yaml.ScalarEvent):
            require_whole_characters(event.value, line)
            value = (
                Bare(event.value)
                if event.implicit[0] or tag in _TYPED_TAGS
                else Quoted(event.value)
            )
            self._close(_Node(value, line, event.anchor, characters=len(value)))
        elif isinstance(event, yaml.AliasEvent):
            if (aliased := self._anchors.get(str(event.anchor))) is None:
                raise Unreadable(
                    f"The alias *{event.anchor} has no finished anchor above it.", line
                )
            self._close(replace(aliased, line=line, anchor=None, merged=[]))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self._open) > MAX_DEPTH:
                raise Unreadable(TOO_DEEP, line)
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
        parent.characters += node.characters
        parent.values += node.values
        parent.height = max(parent.height, node.height + 1)
        if parent.characters > _MAX_CHARACTERS:
            raise Unreadable("The file's aliases expand to more than 1 MiB.", node.line)
        if parent.values > MAX_VALUES:
            raise Unreadable(f"{TOO_MANY} An alias counts as all that it repeats.", node.line)
        if len(self._open) - 1 + node.height > MAX_DEPTH:
            raise Unreadable(TOO_DEEP, node.line)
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
