"""One readable sentence for each event, in the game's own names and terms."""

from domain.campaign import scenes, sessions, setup
from domain.campaign.attributes import ChangedCampaignAttribute
from domain.campaign.setup import AdoptedRuleset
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
from domain.character.changes import ChangedAttribute, ChangedStat
from domain.character.play_events import (
    AmendedRoll,
    Chose,
    DealtDamage,
    LapsedChoice,
    MadeMove,
    OfferedChoice,
    RolledForEffect,
    RolledMove,
    SpentHold,
    TookBackOutcome,
)
from domain.character.state import Modifier
from domain.character.whereabouts import Moved
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Party
from domain.kernel.event import Rewound
from domain.rules.attribute_values import AttributeChanged, Cause
from domain.rules.ruleset import Ruleset
from domain.world import clocks, notes, npcs, rolls, things
from projections.words import (
    BANDS,
    aside,
    change_in_words,
    closed,
    counted,
    indefinite,
    listed,
    name_of_gift,
)


def sentence(entry: AnyEntry, rules: Ruleset) -> str:
    name, actor = entry.name or "", entry.actor.name
    return closed(
        _of_play(entry.data, name, rules)
        or _of_carrying(entry.data, name, rules)
        or _of_health(entry.data, name, rules)
        or _of_growth(entry.data, name, actor, rules)
        or _of_fields(entry.data, name, rules)
        or _of_bonds(entry.data, name)
        or _of_campaign(entry.data, name, actor, rules)
        or _of_world(entry.data, name, actor, rules)
        or _of_rewind(entry)
    )


def _of_play(event: object, who: str, rules: Ruleset) -> str | None:
    match event:
        case RolledMove(roll=roll):
            aimed = f"{event.move_name}{_aimed('on', event.target)}"
            return f"{who} rolled {roll.total} for {aimed}: {BANDS[roll.band]}"
        case MadeMove():
            return f"{who} used {event.move_name}{_aimed('on', event.target)}"
        case OfferedChoice(choice=choice):
            chooser = {"player": who, "gm": "The GM", "target": f"{who}'s target"}[choice.chooser]
            return f"{chooser} has {counted(choice.max, 'option')} to pick for {event.move_name}"
        case Chose(answer=answer):
            picked = " ".join(closed(option.text) for option in answer.options)
            return f"Picked for {who}'s {event.move_name}: {picked}{aside(answer.text)}".rstrip()
        case LapsedChoice():
            return f"A choice on one of {who}'s moves lapsed unanswered"
        case DealtDamage():
            dealt = f"{event.damage.total} damage{_aimed('to', event.target)}"
            return f"{who} dealt {dealt} with {event.move_name}"
        case TookBackOutcome():
            return f"What {event.move_name} did to {who} was taken back"
        case AmendedRoll(roll=roll):
            change = f"went from {event.previous_total} to {roll.total}, {BANDS[roll.band]}"
            return f"{who}'s {event.move_name} {change}{aside(event.reason)}"
        case SpentHold():
            bought = (
                f"{closed(event.option_text)}{aside(event.target.name if event.target else None)}"
            )
            return f"{who} spent 1 {rules.terms.hold} from {event.move_name}: {bought}"
    return None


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
            return f"{who} gained {event.gear.name}{_aimed('from', event.from_)}"
        case gear.ChangedGear():
            return (
                f"{who}'s {event.gear.name} changed{'' if event.gear.worn else ' and is not worn'}"
            )
        case gear.UsedGear():
            return f"{who} used {event.gear.name}, leaving {counted(event.gear.uses or 0, 'use')}"
        case gear.LostGear():
            return (
                f"{who} {'gave' if event.to else 'lost'} {event.gear.name}{_aimed('to', event.to)}"
            )
        case resources.ChangedBarter(amount=amount):
            verb = "gained" if amount > 0 else "paid"
            return f"{who} {verb} {abs(amount)} {rules.terms.barter}{aside(event.reason)}"
        case resources.ChangedMeter():
            verb = "rose" if event.amount > 0 else "fell"
            return f"{who}'s {event.name} {verb} to {event.level}{aside(event.reason)}"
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


def _of_growth(event: object, who: str, actor: str, rules: Ruleset) -> str | None:
    match event:
        case creation.CreatedCharacter(origin=origin):
            class_ = (
                f" the {rules.name_of(origin.class_, rules.classes_by_id)}" if origin.class_ else ""
            )
            return f"{event.name}{class_} joined the story"
        case creation.DescribedCharacter():
            return f"{who}'s description changed"
        case resources.MarkedXP():
            why = {"miss": f"for missing {event.reason}", "bond": "for resolving a bond"}
            reason = f" {why[event.source]}" if event.source in why else aside(event.reason)
            return f"{who} marked {event.amount} {rules.terms.xp}{reason}"
        case resources.SpentXP():
            return f"{who} spent {event.amount} {rules.terms.xp} on {event.reason}"
        case advancement.LeveledUp(advancement=taken):
            gift = name_of_gift(taken, rules)
            gained = f"{event.advancement_name}{aside(gift or taken.note)}"
            return f"{who} reached level {event.level}: {gained}"
        case legacy.SavedLegacy():
            return f"{who} saved their legacy at level {event.level}{_at(event.place)}"
        case legacy.Respawned():
            xp = f"{event.xp_lost} {rules.terms.xp}"
            lost = f"losing {counted(len(event.lost), 'advancement')} and {xp}"
            return f"{who} respawned at level {event.level}{_at(event.where.place)}, {lost}"
        case corrections.CorrectedSheet():
            fields = listed(change.field for change in event.changes)
            return f"{actor} corrected {who}'s {fields}{aside(event.reason)}"
    return None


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
            what = f"{whose}{event.name}{_aimed('towards', other)}"
            return f"{what} {change}{_why(event.because, event.reason)}"
    return None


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


def _of_campaign(event: object, name: str, actor: str, rules: Ruleset) -> str | None:
    match event:
        case setup.CreatedCampaign():
            return f"{actor} founded {event.name}"
        case setup.RenamedCampaign():
            return f"{actor} renamed the campaign {event.name}"
        case setup.ChangedSettings(settings=settings):
            misses = f"misses mark {'' if settings.xp_on_miss else 'no '}{rules.terms.xp}"
            return f"{actor} changed the settings: {misses}; table dice: {settings.table_dice}"
        case AdoptedRuleset():
            return f"The campaign plays {event.name}, version {event.version}"
        case sessions.SessionStarted():
            return f"Session {event.number} began{f': {event.title}' if event.title else ''}"
        case sessions.SessionChanged():
            return f"{actor} changed the title or attendance of session {event.number}"
        case sessions.SessionEnded():
            return f"Session {event.number} ended"
        case scenes.SceneStarted():
            return f"A scene opened{_at(event.scene.place)}"
        case scenes.SceneChanged():
            return f"{actor} changed the scene{_at(event.scene.place)}"
        case Moved(where=where):
            return f"{name} is{_at(where.place)}" if where.place else f"{name} left the scene"
    return None


def _of_world(event: object, name: str, actor: str, rules: Ruleset) -> str | None:
    match event:
        case things.Removed(hidden=True):
            return f"{actor} hid {name or 'a note'} from the table"
        case npcs.AddedNpc():
            return f"{name} entered the story"
        case npcs.RevealedNpc():
            return f"{name} was revealed"
        case npcs.ChangedNpc():
            return f"{name} changed"
        case npcs.HarmedNpc():
            left = f"{event.npc.health} {rules.terms.health}"
            return f"{name} suffered {event.suffered} {rules.terms.harm} and has {left}"
        case npcs.RemovedNpc():
            return f"{name} left the story"
        case clocks.ClockShown(clock=clock):
            verb = {clocks.AddedClock: "started", clocks.RevealedClock: "was revealed"}
            state = f"at {clock.filled} of {clock.segments}"
            return f'The clock "{clock.name}" {verb.get(type(event), "stands")} {state}'
        case clocks.RemovedClock():
            return f'The clock "{name}" was put away'
        case notes.NoteShown(note=note):
            verbs = {notes.AddedNote: "noted", notes.RevealedNote: "revealed a note"}
            return f"{actor} {verbs.get(type(event), 'changed a note')}: {note.text}"
        case notes.RemovedNote():
            return f"{actor} struck out a note"
        case rolls.RolledDice():
            return f"{actor} rolled {event.roll.total} on {event.roll.roll}{aside(event.note)}"
    return None


def _of_rewind(entry: AnyEntry) -> str:
    event = entry.data
    if not isinstance(event, Rewound):
        raise NotImplementedError(f"{entry.type} has no sentence")
    what = "the campaign" if entry.aggregate == "campaign" else entry.name or f"a {entry.aggregate}"
    where = f"to event {event.to}" if event.to_version else "out of the story"
    verb = "undid a command, and so rewound" if event.undoes else "rewound"
    return f"{entry.actor.name} {verb} {what} {where}{aside(event.reason)}"


def _aimed(preposition: str, party: Party | None) -> str:
    return f" {preposition} {party.name}" if party else ""


def _at(place: str | None) -> str:
    return f" at {place}" if place else ""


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
