"""The GM's amendment of a roll."""

from uuid import UUID

from domain.dice import cup
from domain.play import rolling
from domain.play.conditions import Circumstances
from domain.play.resolution import resolve
from domain.play.second_thoughts import record_amendment, require_changeable, take_back
from domain.play.state import Term
from domain.refusals import Refusal
from domain.table import Table
from domain.values import Bonus, Name, Request, Statement


class Amend(Request):
    """`modifier` is added. `dice` and `stat` replace the roll's; its other modifiers stay."""

    reason: Statement
    modifier: Bonus = 0
    dice: cup.Faces | None = None
    stat: Name | None = None


def amend(table: Table, play_id: UUID, request: Amend) -> None:
    play = table.play(play_id)
    if not request.modifier and request.dice is None and request.stat is None:
        raise Refusal("nothing-to-amend", "Give a `modifier`, `dice` or a `stat`.")
    old = require_changeable(table, play)
    now = Circumstances.of(table, play)
    with table.within(play.id, play.secrecy):
        take_back(table, play)
        stat, terms = play.stat, list(old.modifiers)
        if request.stat and now.move.roll:
            stat = rolling.pick_stat(now, now.move.roll, request.stat)
            # The stat, or the bond that it stands in for, is always the first term.
            replaced = 1 if play.stat or (now.move.roll.bond and now.target_character) else 0
            terms[:replaced] = rolling.base_terms(now, now.move.roll, stat)[:1]
        if request.modifier:
            terms.append(Term(label="GM's amendment", value=request.modifier, kind="amendment"))
        throw = cup.Throw(faces=old.dropped + old.dice, source=old.source)
        if request.dice is not None:
            throw = table.throw(rolling.pools_for(old.mode), request.dice)
        roll = rolling.read_roll(throw, old.mode, terms, table.rules.bands_of(now.move))
        record_amendment(table, play, roll, stat=stat, by=None, reason=request.reason)
        resolve(now, table.plays[play.id])
