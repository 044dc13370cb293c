"""Whatever is done to a valid file, the reader gives rules or a refusal that can be sent."""

import json

import msgspec
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.history.envelope import canonical
from domain.rules.ruleset import Ruleset
from service.rulesets.documents import Unreadable
from service.rulesets.reading import BadRuleset, Draft
from tests.faults.mangling import mangled_bytes, mangled_tree
from tests.service.rulesets.files import LOWLIGHT, SPRING_TIDE, read
from tests.support import THOROUGH
from tests.support.random_play import CAPES

pytestmark = pytest.mark.slow

PARENT = read(LOWLIGHT)
TEXTS = [
    LOWLIGHT,
    SPRING_TIDE,
    CAPES,
    "{id: a, name: A, extends: lowlight, remove: {moves: [stat-roll]}}",
]
TREES = list(map(yaml.safe_load, TEXTS))
FILES = [*((text, False) for text in TEXTS), *((json.dumps(tree), True) for tree in TREES)]
EXAMPLES = 20_000 if THOROUGH else 200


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


@settings(max_examples=EXAMPLES)
@given(st.sampled_from(FILES), st.randoms(use_true_random=False))
def test_mangled_bytes_are_read_or_refused(file, random):
    text, is_json = file

    assert_read_or_refused(mangled_bytes(text.encode(), random), is_json)


@settings(max_examples=EXAMPLES)
@given(st.sampled_from(TREES), st.booleans(), st.randoms(use_true_random=False))
def test_any_value_in_any_place_is_read_or_refused(tree, is_json, random):
    mangled = mangled_tree(json.loads(json.dumps(tree)), random)

    assert_read_or_refused(json.dumps(mangled).encode(), is_json)
