"""The API as the tests speak it: a call gives the JSON of a success, or raises `Refused`."""

from contextlib import contextmanager

import pytest

BLORBS_STATS = {"grace": 2, "heart": 1, "might": 0, "spark": 0, "unity": -1}
SIX_STATS = {"str": 2, "dex": 1, "con": 1, "int": 0, "wis": 0, "cha": -1}
_USUAL_CHARACTER = {
    "blorbs": {"class": "tamer", "stats": BLORBS_STATS, "moves": ["pack-mentality"]},
    "sword": {"stats": dict.fromkeys(SIX_STATS, 0)},
    "stonetop": {"class": "heavy", "stats": SIX_STATS},
}


class Refused(Exception):
    def __init__(self, response):
        super().__init__(f"{response.request.method} {response.url}: {response.text}")
        self.response = response
        self.problem = response.json()


@contextmanager
def refused(code, status=None, saying=""):
    """Without a status, 403 and 404 go with their codes, and any other code is a 409."""
    with pytest.raises(Refused) as caught:
        yield
    problem = caught.value.problem
    usual = {"forbidden": 403, "not-found": 404, "invalid-request": 422}.get(code, 409)
    assert (problem["code"], caught.value.response.status_code) == (code, status or usual), problem
    assert saying in problem["detail"]


def _on_the_wire(fields):
    """`class_` is `class`, and a character stands for its id."""
    return {k.removesuffix("_"): v.id if isinstance(v, Hero) else v for k, v in fields.items()}


def types_of(receipt):
    return [event["type"] for event in receipt["events"]]


class Client:
    """One token, and the path that its calls are under."""

    def __init__(self, http, token, path=""):
        self.http, self.token, self.path = http, token, path
        self.headers = {}

    def request(self, method, path="", headers=None, **options):
        """The response itself, whatever its status."""
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = path if path.startswith("/") else f"{self.path}/{path}".rstrip("/")
        headers = bearer | self.headers | (headers or {})
        return self.http.request(method, url, headers=headers, **options)

    def send(self, method, path="", **options):
        response = self.request(method, path, **options)
        if response.is_error:
            raise Refused(response)
        return response.json() if response.content else None

    def get(self, path="", /, **query):
        return self.send("GET", path, params=_on_the_wire(query) or None)

    def items(self, path, /, **query):
        return self.get(path, **{"limit": 1000} | query)["items"]

    def everything(self, path):
        page = self.get(path, limit=1000)
        items = page["items"]
        while page["next"] is not None:
            page = self.get(path, limit=1000, after=page["next"])
            items += page["items"]
        return items

    def post(self, path="", /, **body):
        return self.send("POST", path, json=_on_the_wire(body))

    def patch(self, path="", /, **body):
        return self.send("PATCH", path, json=_on_the_wire(body))

    def put(self, path="", /, **body):
        return self.send("PUT", path, json=_on_the_wire(body))

    def delete(self, path="", /, **query):
        return self.send("DELETE", path, params=query or None)

    def found(self, ruleset="blorbs", name="A campaign", **body):
        result = self.post("/v1/campaigns", name=name, ruleset=ruleset, **body)["result"]
        return Table(self.http, self.token, result["id"], ruleset)

    def restore(self, export, **options):
        headers = {"Content-Type": "application/x-ndjson"} | options.pop("headers", {})
        return self.send("POST", "/v1/campaigns/import", content=export, headers=headers, **options)

    def host(self, name="A host"):
        return Client(self.http, self.post("/v1/users", name=name)["token"])

    def upload(self, text, media_type="application/yaml"):
        return self.send("POST", "/v1/rulesets", content=text, headers={"Content-Type": media_type})


class Table(Client):
    """One member's view of a campaign."""

    def __init__(self, http, token, campaign_id, ruleset="blorbs"):
        super().__init__(http, token, f"/v1/campaigns/{campaign_id}")
        self.id, self.ruleset = campaign_id, ruleset

    @property
    def head(self):
        return int(self.request("GET").headers["Scribe-Seq"])

    @property
    def user_id(self):
        return self.get("/v1/me")["id"]

    def invite(self, role="player", name=None, **invite):
        code = self.post("invites", role=role, **invite)["code"]
        accepted = Client(self.http, None).post("/v1/invites/accept", code=code, name=name)
        return Table(self.http, accepted["token"], self.id, self.ruleset)

    def invite_delegate(self, role="viewer", name="Bot"):
        return self.invite(role, name, delegate=True)

    def acting_as(self, external_id):
        """This token, sending `Scribe-As`."""
        table = Table(self.http, self.token, self.id, self.ruleset)
        table.headers = {"Scribe-As": external_id}
        return table

    def create(self, name="Pip", **body):
        """A character of the game's usual sort, but for what is given."""
        fields = _USUAL_CHARACTER.get(self.ruleset, {}) | _on_the_wire(body)
        return Hero(self, self.post("characters", name=name, **fields)["result"]["id"])

    def undo(self, receipt, **body):
        return self.post(f"commands/{receipt['command_id']}/undo", **body)

    def opening(self, receipt):
        """The same user in the campaign that a fork or an import made."""
        return Table(self.http, self.token, receipt["result"]["id"], self.ruleset)

    def export(self, **query):
        return self.request("GET", "export", params=query or None).raise_for_status().content

    def acting_for(self, hero):
        return Hero(self, hero.id)

    def choose(self, play, *options, **body):
        return self.post(f"plays/{play['id']}/choices", options=options, **body)["result"]


class Hero(Client):
    """One member's handle on a character."""

    def __init__(self, table, character_id):
        super().__init__(table.http, table.token, f"{table.path}/characters/{character_id}")
        self.table, self.id, self.headers = table, character_id, table.headers

    @property
    def sheet(self):
        return self.get()

    def move(self, move, *dice, **body):
        """The play. Without `dice`, the server rolls, if the move rolls at all."""
        return self.post(f"moves/{move}", **({"dice": dice} if dice else {}), **body)["result"]

    def gain(self, item=None, **body):
        """The id of new gear."""
        return self.post("gear", item=item, **body)["result"]["gear"][-1]["id"]

    def correct(self, **changes):
        return self.post("corrections", reason="To set a test up", **changes)["result"]

    def level_up(self, advancement, **body):
        """Marks the XP that it takes, too."""
        self.post("xp", amount=self.sheet["xp_to_level"])
        return self.post("level-up", advancement=advancement, **body)["result"]
