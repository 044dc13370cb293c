"""Names where a request's types ask for ids: found by the annotations in `domain.kernel.names`.

A path, query or body is first decoded as if it held only ids. One that fails is searched for
names, checked with a stand-in for each, and kept as `Unresolved` until there is a campaign to ask.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

import msgspec

from domain.kernel.names import CURRENT, NAMES, SESSION, as_id
from domain.kernel.values import Name
from domain.rules.faults import Fault, Path
from service.annotations import constraints, key_type, type_within
from service.queries.directory import Directory
from service.validation import Invalid, explained


class Reference(NamedTuple):
    """A name, and the kinds of thing that it may be the name of."""

    typed: str
    kinds: tuple[Any, ...]

    async def find(self, directory: Directory, owner: UUID | None) -> UUID | int:
        if SESSION in self.kinds:
            return await directory.current_session()
        return await directory.find(self.typed, self.kinds, owner)


@dataclass(frozen=True, slots=True)
class Unresolved:
    """A document that is a valid `annotation`, but for its `references`."""

    document: Any
    annotation: Any
    references: tuple[Reference, ...]

    async def resolve(self, directory: Directory, owner: UUID | None) -> Any:
        found = {each: await each.find(directory, owner) for each in self.references}
        with_ids = _replaced(self.document, self.annotation, found.__getitem__, ())
        return converted(with_ids, self.annotation)


def converted(document: Any, annotation: Any) -> Any:
    """The `annotation` that a document stands for or, if it has names in it, an `Unresolved`."""
    stand_ins: dict[Reference, UUID | int] = {}

    def stand_in(reference: Reference) -> UUID | int:
        number = len(stand_ins) + 1
        return stand_ins.setdefault(
            reference, number if SESSION in reference.kinds else UUID(int=number)
        )

    checked = _replaced(document, annotation, stand_in, ())
    try:
        value = msgspec.convert(checked, annotation)
    except msgspec.ValidationError as error:
        typed: dict[Any, str] = {str(each): name.typed for name, each in stand_ins.items()}
        faults = explained(checked, annotation, error).faults
        raise Invalid(
            [Fault(path=tuple(typed.get(p, p) for p in f.path), detail=f.detail) for f in faults]
        ) from None
    return Unresolved(document, annotation, tuple(stand_ins)) if stand_ins else value


def _replaced(
    value: Any, annotation: Any, id_for: Callable[[Reference], UUID | int], path: Path
) -> Any:
    if annotation is None:
        return value
    if isinstance(value, str):
        reference = _reference(value, annotation, path)
        found = id_for(reference) if reference else value
        return str(found) if isinstance(found, UUID) else found
    if not isinstance(value, list | dict):
        return value
    # One entry too many is as invalid as a megabyte of them, and far quicker to go through.
    most = max((e.max_length + 1 for e in constraints(annotation) if e.max_length), default=None)
    if isinstance(value, list):
        return [
            _replaced(each, type_within(value, place, annotation), id_for, (*path, place))
            for place, each in enumerate(value[:most])
        ]
    replaced: dict[str, Any] = {}
    for key, each in value.items():
        if len(replaced) == most:
            break
        new_key = _replaced(key, key_type(annotation), id_for, (*path, key))
        new = _replaced(each, type_within(value, key, annotation), id_for, (*path, key))
        # Two keys may name one thing, and what either lists must not be lost.
        both_lists = isinstance(new, list) and isinstance(replaced.get(new_key), list)
        replaced[new_key] = _joined(replaced[new_key], new) if both_lists else new
    return replaced


def _joined(first: list[Any], second: list[Any]) -> list[Any]:
    return first + [each for each in second if each not in first]


def _reference(text: str, annotation: Any, path: Path) -> Reference | None:
    extras = (each.extra_json_schema or {} for each in constraints(annotation))
    kinds = tuple(kind for each in extras for kind in each.get(NAMES, ()))
    if not kinds or as_id(text) or (SESSION in kinds and text != CURRENT):
        return None
    try:
        return Reference(msgspec.convert(text, Name), kinds)
    except msgspec.ValidationError as error:
        raise Invalid([Fault(path=path, detail=explained(text, Name, error).args[0])]) from None
