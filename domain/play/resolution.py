"""Running a ruleset's effects: the outcome of a band, an option taken, a cost paid."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.character import carried, derived, gear
from domain.character.resources import mark_xp, spend_xp
from domain.character.state import Modifier
from domain.dice.cup import Throw
from domain.play import sheet_effects
from domain.play.choices import offer
from domain.play.conditions import Circumstances
from domain.play.damage import deal_damage
from domain.play.rolling import read_roll
from domain.play.second_thoughts import record_amendment, require_changeable, take_back
from domain.play.state import Play, Term
from domain.refusals import Missing, Refusal
from domain.rules import effects as do
from domain.rules.bands import FAILURES
from domain.rules.moves import Option
from domain.rules.passives import ExtraOption
from domain.world.npcs import ChangedNpc, Npc, record_during_play


def resolve(now: Circumstances, play: Play) -> None:
    """Apply the outcome of the play's band."""
    table, move = now.table, now.move
    if move.roll:
        if play.band in FAILURES and move.roll.xp_on_miss and table.settings.xp_on_miss:
            mark_xp(table, now.character, 1, "miss", move.name)
        carried.release_hold(table, now.character, move, "replaced")
    effects = move.outcome_of(play.band).effects
    bonuses = derived.passives(now.state, table.rules, ExtraOption, now.situations)
    extra = sum(bonus.count for _, bonus in bonuses if bonus.move == move.id)
    run(now, effects, extra_options=extra)
    if extra and not any(isinstance(effect, do.Choose) for effect in effects):
        offer(now, do.Choose(count=extra))
    finish_if_settled(now)


def finish_if_settled(now: Circumstances) -> None:
    play = now.play
    if play and not play.pending:
        run(now, now.move.outcome_of(play.band).afterwards)


def run(
    now: Circumstances,
    effects: Iterable[do.Effect],
    *,
    must_pay: bool = False,
    extra_options: int = 0,
    spending: Option | None = None,
) -> None:
    for effect in filter(now.allows, effects):
        match effect:
            case do.Choose():
                offer(now, effect, extra_options)
            case do.DealDamage():
                deal_damage(now, effect, [spending] if spending else _options_taken(now))
            case do.GainHold():
                _gain_hold(now, effect)
            case do.ReleaseHold():
                move = now.table.rules.move(effect.move)
                carried.release_hold(now.table, now.character, move, "ended")
            case do.UseItem():
                _use(now, effect, must_pay)
            case do.Expose():
                _expose(now, effect)
            case do.AdjustRoll():
                _adjust_roll(now, effect)
            case _:
                for who in sheet_effects.recipients(now, effect):
                    sheet_effects.apply_to(now, who, effect, must_pay=must_pay)


def _options_taken(now: Circumstances) -> Sequence[Option]:
    answers = now.play.answers if now.play else ()
    taken = {(answer.list, option.id) for answer in answers for option in answer.options}
    return [option for option in now.move.options if (option.list, option.id) in taken]


def _gain_hold(now: Circumstances, effect: do.GainHold) -> None:
    if amount := now.amount(effect.amount):
        event = carried.GainedHold(move=now.move.id, move_name=now.move.name, amount=amount)
        now.table.record(now.character, event)


def _use(now: Circumstances, effect: do.UseItem, must_pay: bool) -> None:
    try:
        if effect.item:
            gear.use_item(now.table, now.character, effect.item)
        elif now.weapon:
            gear.use_gear(now.table, now.character, now.weapon.id)
        else:
            raise Refusal("weapon-required", f"{now.move.name} spends a use of its `weapon`.")
    except Refusal:
        if must_pay:
            raise


def _expose(now: Circumstances, effect: do.Expose) -> None:
    if now.target and now.target.kind == "npc":
        npc = now.table.wake(Npc, now.target.id)
        if state := npc.held.state:
            exposed = replace(state, exposed=state.exposed + effect.value)
            record_during_play(now.table, npc, ChangedNpc(npc=exposed))
    else:
        run(
            now, [do.GiveModifier(to="target", applies="harm", lasts="ongoing", value=effect.value)]
        )


def _adjust_roll(now: Circumstances, effect: do.AdjustRoll) -> None:
    table, move = now.table, now.move
    label = move.name if move.target == "own-play" else f"{move.name} ({now.state.name})"
    if now.about is None:
        _pay_for_adjustment(now, effect)
        for who in sheet_effects.recipients(now, do.SheetEffect(to="target")):
            forward = Modifier(
                id=table.chance.new_id(),
                label=label,
                lasts="forward",
                value=effect.value,
                at_least=effect.at_least,
            )
            carried.gain_modifier(table, who, forward)
        return
    if (play := table.plays.get(now.about)) is None:
        raise Missing("play")
    if effect.once and move.id in play.adjusted_by:
        raise Refusal("once-per-roll", f"{move.name} has been used on that roll already.")
    old = require_changeable(table, play)
    with table.within(play.id, play.secrecy):
        take_back(table, play)
    _pay_for_adjustment(now, effect)
    with table.within(play.id, play.secrecy):
        term = Term(label=label, value=effect.value, kind="amendment", at_least=effect.at_least)
        throw = Throw(faces=old.dropped + old.dice, source=old.source)
        bands = table.rules.bands_of(table.rules.move(play.move))
        roll = read_roll(throw, old.mode, (*old.modifiers, term), bands)
        helper = None if now.character.id == play.character_id else table.mention(now.character.id)
        record_amendment(table, play, roll, stat=play.stat, by=move.id, reason=label, helper=helper)
        resolve(Circumstances.of(table, play), table.plays[play.id])


def _pay_for_adjustment(now: Circumstances, effect: do.AdjustRoll) -> None:
    now.require(effect.requires)
    spend_xp(now.table, now.character, effect.xp_cost, now.move.name)
