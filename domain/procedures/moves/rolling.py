"""What goes into a move's roll: its stat, and each bonus and penalty."""

from uuid import UUID

from domain.character import derived
from domain.character.state import Modifier
from domain.dice import throws
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_NUMBER, Mode, Value, capitalised, within
from domain.procedures.moves.context import MoveContext
from domain.rules.expressions import Reference, addends
from domain.rules.fields import fields_of
from domain.rules.moves import RollRule
from domain.rules.passives import RollBonus
from domain.rules.rolls import Term, shape_of

_MOVE, _STAT = Reference("roll", "move"), Reference("roll", "stat")


class RollPlan(Value):
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    spent: tuple[UUID, ...]


def stats_offered(context: MoveContext, rule: RollRule) -> tuple[str | None, ...]:
    """What this character may roll the move with, the usual first. None is a bond, or no stat."""
    rules = context.work.rules
    own = rules.stat_ids if rule.stats == "any" else rule.stats
    by_bond = rule.bond and context.target_character is not None
    usual = (None,) if by_bond or not own else own
    others = (stat for amendment in context.amendments for stat in amendment.stats)
    instead = [stat for each in context.amendments if each.instead for stat in each.stats]
    return tuple(dict.fromkeys((*(instead or usual), *others)))


def needs_stat(rule: RollRule) -> bool:
    return rule.stats == "any" or len(rule.stats) > 1


def pick_stat(context: MoveContext, rule: RollRule, typed: str | None) -> str | None:
    offered = stats_offered(context, rule)
    named = " or ".join(filter(None, offered))
    if typed is None:
        if offered[0] and needs_stat(rule):
            raise Refusal(Code.STAT_REQUIRED, f"{context.move.name} needs a `stat`: {named}.")
        return offered[0]
    stat = context.work.rules.stat(typed).id
    if stat not in offered:
        usual = "the bond with its target" if rule.bond else "no stat"
        rolls = " or ".join(each or usual for each in offered)
        raise Refusal(Code.STAT_NOT_ALLOWED, f"Here {context.move.name} rolls {rolls}, not {stat}.")
    return stat


def base_terms(context: MoveContext, rule: RollRule, stat: str | None) -> list[Term]:
    state, rules = context.state, context.rules
    added: list[tuple[str, int]] = []
    if stat:
        added.append((rules.stat(stat).name, derived.stat(state, rules, stat)))
    elif rule.bond and context.target_character:
        bonds = derived.bonds_with(state, context.target_character)
        added.append(("Bond", min(bonds, rules.bonds.max_bonus if rules.bonds else 0)))
    if rule.harm:
        added.append((capitalised(rules.terms.harm), state.harm_to_roll))
    for sign, field, term in addends(rule.add).terms if rule.add else ():
        if (value := sign * within(term(context), -MAX_NUMBER, MAX_NUMBER)) or field:
            added.append((_label(context, field), value))
    return [Term(label=label, value=value, kind="base") for label, value in added]


def _label(context: MoveContext, reference: Reference | None) -> str:
    """A term that is one field goes by that field's name, and any other by the move's."""
    if reference is None:
        return context.move.name
    field = fields_of(context.rules).by_owner.get(reference.owner, {}).get(reference.key)
    if field and field.attribute:
        return field.attribute.name
    return context.rules.name_of(reference.key.rpartition(".")[2], context.rules.stats_by_id)


def plan_roll(
    context: MoveContext, rule: RollRule, stat: str | None, extra: int = 0, mode: Mode | None = None
) -> RollPlan:
    terms, modes = base_terms(context, rule, stat), [mode]
    # The roll has not been made, so its passives are told which it will be.
    with context.binding({_MOVE: context.move.id, _STAT: stat or ""}):
        for label, bonus in context.passives(RollBonus) if rule.modifiers else ():
            if _names_move(context, rule, bonus.move) and (not bonus.stats or stat in bonus.stats):
                modes.append(bonus.mode)
                if value := context.number(bonus.value):
                    terms.append(Term(label=label, value=value, kind="passive"))
    carried = [each for each in context.state.modifiers if _in_scope(context, rule, stat, each)]
    for each in carried:
        modes.append(each.mode)
        terms.append(
            Term(label=each.label, value=each.value, kind="carried", at_least=each.at_least)
        )
    if extra:
        terms.append(Term(label="Modifier", value=extra, kind="request"))
    spent = tuple(each.id for each in carried if each.lasts == "forward")
    net = throws.net_mode(modes)
    if net and not shape_of(context.rules, context.move).pools:
        net = None
    return RollPlan(stat=stat, modifiers=tuple(terms), mode=net, spent=spent)


def _names_move(context: MoveContext, rule: RollRule, scope: str | None) -> bool:
    """On a roll of harm suffered high is bad, so only what names that move applies."""
    return scope in context.move.known_as or (scope is None and not rule.harm)


def _in_scope(context: MoveContext, rule: RollRule, stat: str | None, modifier: Modifier) -> bool:
    class_ = context.work.rules.classes_by_id.get(modifier.class_)
    return (
        rule.modifiers
        and modifier.applies == "roll"
        and _names_move(context, rule, modifier.move)
        and modifier.stat in (None, stat)
        and modifier.situation in (None, *context.situations)
        and (class_ is None or context.move.id in class_.all_moves)
    )
