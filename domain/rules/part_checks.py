"""What would keep one part of a ruleset, such as a move or an attribute, from being played."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from domain.dice.grammar import BadExpression, Dice, read, terms_of
from domain.dice.notation import parse
from domain.kernel.lookup import suggestion
from domain.kernel.refusals import Refusal
from domain.rules import effects as do
from domain.rules.attribute_values import checked_values
from domain.rules.attributes import Attribute, Meter
from domain.rules.bands import Band, coverage_fault
from domain.rules.expression_checks import misfit
from domain.rules.faults import Path
from domain.rules.features import DamageChange, Feature, MoveAmendment, Option, Outcome
from domain.rules.fields import NPC_FIELDS, field_of, fields_of
from domain.rules.items import Item, Part
from domain.rules.moves import PLAIN_ROLL, Input, Move, RollRule
from domain.rules.passives import DamageBonus, ExtraOption
from domain.rules.picks import SheetPick
from domain.rules.ruleset import CharacterClass, Creation, NpcTemplate, Range, Ruleset, Stat
from domain.rules.terms import Rule

Details = Iterator[tuple[Path, str]]

_KEYWORDS = ("and", "or", "not", "true", "false", "situations", "chosen", "option")
_OF_ONE_CHARACTER = ("rolled", "harmed", "leveled", "dealt-damage", "gave-healing")
MAX_FACES = 120
MAX_OPTIONS_WITH_EACH = 20


def own_faults(node: Rule, rules: Ruleset) -> Details:
    for kind, check in _CHECKS:
        if isinstance(node, kind):
            yield from check(node, rules)
    yield from _impossibilities(node)


def _band_faults(node: Ruleset | RollRule, rules: Ruleset) -> Details:
    if node.bands is not None and (fault := coverage_fault(node.bands)):
        yield ("bands",), fault
    if isinstance(node, Ruleset) or (node.dice, node.add) == ("2d6", None):
        for index, band in enumerate(node.bands or ()):
            if band.natural is not None and not 2 <= band.natural <= 12:
                yield ("bands", index, "natural"), "Two dice add up to between 2 and 12."


def _array_faults(node: Creation | CharacterClass, rules: Ruleset) -> Details:
    needed = len(rules.creation.assigns) or sum(not stat.derived for stat in rules.stats)
    for index, array in enumerate(node.arrays):
        if len(array) != needed:
            kind = "attribute that it assigns" if rules.creation.assigns else "stat"
            yield ("arrays", index), f"It needs {needed} numbers, one for each {kind}."


def _roll_faults(rule: RollRule, rules: Ruleset) -> Details:
    try:
        dice, against = parse(rule.dice), [parse(each) for each in rule.against]
        added = list(terms_of(read(str(rule.add or 0))))
    except Refusal as refusal:
        yield (), refusal.detail
        return
    except BadExpression:
        return  # It is told with the other expressions.
    pools = [*dice.pools, *(replace(t.pool, sign=s) for s, t in added if isinstance(t, Dice))]
    if dice.constant:
        yield ("dice",), "Only dice go here, or 0 for none. Put the number in `add`."
    if any(pool.sign < 0 for pool in pools):
        yield (), "A roll's dice are added, never taken away."
    if sum(pool.count * pool.sides for pool in pools) > MAX_FACES:
        yield (
            (),
            f"A roll's dice have at most {MAX_FACES} faces in all, so that its odds stay exact.",
        )
    for index, each in enumerate(against):
        if each.constant or [(pool.count, pool.sign) for pool in each.pools] != [(1, 1)]:
            yield ("against", index), "Each is one die, such as 1d10."
    if against and rule.bands:
        yield ("bands",), "With `against`, the dice that the total beats decide the band."


def _attribute_faults(attribute: Attribute, rules: Ruleset) -> Details:
    fields, has_options = fields_of(rules), attribute.type in ("one-of", "set")
    built_in = {"character": fields.built_in, "npc": NPC_FIELDS, "pair": ("bonds",), "campaign": ()}
    if attribute.id in (*built_in[attribute.per], *_KEYWORDS):
        yield ("id",), f"`{attribute.id}` means something already. Pick another id."
    if attribute.id in rules.meter_ids and attribute.per in ("character", "pair"):
        yield ("id",), f"'{attribute.id}' is a meter too."
    if has_options != bool(attribute.options):
        yield ("options",), "A `one-of` or a `set` has `options`, and no other type does."
    if attribute.start is not None and not (
        attribute.type == "number" and isinstance(attribute.start, str)
    ):
        yield from (
            (("start",), each) for each in [misfit(field_of(attribute), attribute.start)] if each
        )
    if (
        isinstance(attribute.min, int)
        and isinstance(attribute.max, int)
        and attribute.min > attribute.max
    ):
        yield (), "`min` is above `max`."
    for name, allowed, why in (
        ("min", attribute.type == "number", "Only a number has a `min`."),
        ("max", attribute.type in ("number", "set"), "Only a number or a set has a `max`."),
        ("classes", attribute.per in ("character", "pair"), "Only characters have classes."),
        (
            "derived",
            attribute.per != "pair" and attribute.type != "dice",
            "A pair, or dice, cannot be derived.",
        ),
        ("start", not attribute.derived, "Nobody sets a derived value."),
        (
            "resets",
            not attribute.derived and attribute.per != "npc",
            "Neither an NPC's nor a derived value resets.",
        ),
    ):
        if getattr(attribute, name) not in (None, ()) and not allowed:
            yield (name,), why
    if (attribute.per, attribute.resets) == ("campaign", "respawn"):
        yield ("resets",), "The campaign does not respawn."
    if attribute.visibility == "gm" and attribute.per in ("character", "pair"):
        yield (
            ("visibility",),
            "Everyone can read a sheet. Only an NPC's or the campaign's is secret.",
        )


def _trigger_faults(owner: Ruleset | Feature, rules: Ruleset) -> Details:
    for index, trigger in enumerate(owner.triggers):
        here: Path = ("triggers", index)
        if (trigger.event == "changed") != (trigger.path is not None):
            yield (*here, "path"), "A `changed` trigger has a `path` to watch, and no other does."
        shared = trigger.per == "campaign"
        if shared and (owner is not rules or trigger.event in _OF_ONE_CHARACTER):
            yield (
                (*here, "per"),
                "Only the game's own triggers on scenes, sessions and changes can.",
            )
        for position, effect in enumerate(trigger.effects):
            if shared and not isinstance(effect, do.Change):
                yield (
                    (*here, "effects", position),
                    "With `per: campaign`, each effect is a `change`.",
                )
            elif isinstance(effect, do.Choose | do.AdjustRoll | do.DealDamage) or (
                isinstance(effect, do.GainHold) and not isinstance(owner, Move)
            ):
                yield (
                    (*here, "effects", position),
                    "That effect needs a move, so no trigger has it.",
                )


def _amendment_faults(amendment: MoveAmendment, rules: Ruleset) -> Details:
    if move := rules.moves_by_id.get(amendment.move):
        bands = [band.id for band in rules.bands_of(move)] if move.roll else []
        for band in amendment.outcomes:
            if band not in bands:
                yield ("outcomes", band), f"{move.name} has no {band} band."
        if amendment.outcome and not move.outcome:
            yield ("outcome",), f"{move.name} has no single `outcome` to add to."
        yield from (
            _effect_faults(move.amended(amendment))
            if amendment.options or amendment.outcomes or amendment.outcome
            else ()
        )


def _pick_faults(pick: SheetPick, rules: Ruleset) -> Details:
    attribute = rules.attributes_of["character"].get(pick.id)
    own = attribute.options if attribute else rules.items_by_id
    known = dict.fromkeys((*own, *(fields_of(rules).game["moves"].ids or ())))
    for index, each in enumerate(() if isinstance(pick.from_, str) or pick.effects else pick.from_):
        if isinstance(each, str) and each not in known:
            yield ("from", index), f"'{each}' would give nothing. {suggestion(each, known)}"


def _input_faults(rule: Input, rules: Ruleset) -> Details:
    if (rule.type in ("one-of", "set")) != (rule.from_ is not None):
        yield ("from",), "A `one-of` or a `set` is picked `from` a list, and no other input is."
    if rule.when and rule.from_ is None:
        yield ("when",), "`when` narrows the list in `from`, and this input has none."
    if rule.usual and rule.type != "integer":
        yield ("usual",), "Only a number has a `usual` value."


def _template_faults(template: NpcTemplate, rules: Ruleset) -> Details:
    try:
        checked_values(rules.attributes_of["npc"], template.attributes)
    except Refusal as refusal:
        yield ("attributes",), refusal.detail


def _use_item_faults(effect: do.UseItem, rules: Ruleset) -> Details:
    if effect.item and effect.tag:
        yield (), "Give `item` or `tag`, not both."


def _health_faults(effect: do.Harm | do.Heal, rules: Ruleset) -> Details:
    if rules.health_rule is None:
        yield (), "This game has no health. Use a `change` of one of its attributes."


def _damage_faults(
    node: Item | CharacterClass | NpcTemplate | DamageChange | DamageBonus, rules: Ruleset
) -> Details:
    name = next(each for each in ("dice", "base", "damage") if hasattr(node, each))
    try:
        for _, stat in parse(getattr(node, name) or "0").stats:
            rules.stat(stat)
    except Refusal as refusal:
        yield (name,), refusal.detail


def _impossibilities(node: Rule) -> Details:
    match node:
        case (
            Band(min=int(least), max=int(most))
            | Stat(min=int(least), max=int(most))
            | Range(min=least, max=most)
        ) if least > most:
            yield (), "`min` is above `max`."
        case RollRule(min_modifier=int(least), max_modifier=int(most)) if least > most:
            yield (), "`min_modifier` is above `max_modifier`."
        case Meter() if node.start > node.max:
            yield ("start",), "`start` is above `max`."
        case Item() if not all(node.tag_choices):
            yield ("tag_choices",), "A group of tags cannot be empty."
        case Part() if node.count > len(node.options):
            yield ("options",), f"There must be at least {node.count} to pick from."
        case do.Choose(count=int(count)) | do.Pick(count=count) | ExtraOption(count=count) if (
            count > do.MAX_PICKS
        ):
            yield ("count",), f"A choice has at most {do.MAX_PICKS} picks."
        case MoveAmendment() if node.picks > do.MAX_PICKS:
            yield ("picks",), f"A choice has at most {do.MAX_PICKS} picks."
        case Option(repeatable=True) if _any(node.effects, do.Choose):
            yield ("repeatable",), "A repeatable option cannot open a choice."
        case CharacterClass() if len(set(node.moves)) < len(node.moves):
            yield ("moves",), "A move is listed twice."


def _second_adjustment(node: Outcome | Option, rules: Ruleset) -> Details:
    """Once the first had changed the outcome, the second would find the play settled."""
    effects = node.effects + (node.afterwards if isinstance(node, Outcome) else ())
    if sum(isinstance(e, do.AdjustRoll) and not (e.when or e.unless) for e in effects) > 1:
        yield (), "A play changes a roll once. Make one `adjust-roll` of these."


def _any(effects: Iterable[do.Effect], kind: type[do.BaseEffect]) -> bool:
    return any(isinstance(effect, kind) for effect in effects)


def _move_faults(move: Move, rules: Ruleset) -> Details:
    if move.roll and move.outcome:
        yield ("outcome",), "A move with a `roll` has `outcomes`, one for each band."
    if move.outcomes and not move.roll:
        yield ("outcomes",), "A move without a `roll` has one `outcome`. For +0, write `roll: {}`."
    if move.procedure and move.playable:
        yield ("procedure",), "A procedure has its own route, and so no `roll` or `outcome`."
    bands = [band.id for band in rules.bands_of(move)]
    for band in move.outcomes if move.roll else ():
        if band not in bands and move.id != PLAIN_ROLL.id:
            yield ("outcomes", band), f"This move has no {band} band. Add it to `bands`."
    options = (*move.options, *rules.options_added_to.get(move.id, ()))
    if sum(each.each is not None for each in options) > MAX_OPTIONS_WITH_EACH:
        yield ("options",), f"A move has at most {MAX_OPTIONS_WITH_EACH} options with `each`."
    yield from _via_faults(move, rules)
    yield from _use_faults(move)
    yield from _cost_faults(move)
    yield from _effect_faults(move)
    for index, rule in enumerate(move.inputs):
        if not rule.min <= (rule.min if rule.default is None else rule.default) <= rule.max:
            yield ("inputs", index), "`min`, `default` and `max` must be in that order."


def _via_faults(move: Move, rules: Ruleset) -> Details:
    if base := rules.moves_by_id.get(move.via or ""):
        if base.via or not base.roll:
            yield ("via",), f"{base.name} has no `roll` of its own."
        elif move.roll:
            yield ("roll",), f"This move has the roll of {base.name}."
        elif {each.list for each in move.options} & {each.list for each in base.options}:
            yield ("options",), f"Put these in a `list` that {base.name} does not have."


def _use_faults(move: Move) -> Details:
    if not move.statuses:
        yield ("statuses",), "List at least one of active, dying and stable."
    if move.playable and {"dead", "retired"} & set(move.statuses):
        yield ("statuses",), "The dead and the retired make no moves."
    if move.target == "own-play" and not move.adjusts_rolls:
        yield ("target",), "A move aimed at a play needs an `adjust-roll` effect."
    for field in (
        "passives",
        "builds",
        "at_creation",
        "amend",
        "replace",
        "granted",
        "grants",
        "picks",
    ):
        if getattr(move, field) and move.kind != "class":
            yield (field,), "This works only on a move that is on the sheet: add `kind: class`."


def _cost_faults(move: Move) -> Details:
    for index, effect in enumerate(move.costs):
        if isinstance(effect, do.Choose | do.AdjustRoll | do.DealDamage):
            yield ("costs", index), "That effect needs a play, so it cannot be a cost."
        if isinstance(effect, do.Become) and effect.status in ("dead", "retired"):
            yield ("costs", index), "Costs come before the move. Put this in its outcome."


def _effect_faults(move: Move) -> Details:
    for band, outcome in (*move.outcomes.items(), (None, move.outcome)):
        where: Path = ("outcomes", band) if band else ("outcome",)
        if outcome and _any(outcome.afterwards, do.Choose):
            yield (*where, "afterwards"), "`afterwards` follows the last choice. Use `then`."
    read = {effect.input for effect in move.every_effect() if isinstance(effect, do.Cure)}
    for index, rule in enumerate(move.inputs):
        if rule.id in read and rule.type != "debilities":
            yield ("inputs", index), "A `cure` reads this input, so it needs `type: debilities`."
    if _any(move.every_effect(), do.GainHold):
        yield from _hold_faults(move)


def _hold_faults(move: Move) -> Details:
    spendable = [(i, each) for i, each in enumerate(move.options) if each.list == do.MAIN_LIST]
    if not spendable:
        yield ("options",), "A move that gives hold needs options to spend it on."
    for index, option in spendable:
        if _any(option.effects, do.Choose):
            yield ("options", index), "An option bought with hold cannot open a choice."


_CHECKS: tuple[tuple[Any, Callable[[Any, Ruleset], Details]], ...] = (
    (Ruleset | RollRule, _band_faults),
    (Creation | CharacterClass, _array_faults),
    (Item | CharacterClass | NpcTemplate | DamageChange | DamageBonus, _damage_faults),
    (Ruleset | Feature, _trigger_faults),
    (Move, _move_faults),
    (RollRule, _roll_faults),
    (Input, _input_faults),
    (MoveAmendment, _amendment_faults),
    (Outcome | Option, _second_adjustment),
    (Attribute, _attribute_faults),
    (SheetPick, _pick_faults),
    (NpcTemplate, _template_faults),
    (do.UseItem, _use_item_faults),
    (do.Harm | do.Heal, _health_faults),
)
