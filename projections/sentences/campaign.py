"""Sentences about the campaign, its sessions and its scenes."""

from domain.campaign import recaps, scenes, sessions, setup
from domain.campaign.setup import AdoptedRuleset
from domain.character.whereabouts import Moved
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from projections.sentences.phrases import at


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, name, actor = entry.data, entry.name or "", entry.actor.name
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
        case recaps.EditedRecap():
            return f"{actor} edited the recap of session {event.session}"
        case recaps.PublishedRecap():
            return f"{actor} published the recap of session {event.session}"
        case scenes.SceneStarted():
            return f"A scene opened{at(event.scene.place)}"
        case scenes.SceneChanged(renamed_from=str(old)):
            return f"{actor} renamed an earlier scene from {old} to {event.scene.place}"
        case scenes.SceneChanged():
            return f"{actor} changed the scene{at(event.scene.place)}"
        case Moved(where=where):
            return f"{name} is{at(where.place)}" if where.place else f"{name} left the scene"
    return None
