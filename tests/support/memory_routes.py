"""A campaign in memory, played and read through the routes' own functions and paths."""

import json
from functools import partial
from types import SimpleNamespace

import msgspec

from domain.history.envelope import canonical
from service.http.handlers.read import ReadContext
from service.http.handlers.signature import Inputs
from service.http.routes import OPERATIONS
from service.http.steps import BatchStep, StepRunner
from service.repository.campaign_at import CampaignAt
from tests.support.campaign import Result, restored
from tests.support.memory_service import UnsavedCheckpoints, finish
from tests.support.servers import ROOT

_COMMANDS = StepRunner(OPERATIONS)
_READS = {each.id: each for each in OPERATIONS}
_PAGES = {
    "": "get_campaign", "characters": "list_characters", "plays": "list_plays",
    "pending": "list_pending", "npcs": "list_npcs", "clocks": "list_clocks", "notes": "list_notes",
    "threads": "list_threads", "sessions": "list_sessions", "scenes": "list_scenes",
}  # fmt: skip


def send(seat, path, body=None, method="POST"):
    """Any command but an undo or a rewind, with its path relative to the campaign."""
    campaign = seat.campaign
    step = BatchStep(method=method, path=path, body=body)
    handler, inputs = _COMMANDS.route(step, campaign.head.id)
    return Result(*campaign.run_route(seat.user, handler.id, partial(handler.decide, inputs, None)))


def retract(seat, command, **body):
    """`command` is its id, or the `Result` of sending it."""
    command_id = command.receipt["command_id"] if isinstance(command, Result) else command
    return send(seat, f"commands/{command_id}/retraction", body)


def read(seat, operation, query="", at=None, **path):
    """The answer of a read, by its operation id."""
    handler, head = _READS[operation], seat.campaign.head
    values = handler.signature.decode_path(
        {k: str(v) for k, v in path.items()} | {"campaign": str(head.id)}
    )
    inputs = Inputs(values, handler.signature.decode_query(query.encode()))
    services = SimpleNamespace(checkpoints=UnsavedCheckpoints())
    context = ReadContext(services, CampaignAt(head, at), seat.actor)
    answer = finish(handler.call_function(context, finish(handler.arguments(context, inputs))))
    return msgspec.json.decode(msgspec.json.encode(answer))


class Seen(dict):
    """What a GM sees, read only when it is asked for."""

    def __init__(self, gm):
        self.gm = gm

    def __missing__(self, path):
        return self.setdefault(path, read(self.gm, _PAGES[path]))

    def items(self):
        return [(path, self[path]) for path in _PAGES]


def drowned_bell():
    """The GM of two long, untidy sessions that the first release recorded."""
    export = (ROOT / "tests/fixtures/campaigns/drowned-bell.jsonl").read_bytes()
    return restored(canonical(json.loads(line)["event"]) for line in export.splitlines()[1:-1])
