"""Sentences about what changes on a sheet."""

from typing import Any

from domain.campaign.attributes import ChangedCampaignAttribute
from domain.character import (
    advancement,
    bonds,
    carried,
    corrections,
    creation,
    debilities,
    gear,
    health,
    legacy,
    resources,
)
from domain.character.build import Advancement
from domain.character.changes import ChangedAttribute, ChangedStat
from domain.character.play_events import (
    RolledForEffect,
)
from domain.character.state import Gear, Modifier
from domain.history.envelope import AnyEntry
from domain.rules.attribute_values import AttributeChanged, Cause
from domain.rules.ruleset import Ruleset
from projections.sentences.edits import (
    changes,
    from_to,
    gained_and_lost,
    joined,
    old_values_of,
    renaming,
    shown,
)
from projections.sentences.phrases import aimed, at
from projections.words import (
    aside,
    change_in_words,
    counted,
    indefinite,
    listed,
    name_of_gift,
)


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, who = entry.data, entry.name or ""
    return (
        _of_edit(entry, who, rules)
        or _of_carrying(event, who, rules)
        or _of_health(event, who, rules)
        or _of_growth(event, who, entry.actor.name, rules)
        or _of_fields(event, who, rules)
        or _of_bonds(event, who)
    )


def _of_edit(entry: AnyEntry, who: str, rules: Ruleset) -> str:
    """Empty unless it is known what the edit replaced."""
    match entry.data:
        case creation.DescribedCharacter(name=name):
            return joined(*renaming(entry, name), *changes(entry, name, rules, but=["name"]))
        case gear.ChangedGear(gear=piece):
            told = changes(entry, f"{who}'s {piece.name}", rules, but=["name", "uses_each"])
            return joined(*renaming(entry, piece.name, f"{who}'s "), *told)
        case bonds.RewroteBond(bond=bond, other=other) if was := old_values_of(entry):
            words = from_to(was["text"], bond.text) if "text" in was else shown(bond.text)
            told = changes(entry, "The bond", rules, but=["text"])
            return joined(f"{who} rewrote a bond with {other.name}: {words}", *told)
    return ""


def _of_carrying(event: object, who: str, rules: Ruleset) -> str | None:
    match event:
        case carried.GainedModifier(modifier=modifier):
            return f"{who} took {_modifier(modifier, rules)}"
        case carried.LostModifier(modifier=modifier):
            return f"{who} no longer has {_modifier(modifier, rules)}"
        case carried.GainedHold():
            return f"{who} holds {event.amount} for {event.move_name}"
        case carried.LostHold():
            return f"{who} lost {event.amount} {rules.terms.hold} for {event.move_name}"
        case carried.GainedMarker(marker=marker):
            return f"{who} counts as {marker.id.replace('-', ' ')}"
        case carried.LostMarker(marker=marker):
            return f"{who} no longer counts as {marker.id.replace('-', ' ')}"
        case gear.GainedGear():
            return f"{who} gained {_how_many(event.gear)}{aimed('from', event.from_)}"
        case gear.ChangedGear():
            worn = "" if event.gear.worn else " and is not worn"
            return f"{who}'s {_how_many(event.gear)} changed{worn}"
        case gear.UsedGear():
            return f"{who} used {event.gear.name}, leaving {counted(event.gear.uses_left, 'use')}"
        case gear.LostGear():
            verb = "gave" if event.to else "lost"
            return f"{who} {verb} {_how_many(event.gear)}{aimed('to', event.to)}"
        case resources.ChangedBarter(amount=amount):
            verb = "gained" if amount > 0 else "paid"
            return f"{who} {verb} {abs(amount)} {rules.terms.barter}{aside(event.reason)}"
        case resources.ChangedMeter():
            verb = "rose" if event.amount > 0 else "fell"
            span = from_to(event.level - event.amount, event.level)
            return f"{who}'s {event.name} {verb} {span}{aside(event.reason)}"
    return None


def _of_health(event: object, who: str, rules: Ruleset) -> str | None:
    match event:
        case health.SufferedHarm():
            harm = f"{event.suffered} {'returning ' if event.unmasked else ''}{rules.terms.harm}"
            left = (
                "is dying"
                if event.status == "dying"
                else f"has {event.health} {rules.terms.health}"
            )
            return f"{who} suffered {harm}{aside(event.source)} and {left}"
        case health.Healed():
            for_now = ", for now" if event.masked else ""
            return f"{who} healed {event.amount}, to {event.health} {rules.terms.health}{for_now}"
        case health.ClearedMaskedHarm():
            return f"{who}'s patched wounds healed for good"
        case health.ChangedStatus():
            return f"{who} is {event.status}"
        case health.Died():
            return f"{who} died{aside(event.cause)}"
        case debilities.GainedDebility():
            return f"{who} has {indefinite(rules.terms.debility)}: {event.debility.text}"
        case debilities.LostDebility():
            return f"{who} is rid of {indefinite(rules.terms.debility)}: {event.debility.text}"
    return None


def arrival(event: creation.CreatedCharacter, name: str | None, joined: str, rules: Ruleset) -> str:
    class_ = event.first_state().build.class_
    title = f" the {rules.name_of(class_, rules.classes_by_id)}" if class_ else ""
    past = f" in mid-career, at level {event.career.level}" if event.career else ""
    return f"{name}{title} joined the {joined}{past}"


def _of_growth(event: object, who: str, actor: str, rules: Ruleset) -> str | None:
    match event:
        case creation.CreatedCharacter():
            return arrival(event, event.name, "story", rules)
        case bonds.RestoredTies():
            return f"{who} took up old ties with {event.other.name}"
        case creation.DescribedCharacter():
            return f"{who}'s description changed"
        case creation.RemovedCharacter():
            return f"{actor} removed {who} from the campaign"
        case resources.MarkedXP():
            return f"{who} marked {event.amount} {rules.terms.xp}{_earned_by(event, rules)}"
        case resources.SpentXP():
            return f"{who} spent {event.amount} {rules.terms.xp} on {event.reason}"
        case advancement.LeveledUp(advancement=taken):
            gift = name_of_gift(taken, rules)
            gained = f"{event.advancement_name}{aside(gift or taken.note)}"
            return f"{who} reached level {event.level}: {gained}"
        case legacy.SavedLegacy():
            return f"{who} saved their legacy at level {event.level}{at(event.place)}"
        case legacy.Respawned():
            gone = [_what_it_gave(each, rules) for each in reversed(event.lost)]
            gone += [f"{event.xp_lost} {rules.terms.xp}"] if event.xp_lost else []
            lost = f"losing {listed(gone) or 'nothing'}"
            return f"{who} respawned at level {event.level}{at(event.where.place)}, {lost}"
        case corrections.CorrectedSheet():
            fields = "; ".join(correction_in_words(change, rules) for change in event.changes)
            return f"{actor} corrected {who}'s {fields}{aside(event.reason)}"
    return None


def _what_it_gave(taken: Advancement, rules: Ruleset) -> str:
    if gift := name_of_gift(taken, rules):
        return f"the {gift} class" if taken.class_ else f"a point of {gift}" if taken.stat else gift
    return f'"{taken.note or _slot_name(taken.advancement, rules)}"'


def _slot_name(slot: str, rules: Ruleset) -> str:
    return next((each.name for each in rules.advancements if each.id == slot), slot)


def correction_in_words(change: corrections.Corrected, rules: Ruleset) -> str:
    field, old, new, terms = change.field, change.before, change.after, rules.terms
    if field.startswith("stats.") and isinstance(old, int) and isinstance(new, int):
        stat = rules.name_of(field.removeprefix("stats."), rules.stats_by_id)
        return f"{stat} from {old:+} to {new:+}"
    labels = {
        "xp": terms.xp,
        "health.current": terms.health,
        "health.max": f"maximum {terms.health}",
    }
    label = labels.get(field, field.replace("_", " "))
    if isinstance(old, tuple) and isinstance(new, tuple):
        if field == "moves":
            old, new = (tuple(rules.name_of(m, rules.moves_by_id) for m in s) for s in (old, new))
        if field == "advancements":
            old, new = (tuple(_advancement(each, rules) for each in s) for s in (old, new))
        return f"{label}, which {gained_and_lost(old, new)}"
    if field == "class":
        old, new = (c and rules.name_of(str(c), rules.classes_by_id) for c in (old, new))
    return f"{label} {from_to(old, new)}"


def _earned_by(event: resources.MarkedXP, rules: Ruleset) -> str:
    match event.source:
        case "miss":
            return f" for missing {event.reason}"
        case "bond":
            return " for resolving a bond"
        case "session" if event.reason:
            # The questions are stored by their ids, as "learned, overcame".
            texts = {each.id: each.text for each in rules.questions}
            asked = (f'"{texts.get(each, each)}"' for each in event.reason.split(", "))
            return f" for a yes to {listed(asked)}"
    return aside(event.reason)


def _advancement(stored: str, rules: Ruleset) -> str:
    """A correction stores it by ids, as "level 2: stat might"."""
    level, _, rest = stored.partition(": ")
    slot, _, gift = rest.partition(" ")
    first, space, more = gift.partition(" ")
    for kind in (rules.stats_by_id, rules.moves_by_id, rules.classes_by_id):
        if first in kind:
            gift = f"{kind[first].name}{space}{more}"
    return f"{level}: {_slot_name(slot, rules)}{aside(gift)}"


def _of_fields(event: object, who: str, rules: Ruleset) -> str | None:
    match event:
        case RolledForEffect():
            return f"{who} rolled {event.roll.total} on {event.roll.roll} for {event.cause}"
        case ChangedStat():
            change = f"went from {event.before:+} to {event.value:+}"
            return f"{who}'s {event.name} {change}{_why(event.because, event.reason)}"
        case AttributeChanged():
            other = event.with_ if isinstance(event, ChangedAttribute) else None
            whose = "" if isinstance(event, ChangedCampaignAttribute) else f"{who}'s "
            change = change_in_words(event.attribute, event.before, event.value, rules)
            if isinstance(event.before, str) and event.before and not _is_first_pick(event, rules):
                change += f", where it was {shown(_option_named(event, rules))}"
            what = f"{whose}{event.name}{aimed('towards', other)}"
            return f"{what} {change}{_why(event.because, event.reason)}"
    return None


def _is_first_pick(event: AttributeChanged[Any], rules: Ruleset) -> bool:
    """A class's pick replaces the game's default, which the character never had in the story."""
    by_class = event.because == "rules" and any(c.name == event.reason for c in rules.classes)
    default = (event.attribute, event.before)
    return by_class and any((each.id, each.start) == default for each in rules.attributes)


def _option_named(event: AttributeChanged[Any], rules: Ruleset) -> str:
    """What the attribute was: free text as it is, and an option by its name."""
    options = (each.options for each in rules.attributes if each.id == event.attribute)
    before = str(event.before)
    return rules.name_of(before) if any(before in each for each in options) else before


def _why(because: Cause, reason: str | None) -> str:
    return aside({"reset": "reset", "taken-back": f"{reason}, taken back"}.get(because, reason))


def _of_bonds(event: object, who: str) -> str | None:
    if not isinstance(event, bonds.BondEvent):
        return None
    bond = f'bond with {event.other.name}: "{event.bond.text}"'
    match event:
        case bonds.WroteBond():
            return f"{who} wrote a {bond}"
        case bonds.RewroteBond():
            return f"{who} rewrote a {bond}"
        case bonds.ErasedBond():
            return f"{who} struck out a {bond}"
        case bonds.ProposedResolution():
            return f"{who} proposed resolving a {bond}"
        case bonds.BondResolved():
            return f"{who} resolved a {bond}"
    return f"{who} has not resolved their {bond}"


def _modifier(modifier: Modifier, rules: Ruleset) -> str:
    if modifier.at_least is not None:
        size = f"a total of at least {modifier.at_least}"
    else:
        size = listed(
            filter(None, [f"{modifier.value:+}" if modifier.value else "", modifier.mode])
        )
    scope = (
        (modifier.move and rules.name_of(modifier.move, rules.moves_by_id))
        or (modifier.stat and rules.name_of(modifier.stat, rules.stats_by_id))
        or (modifier.class_ and f"{rules.name_of(modifier.class_, rules.classes_by_id)} moves")
    )
    if modifier.percent != 100:
        size = listed(filter(None, [size, f"\u00d7{modifier.percent / 100:g}"]))
    aim = {
        "damage": " to damage dealt",
        "armour": f" to {rules.terms.armour}",
        "harm": f" to {rules.terms.harm} suffered",
    }.get(modifier.applies)
    aim = aim or (f" to {scope}" if scope else "")
    return f"{size} {modifier.lasts}{aim} ({modifier.label})" if size else f'"{modifier.label}"'


def _how_many(piece: Gear) -> str:
    return f"{piece.name} \u00d7{piece.quantity}" if piece.quantity > 1 else piece.name
