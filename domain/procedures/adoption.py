"""The rules in force are part of the log, so only a GM's command ever changes them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from domain.campaign.attributes import CampaignScope
from domain.campaign.setup import record_adoption
from domain.character import derived
from domain.character.state import CharacterState
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Name, Request
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.attributes import BLANKS, Owner
from domain.rules.ruleset import Ruleset

_MOST_LOSSES_NAMED = 20


class AdoptRuleset(Request):
    """`ruleset` is an id, for its newest version, or `id@version`."""

    ruleset: Name


def adopt_ruleset(work: CampaignUnitOfWork, rules: Ruleset) -> None:
    if rules == work.rules:
        return
    # A removed sheet is not checked, so its removal cannot be undone while these rules stand.
    every = (work.character(each.id, or_removed=True) for each in work.roster(or_removed=True))
    states = [each.state for each in every if not each.state.removed]
    losses = [
        f"{state.name} would lose {loss}"
        for state in states
        for loss in _losses(state, work.rules, rules)
    ]
    shared = CampaignScope.of(work).stored()
    losses += (
        f"The campaign would lose {loss}"
        for loss in _attribute_losses(shared, work.rules, rules, ("campaign",))
    )
    if losses:
        named = "; ".join(losses[:_MOST_LOSSES_NAMED])
        more = len(losses) - _MOST_LOSSES_NAMED
        raise Refusal(
            Code.SHEETS_WOULD_LOSE,
            f"{named}{f'; and {more} more' if more > 0 else ''}. "
            "Keep these in the ruleset, or take them off the sheets first.",
        )
    work.rules = rules
    record_adoption(work)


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
        *(move for each in taken for move in (each.move, *each.moves, *each.picked_moves)),
        *(hold.move for hold in state.holds),
        *(modifier.move for modifier in state.modifiers),
    ]
    uses = (
        ("stat", old.stat_ids, old.stats, new.stats),
        ("class", classes, old.classes, new.classes),
        ("move", moves, old.moves, new.moves),
        ("item", [gear.item for gear in state.gear], old.items, new.items),
        ("debility", [each.id for each in state.debilities], old.debilities, new.debilities),
        ("advancement", [each.advancement for each in taken], old.advancements, new.advancements),
    )
    for kind, used, before, after in uses:
        dropped = {each.id for each in before} - {each.id for each in after}
        yield from (f"the {kind} {each}" for each in dict.fromkeys(used) if each in dropped)
    yield from _attribute_losses(
        {**dict(state.meters), **state.attributes}, old, new, ("character", "pair")
    )
    if state.bonds and new.bonds is None:
        yield "their bonds"
    if state.saved_level > 1 and old.legacies and new.legacies is None:
        yield "their saved legacy"
    if new.health_rule is None:
        yield from ["their harm"] if state.harm else []
        return
    if derived.health(state, old) and not derived.health(state, new):
        yield "all their health"
    if state.living and state.harm and not derived.health(state, old) and _resized(state, old, new):
        yield "their place at 0 health, as their maximum changes"


def _attribute_losses(
    stored: Mapping[str, Any], old: Ruleset, new: Ruleset, owners: Iterable[Owner]
) -> Iterator[str]:
    for per in owners:
        for key, was in old.attributes_of[per].items():
            if key not in stored:
                continue
            kind = "meter" if key in old.meter_ids else "attribute"
            values = stored[key].values() if isinstance(stored[key], dict) else [stored[key]]
            # Nothing takes an attribute off a sheet, so one blank or at its start is no loss.
            if kind == "attribute" and all(
                each in (was.start, BLANKS[was.type]) for each in values
            ):
                continue
            now = new.attributes_of[per].get(key)
            if now is None or now.type != was.type or now.derived:
                yield f"the {kind} {key}"
                continue
            held = {
                each
                for value in values
                for each in (value if isinstance(value, tuple) else [value])
            }
            yield from (
                f"{each} from {key}"
                for each in was.options
                if each in held and each not in now.options
            )


def _resized(state: CharacterState, old: Ruleset, new: Ruleset) -> bool:
    return derived.max_health(state, old) != derived.max_health(state, new)
