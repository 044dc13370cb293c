"""The picks that a half-filled form for a new character or a new level still has to show."""

from collections.abc import Iterable, Mapping, Sequence

from domain.kernel.values import Value
from domain.procedures.moves.context import MoveContext
from domain.procedures.picks import bundles_of, follow_picks, picks_due
from domain.rules.picks import Bundle, SheetPick
from domain.rules.ruleset import Ruleset


class PickOption(Value):
    """`gear` names the items that a bundle gives, once for each."""

    id: str
    name: str
    text: str
    gear: tuple[str, ...]


class AskedPick(Value):
    """Answer it in the request's `picks`, under `id`, with from `min` to `max` of its `options`."""

    id: str
    name: str
    text: str
    min: int
    max: int
    options: tuple[PickOption, ...]


def view_picks(
    context: MoveContext, picks: Iterable[SheetPick], answers: Mapping[str, Sequence[str]]
) -> list[AskedPick]:
    """An answer that is not on offer is passed over, since an earlier one may just have changed."""
    asked: list[AskedPick] = []

    def answer(pick: SheetPick, offered: list[str]) -> tuple[str, ...]:
        if most := picks_due(context, pick, len(offered)):
            asked.append(_view(context.rules, pick, offered, most))
        return tuple(each for each in offered if most and each in answers.get(pick.id, ()))

    follow_picks(context, picks, answer)
    return asked


def _view(rules: Ruleset, pick: SheetPick, offered: list[str], most: int) -> AskedPick:
    attribute, bundles = rules.attributes_of["character"].get(pick.id), bundles_of(pick)
    return AskedPick(
        id=pick.id,
        name=attribute.name if attribute else rules.name_of(pick.id),
        text=pick.text,
        min=0 if pick.up_to else most,
        max=most,
        options=tuple(_option(rules, each, bundles.get(each)) for each in offered),
    )


def _option(rules: Ruleset, option: str, bundle: Bundle | None) -> PickOption:
    name = rules.name_of(option)
    if bundle:
        text = bundle.text or " ".join(rules.move(move).text for move in bundle.moves)
        gear = tuple(rules.items_by_id[item].name for item in bundle.gear)
        return PickOption(id=option, name=name, text=text, gear=gear)
    described = rules.moves_by_id.get(option) or rules.items_by_id.get(option)
    return PickOption(id=option, name=name, text=described.text if described else "", gear=())
