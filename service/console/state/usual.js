// The few moves that a character makes most, each kept in its place so that a thumb can learn it.
/** @import { Table } from "./table.js" */
/** @import { LogEvent, MoveRule, Page, Rules, Sheet } from "../types.js" */

const PLACES = 6;
const PLAYS_READ = 40;

/** The moves that could be made on any day. @type {(rules: Rules, sheet: Sheet) => MoveRule[]} */
const everydayMoves = (rules, sheet) =>
  rules.moves.filter(({ id, kind, roll, outcome, via, statuses }) =>
    (roll || outcome || via) && statuses.includes("active") && (kind === "basic" || sheet.moves.includes(id)),
  );

export class UsualMoves {
  /** The `seq` at which each move was last made. @type {Map<string, number>} */
  #lastMade = new Map();
  /** @type {string[]} */
  #places = [];

  /**
   * @param {Table} table
   * @param {string} characterId
   */
  static async read(table, characterId) {
    const query = { character: characterId, type: ["RolledMove", "MadeMove"], order: "desc", limit: PLAYS_READ };
    /** @type {Page<LogEvent>} */
    const { items } = await table.api.get(`${table.path}/events`, query);
    const usual = new UsualMoves();
    usual.#note(items, characterId);
    return usual;
  }

  /**
   * @param {LogEvent[]} events
   * @param {string} characterId
   */
  #note(events, characterId) {
    for (const event of events) {
      if (event.character_id === characterId && (event.type === "RolledMove" || event.type === "MadeMove")) {
        this.#lastMade.set(event.data.move, Math.max(event.seq, this.#lastMade.get(event.data.move) ?? 0));
      }
    }
  }

  /**
   * Those made most lately, and then the game's first. A newcomer takes the place of the one that it ousts.
   * @param {Table} table
   * @param {Sheet} sheet
   */
  of({ now: { rules, recent } }, sheet) {
    this.#note(recent, sheet.id);
    const moves = everydayMoves(rules, sheet);
    const [own, basic] = [moves.filter(({ kind, roll, via }) => kind === "class" && (roll || via)), moves.filter(({ kind }) => kind === "basic")];
    const lastMade = (/** @type {MoveRule} */ { id }) => this.#lastMade.get(id) ?? 0;
    const wanted = [...new Set([...own.slice(0, PLACES / 3), ...basic, ...moves])]
      .toSorted((a, b) => lastMade(b) - lastMade(a))
      .slice(0, PLACES)
      .map(({ id }) => id);
    const newcomers = wanted.filter((id) => !this.#places.includes(id));
    const kept = this.#places.flatMap((id) => (wanted.includes(id) ? id : newcomers.splice(0, 1)));
    this.#places = [...kept, ...newcomers];
    return this.#places;
  }
}
