"""Changing a roll afterwards, up to the point where its new outcome applies."""

from typing import Any

from msgspec.structs import replace

from domain.character.state import Character, CharacterState, Standing
from domain.log.event import Change
from domain.play.state import Party, Play, PlayEvent, Roll
from domain.refusals import Refusal
from domain.rules.effects import AdjustRoll
from domain.rules.terms import BandId
from domain.table import Table
from domain.world.npcs import ChangedNpc, Npc, record_during_play

_LONGEST_CHAIN = 8


class TookBackOutcome(PlayEvent):
    """What a play's outcome did to this character is taken back, leaving `standing`."""

    move_name: str
    standing: Standing

    def apply(self, state: CharacterState) -> CharacterState:
        return state.with_standing(self.standing)


class AmendedRoll(PlayEvent):
    """A roll changed after the fact: `by` a move, a `helper`'s or their own, or else by the GM."""

    move_name: str
    by: str | None
    helper: Party | None
    reason: str
    previous_total: int
    previous_band: BandId
    stat: str | None
    roll: Roll
    text: str

    def apply_at(self, state: CharacterState, change: Change[Any]) -> CharacterState:
        choices = tuple(each for each in state.choices if each.play_id != change.play_id)
        return replace(state, choices=choices)

    def onto(self, play: Play) -> Play:
        return replace(
            play,
            stat=self.stat,
            roll=self.roll,
            band=self.roll.band,
            text=self.text,
            pending=(),
            damage=None,
            adjusted_by=(*play.adjusted_by, self.by) if self.by else play.adjusted_by,
        )


def require_changeable(table: Table, play: Play) -> Roll:
    if play.roll is None:
        raise Refusal(
            "no-roll", f"That {play.move_name} rolled no dice, so there is none to change."
        )
    if obstacle := _obstacle(table, play):
        raise Refusal("play-settled", f"That roll can no longer be changed: {obstacle}.")
    return play.roll


def require_short_chain(table: Table, play: Play) -> None:
    """Help for a help for a help: changing the last may change them all, so there is an end."""
    link: Play | None = play
    for _ in range(_LONGEST_CHAIN):
        link = table.plays.get(link.about) if link and link.about else None
    if link:
        detail = f"That roll is the last of {_LONGEST_CHAIN} that each change the one before."
        raise Refusal("chain-too-long", detail)


def _obstacle(table: Table, play: Play) -> str | None:
    if play.answers or play.lapsed:
        return "one of its choices is closed"
    outcome = table.rules.move(play.move).outcome_of(play.band)
    if play.about and any(isinstance(e, AdjustRoll) for e in outcome.effects + outcome.afterwards):
        return "it has changed another roll"
    for then in table.aftermaths[play.id].after.values():
        if then.kind == "npc":
            if table.wake(Npc, then.id).held.state != then.state:
                return "someone that it affected has changed since"
        elif _sheet_part(state := table.character(then.id).state) != _sheet_part(then.state):
            return f"{state.name} has changed since"
    return None


def _sheet_part(state: Any) -> Any:
    return replace(state, choices=())


def take_back(table: Table, play: Play) -> None:
    """Put everyone that the outcome touched back as they were: not its inverse, but what was."""
    for before in table.aftermaths[play.id].before.values():
        state: Any = before.state
        if before.kind == "npc":
            record_during_play(table, table.wake(Npc, before.id), ChangedNpc(npc=state))
        elif (character := table.wake(Character, before.id)).state.standing != state.standing:
            event = TookBackOutcome(move_name=play.move_name, standing=state.standing)
            table.record(character, event)


def record_amendment(
    table: Table,
    play: Play,
    roll: Roll,
    *,
    stat: str | None,
    by: str | None,
    reason: str,
    helper: Party | None = None,
) -> None:
    assert play.roll is not None
    event = AmendedRoll(
        move_name=play.move_name,
        by=by,
        helper=helper,
        reason=reason,
        previous_total=play.roll.total,
        previous_band=play.roll.band,
        stat=stat,
        roll=roll,
        text=table.rules.move(play.move).outcome_of(roll.band).text,
    )
    table.record(table.character(play.character_id), event)
