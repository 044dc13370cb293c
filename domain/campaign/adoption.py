"""The rules in force are part of the log, so only a GM's command ever changes them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.campaign.state import CampaignEvent, CampaignState
from domain.character import derived
from domain.character.state import CharacterState
from domain.log.event import Change
from domain.refusals import Refusal
from domain.rules.ruleset import Ruleset
from domain.table import Table
from domain.values import Name, Request

_MOST_LOSSES_NAMED = 20


class AdoptedRuleset(CampaignEvent):
    """These rules are in force from here on. Read them with `GET .../ruleset?at=` this `seq`."""

    id: str
    version: int
    name: str

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
        return replace(state, rules_seq=change.seq)


class AdoptRuleset(Request):
    """`ruleset` is an id, for its newest version, or `id@version`."""

    ruleset: Name


def record_adoption(table: Table) -> None:
    rules = table.rules
    table.record(
        table.campaign, AdoptedRuleset(id=rules.id, version=rules.version, name=rules.name)
    )


def adopt_ruleset(table: Table, rules: Ruleset) -> None:
    if rules == table.rules:
        return
    states = [table.character(each.id).state for each in table.roster()]
    losses = [
        f"{state.name} would lose {loss}"
        for state in states
        for loss in _losses(state, table.rules, rules)
    ]
    if losses:
        named = "; ".join(losses[:_MOST_LOSSES_NAMED])
        more = len(losses) - _MOST_LOSSES_NAMED
        raise Refusal(
            "sheets-would-lose",
            f"{named}{f'; and {more} more' if more > 0 else ''}. "
            "Keep these in the ruleset, or take them off the sheets first.",
        )
    table.rules = rules
    record_adoption(table)


def _losses(state: CharacterState, old: Ruleset, new: Ruleset) -> Iterator[str]:
    build = state.build
    taken = build.advancements
    # What a respawn could bring back counts as well as what the sheet shows now.
    classes = [
        build.origin.class_,
        build.class_,
        *(each.class_ for each in taken),
        *(modifier.class_ for modifier in state.modifiers),
    ]
    moves = [
        *build.origin.moves,
        *build.moves,
        *(move for each in taken for move in (each.move, *each.moves)),
        *(hold.move for hold in state.holds),
        *(modifier.move for modifier in state.modifiers),
    ]
    uses = (
        ("stat", old.stat_ids, old.stats, new.stats),
        ("class", classes, old.classes, new.classes),
        ("move", moves, old.moves, new.moves),
        ("item", [gear.item for gear in state.gear], old.items, new.items),
        ("debility", [each.id for each in state.debilities], old.debilities, new.debilities),
        ("meter", [meter for meter, _ in state.meters], old.meters, new.meters),
        ("advancement", [each.advancement for each in taken], old.advancements, new.advancements),
    )
    for kind, used, before, after in uses:
        dropped = {each.id for each in before} - {each.id for each in after}
        yield from (f"the {kind} {each}" for each in dict.fromkeys(used) if each in dropped)
    if state.bonds and new.bonds is None:
        yield "their bonds"
    if state.saved_level > 1 and old.legacies and new.legacies is None:
        yield "their saved legacy"
    if derived.health(state, old) and not derived.health(state, new):
        yield "all their health"
    if state.living and not derived.health(state, old) and _resized(state, old, new):
        yield "their place at 0 health, as their maximum changes"


def _resized(state: CharacterState, old: Ruleset, new: Ruleset) -> bool:
    return derived.max_health(state.build, old) != derived.max_health(state.build, new)
