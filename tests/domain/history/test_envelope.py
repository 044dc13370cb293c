import json

import msgspec
import pytest
import rfc8785
from eventsourcing.persistence import MapperDeserialisationError
from hypothesis import given
from hypothesis import strategies as st

from domain.character.state import CharacterEvent
from domain.history.catalogue import EVENTS, MAPPER
from domain.history.mapper import EntryMapper
from tests.support.entries import entry, marked_xp


def stored(each):
    return MAPPER.to_stored_event(each).state


@given(st.text())
def test_stored_bytes_are_rfc_8785_and_read_back_the_same(text):
    original = marked_xp(1, reason=text)

    assert stored(original) == rfc8785.dumps(json.loads(stored(original)))
    assert MAPPER.to_domain_event(MAPPER.to_stored_event(original)) == original


def test_no_event_can_hold_a_float_or_a_list():
    def kinds(info, seen):
        yield type(info)
        if isinstance(info, msgspec.inspect.StructType):
            assert info.cls.__struct_config__.frozen
            if info.cls not in seen:
                seen.add(info.cls)
                yield from (kind for field in info.fields for kind in kinds(field.type, seen))
        inner = [getattr(info, name, None) for name in ("item_type", "value_type")]
        for each in (
            *getattr(info, "types", ()),
            *getattr(info, "item_types", ()),
            *filter(None, inner),
        ):
            yield from kinds(each, seen)

    found = {
        kind for info in msgspec.inspect.multi_type_info(EVENTS) for kind in kinds(info, set())
    }

    assert msgspec.inspect.VarTupleType in found
    assert not found & {
        msgspec.inspect.FloatType,
        msgspec.inspect.ListType,
        msgspec.inspect.AnyType,
    }


def test_an_old_version_is_upcast_step_by_step_on_reading():
    class MarkedXP(CharacterEvent):
        VERSION = 3
        UPCASTS = {  # noqa: RUF012
            1: lambda data: {"points": data["amount"]},
            2: lambda data: {"half_points": 2 * data["points"]},
        }
        half_points: int

    read = EntryMapper([MarkedXP]).read(stored(marked_xp(1)))

    assert (read.version, read.data) == (3, MarkedXP(half_points=2))


def test_an_event_from_a_later_release_is_refused_by_name():
    class Ascended(CharacterEvent):
        pass

    newer = stored(marked_xp(1)).replace(b'"version":1', b'"version":2')

    with pytest.raises(MapperDeserialisationError, match="MarkedXP version 2 is unknown"):
        MAPPER.read(newer)
    with pytest.raises(MapperDeserialisationError, match="Ascended version 1 is unknown"):
        MAPPER.read(stored(entry(1, Ascended())))
