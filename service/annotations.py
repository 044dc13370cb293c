"""Walking a decoded document beside the type that it should have."""

from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Meta, Struct, structs


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union, without their constraints."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [each for member in get_args(annotation) for each in alternatives(member)]
    return [annotation]


def constraints(annotation: Any) -> Iterator[Meta]:
    """Those on the type itself, or on a member of its union."""
    origin = get_origin(annotation)
    for part in get_args(annotation) if origin in (Annotated, Union, UnionType) else ():
        yield from [part] if isinstance(part, Meta) else constraints(part)


def key_type(annotation: Any) -> Any:
    """The type of a mapping's keys, or None if it is no mapping."""
    return next((get_args(a)[0] for a in alternatives(annotation) if get_origin(a) is dict), None)


def structs_in(annotation: Any) -> list[type[Struct]]:
    return [a for a in alternatives(annotation) if isinstance(a, type) and issubclass(a, Struct)]


def struct_for(value: dict[str, Any], annotation: Any) -> type[Struct] | None:
    for each in structs_in(annotation):
        config = each.__struct_config__
        if config.tag_field is None or value.get(config.tag_field) == config.tag:
            return each
    return None


@cache
def fields_of(struct: type[Struct]) -> dict[str, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(struct)}


def type_within(container: Any, key: str | int, annotation: Any) -> Any:
    """The type of `container[key]`, or None where there should be no such thing."""
    if isinstance(container, dict) and (struct := struct_for(container, annotation)):
        field = fields_of(struct).get(str(key))
        return field.type if field else None
    wanted, position = (dict, 1) if isinstance(container, dict) else (tuple, 0)
    found = (get_args(a)[position] for a in alternatives(annotation) if get_origin(a) is wanted)
    return next(found, None)
