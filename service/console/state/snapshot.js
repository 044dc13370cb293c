// Everything that is on the table, read at one point of the log so that the parts agree.
/** @import { Client } from "../api/client.js" */
/** @import { Campaign, LogEvent, Page, Rules, Schemas, Sheet } from "../types.js" */

const RECENT_EVENTS = 40;

/**
 * @typedef {object} Snapshot
 * @property {number} seq
 * @property {Campaign} campaign
 * @property {Rules} rules
 * @property {Sheet[]} sheets
 * @property {Schemas["Member"][]} members
 * @property {Schemas["Waiting"][]} pending
 * @property {Schemas["Npc"][]} npcs
 * @property {Schemas["Clock"][]} clocks
 * @property {Schemas["Thread"][]} threads
 * @property {LogEvent[]} recent Newest first.
 */

/**
 * @param {Client} api
 * @param {string} path
 * @param {Rules} [knownRules] They are large and seldom change, so they are not read again.
 * @returns {Promise<Snapshot>}
 */
export async function readSnapshot(api, path, knownRules) {
  /** @type {{ data: Campaign, seq: number }} */
  const { data: campaign, seq } = await api.read(path);
  const at = { at: seq };
  const sameRules =
    knownRules?.id === campaign.ruleset && knownRules.version === campaign.ruleset_version;
  /** @type {Promise<Page<LogEvent>>} */
  const log = api.get(`${path}/events`, { ...at, order: "desc", limit: RECENT_EVENTS });
  const [rules, sheets, members, pending, npcs, clocks, threads, { items: recent }] = await Promise.all([
    sameRules ? knownRules : api.get(`${path}/ruleset`, at),
    api.all(`${path}/characters`, at),
    api.all(`${path}/members`),
    api.all(`${path}/pending`, at),
    api.all(`${path}/npcs`, at),
    api.all(`${path}/clocks`, at),
    api.all(`${path}/threads`, at),
    log,
  ]);
  return { seq, campaign, rules, sheets, members, pending, npcs, clocks, threads, recent };
}
