"""Running a ruleset's effects: the outcome of a band, an option taken, a cost paid."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.character import carried, derived, gear
from domain.character.plays import Play
from domain.character.resources import mark_xp
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.procedures.moves import sheet_effects
from domain.procedures.moves.amendments import adjust_roll
from domain.procedures.moves.choices import offer
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.damage import deal_damage
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import effects as do
from domain.rules.bands import FAILURES
from domain.rules.moves import Option
from domain.rules.passives import ExtraOption
from domain.world.npcs import ChangedNpc, Npc, record_during_play


def resolve(context: MoveContext, play: Play) -> None:
    """Apply the outcome of the play's band."""
    work, move = context.work, context.move
    if move.roll:
        if play.band in FAILURES and move.roll.xp_on_miss and work.settings.xp_on_miss:
            mark_xp(work, context.character, 1, "miss", move.name)
        carried.release_hold(work, context.character, move, "replaced")
    effects = move.outcome_of(play.band).effects
    bonuses = derived.passives(context.state, work.rules, ExtraOption, context.situations)
    extra = sum(bonus.count for _, bonus in bonuses if bonus.move == move.id)
    run(context, effects, extra_options=extra)
    if extra and not any(isinstance(effect, do.Choose) for effect in effects):
        offer(context, do.Choose(count=extra))
    finish_if_settled(context)


def resolve_again(work: CampaignUnitOfWork, play: Play | None) -> None:
    """Apply the new outcome of a play whose roll has just been changed."""
    if play:
        with work.within(play.id, play.secrecy):
            resolve(MoveContext.of(work, play), play)


def finish_if_settled(context: MoveContext) -> None:
    play = context.play
    if play and not play.pending:
        run(context, context.move.outcome_of(play.band).afterwards)


def run(
    context: MoveContext,
    effects: Iterable[do.Effect],
    *,
    must_pay: bool = False,
    extra_options: int = 0,
    spending: Option | None = None,
) -> None:
    for effect in filter(context.allows, effects):
        match effect:
            case do.Choose():
                offer(context, effect, extra_options)
            case do.DealDamage():
                deal_damage(context, effect, [spending] if spending else _options_taken(context))
            case do.GainHold():
                _gain_hold(context, effect)
            case do.ReleaseHold():
                move = context.work.rules.move(effect.move)
                carried.release_hold(context.work, context.character, move, "ended")
            case do.UseItem():
                _use(context, effect, must_pay)
            case do.Expose():
                _expose(context, effect)
            case do.AdjustRoll():
                resolve_again(context.work, adjust_roll(context, effect))
            case _:
                for who in sheet_effects.recipients(context, effect):
                    sheet_effects.apply_to(context, who, effect, must_pay=must_pay)


def _options_taken(context: MoveContext) -> Sequence[Option]:
    answers = context.play.answers if context.play else ()
    taken = {(answer.list, option.id) for answer in answers for option in answer.options}
    return [option for option in context.move.options if (option.list, option.id) in taken]


def _gain_hold(context: MoveContext, effect: do.GainHold) -> None:
    if amount := context.amount(effect.amount):
        event = carried.GainedHold(move=context.move.id, move_name=context.move.name, amount=amount)
        context.work.record(context.character, event)


def _use(context: MoveContext, effect: do.UseItem, must_pay: bool) -> None:
    try:
        if effect.item:
            gear.use_item(context.work, context.character, effect.item)
        elif context.weapon:
            gear.use_gear(context.work, context.character, context.weapon.id)
        else:
            raise Refusal(
                Code.WEAPON_REQUIRED, f"{context.move.name} spends a use of its `weapon`."
            )
    except Refusal:
        if must_pay:
            raise


def _expose(context: MoveContext, effect: do.Expose) -> None:
    if context.target and context.target.kind == "npc":
        npc = context.work.load(Npc, context.target.id)
        if state := npc.state_or_none:
            exposed = replace(state, exposed=state.exposed + effect.value)
            record_during_play(context.work, npc, ChangedNpc(npc=exposed))
    else:
        run(
            context,
            [do.GiveModifier(to="target", applies="harm", lasts="ongoing", value=effect.value)],
        )
