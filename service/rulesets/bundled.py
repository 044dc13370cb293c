"""The games that come with Scribe. Each is a file, or a folder of files that are read as one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from threading import Lock
from typing import Any

from domain.rules.faults import Path
from domain.rules.ruleset import Ruleset
from service.repository.loading import decode_rules
from service.rulesets.documents import Document, Unreadable, text_of
from service.rulesets.limits import MAX_BYTES
from service.rulesets.reading import BadRuleset, Draft
from service.rulesets.yaml_documents import parse_yaml
from service.validation import pointer

_GAMES = files("domain.rules") / "games"
FIRST_FILE = "game.yaml"


class BadFolder(Exception):
    """Each of `faults` begins with its file and line."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))


class Folder:
    """`game.yaml` and then the other YAML files by name. Lists are joined and mappings merged."""

    def __init__(self, folder: Traversable) -> None:
        others = (each.name for each in folder.iterdir() if each.name.endswith(".yaml"))
        names = dict.fromkeys((FIRST_FILE, *sorted(others)))
        self._parts = {str(folder / name): _document(folder / name) for name in names}
        whole: Any = {}
        for name, part in self._parts.items():
            whole = _joined(whole, part.root, (), name, part)
        self.draft = Draft(Document(whole, {}))

    def located(self, error: BadRuleset) -> BadFolder:
        faults = []
        for fault, _ in error.faults:
            name, path = self._own_path(fault.path)
            line = self._parts[name].line_of(path)
            faults.append(f"{name}:{line}: {pointer(path) or '/'}: {fault.detail}")
        return BadFolder(*faults)

    def _own_path(self, path: Path) -> tuple[str, Path]:
        """The file that has the most of this path, and the path as that file counts its lists."""
        nodes = {name: part.root for name, part in self._parts.items()}
        for depth, key in enumerate(path):
            if isinstance(key, int):
                for name, entries in nodes.items():
                    if key < len(entries):
                        return name, (*path[:depth], key, *path[depth + 1 :])
                    key -= len(entries)
                break
            inner = {n: at[key] for n, at in nodes.items() if isinstance(at, dict) and key in at}
            if not inner:
                break
            nodes = inner
        return next(iter(nodes)), path


def _document(file: Traversable) -> Document:
    if not file.is_file():
        raise BadFolder(f"{file}: There is no such file.")
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Unreadable("A ruleset is at most 1 MiB.")
        document = parse_yaml(text_of(data))
    except Unreadable as error:
        raise BadFolder(f"{file}:{error.line or 1}: {error.detail}") from None
    if not isinstance(document.root, dict):
        raise BadFolder(f"{file}:1: Each file is a mapping, such as `moves:` and a list.")
    return document


def _joined(earlier: Any, more: Any, path: Path, name: str, part: Document) -> Any:
    if isinstance(earlier, list) and isinstance(more, list):
        return earlier + more
    if isinstance(earlier, dict) and isinstance(more, dict):
        return earlier | {
            key: _joined(earlier[key], each, (*path, key), name, part) if key in earlier else each
            for key, each in more.items()
        }
    raise BadFolder(f"{name}:{part.line_of(path)}: {pointer(path)}: An earlier file gives this.")


class BundledGame:
    """Read when it is first wanted, so that a large game slows no table that plays another."""

    def __init__(self, source: Traversable) -> None:
        self._source, self._lock = source, Lock()
        self._rules: Ruleset | None = None

    @cached_property
    def version(self) -> int:
        if self._source.is_file():
            return self.rules().version
        return int(_document(self._source / FIRST_FILE).root["version"])

    @property
    def loaded(self) -> Ruleset | None:
        return self._rules

    def rules(self) -> Ruleset:
        """One copy, however many threads ask at once."""
        with self._lock:
            self._rules = self._rules or self._read()
            return self._rules

    def _read(self) -> Ruleset:
        if self._source.is_file():
            return Draft.read(self._source.read_bytes(), is_json=False).resolve()
        folder = Folder(self._source)
        try:
            return folder.draft.resolve()
        except BadRuleset as error:
            raise folder.located(error) from None


class Bundled(Mapping[str, Ruleset]):
    """The newest version of each game, by the id that its file or folder is named for."""

    def __init__(self, folder: Traversable) -> None:
        self.games = {
            each.name.removesuffix(".yaml"): BundledGame(each)
            for each in sorted(folder.iterdir(), key=lambda each: (each.is_dir(), each.name))
            if each.name.endswith(".yaml") or (each / FIRST_FILE).is_file()
        }

    def __getitem__(self, game: str) -> Ruleset:
        return self.games[game].rules()

    def __contains__(self, game: object) -> bool:
        return game in self.games

    def __iter__(self) -> Iterator[str]:
        return iter(self.games)

    def __len__(self) -> int:
        return len(self.games)


@cache
def bundled() -> Bundled:
    return Bundled(_GAMES)


@cache
def earlier_versions() -> Sequence[Ruleset]:
    """They are kept as they were released, since `id@1` must go on meaning that."""
    earlier = sorted((_GAMES / "earlier").iterdir(), key=lambda game: game.name)
    return [decode_rules(game.read_bytes()) for game in earlier]
