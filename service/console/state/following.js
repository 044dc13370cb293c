// What an open dialog reads beyond the table, kept current while others play on.
/** @import { Table } from "./table.js" */
/** @import { Move, Query, Receipt, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";

/**
 * Something that the table does not hold. `catchUp` reads it again if the log has grown.
 * @template T
 * @param {Table} table
 * @param {string} path Under the campaign.
 * @param {Receipt<T>} [receipt] One that has it as its result saves the first read.
 */
export async function followPath(table, path, receipt) {
  const url = `${table.path}/${path}`;
  let readAt = receipt?.seq ?? table.now.seq;
  const followed = {
    /** @type {T} */
    now: receipt?.result ?? (await table.api.get(url)),
    gone: false,
    async catchUp() {
      const { seq } = table.now;
      if (seq === readAt) return;
      try {
        [followed.now, followed.gone] = [await table.api.get(url), false];
      } catch (error) {
        if (!(error instanceof Refusal) || error.status !== 404) throw error;
        followed.gone = true;
      }
      readAt = seq;
    },
  };
  return followed;
}

/**
 * A character's moves, read again only when the log or what is supposed has changed.
 * @param {Table} table
 * @param {Sheet} sheet
 */
export async function followMoves(table, sheet) {
  let lastRead = "";
  const followed = {
    /** @type {Move[]} */
    now: [],
    /** @param {Query} [supposing] */
    async catchUp(supposing = {}) {
      const read = JSON.stringify([table.now.seq, supposing]);
      if (read === lastRead || !table.sheet(sheet.id)) return;
      followed.now = await table.api.all(`${table.path}/characters/${sheet.id}/moves`, supposing);
      lastRead = read;
    },
  };
  await followed.catchUp();
  return followed;
}
