"""Running a ruleset's effects: the outcome of a band, an option taken, a cost paid."""

from collections.abc import Iterable, Sequence

from domain.character import carried, gear
from domain.character.plays import Play
from domain.character.resources import mark_xp
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_LIST
from domain.procedures.moves.amendments import adjust_roll
from domain.procedures.moves.changing import apply_change, warn_of_no_effect
from domain.procedures.moves.choices import offer, options_taken
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.damage import deal_damage
from domain.procedures.moves.sheet_effects import SheetEffect, apply_to_subjects
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import effects as do
from domain.rules.bands import FAILURES
from domain.rules.features import Option


def resolve(context: MoveContext, play: Play) -> None:
    """Apply the outcome of the play's band."""
    work, move = context.work, context.move
    if move.roll:
        if play.band in FAILURES and move.roll.xp_on_miss and work.settings.xp_on_miss:
            mark_xp(work, context.character, 1, "miss", move.name)
        carried.release_hold(work, context.character, move, "replaced")
    effects = move.outcome_of(play.band).effects
    extra = sum(amendment.picks for amendment in context.amendments)
    added = [do.Choose(count=extra)] if extra and not _chooses(effects) else []
    # Damage waits for a choice that was added to the outcome only if an option can change it.
    if added and any(option.damage for option in move.options):
        run_until_choices(context, [*effects, *added])
    else:
        run_until_choices(context, effects, extra_picks=extra)
        run(context, added)
    finish_if_settled(context)


def resolve_again(work: CampaignUnitOfWork, play: Play | None) -> None:
    """Apply the new outcome of a play whose roll has just been changed."""
    if play:
        with work.within(play.id, play.secrecy):
            resolve(MoveContext.of(work, play), play)


def run_until_choices(
    context: MoveContext,
    effects: Sequence[do.Effect],
    *,
    must_pay: bool = False,
    extra_picks: int = 0,
) -> None:
    """Damage beside a choice waits for its answer, which may add to it."""
    if not effects:
        return
    waiting = _damage_in(effects) if _chooses(effects) else []
    run(
        context,
        (e for e in effects if e not in waiting),
        must_pay=must_pay,
        extra_picks=extra_picks,
    )
    if context.play and not context.play.pending and not context.play.answers:
        run(context, waiting)


def finish_if_settled(context: MoveContext) -> None:
    play = context.play
    if play is None or play.pending:
        return
    outcome = context.move.outcome_of(play.band)
    if play.answers and not play.damaged_before_answers:
        run(context, _damage_in(outcome.effects))
    for option in options_taken(context) if play.answers else ():
        if _chooses(option.effects):
            run(context, _damage_in(option.effects))
    run(context, outcome.afterwards)


def pay_costs(context: MoveContext) -> None:
    if context.move.costs and not any(amendment.free for amendment in context.amendments):
        run(context, context.move.costs, must_pay=True, is_cost=True)


def run(
    context: MoveContext,
    effects: Iterable[do.Effect],
    *,
    must_pay: bool = False,
    is_cost: bool = False,
    extra_picks: int = 0,
    spending: Option | None = None,
) -> None:
    """Without `must_pay` the dice have fallen, so a use that is lacking refuses nothing."""
    effects = list(effects)
    context.work.count_effects(len(effects))
    for effect in filter(context.allows, effects):
        match effect:
            case do.Change():
                apply_change(context, effect, is_cost=is_cost)
            case do.Choose():
                offer(context, effect, extra_picks)
            case do.DealDamage():
                deal_damage(context, effect, [spending] if spending else options_taken(context))
            case do.GainHold():
                amount = context.amount(effect.amount) + sum(a.hold for a in context.amendments)
                carried.gain_hold(
                    context.work, context.character, context.move, amount, effect.until
                )
            case do.UseItem():
                for _ in range(min(context.amount(effect.count), MAX_LIST)):
                    _use(context, effect, must_pay)
            case do.AdjustRoll():
                resolve_again(context.work, adjust_roll(context, effect))
            case _:
                assert isinstance(effect, SheetEffect), "older spellings are translated on loading"
                apply_to_subjects(context, effect)


def _chooses(effects: Iterable[do.Effect]) -> bool:
    return any(isinstance(effect, do.Choose) for effect in effects)


def _damage_in(effects: Iterable[do.Effect]) -> list[do.Effect]:
    return [effect for effect in effects if isinstance(effect, do.DealDamage)]


def _use(context: MoveContext, effect: do.UseItem, must_pay: bool) -> None:
    context.work.count_effects(1)
    try:
        if effect.item:
            gear.use_item(context.work, context.character, effect.item)
        elif effect.tag:
            gear.use_tagged(context.work, context.character, effect.tag)
        elif context.weapon:
            gear.use_gear(context.work, context.character, context.weapon.id)
        else:
            raise Refusal(Code.WEAPON_REQUIRED, f"{context.cause} spends a use of its `weapon`.")
    except Refusal as refusal:
        if must_pay or refusal.code is Code.TOO_MANY_EVENTS:
            raise
        warn_of_no_effect(context)
