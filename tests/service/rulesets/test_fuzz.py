"""Whatever is done to a valid file, the reader gives rules or a refusal that can be sent."""

import json

import msgspec
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.log.envelope import canonical
from domain.rules.ruleset import Ruleset
from service.rulesets.documents import Unreadable
from service.rulesets.reading import BadRuleset, Draft
from tests.service.rulesets.files import LOWLIGHT, SPRING_TIDE, read

PARENT = read(LOWLIGHT)
TREES = [yaml.safe_load(LOWLIGHT), yaml.safe_load(SPRING_TIDE)]
FILES = [(LOWLIGHT, False), (SPRING_TIDE, False), *((json.dumps(tree), True) for tree in TREES)]
SCRAPS = [
    *(each.encode() for each in "[]{},:-?#|>'\"\t\n\0\ufeff\u2028"),
    *(b"", b"&a ", b"*a", b"*soothed", b"<<: ", b"!!set ", b"\n---\n", b"\\ud800", b"\xff", b"~"),
]
VALUES = [
    None, True, -1, 0, 10**30, 1.5, 1e300, float("nan"), "", "any", "stress", "\0", "\ud800",
    [], [[]], [None], ["nerve"], [{}], [{"id": []}], [{"id": "stress"}] * 2,
    {}, {"id": "x"}, {"do": []}, {"do": "choose"}, {"": {}},
]  # fmt: skip


def assert_read_or_refused(data, is_json):
    try:
        draft = Draft.read(data, is_json=is_json)
        rules = draft.resolve(PARENT if draft.extends else None)
    except Unreadable as error:
        said = [error.detail]
    except BadRuleset as error:
        said = [(fault.path, fault.detail, line) for fault, line in error.faults]
    else:
        assert msgspec.json.decode(canonical(rules), type=Ruleset) == rules
        return
    assert said
    assert msgspec.json.encode(said)


def places(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@settings(max_examples=200)
@given(st.sampled_from(FILES), st.randoms(use_true_random=False))
def test_mangled_bytes_are_read_or_refused(file, random):
    text, is_json = file
    data = bytearray(text.encode())
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data))
        data[start : start + random.choice([0, 1, 5, 40])] = random.choice(SCRAPS)

    assert_read_or_refused(bytes(data), is_json)


@settings(max_examples=200)
@given(st.sampled_from(TREES), st.booleans(), st.randoms(use_true_random=False))
def test_any_value_in_any_place_is_read_or_refused(tree, is_json, random):
    tree = json.loads(json.dumps(tree))
    spots = list(places(tree))
    for _ in range(random.randint(1, 3)):
        node, key = random.choice(spots)
        node[key] = random.choice(VALUES)

    assert_read_or_refused(json.dumps(tree).encode(), is_json)
