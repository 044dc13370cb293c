"""Every kind of aggregate and event that a log can hold."""

from typing import Any

from domain.campaign import recaps, scenes, sessions, setup
from domain.campaign.attributes import CampaignAttribute, ChangedCampaignAttribute
from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import Campaign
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
    ChangedPlayNote,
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
from domain.character.state import Character
from domain.character.whereabouts import Moved
from domain.history.mapper import EntryMapper
from domain.kernel.aggregate import Aggregate, state_type_of
from domain.kernel.event import Event, Kind, Retracted, Rewound
from domain.world import clocks, notes, npcs, rolls, threads

AGGREGATES: dict[Kind, type[Aggregate[Any]]] = {
    each.KIND: each
    for each in (
        Campaign,
        Character,
        npcs.Npc,
        clocks.Clock,
        notes.Note,
        threads.Thread,
        rolls.LooseRoll,
        CampaignAttribute,
        recaps.SessionRecap,
        recaps.Publication,
    )
}
# The kinds that every command has at hand. The others are loaded when a command names one.
RESIDENT: tuple[Kind, ...] = ("campaign", "attribute", "character")


STATES = {kind: state_type_of(aggregate) for kind, aggregate in AGGREGATES.items()}

EVENTS: tuple[type[Event[Any]], ...] = (
    setup.CreatedCampaign,
    setup.RenamedCampaign,
    setup.ChangedSettings,
    AdoptedRuleset,
    sessions.SessionStarted,
    sessions.SessionChanged,
    sessions.SessionEnded,
    recaps.EditedRecap,
    recaps.PublishedRecap,
    scenes.SceneStarted,
    scenes.SceneChanged,
    Moved,
    creation.CreatedCharacter,
    creation.DescribedCharacter,
    creation.RemovedCharacter,
    RolledMove,
    MadeMove,
    OfferedChoice,
    Chose,
    LapsedChoice,
    DealtDamage,
    TookBackOutcome,
    AmendedRoll,
    ChangedPlayNote,
    carried.GainedModifier,
    carried.LostModifier,
    carried.GainedHold,
    SpentHold,
    carried.LostHold,
    carried.GainedMarker,
    carried.LostMarker,
    resources.MarkedXP,
    resources.SpentXP,
    resources.ChangedBarter,
    resources.ChangedMeter,
    health.SufferedHarm,
    health.Healed,
    health.ClearedMaskedHarm,
    health.ChangedStatus,
    health.Died,
    debilities.GainedDebility,
    debilities.LostDebility,
    gear.GainedGear,
    gear.ChangedGear,
    gear.UsedGear,
    gear.LostGear,
    advancement.LeveledUp,
    legacy.SavedLegacy,
    legacy.Respawned,
    bonds.WroteBond,
    bonds.RewroteBond,
    bonds.ErasedBond,
    bonds.ProposedResolution,
    bonds.DroppedResolution,
    bonds.BondResolved,
    bonds.RestoredTies,
    corrections.CorrectedSheet,
    npcs.AddedNpc,
    npcs.ChangedNpc,
    npcs.RevealedNpc,
    npcs.HarmedNpc,
    npcs.RemovedNpc,
    clocks.AddedClock,
    clocks.ChangedClock,
    clocks.RevealedClock,
    clocks.RemovedClock,
    notes.AddedNote,
    notes.ChangedNote,
    notes.RevealedNote,
    notes.RemovedNote,
    threads.AddedThread,
    threads.ChangedThread,
    threads.RevealedThread,
    threads.ResolvedThread,
    threads.AbandonedThread,
    threads.ReopenedThread,
    threads.RemovedThread,
    rolls.RolledDice,
    ChangedAttribute,
    ChangedStat,
    ChangedCampaignAttribute,
    npcs.ChangedNpcAttribute,
    RolledForEffect,
    Rewound,
    Retracted,
)

# The kind of aggregate that each type of event happens to. Going back happens to any.
KINDS: dict[str, Kind] = {
    event.__name__: kind
    for event in EVENTS
    for kind, state in STATES.items()
    if state_type_of(event) is state
}

MAPPER = EntryMapper(EVENTS)
