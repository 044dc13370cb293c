"""A page ends at its limit on bytes as at its limit on items, and the rest follows."""

import json

import pytest

from service.delivery import frames
from service.queries import room
from tests.support.servers import Threaded
from tests.support.streams import parsed

LISTS = (
    "events", "plays", "sessions", "scenes", "characters", "notes", "audit", "members",
    "{pip}/history", "{pip}/moves", "/v1/campaigns",
)  # fmt: skip


@pytest.fixture(scope="module")
def played(new_store):
    with new_store("sqlite", None) as settings, Threaded(settings) as server:
        server.owner.found()
        gm = server.owner.found()
        gm.invite()
        pip, _ = gm.create("Pip"), gm.create("Bram")
        for number in (1, 2):
            gm.post("sessions")
            gm.post("scenes", place="The mill")
            gm.post("notes", text="The miller did it")
            pip.move("take-cover", 1, 1)
            gm.post(f"sessions/{number}/end")
        yield gm, pip


def pages(gm, path, **query):
    page = gm.get(path, **query)
    yield page["items"]
    while page["next"] is not None:
        page = gm.get(path, after=page["next"], **query)
        yield page["items"]


@pytest.mark.parametrize("path", LISTS)
def test_an_item_larger_than_a_page_comes_alone_and_none_is_lost(played, path, monkeypatch):
    gm, pip = played
    path = path.format(pip=pip.path)
    whole = gm.items(path)

    monkeypatch.setattr(room, "MAX_PAGE", 1)

    assert len(whole) > 1
    assert list(pages(gm, path)) == [[item] for item in whole]


def test_a_page_holds_as_many_as_fit(played, monkeypatch):
    gm, _ = played
    whole = gm.items("events", order="desc")
    three = sum(
        len(json.dumps(each, separators=",:", ensure_ascii=False).encode()) for each in whole[:3]
    )

    monkeypatch.setattr(room, "MAX_PAGE", three)

    assert next(pages(gm, "events", order="desc")) == whole[:3]


def test_a_streams_backlog_is_read_within_the_same_limit(played, monkeypatch):
    gm, _ = played

    def backlog():
        with gm.http.stream(
            "GET",
            f"{gm.path}/stream?after=0&follow=false",
            headers={"Authorization": f"Bearer {gm.token}"},
        ) as answer:
            return list(parsed(answer.iter_lines()))

    whole, reads = backlog(), []
    monkeypatch.setattr(room, "MAX_PAGE", 1)
    monkeypatch.setattr(frames, "Room", lambda: reads.append(1) or room.Room())

    assert backlog() == whole
    assert len(reads) == sum(frame.get("event") == "commit" for frame in whole) > 1
