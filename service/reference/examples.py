"""Example responses, made by playing one move, so that they cannot drift from the truth."""

from datetime import UTC, datetime
from itertools import count
from typing import Any
from uuid import UUID

import msgspec

from domain.campaign.attributes import CampaignScope
from domain.campaign.setup import CreateCampaign, create_campaign
from domain.history.envelope import ResultRef
from domain.history.recording import entries_for
from domain.kernel.actors import Actor
from domain.procedures.joining import CreateCharacter, create_character
from domain.procedures.moves.making import MakeMove, make_move
from domain.procedures.unit_of_work import CampaignUnitOfWork
from projections.campaign import view_campaign
from projections.events import view_event
from projections.plays import view_play
from projections.sheet import render
from service.http.problems import Problem
from service.rulesets.bundled import bundled


class _Fixed:
    def __init__(self) -> None:
        self._ids = count(0x019B52A0_7C00_7000_8000_000000000001)

    def die(self, sides: int) -> int:
        return 4

    def new_id(self) -> UUID:
        return UUID(int=next(self._ids))


def examples(new_character: object) -> dict[str, Any]:
    """By schema name. `new_character` is the example body of the route that creates one."""
    chance, rules = _Fixed(), bundled()["blorbs"]
    work = CampaignUnitOfWork(
        snapshots={},
        rules=rules,
        head=0,
        actor=Actor(id=chance.new_id(), name="Owner", is_gm=True),
        now=datetime(2026, 1, 9, 19, 30, tzinfo=UTC),
        chance=chance,
    )
    create_campaign(work, CreateCampaign(name="The Puddlewick Affair", ruleset=rules.id))
    pip = work.character(create_character(work, msgspec.convert(new_character, CreateCharacter)))
    entries_for(work, chance.new_id(), "", ResultRef(kind="sheet"))
    make_move(work, pip, "charm-creature", MakeMove())
    entries = list(entries_for(work, chance.new_id(), "", ResultRef(kind="play")))
    shown = {
        "Campaign": view_campaign(
            chance.new_id(),
            work.campaign.state,
            CampaignScope.of(work),
            {pip.id: pip.state},
            work.actor,
        ),
        "Sheet": render(pip.id, pip.state, rules),
        "Play": view_play(entries),
        **{f"{entry.type}Event": view_event(entry, rules) for entry in entries},
        "Problem": Problem(
            type="about:blank",
            title="Conflict",
            status=409,
            code="not-enough-xp",
            detail="Level 2 costs 8 XP, and Pip has 0.",
            errors=(),
            dependents=(),
            candidates=(),
            request_id="9f2c41d07be3a655",
        ),
    }
    return {name: msgspec.json.decode(msgspec.json.encode(each)) for name, each in shown.items()}
