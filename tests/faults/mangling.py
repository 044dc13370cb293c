"""Seeded damage to files and to documents."""

SCRAPS = [
    *(each.encode() for each in "[]{},:-?#|>'\"\t\n\0\ufeff\u2028"),
    *(b"", b"&a ", b"*a", b"*soothed", b"<<: ", b"!!set ", b"\n---\n", b"\\ud800", b"\xff", b"~"),
]
VALUES = [
    None, True, -1, 0, 10**30, 1.5, 1e300, float("nan"), "", "any", "stress", "\0", "\ud800",
    [], [[]], [None], ["nerve"], [{}], [{"id": []}], [{"id": "stress"}] * 2,
    {}, {"id": "x"}, {"do": []}, {"do": "choose"}, {"": {}},
]  # fmt: skip
_AN_ID = "00000000-0000-7000-8000-00000000beef"
_LARGEST = 2**53 - 1  # That canonical JSON can hold.


def mangled_bytes(file, random):
    data = bytearray(file)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data))
        data[start : start + random.choice([0, 1, 5, 40])] = random.choice(SCRAPS)
    return bytes(data)


def mangled_tree(tree, random, gently=False):
    """Changes it in place. `gently` keeps each value's type, so as to get past a schema."""
    spots = list(_places(tree))
    for _ in range(random.randint(1, 3)):
        node, key = random.choice(spots)
        node[key] = random.choice(_alike(node[key]) if gently else VALUES)
    return tree


def _places(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


def _alike(value):
    match value:
        case bool():
            return [not value]
        case int():
            return [-1, 0, min(value + 1, _LARGEST), 10**6, _LARGEST, -_LARGEST]
        case str() if len(value) == len(_AN_ID) and value.count("-") == 4:
            return [_AN_ID, None]
        case str():
            return ["", "unheard-of", "\0", None]
        case list():
            return [[], value * 2, value[1:]]
        case dict():
            return [{}, None]
    return [_AN_ID, 0, "unheard-of"]
