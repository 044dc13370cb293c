// One point of the past: the command that ends there, and the sheets on either side of it.
/** @import { Table } from "./table.js" */
/** @import { LogEvent, Page, Sheet } from "../types.js" */
import { commandsIn } from "./commands.js";

/** A campaign has at most 500 characters, so one page holds them all. */
const EVERY_SHEET = 1000;
const MOST_EVENTS = 50;

/**
 * @param {Table} table
 * @param {number} at Any seq of the command. The answer's `seq` is its last.
 */
export async function readMoment({ api, path }, at) {
  /** @type {{ data: Page<Sheet>, seq: number }} */
  const { data, seq } = await api.read(`${path}/characters`, { at, limit: EVERY_SHEET });
  // Read from the present, since at that point nothing had taken it back yet.
  /** @type {Page<LogEvent>} */
  const log = await api.get(`${path}/events`, { after: seq + 1, order: "desc", limit: MOST_EVENTS });
  // A command that is secret from this reader has no events to show.
  const [command] = commandsIn(log.items.filter(({ command_end }) => command_end === seq));
  const last = log.items.at(0);
  const isFounding = command?.events[0].seq === 1;
  /** @type {{ data: Page<Sheet>, seq: number } | null} */
  const earlier = isFounding ? null : await api.read(`${path}/characters`, { before: seq, limit: EVERY_SHEET });
  return {
    seq,
    command: /** @type {typeof command | undefined} */ (command),
    takenBack: last?.undone && (last.retracted ? "Retracted" : "Undone"),
    sheets: data.items,
    earlierSeq: earlier?.seq ?? null,
    earlierSheets: earlier?.data.items ?? [],
  };
}

/** @typedef {Awaited<ReturnType<typeof readMoment>>} Moment */
