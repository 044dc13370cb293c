"""Reading server-sent events."""

import json
from contextlib import contextmanager


def parsed(lines):
    frame = {}
    for line in lines:
        if line:
            name, _, value = line.partition(":")
            value = value.removeprefix(" ")
            frame[name or "comment"] = json.loads(value) if name == "data" else value
        else:
            yield frame
            frame = {}


@contextmanager
def following(member, headers=None, **query):
    bearer = {"Authorization": f"Bearer {member.token}"} if member.token else {}
    with member.http.stream(
        "GET",
        f"{member.path}/stream",
        headers=bearer | member.headers | (headers or {}),
        params=query,
    ) as answer:
        assert answer.headers["Content-Type"].startswith("text/event-stream")
        frames = parsed(answer.iter_lines())
        assert next(frames) == {"retry": "2000"}
        yield frames


def one_command(frames):
    """Its events' ids, and its commit."""
    ids, frames = [], (frame for frame in frames if frame.get("event") != "members")
    while "id" in (frame := next(frames)):
        ids.append(int(frame["id"]))
    assert frame["event"] == "commit"
    return ids, frame["data"]
