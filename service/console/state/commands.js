// The log is a list of events, but people think in commands: a roll and all that came of it.
/** @import { LogEvent } from "../types.js" */

/** @typedef {{ lead: LogEvent, rest: LogEvent[], events: LogEvent[] }} Command */

/** Events that are the point of their command even when a cost is logged before them. */
const HEADLINES = [
  "RolledMove", "MadeMove", "AmendedRoll", "Respawned", "SessionStarted", "SessionEnded",
  "SceneStarted", "LeveledUp",
];

/**
 * Commands keep the order that they came in, and each one's events are oldest first.
 * @param {LogEvent[]} log
 * @returns {Command[]}
 */
export function commandsIn(log) {
  return [...Map.groupBy(log, (event) => event.command_id).values()].map((group) => {
    const events = group.toSorted((a, b) => a.seq - b.seq);
    const lead = events.find(({ type }) => type === "Retracted") ?? events.find(({ type }) => HEADLINES.includes(type)) ?? events[0];
    return { lead, events, rest: events.filter((event) => event !== lead) };
  });
}

/** What a player may not take back. @param {LogEvent} event */
export const isFate = (event) =>
  ["RolledMove", "RolledForEffect", "RolledDice", "SufferedHarm"].includes(event.type) ||
  (event.type === "DealtDamage" && event.data.throw !== null);
