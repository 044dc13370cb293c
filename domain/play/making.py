"""Making a move."""

from typing import Any, TypedDict
from uuid import UUID

from msgspec import field
from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import require_mode_allowed
from domain.character.state import Character, CharacterState
from domain.dice.cup import Faces, Throw
from domain.log.event import Change
from domain.lookup import find_uuid, without
from domain.play import rolling
from domain.play.arguments import (
    TypedInputs,
    checked_inputs,
    party_for,
    require_fit_target,
    with_defaults,
)
from domain.play.conditions import Circumstances
from domain.play.damage import require_damage_dice_fit
from domain.play.resolution import resolve, run
from domain.play.second_thoughts import require_changeable, require_short_chain
from domain.play.state import Inputs, Party, Play, Roll, Targeted
from domain.refusals import Refusal
from domain.rules.moves import Move, RollRule
from domain.rules.passives import WaiveCosts
from domain.rules.terms import BandId
from domain.table import Table
from domain.values import Bonus, Mode, Name, Names, Request, Text, Visibility


class Declared(Targeted):
    move: str
    move_name: str
    about: UUID | None
    weapon: UUID | None
    situations: tuple[str, ...]
    inputs: Inputs
    damage_dice: Throw | None
    note: str | None
    text: str

    def opened(
        self, change: Change[Any], stat: str | None, roll: Roll | None, band: BandId | None
    ) -> Play:
        if change.play_id is None:
            raise ValueError("a move was made outside any play")
        return Play(
            id=change.play_id,
            seq=change.seq,
            character_id=change.originator_id,
            secrecy=change.secrecy,
            stat=stat,
            roll=roll,
            band=band,
            **{name: getattr(self, name) for name in Declared.__struct_fields__},
        )


class RolledMove(Declared):
    """A move was rolled. It used up the forward modifiers in `spent`, and any `harm_rolled`."""

    stat: str | None
    roll: Roll
    requested_mode: Mode | None
    spent: tuple[UUID, ...]
    harm_rolled: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(
            state,
            modifiers=without(state.modifiers, *self.spent),
            harm_to_roll=state.harm_to_roll - self.harm_rolled,
        )

    def fold_play(self, play: Play | None, change: Change[Any]) -> Play:
        return self.opened(change, self.stat, self.roll, self.roll.band)


class MadeMove(Declared):
    """A move was made without dice. `band` is set when the situation spared it its roll."""

    band: BandId | None

    def fold_play(self, play: Play | None, change: Change[Any]) -> Play:
        return self.opened(change, None, None, self.band)


class MakeMove(Request):
    """`play` is the roll to change, for the moves that do that. `dice` are physical dice."""

    stat: Name | None = None
    target: UUID | None = None
    play: UUID | None = None
    weapon: UUID | None = None
    dice: Faces | None = None
    damage_dice: Faces | None = None
    modifier: Bonus = 0
    mode: Mode | None = None
    situations: Names = ()
    inputs: TypedInputs = field(default_factory=dict)
    note: Text | None = None
    visibility: Visibility = "table"


def make_move(table: Table, character: Character, typed: str, request: MakeMove) -> UUID:
    move = table.rules.move(typed)
    require_move_open(character, move)
    require_mode_allowed(table.rules, request.mode)
    about = _play_to_change(table, character, move, request.play)
    if request.weapon:
        find_uuid(request.weapon, character.state.gear, "gear on this sheet")
    play_id = table.chance.new_id()
    now = Circumstances(
        table,
        character,
        move,
        play_id,
        target=_target(table, character, move, request.target, about),
        about=about.id if about else None,
        weapon_id=request.weapon,
        situations=table.rules.known_situations(request.situations),
        inputs=with_defaults(move, checked_inputs(move, request.inputs)),
        entered_damage_dice=request.damage_dice,
    )
    now.require(move.requires)
    # A public move aimed at a secret roll would give the roll away.
    secret = about is not None and about.secrecy.visibility == "gm"
    with table.within(play_id, table.actor.secrecy_for("gm" if secret else request.visibility)):
        pay_costs(now)
        table.record(character, _declare(now, request))
        resolve(now, table.plays[play_id])
    return play_id


def require_move_open(character: Character, move: Move) -> None:
    state = character.state
    if move.procedure:
        raise Refusal("has-own-route", f"{move.name} has its own route: see `href` in the moves.")
    if move.kind == "class" and move.id not in state.build.moves:
        raise Refusal("move-not-known", f"{state.name} does not have {move.name}.")
    if not move.playable:
        raise Refusal("passive-move", f"{move.name} always applies; it is not made.")
    character.require_status(move.statuses)


def pay_costs(now: Circumstances) -> None:
    if now.move.costs:
        waivers = derived.passives(now.state, now.table.rules, WaiveCosts, now.situations)
        if all(waiver.move != now.move.id for _, waiver in waivers):
            run(now, now.move.costs, must_pay=True)


def _play_to_change(
    table: Table, character: Character, move: Move, play_id: UUID | None
) -> Play | None:
    if play_id is None:
        if move.target == "own-play":
            raise Refusal("play-required", f"{move.name} needs the `play` whose roll it changes.")
        return None
    if not move.adjusts_rolls:
        raise Refusal("unexpected-field", f"{move.name} changes no roll. Leave out `play`.")
    play = table.play(play_id)
    if move.target == "own-play" and play.character_id != character.id:
        raise Refusal("not-own-play", f"{move.name} changes only the character's own roll.")
    require_changeable(table, play)
    require_short_chain(table, play)
    return play


def _target(
    table: Table, character: Character, move: Move, target_id: UUID | None, about: Play | None
) -> Party | None:
    if about and target_id not in (None, about.character_id):
        raise Refusal("wrong-target", "`target` must be the character who rolled `play`.")
    target = party_for(table, about.character_id if about else target_id)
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


def _declare(now: Circumstances, request: MakeMove) -> Declared:
    move, rule = now.move, now.move.roll
    damage_dice = None
    if request.damage_dice is not None:
        now.table.require_table_dice()
        require_damage_dice_fit(now, request.damage_dice)
        damage_dice = Throw(faces=request.damage_dice, source="table")
    shared = _Shared(
        target=now.target,
        move=move.id,
        move_name=move.name,
        about=now.about,
        weapon=now.weapon_id,
        situations=now.situations,
        inputs=now.inputs,
        damage_dice=damage_dice,
        note=request.note,
    )
    band = rule.skip.band if rule and rule.skip and rule.skip.situation in now.situations else None
    if rule and band is None:
        return _roll(now, rule, request, shared)
    if request.dice is not None or request.stat or request.modifier or request.mode:
        detail = f"{move.name} rolls nothing here. Leave out `dice`, `stat`, `modifier` and `mode`."
        raise Refusal("no-roll", detail)
    return MadeMove(band=band, text=move.outcome_of(band).text, **shared)


def _roll(now: Circumstances, rule: RollRule, request: MakeMove, shared: _Shared) -> RolledMove:
    stat = rolling.pick_stat(now, rule, request.stat)
    plan = rolling.plan_roll(now, rule, stat, request.modifier, request.mode)
    throw = now.table.throw(rolling.pools_for(plan.mode), request.dice)
    roll = rolling.read_roll(throw, plan.mode, plan.modifiers, now.table.rules.bands_of(now.move))
    return RolledMove(
        stat=stat,
        roll=roll,
        requested_mode=request.mode,
        spent=plan.spent,
        harm_rolled=now.state.harm_to_roll if rule.harm else 0,
        text=now.move.outcome_of(roll.band).text,
        **shared,
    )
