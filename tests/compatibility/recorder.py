"""Sends requests to a release's server, with table dice, and keeps them as a transcript."""

import json
import re

from tests.compatibility.transcript import UUID, Seats, outcome_of


class Recorder:
    """`veto` is shown each rehearsed receipt, and keeps a command from being sent."""

    def __init__(self, server, random, veto):
        self._seats, self._random, self._veto = Seats(server), random, veto
        self._symbols, self._sheets = {}, {}
        self.steps, self.campaign = [], ""

    def look(self, path=""):
        """A read that is not recorded."""
        return self._send("gm", "GET", path, None).raise_for_status().json()

    def rehearse(self, path, body, method="POST", by="gm"):
        return self._send(by, method, path, body, dry_run="true").json()

    def command(self, path, body=None, method="POST", by="gm"):
        """The receipt, or None. A command for which the server would roll is not sent."""
        rehearsed = self.rehearse(path, body, method, by)
        if rehearsed.get("code") == "dry-run-needs-dice":
            return None
        if "events" in rehearsed and self._veto(rehearsed):
            return None
        # Fault: after an amendment, a face that was rolled for one die is held against another.
        entered = body and (body.get("dice") or body.get("damage_dice"))
        if "/plays/" in f"/{path}" and rehearsed.get("code") == "wrong-dice" and not entered:
            return None
        return self.record(method, path, body, by)

    def with_dice(self, path, body, field, by="gm"):
        """`body` with as many faces in `field` as the server asks for, if it asks for any."""
        problem = self.rehearse(path, body | {field: []}, by=by)
        asked = re.match(r"This roll takes (.*), but (\d+) were", problem.get("detail", ""))
        if not asked:
            return body
        pools = re.findall(r"(\d+)d(\d+)", asked[1])
        sides = [int(each) for count, each in pools for _ in range(int(count))][int(asked[2]) :]
        return body | {field: [self._random.randint(1, each) for each in sides]}

    def record(self, method, path, body=None, by="gm"):
        response = self._send(by, method, path, body)
        assert response.status_code in (200, 201, 403, 404, 409), response.text
        outcome = outcome_of(response)
        if "sheets" in outcome:
            outcome["sheets"] = list(map(self._changes, outcome["sheets"]))
        step = {"by": by, "method": method, "path": self._url(path), "body": body}
        self.steps.append(
            json.loads(UUID.sub(self._symbol, json.dumps(step | {"outcome": outcome})))
        )
        return None if response.is_error else response.json()

    def _send(self, by, method, path, body, **query):
        return self._seats.send(by, method, self._url(path), body, **query)

    def _url(self, path):
        return path if path.startswith("/") else f"/v1/campaigns/{self.campaign}/{path}".rstrip("/")

    def _symbol(self, match):
        return self._symbols.setdefault(match[0], f"<{len(self._symbols) + 1}>")

    def _changes(self, sheet):
        before, self._sheets[sheet["id"]] = self._sheets.get(sheet["id"], {}), sheet
        return {k: v for k, v in sheet.items() if k == "id" or k not in before or before[k] != v}
