"""A frontend's own JSON, beside the log."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import refused
from tests.support.servers import sql

JSON = {"Content-Type": "application/json"}
# No parser would give these bytes back.
AWKWARD = (
    '{"z": 1.10, "a": [1e999, 123456789012345678901234567890],\n "é\\u0000": "to_version"}'.encode()
)


def put(member, path, body=b"{}", **headers):
    headers = JSON | {name.replace("_", "-"): value for name, value in headers.items()}
    return member.request("PUT", path, content=body, headers=headers)


def npc(gm, name="Eel", **fields):
    return f"npcs/{gm.post('npcs', name=name, **fields)['result']['id']}"


def test_it_comes_back_as_it_was_sent_and_touches_no_log(gm, pip):
    npc(gm)
    head = gm.head

    for path in ("metadata/map", "characters/Pip/metadata/map", "npcs/eel/metadata/map"):
        assert gm.request("GET", path).status_code == 404
        tag = put(gm, path, b"\xef\xbb\xbf" + AWKWARD + b"\r\n").headers["ETag"]

        read = gm.request("GET", path)
        assert (read.content, read.headers["ETag"]) == (AWKWARD, tag)
        assert gm.request("GET", path, headers={"If-None-Match": tag}).status_code == 304
    gm.delete("metadata/map")

    assert gm.head == head
    assert [each.request("GET", "metadata/map").status_code for each in (gm, pip)] == [404, 200]
    with refused("not-found", saying="namespace"):
        gm.delete("metadata/map")


def test_preconditions_keep_one_writer_from_overwriting_another(gm):
    assert put(gm, "metadata/map", If_Match="*").json()["code"] == "stale-metadata"
    tag = put(gm, "metadata/map", b"0", If_None_Match="*").headers["ETag"]
    assert put(gm, "metadata/map", If_None_Match="*").status_code == 412

    with ThreadPoolExecutor(5) as pool:
        answers = list(
            pool.map(lambda n: put(gm, "metadata/map", b"%d" % n, If_Match=tag), range(1, 6))
        )

    assert sorted(each.status_code for each in answers) == [200, 412, 412, 412, 412]
    assert gm.get("metadata/map") == next(each.json() for each in answers if each.is_success)
    assert gm.request("DELETE", "metadata/map", headers={"If-Match": tag}).status_code == 412


@pytest.mark.parametrize(
    ("namespace", "body", "status", "saying"),
    [
        ("map", b'"%b"' % (b"x" * (16 * 1024 - 2)), 200, "xxx"),
        ("123", b"null", 200, "null"),
        ("map", b'"%b"' % (b"x" * (16 * 1024 - 1)), 413, "16 KiB"),
        ("map", b"", 400, "JSON"),
        ("map", b'{"a": 1} {}', 400, "JSON"),
        ("map", b'"\xff"', 400, "UTF-8"),
        ("map", b"[" * 8000 + b"]" * 8000, 400, "JSON"),
        ("my map", b"{}", 422, "com.example.map"),
        ("map%00", b"{}", 422, "namespace"),
    ],
    ids=range(9),
)
def test_the_body_and_the_namespace_are_checked(sqlite_server, namespace, body, status, saying):
    answer = put(sqlite_server.owner.found(), f"metadata/{namespace}", body)

    assert (answer.status_code, saying in answer.text) == (status, True), answer.text


def test_one_thing_has_sixteen_namespaces_however_writers_race(gm, pip):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda n: put(gm, f"metadata/app{n}"), range(20)))

    assert sorted(each.status_code for each in answers) == [200] * 16 + [409] * 4
    assert put(gm, "metadata/app0", b"[]").is_success
    assert put(pip, "metadata/app0").is_success


def test_it_is_as_secret_as_its_npc(gm, pip):
    player, eel = gm.invite(), npc(gm, visibility="gm")
    gm.put(f"{eel}/metadata/map", lair="The weir")
    same = {"X-Request-Id": "the-same"}

    others = (f"{eel}/metadata/map", f"{eel}/metadata/none", f"npcs/{pip.id}/metadata/map")
    assert len({player.request("GET", each, headers=same).content for each in others}) == 1
    gm.patch(eel, visibility="table")
    assert player.get(f"{eel}/metadata/map") == {"lair": "The weir"}
    gm.patch(eel, visibility="gm")
    for path in (
        f"{eel}/metadata/map",
        f"characters/{eel[5:]}/metadata/map",
        "npcs/Eel/metadata/map",
    ):
        with refused("not-found"):
            player.get(path)


def test_it_is_never_rewound_and_returns_with_its_character(gm, pip):
    created = gm.head
    pip.post("xp", amount=1)
    pip.put("metadata/map", x=1)

    gm.post("rewinds", to=2)
    assert [
        put(pip, "metadata/map").status_code,
        pip.request("GET", "metadata/map").status_code,
    ] == [404] * 2
    gm.post("rewinds", to=created)

    assert pip.get("metadata/map") == {"x": 1}


def test_it_goes_with_forks_and_exports_of_whatever_their_log_has(gm, pip):
    early, plain = gm.head, gm.export()
    paths = ["metadata/map", f"characters/{pip.id}/metadata/map", f"{npc(gm)}/metadata/map"]
    tag = gm.request("GET", "export").headers["ETag"]
    for path in paths:
        put(gm, path, AWKWARD)
    resaved = "\r\n".join(json.dumps(json.loads(line)) for line in gm.export().splitlines())

    def found_in(receipt):
        return [gm.opening(receipt).request("GET", path).content == AWKWARD for path in paths]

    assert found_in(gm.post("forks", name="Now")) == found_in(gm.restore(resaved)) == [True] * 3
    assert found_in(gm.post("forks", name="Then", at=early)) == [True, True, False]
    assert found_in(gm.restore(gm.export(at=early))) == [True, True, False]
    assert gm.request("GET", "export", headers={"If-None-Match": tag}).status_code == 200
    for path in paths:
        gm.delete(path)
    assert (gm.export(at=early), b"metadata" in plain) == (plain, False)


def test_erasing_a_campaign_deletes_its_metadata_but_not_a_forks(server, gm):
    gm.put("metadata/map", x=1)
    fork = gm.opening(gm.post("forks", name="What if"))

    gm.delete(confirm="A campaign")

    kept = {str(row[0]) for row in sql(server.settings, "SELECT campaign_id FROM metadata")}
    assert (gm.id in kept, fork.id in kept) == (False, True)


def test_an_import_holds_metadata_to_the_same_limits(sqlite_server):
    gm = sqlite_server.owner.found()
    note = gm.post("notes", text="Rain")["result"]["id"]
    owners = [npc(gm, f"Eel {n}")[5:] for n in range(17)]
    gm.put("metadata/map")
    *lines, trailer = map(json.loads, gm.export().splitlines())
    [entry] = trailer["metadata"]
    large = entry | {"json": json.dumps("x" * 16_000)}

    for saying, entries in {
        "two entries": [entry, entry],
        "no character or NPC": [entry | {"owner_id": note}],
        "JSON": [entry | {"json": "{"}],
        "wrong shape": [entry | {"namespace": "my map"}],
        "16 namespaces": [entry | {"namespace": f"app{n}"} for n in range(17)],
        "4 MiB": [
            large | {"owner_id": o, "namespace": f"app{n}"} for o in owners for n in range(16)
        ],
    }.items():
        with refused("invalid-export", saying=saying):
            gm.restore("\n".join(map(json.dumps, (*lines, trailer | {"metadata": entries}))))
