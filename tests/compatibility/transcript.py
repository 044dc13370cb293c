"""Recorded play: the form of a step, and playing one again.

A step is a request (`by`, `method`, `path`, `body`) and its `outcome`. Ids are `<1>`, `<2>` and so
on, in the order that they first appeared. `sheets` holds only the fields that the step changed.
"""

import json
import re

from tests.support.api import Client

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SYMBOL = re.compile(r"<\d+>")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
_EVENT_FIELDS = ("type", "character_id", "subject_id", "play_id", "visibility", "data")
_PROSE_OF_A_MOVE = ("name", "text", "why_not", "href", "inputs")


class Seats:
    """A new host as the GM, and a player once there is a campaign to invite one to."""

    def __init__(self, server):
        self._clients = {"gm": server.owner.host("Gwen")}

    def send(self, by, method, path, body, **query):
        if by not in self._clients:
            gm, campaign = self._clients["gm"], "/".join(path.split("/")[:4])
            code = gm.post(f"{campaign}/invites", role="player")["code"]
            joined = Client(gm.http, None).post("/v1/invites/accept", code=code, name="Pat")
            self._clients[by] = Client(gm.http, joined["token"])
        sent = {"json": body}
        if isinstance(body, str):
            sent = {"content": body, "headers": {"Content-Type": "application/yaml"}}
        return self._clients[by].request(method, path, params=query or None, **sent)


def outcome_of(response):
    """What is held to the release: all that the rules decide, and no sentence or time."""
    answer, outcome = response.json(object_hook=_timeless), {"status": response.status_code}
    if response.is_error:
        return outcome | {"code": answer["code"]}
    if response.url.path.endswith("/moves"):
        return outcome | {"moves": [_without(move, *_PROSE_OF_A_MOVE) for move in answer["items"]]}
    if "events" not in answer:
        return outcome | {"answer": answer}
    # How a rewind is written down is not a rule of any game. The sheets show what it did.
    outcome["events"] = [
        {name: event[name] for name in _EVENT_FIELDS[: 3 if event["type"] == "Rewound" else None]}
        for event in answer["events"]
    ]
    outcome["sheets"] = answer["sheets"]
    if answer["events"]:
        outcome["command_id"] = answer["command_id"]
    if isinstance(answer["result"], dict) and answer["result"] not in answer["sheets"]:
        outcome["result"] = answer["result"]
    return outcome


def _timeless(mapping):
    return {k: v for k, v in mapping.items() if not (isinstance(v, str) and _TIME.fullmatch(v))}


def _without(mapping, *names):
    return {name: value for name, value in mapping.items() if name not in names}


class Replay:
    def __init__(self, server):
        self._seats, self._ids, self._sheets = Seats(server), {}, {}

    def differences(self, step):
        """Sends the step's request, and names each field in which today's outcome differs."""
        request = json.dumps([step["by"], step["method"], step["path"], step["body"]])
        today = outcome_of(self._seats.send(*json.loads(self._with_ids(request))))
        then = dict(step["outcome"])
        if "sheets" in then:
            for changed in then["sheets"]:
                self._sheets[changed["id"]] = self._sheets.get(changed["id"], {}) | changed
            then["sheets"] = [self._sheets[changed["id"]] for changed in then["sheets"]]
        if then["status"] != today["status"]:
            was, now = (f"{each['status']} {each.get('code', 'OK')}" for each in (then, today))
            return [f"status: was {was}, and is {now}"]
        was, now = ([event["type"] for event in each.get("events", ())] for each in (then, today))
        if was != now:
            return [f"events: were {was}, and are {now}"]
        return [each.lstrip(".") for each in self._compare(then, today, "")]

    def _with_ids(self, text):
        return SYMBOL.sub(lambda symbol: self._ids.get(symbol[0], symbol[0]), text)

    def _compare(self, then, today, where):
        if isinstance(then, dict) and isinstance(today, dict):
            for name, value in then.items():
                if (key := self._ids.get(name, name)) in today:
                    yield from self._compare(value, today[key], f"{where}.{name}")
                else:
                    yield f"{where}.{name}: is gone"
        elif isinstance(then, list) and isinstance(today, list) and len(then) == len(today):
            for index, pair in enumerate(zip(then, today, strict=True)):
                yield from self._compare(*pair, f"{where}[{index}]")
        elif not self._same(then, today):
            yield f"{where}: was {then!r}, and is {today!r}"

    def _same(self, then, today):
        if isinstance(then, str) and SYMBOL.fullmatch(then) and UUID.fullmatch(str(today)):
            if then not in self._ids and today not in self._ids.values():
                self._ids[then] = today
            return self._ids.get(then) == today
        return then == today and type(then) is type(today)
