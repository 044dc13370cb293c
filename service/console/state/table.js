// One member's seat at one campaign: what is on the table now, and what they may do about it.
/** @import { Client } from "../api/client.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @import { LogEvent, Page, Receipt, Schemas, User } from "../types.js" */
import { isPassing } from "../api/client.js";
import { follow } from "../api/stream.js";
import { coalesced } from "./coalesced.js";
import { readSnapshot } from "./snapshot.js";

/**
 * @typedef {object} Watcher
 * @property {() => void} changed
 * @property {(events: LogEvent[]) => void} heard
 * @property {(warnings: Receipt<unknown>["warnings"]) => void} warned
 * @property {(error: unknown) => void} shutOut
 */

export class Table {
  live = false;
  /** @type {Watcher | null} */
  #watcher = null;

  /**
   * @param {Client} api
   * @param {User} me
   * @param {string} campaignId
   */
  static async open(api, me, campaignId) {
    const snapshot = await readSnapshot(api, `/v1/campaigns/${encodeURIComponent(campaignId)}`);
    return new Table(api, me, snapshot);
  }

  /**
   * @param {Client} api
   * @param {User} me
   * @param {Snapshot} snapshot
   */
  constructor(api, me, snapshot) {
    this.api = api;
    this.me = me;
    this.now = snapshot;
    this.id = snapshot.campaign.id;
    this.path = `/v1/campaigns/${this.id}`;
  }

  /**
   * Keeps `now` current until the signal.
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  watch(watcher, signal) {
    this.#watcher = watcher;
    signal.addEventListener("abort", () => (this.#watcher = null));
    const listener = {
      /** @type {(events: LogEvent[], seq: number) => void} */
      committed: (events, seq) => {
        this.#watcher?.heard(events);
        this.#reach(seq);
      },
      seated: this.#seat,
      /** @param {boolean} live */
      connected: (live) => {
        this.live = live;
        if (live && this.#behind) this.refresh();
        // Members are outside the log, so the stream does not replay what happened to them.
        else if (live) this.api.all(`${this.path}/members`).then(this.#seat, this.refresh);
        this.#watcher?.changed();
      },
      resuming: async () => {
        if (!(await this.#isStillTheLog())) location.reload();
      },
      /** @param {unknown} error */
      shutOut: (error) => this.#watcher?.shutOut(error),
    };
    follow(this.api, this.path, this.now.seq, listener, signal);
  }

  /** A server that comes back from a backup has lost events, and gives their numbers to others. */
  async #isStillTheLog() {
    const seen = Math.max(this.#newest, this.now.seq);
    const [last] = this.now.recent;
    if ((await this.api.read(this.path)).seq < seen) return false;
    /** @type {Page<LogEvent>} */
    const { items } = await this.api.get(`${this.path}/events`, { after: last.seq - 1, limit: 1 });
    return items[0]?.command_id === last.command_id;
  }

  /** A new role changes what may be seen, so everything is read again. @param {Schemas["Member"][]} members */
  #seat = (members) => {
    if (JSON.stringify(members) !== JSON.stringify(this.now.members)) this.refresh();
  };

  #behind = false;

  refresh = coalesced(async () => {
    try {
      this.now = await readSnapshot(this.api, this.path, this.now.rules);
      this.#behind = false;
      this.#watcher?.changed();
    } catch (error) {
      this.#behind = true;
      if (!isPassing(error)) this.#watcher?.shutOut(error);
    }
  });

  #newest = 0;

  #catchUp = coalesced(async () => {
    if (this.#newest > this.now.seq) await this.refresh();
  });

  /** One's own command is heard of twice, by receipt and by stream, and is read once. @param {number} seq */
  #reach(seq) {
    this.#newest = Math.max(this.#newest, seq);
    return this.#catchUp();
  }

  /**
   * Sends a command, and settles once its effect is on the screen.
   * @template T
   * @param {string} path Under the campaign, or an `href` that the API gave.
   * @param {object} [body]
   * @param {string} [method]
   * @returns {Promise<Receipt<T>>}
   */
  async command(path, body, method = "POST") {
    const url = path.startsWith("/") ? path : `${this.path}/${path}`;
    /** @type {Receipt<T>} */
    const receipt = await this.api.command(method, url, body);
    this.#watcher?.warned(receipt.warnings);
    await this.#reach(receipt.seq);
    return receipt;
  }

  /**
   * Changes something that is outside the log, such as a member or a webhook, and reads the table again.
   * @param {string} method
   * @param {string} path Under the campaign.
   * @param {object} [body]
   */
  async manage(method, path, body) {
    const { data } = await this.api.send(method, `${this.path}/${path}`, { body });
    await this.refresh();
    return data;
  }

  /** @param {string | null | undefined} userId */
  member(userId) {
    return this.now.members.find(({ user }) => user.id === userId);
  }

  get role() {
    return this.member(this.me.id)?.role ?? "viewer";
  }

  get isGm() {
    return this.role === "gm";
  }

  get mayPlay() {
    return this.role !== "viewer";
  }

  get mayEnterDice() {
    const who = this.now.campaign.settings.table_dice;
    return who === "anyone" || (who === "gm" && this.isGm);
  }

  /** @param {string | null} characterId Null stands for the GM's own part. */
  mayActFor(characterId) {
    const mine = this.member(this.me.id)?.characters ?? [];
    return this.isGm || (this.mayPlay && characterId !== null && mine.includes(characterId));
  }

  /** @param {string} characterId */
  playerOf(characterId) {
    return this.now.members.find(({ characters }) => characters.includes(characterId))?.user;
  }

  /** @param {string | null} characterId */
  sheet(characterId) {
    return this.now.sheets.find(({ id }) => id === characterId);
  }

  /** @param {string | null} characterId */
  nameOf(characterId) {
    return this.sheet(characterId)?.name ?? "someone";
  }
}
