"""What a character can do now: enough to draw every move button without knowing the game."""

from collections.abc import Callable, Iterator
from typing import Literal
from uuid import UUID

from domain.character import advancement, legacy
from domain.character.carried import require_mode_allowed
from domain.character.state import Character
from domain.play import rolling
from domain.play.arguments import party_for, require_fit_target
from domain.play.conditions import Circumstances
from domain.play.making import pay_costs, require_move_open
from domain.play.state import Party, Term
from domain.refusals import Refusal
from domain.rules.moves import Procedure, RollRule
from domain.rules.terms import BandId
from domain.table import Table
from domain.values import Mode, Value
from projections.move_inputs import MoveInput, inputs_of


class Supposing(Value):
    """What the request for a move would say."""

    target: UUID | None
    stat: str | None
    situations: tuple[str, ...]
    modifier: int
    mode: Mode | None


class Chances(Value):
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    odds: dict[BandId, float]


class MoveView(Value):
    """`modifiers`, `mode` and `odds` are for `stat`: the move's own, the one supposed, or else
    the character's best. `by_stat` has them for every stat that the move may be rolled with.
    """

    id: str
    name: str
    kind: Literal["basic", "special", "class"]
    text: str
    available: bool
    why_not: str | None
    why_not_code: str | None
    href: str | None
    inputs: tuple[MoveInput, ...]
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    odds: dict[BandId, float] | None
    by_stat: tuple[Chances, ...]


def view_moves(
    new_table: Callable[[], Table], character_id: UUID, campaign_href: str, supposing: Supposing
) -> Iterator[MoveView]:
    """Each move is tried on a table of its own, by the very checks that would refuse it."""
    first = new_table()
    rules, state = first.rules, first.character(character_id).state
    require_mode_allowed(rules, supposing.mode)
    situations = rules.known_situations(supposing.situations)
    target = party_for(first, supposing.target)
    stat = rules.stat(supposing.stat).id if supposing.stat else None
    for move in rules.moves:
        if move.kind != "class" or move.id in state.build.moves:
            table = new_table()
            character = table.character(character_id)
            now = Circumstances(table, character, move, target=target, situations=situations)
            yield _view(now, _href(now, campaign_href), stat, supposing)


def _view(now: Circumstances, href: str | None, stat: str | None, supposing: Supposing) -> MoveView:
    move, rule = now.move, now.move.roll
    skipped = rule is not None and rule.skip is not None and rule.skip.situation in now.situations
    chances = _chances(now, rule, supposing) if rule and not skipped else []
    shown = next((each for each in chances if stat and each.stat == stat), None)
    if shown is None and rule and chances:
        best = max(chances, key=lambda each: sum(term.value for term in each.modifiers))
        shown = best if rolling.needs_stat(rule) else chances[0]
    inputs = tuple(inputs_of(now))
    refusal = _refusal(now)
    return MoveView(
        id=move.id,
        name=move.name,
        kind=move.kind,
        text=move.text,
        available=refusal is None,
        why_not=refusal.detail if refusal else None,
        why_not_code=refusal.code if refusal else None,
        href=href,
        inputs=inputs,
        stat=shown.stat if shown else None,
        modifiers=shown.modifiers if shown else (),
        mode=shown.mode if shown else None,
        odds=shown.odds if shown else None,
        by_stat=tuple(chances),
    )


def _chances(now: Circumstances, rule: RollRule, supposing: Supposing) -> list[Chances]:
    bands = now.table.rules.bands_of(now.move)
    chances = []
    for stat in rolling.stats_offered(now, rule):
        plan = rolling.plan_roll(now, rule, stat, supposing.modifier, supposing.mode)
        odds = rolling.odds(plan.mode, plan.modifiers, bands)
        chances.append(Chances(stat=stat, modifiers=plan.modifiers, mode=plan.mode, odds=odds))
    return chances


def _href(now: Circumstances, campaign_href: str) -> str | None:
    move, session = now.move, now.table.game.open_session
    character_href = f"{campaign_href}/characters/{now.character.id}"
    if move.procedure == "end-of-session":
        return f"{campaign_href}/sessions/{session.number}/end" if session else None
    if move.procedure:
        return f"{character_href}/{move.procedure}"
    return f"{character_href}/moves/{move.id}" if move.playable else None


def _require_open_session(table: Table, character: Character) -> None:
    if table.game.open_session is None:
        raise Refusal("no-open-session", "No session is open.")


_PROCEDURES: dict[Procedure, Callable[[Table, Character], None]] = {
    "end-of-session": _require_open_session,
    "level-up": advancement.require_ready_to_level,
    "save-legacy": legacy.save_legacy,
    "respawn": lambda table, character: legacy.respawn(table, character, legacy.Respawn()),
}


def _refusal(now: Circumstances) -> Refusal | None:
    try:
        if now.move.procedure:
            _PROCEDURES[now.move.procedure](now.table, now.character)
        else:
            require_move_open(now.character, now.move)
            _require_for_some_target(now)
            pay_costs(now)
    except Refusal as refusal:
        return refusal
    return None


def _require_for_some_target(now: Circumstances) -> None:
    """A move that needs another character is available if it can be made on any of them."""
    if now.target or now.move.target != "other-character":
        require_fit_target(now.move, now.character.id, now.target)
        now.require(now.move.requires)
        return None
    refusal = Refusal("target-required", f"{now.move.name} needs another character.")
    for other in now.table.roster():
        if other is not now.character:
            now.target = Party(id=other.id, name=other.state.name)
            try:
                return now.require(now.move.requires)
            except Refusal as this_one:
                refusal = this_one
    raise refusal
