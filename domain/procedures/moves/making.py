"""Making a move, and amending one."""

from typing import TypedDict
from uuid import UUID

from msgspec import field

from domain.character import derived
from domain.character.carried import require_mode_allowed
from domain.character.play_events import Declared, MadeMove, RolledMove
from domain.character.plays import Inputs, Play
from domain.character.state import Character
from domain.dice.throws import Faces, Throw
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find_uuid
from domain.kernel.names import GearId, PartyId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Bonus, Mode, Name, Names, Request, Text, Visibility
from domain.procedures.moves import rolling
from domain.procedures.moves.amendments import (
    Amend,
    amend_roll,
    require_changeable,
    require_short_chain,
)
from domain.procedures.moves.answering import answer_again
from domain.procedures.moves.arguments import (
    TypedInputs,
    checked_inputs,
    party_for,
    require_fit_target,
    with_defaults,
)
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.damage import require_damage_dice_fit
from domain.procedures.moves.oversights import warn_of_oversights
from domain.procedures.moves.resolution import pay_costs, resolve, resolve_again
from domain.procedures.triggers import run_triggers
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.expectations import expectations_of
from domain.rules.moves import Move, RollRule
from domain.rules.rolls import read_roll, shape_of
from domain.rules.ruleset import Ruleset


class MakeMove(Request):
    """`play` is the roll to change, for the moves that do that. `dice` are physical dice.

    `effect_dice` are the faces of any dice that its effects roll, in the order that they do.
    """

    stat: Name | None = None
    target: PartyId | None = None
    play: UUID | None = None
    weapon: GearId | None = None
    dice: Faces | None = None
    damage_dice: Faces | None = None
    effect_dice: Faces | None = None
    modifier: Bonus = 0
    mode: Mode | None = None
    situations: Names = ()
    inputs: TypedInputs = field(default_factory=dict)
    note: Text | None = None
    visibility: Visibility = "table"


def make_move(
    work: CampaignUnitOfWork, character: Character, typed: str, request: MakeMove
) -> UUID:
    move = work.rules.move(typed)
    require_move_open(work.rules, character, move)
    require_mode_allowed(work.rules, request.mode)
    about = _play_to_change(work, character, move, request.play)
    if request.weapon:
        find_uuid(request.weapon, character.state.gear, "gear on this sheet")
    play_id = work.chance.new_id()
    context = MoveContext(
        work,
        character,
        move,
        play_id,
        target=_target(work, character, move, request.target, about),
        about=about.id if about else None,
        weapon_id=request.weapon,
        situations=work.rules.known_situations(request.situations),
        entered_damage_dice=request.damage_dice,
    )
    context.inputs = with_defaults(context, checked_inputs(context, request.inputs))
    work.enter_effect_dice(request.effect_dice)
    context.require(move.requirements_to("make"))
    warn_of_oversights(context, expectations_of(work.rules).of_move[move.id])
    # A public move aimed at a secret roll would give the roll away.
    secret = about is not None and about.secrecy.visibility == "gm"
    with work.within(play_id, work.actor.secrecy_for("gm" if secret else request.visibility)):
        pay_costs(context)
        # Now, so that amending the roll does not take back what its costs set off.
        run_triggers(work)
        work.record(character, _declare(context, request))
        # The move is amended afresh, since an amendment's `when` may read the roll.
        context.amend(move)
        resolve(context, work.plays[play_id])
    return play_id


def amend_move(work: CampaignUnitOfWork, play_id: UUID, request: Amend) -> None:
    old = work.play(play_id)
    resolve_again(work, amend_roll(work, play_id, request))
    if old.answers:
        run_triggers(work)
        answer_again(work, old)


def require_move_open(rules: Ruleset, character: Character, move: Move) -> None:
    state = character.state
    if move.procedure:
        raise Refusal(
            Code.HAS_OWN_ROUTE, f"{move.name} has its own route: see `href` in the moves."
        )
    if move.kind == "class" and move.id not in derived.moves(state, rules):
        raise Refusal(Code.MOVE_NOT_KNOWN, f"{state.name} does not have {move.name}.")
    if not move.playable:
        raise Refusal(Code.PASSIVE_MOVE, f"{move.name} always applies; it is not made.")
    character.require_status(move.statuses)
    if any(choice.blocks == move.id for choice in state.choices):
        raise Refusal(
            Code.CHOICE_PENDING,
            f"{state.name}'s last {move.name} waits for a choice. Answer that first.",
        )


def _play_to_change(
    work: CampaignUnitOfWork, character: Character, move: Move, play_id: UUID | None
) -> Play | None:
    if play_id is None:
        if move.target == "own-play":
            raise Refusal(
                Code.PLAY_REQUIRED, f"{move.name} needs the `play` whose roll it changes."
            )
        return None
    if not move.adjusts_rolls:
        raise Refusal(Code.UNEXPECTED_FIELD, f"{move.name} changes no roll. Leave out `play`.")
    play = work.play(play_id)
    if move.target == "own-play" and play.character_id != character.id:
        raise Refusal(Code.NOT_OWN_PLAY, f"{move.name} changes only the character's own roll.")
    require_changeable(work, play)
    require_short_chain(work, play)
    return play


def _target(
    work: CampaignUnitOfWork,
    character: Character,
    move: Move,
    target_id: UUID | None,
    about: Play | None,
) -> Party | None:
    if about and target_id not in (None, about.character_id):
        raise Refusal(Code.WRONG_TARGET, "`target` must be the character who rolled `play`.")
    target = party_for(work, about.character_id if about else target_id)
    require_fit_target(move, character.id, target)
    return target


class _Shared(TypedDict):
    target: Party | None
    move: str
    move_name: str
    about: UUID | None
    weapon: UUID | None
    situations: tuple[str, ...]
    inputs: Inputs
    damage_dice: Throw | None
    note: str | None


def _declare(context: MoveContext, request: MakeMove) -> Declared:
    move, rule = context.move, context.move.roll
    damage_dice = None
    if request.damage_dice is not None:
        context.work.require_table_dice()
        require_damage_dice_fit(context, request.damage_dice)
        damage_dice = Throw(faces=request.damage_dice, source="table")
    shared = _Shared(
        target=context.target,
        move=move.id,
        move_name=move.name,
        about=context.about,
        weapon=context.weapon_id,
        situations=context.situations,
        inputs=context.inputs,
        damage_dice=damage_dice,
        note=request.note,
    )
    band = (
        rule.skip.band if rule and rule.skip and rule.skip.situation in context.situations else None
    )
    if rule and band is None:
        return _roll(context, rule, request, shared)
    if request.dice is not None or request.stat or request.modifier or request.mode:
        detail = f"{move.name} rolls nothing here. Leave out `dice`, `stat`, `modifier` and `mode`."
        raise Refusal(Code.NO_ROLL, detail)
    return MadeMove(band=band, text=move.outcome_of(band).text, **shared)


def _roll(context: MoveContext, rule: RollRule, request: MakeMove, shared: _Shared) -> RolledMove:
    stat = rolling.pick_stat(context, rule, request.stat)
    plan = rolling.plan_roll(context, rule, stat, request.modifier, request.mode)
    shape = shape_of(context.rules, context.move)
    throw = context.work.throw(shape.all_pools(plan.mode), request.dice)
    roll = read_roll(shape, throw, plan.mode, plan.modifiers)
    return RolledMove(
        stat=stat,
        roll=roll,
        requested_mode=request.mode,
        spent=plan.spent,
        harm_rolled=context.state.harm_to_roll if rule.harm else 0,
        text=context.move.outcome_of(roll.band).text,
        **shared,
    )
