// Follows a campaign's server-sent events for as long as it takes.
/** @import { Client } from "./client.js" */
/** @import { LogEvent, Schemas } from "../types.js" */
import { isPassing, withQuery } from "./client.js";

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 15_000;

/**
 * @typedef {object} Listener
 * @property {(events: LogEvent[], seq: number) => void} committed One command. A secret one has no events.
 * @property {(members: Schemas["Member"][]) => void} seated The whole list, whenever it changes.
 * @property {(live: boolean) => void} connected
 * @property {() => Promise<void>} resuming Before each connection but the first.
 * @property {(error: unknown) => void} shutOut The token or the membership is gone.
 */

/**
 * EventSource would reconnect by itself, but with a ticket that may have expired, and it gives up
 * at the first error status. So each connection is made here, with a new ticket.
 * @param {Client} api
 * @param {string} campaignPath
 * @param {number} after The last seq that the caller has seen.
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export async function follow(api, campaignPath, after, listener, signal) {
  let delay = FIRST_DELAY_MS;

  /** Settles when the connection ends. @param {string} ticket */
  function listen(ticket) {
    const source = new EventSource(withQuery(`${campaignPath}/stream`, { ticket, after }));
    /** @type {LogEvent[]} */
    const events = [];
    source.onopen = () => {
      delay = FIRST_DELAY_MS;
      listener.connected(true);
    };
    source.onmessage = ({ data }) => events.push(JSON.parse(data));
    source.addEventListener("commit", ({ data }) => {
      after = JSON.parse(data).seq;
      listener.committed(events.splice(0), after);
    });
    source.addEventListener("members", ({ data }) => listener.seated(JSON.parse(data).members));
    return new Promise((resolve) => {
      const end = () => {
        source.close();
        signal.removeEventListener("abort", end);
        resolve(undefined);
      };
      source.onerror = end;
      signal.addEventListener("abort", end);
    });
  }

  for (let first = true; !signal.aborted; first = false) {
    try {
      if (!first) await listener.resuming();
      const { data } = await api.send("POST", `${campaignPath}/stream-tickets`);
      if (!signal.aborted) await listen(data.ticket);
    } catch (error) {
      if (!isPassing(error)) return listener.shutOut(error);
    }
    listener.connected(false);
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }
}
