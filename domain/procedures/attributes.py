"""Changing an attribute by hand: a character's, an NPC's or the campaign's."""

from collections.abc import Mapping
from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.campaign.attributes import CampaignScope, change_campaign_attribute
from domain.character import derived
from domain.character.changes import change_attribute
from domain.character.state import Character
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find_id
from domain.kernel.names import PartyId
from domain.kernel.refusals import Forbidden, Refusal
from domain.kernel.values import Name, Names, Request, Signed, Text
from domain.procedures.moves.arguments import party_for
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.attribute_values import Operation, checked_value, require_within_bounds
from domain.rules.attributes import Attribute, Given
from domain.rules.effects import HOWS
from domain.rules.expressions import Scope
from domain.world.npc_changes import change_npc_field
from domain.world.npcs import Npc, NpcScope


class ChangeAttribute(Request):
    """Give one of `by`, `to`, `add` and `remove`. `by` stops at a bound; `to` must be within it."""

    by: Signed | UnsetType = UNSET
    to: Given | UnsetType = UNSET
    add: Name | Names | UnsetType = UNSET
    remove: Name | Names | UnsetType = UNSET
    reason: Text | None = None


class ChangeSheetAttribute(ChangeAttribute):
    """Give one of `by`, `to`, `add` and `remove`. `with` is whom a pair attribute is towards."""

    with_: PartyId | None = None


def change_sheet_attribute(
    work: CampaignUnitOfWork, character: Character, typed: str, request: ChangeSheetAttribute
) -> None:
    state, rules = character.state, work.rules
    known = derived.attributes_on(state, rules, "character") | derived.attributes_on(
        state, rules, "pair"
    )
    rule = _editable(work, known, typed)
    character.require_status()
    other = _other(work, character, rule, request.with_)
    change_attribute(
        work, character, rule, _operation(rule, request, derived.SheetScope(state, rules)), other
    )


def change_npc_attribute(
    work: CampaignUnitOfWork, npc: Npc, typed: str, request: ChangeAttribute
) -> None:
    rule = _editable(work, work.rules.attributes_of["npc"], typed)
    operation = _operation(rule, request, NpcScope(npc.state, work.rules))
    change_npc_field(work, npc, f"attributes.{rule.id}", operation)


def change_shared_attribute(work: CampaignUnitOfWork, typed: str, request: ChangeAttribute) -> None:
    rule = _editable(work, work.rules.attributes_of["campaign"], typed)
    change_campaign_attribute(work, rule, _operation(rule, request, CampaignScope.of(work)))


def _editable(work: CampaignUnitOfWork, known: Mapping[str, Attribute], typed: str) -> Attribute:
    rule = known[find_id(typed, known, Code.UNKNOWN_ATTRIBUTE)]
    if "gm" in (rule.edited_by, rule.visibility) and not work.actor.is_gm:
        raise Forbidden(f"Only a GM may change {rule.name}.")
    if rule.derived:
        raise Refusal(Code.DERIVED_VALUE, f"{rule.name} follows from other values.")
    return rule


def _other(
    work: CampaignUnitOfWork, character: Character, rule: Attribute, other_id: UUID | None
) -> Party | None:
    if rule.per != "pair":
        if other_id:
            raise Refusal(
                Code.UNEXPECTED_FIELD, f"{rule.name} is towards nobody. Leave out `with`."
            )
        return None
    other = party_for(work, other_id)
    if other is None:
        raise Refusal(Code.WITH_REQUIRED, f"Say whom {rule.name} is towards, in `with`.")
    if other.id == character.id:
        raise Refusal(Code.SAME_CHARACTER, f"{rule.name} is towards someone else.")
    if other.secret:
        raise Refusal(Code.SECRET_NPC, f"Everyone can read a sheet. Reveal {other.name} first.")
    return other


def _operation(rule: Attribute, request: ChangeAttribute, scope: Scope) -> Operation:
    given = [(how, value) for how in HOWS if (value := getattr(request, how)) is not UNSET]
    if len(given) != 1:
        raise Refusal(Code.ONE_CHANGE_ONLY, "Give one of `by`, `to`, `add` and `remove`.")
    [(how, operand)] = given
    if how != "to" and rule.type != ("number" if how == "by" else "set"):
        raise Refusal(
            Code.WRONG_VALUE,
            f"`{how}` is for a {'number' if how == 'by' else 'set'}, which {rule.name} is not.",
        )
    operand = checked_value(rule, operand)
    if how == "to":
        require_within_bounds(rule, operand, scope)
    return Operation(how, operand, "table", request.reason)
