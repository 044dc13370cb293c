"""Reading each value as its author meant it, by the type that belongs where it stands."""

import re
from contextlib import suppress
from functools import cache
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

import msgspec

from domain.dice.notation import DAMAGE_PATTERN, DamageText, RollText, parse
from domain.kernel.lookup import normalise
from domain.kernel.refusals import Refusal
from domain.rules.effects import HEALING_WORDS, Heal
from domain.rules.terms import Id
from service.annotations import alternatives, fields_of, struct_for, structs_in, type_within
from service.rulesets.documents import Bare, Quoted

_NULLS = ("", "~", "null")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Numbers copied from a rulebook come with its minus signs.
_MINUSES = str.maketrans("\u2212\u2013", "--")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(\.0+)?")


class _Place(NamedTuple):
    nullable: bool
    boolean: bool
    numeric: bool
    word: bool
    textual: bool
    dice: bool
    tag_field: str | None


@cache
def _place(annotation: Any) -> _Place:
    kinds = alternatives(annotation)
    literals = [each for kind in kinds if get_origin(kind) is Literal for each in get_args(kind)]
    return _Place(
        nullable=NoneType in kinds,
        boolean=bool in kinds,
        numeric=int in kinds or any(isinstance(each, int) for each in literals),
        word=bool(literals) or Id in (annotation, *get_args(annotation)),
        textual=str in kinds,
        dice=bool({RollText, DamageText} & {annotation, *get_args(annotation)}),
        tag_field=next((s.__struct_config__.tag_field for s in structs_in(annotation)), None),
    )


def coerced(value: Any, annotation: Any) -> Any:
    """What has no place in the format is left as it is, for the schema to refuse."""
    if annotation is None:
        return value
    if isinstance(value, list):
        inner = type_within(value, 0, annotation)
        return [coerced(each, inner) for each in value]
    if isinstance(value, dict):
        return _mapping(value, annotation)
    return _scalar(value, annotation)


def _mapping(value: dict[str, Any], annotation: Any) -> dict[str, Any]:
    tag_field = _place(annotation).tag_field
    if tag_field and isinstance(value.get(tag_field), str):
        value = value | {tag_field: normalise(value[tag_field])}
    struct = struct_for(value, annotation)
    if struct is None:
        inner = type_within(value, "", annotation)
        # Two spellings of one key are left as they are, so that neither is lost in silence.
        bands = [_key(key) for key in value]
        keys = bands if inner and len(set(bands)) == len(bands) else list(value)
        return {key: coerced(each, inner) for key, each in zip(keys, value.values(), strict=True)}
    meant, fields = {}, fields_of(struct)
    # These words stand where an expression can, and are as forgiving as any keyword.
    amount = value.get("amount")
    if struct is Heal and isinstance(amount, str) and normalise(amount) in HEALING_WORDS:
        value = value | {"amount": normalise(amount)}
    for key, each in value.items():
        field = fields.get(key)
        blank = isinstance(each, Bare) and each.lower() in _NULLS
        # Where a value is required, `null` can only be the word.
        if not (field and blank) or (field.required and each):
            meant[key] = coerced(each, field and field.type)
        elif _place(field.type).nullable:
            meant[key] = None
    return meant


def _scalar(value: Any, annotation: Any) -> Any:
    place = _place(annotation)
    if isinstance(value, float) and value.is_integer() and place.numeric:
        return int(value)
    if isinstance(value, Bare):
        if place.boolean and value.lower() in _BOOLEANS:
            return _BOOLEANS[value.lower()]
        if place.numeric and (number := _WHOLE_NUMBER.fullmatch(value.translate(_MINUSES))):
            return int(number[1])
    quoted = isinstance(value, Quoted) and _WHOLE_NUMBER.fullmatch(value.translate(_MINUSES))
    if quoted and place.numeric and not (place.textual and place.boolean):
        # Out of a number's range it may still be an expression, as the same text is in JSON.
        is_text = place.textual and not place.dice and not _fits(int(quoted[1]), annotation)
        return str(value) if is_text else int(quoted[1])
    if isinstance(value, str) and place.dice:
        return _respelled(value)
    if isinstance(value, str):
        return normalise(value) if place.word else str(value)
    return value


def _fits(number: int, annotation: Any) -> bool:
    try:
        msgspec.convert(number, annotation)
    except msgspec.ValidationError:
        return False
    return True


def _key(written: str) -> str:
    """Of a band, an attribute, a table or one of its rows."""
    number = _WHOLE_NUMBER.fullmatch(written.translate(_MINUSES))
    return str(int(number[1])) if number else normalise(written)


def _respelled(dice: str) -> str:
    """Spaces and capitals stay, so that a file that was uploaded before is the same ruleset."""
    with suppress(Refusal):
        if len(dice) <= 100 and re.fullmatch(DAMAGE_PATTERN, dice):
            spelled = parse(dice).spelled
            return str(dice) if spelled == dice.replace(" ", "").lower().lstrip("+") else spelled
    return str(dice)
