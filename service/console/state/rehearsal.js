// Trying an undo, a rewind or a retraction with `dry_run`, to see all that it would do.
/** @import { Table } from "./table.js" */
/** @import { Page, Receipt, Schemas, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";

const COMMANDS_READ = 100;

/** @typedef {{ texts: string[], events: number, more: boolean }} Play */
/**
 * @typedef {object} Preview
 * @property {Receipt<Schemas["RewindResult"] | Schemas["RetractionResult"]>} receipt
 * @property {Sheet[]} sheets As they are without it.
 * @property {Play} undone
 * @property {Play} restored
 */
/** @typedef {{ path: string, body: object, preview?: Preview, refusal?: Refusal }} Rehearsal */

/**
 * Gives a function that rehearses each command once for as long as nobody plays.
 * @param {Table} table
 */
export function rehearser(table) {
  /** @type {Map<string, Rehearsal>} */
  const known = new Map();
  /** @type {(path: string, body: object) => Promise<Rehearsal>} */
  return async (path, body) => {
    const key = JSON.stringify([table.now.seq, path, body]);
    const rehearsal = known.get(key) ?? { path, body, ...(await tried(table, path, body)) };
    known.set(key, rehearsal);
    return rehearsal;
  };
}

/**
 * @param {Table} table
 * @param {string} path
 * @param {object} body
 */
async function tried(table, path, body) {
  const { sheets } = table.now;
  try {
    /** @type {Preview["receipt"]} */
    const receipt = await table.api.rehearse(`${table.path}/${path}`, body);
    const spans = "undone" in receipt.result ? receipt.result : { undone: [], restored: [] };
    const [undone, restored] = await Promise.all([playIn(table, spans.undone), playIn(table, spans.restored)]);
    return { preview: { receipt, sheets, undone, restored } };
  } catch (error) {
    if (error instanceof Refusal && !error.passing) return { refusal: error };
    throw error;
  }
}

/** @type {(spans: Schemas["Span"][], seq: number) => boolean} */
export const isWithin = (spans, seq) => spans.some(({ first, last }) => first <= seq && seq <= last);

/**
 * The first commands in these stretches of the log, and how many events there are in all.
 * @param {Table} table
 * @param {Schemas["Span"][]} spans Oldest first.
 * @returns {Promise<Play>}
 */
async function playIn(table, spans) {
  const events = spans.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  if (events === 0) return { texts: [], events, more: false };
  const [after, at] = [spans[0].first - 1, spans[spans.length - 1].last];
  /** @type {Page<Schemas["CommandSummary"]>} */
  const { items, next } = await table.api.get(`${table.path}/commands`, { after, at, limit: COMMANDS_READ });
  return { texts: items.filter(({ seq }) => isWithin(spans, seq)).map(({ text }) => text), events, more: next !== null };
}
