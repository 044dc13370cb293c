"""Sentences about the campaign, its sessions and its scenes."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.campaign import recaps, scenes, sessions, setup
from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import Settings
from domain.character.whereabouts import Moved
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from projections.sentences.edits import changes, from_to, joined, old_values_of, shown
from projections.sentences.phrases import at
from projections.words import aside, counted, listed


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, name, actor = entry.data, entry.name or "", entry.actor.name
    was = old_values_of(entry)
    match event:
        case setup.CreatedCampaign():
            return f"{actor} founded {event.name}"
        case setup.RenamedCampaign():
            old = f" from {was['name']} to" if "name" in was else ""
            return f"{actor} renamed the campaign{old} {event.name}"
        case setup.ChangedSettings(settings=settings):
            return f"{actor} changed the settings: {'; '.join(_settings(settings, was, rules))}"
        case AdoptedRuleset():
            old = f"{was.get('name', event.name)}, version {was.get('version', event.version)}"
            instead = f", in place of {old}" if was else ""
            return f"The campaign plays {event.name}, version {event.version}{instead}"
        case sessions.SessionStarted():
            return f"Session {event.number} began{f': {event.title}' if event.title else ''}"
        case sessions.SessionChanged():
            told = changes(entry, f"Session {event.number}", rules)
            return joined(*told) or f"{actor} changed session {event.number}{aside(event.title)}"
        case sessions.SessionEnded():
            return f"Session {event.number} ended"
        case recaps.EditedRecap():
            edited = f"{actor} edited the recap of session {event.session}"
            return joined(edited, *_recap_edits(event, was))
        case recaps.PublishedRecap():
            return f"{actor} published the recap of session {event.session}"
        case scenes.SceneStarted():
            return f"A scene opened{at(event.scene.place)}"
        case scenes.SceneChanged(renamed_from=str(old)):
            return f"{actor} renamed an earlier scene from {old} to {event.scene.place}"
        case scenes.SceneChanged():
            told = changes(entry, "The scene", rules)
            return joined(f"{actor} changed the scene{at(event.scene.place)}", *told)
        case Moved(where=where):
            return f"{name} is{at(where.place)}" if where.place else f"{name} left the scene"
    return None


def _recap_edits(event: recaps.EditedRecap, was: Mapping[str, Any]) -> Iterator[str]:
    if "summary" in was:
        yield f"Its summary went {from_to(was['summary'], event.summary)}"
    for each in event.statements:
        states = {
            "pinned": each.pinned,
            "hidden": each.hidden,
            f"told as {shown(each.text)}": each.text,
        }
        yield f"A statement is now {listed(name for name in states if states[name])}"
    if event.restored:
        yield f"{counted(len(event.restored), 'statement')} went back to Scribe's words"


def _settings(now: Settings, was: Mapping[str, Any], rules: Ruleset) -> Iterator[str]:
    """Those that changed or, where that is not known, all."""
    if "xp_on_miss" in was or not was:
        still = "now" if now.xp_on_miss else "no longer"
        misses = f"{still} mark " if was else f"mark {'' if now.xp_on_miss else 'no '}"
        yield f"misses {misses}{rules.terms.xp}"
    if "table_dice" in was:
        yield f"table dice went {from_to(was['table_dice'], now.table_dice)}"
    elif not was:
        yield f"table dice: {now.table_dice}"
