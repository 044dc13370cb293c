// What a class, a move or an advancement has its taker pick. The server says what is on offer.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Query, Schemas } from "../types.js" */
import { Refusal } from "../api/client.js";
import { pickField } from "../ui/fields.js";
import { dotted } from "../ui/words.js";

const NESTED = "picks.";

/** The picks of one form, which change as it is filled in. */
export class Picks {
  /** @type {Schemas["AskedPick"][]} */
  #asked = [];
  #lastRead = "";

  /**
   * @param {Table} table
   * @param {string} path Under the campaign.
   * @param {(answers: Answers) => Query} queryOf The rest of the form, as far as picks depend on it.
   */
  constructor(table, path, queryOf) {
    this.table = table;
    this.path = path;
    this.queryOf = queryOf;
  }

  /** @param {Answers} answers */
  async catchUp(answers) {
    const { api, path, now } = this.table;
    const picked = this.#asked.flatMap(({ id }) => answers.list(NESTED + id).map((option) => `${id}:${option}`));
    const query = { ...this.queryOf(answers), picked };
    const read = JSON.stringify([now.seq, query]);
    if (read === this.#lastRead) return;
    this.#asked = await api.all(`${path}/${this.path}`, query);
    this.#lastRead = read;
  }

  /** @param {string} id */
  has(id) {
    return this.#asked.some((pick) => pick.id === id);
  }

  fields() {
    return this.#asked.map(({ id, name, text, min, max, options }) => {
      const described = options.map(({ id, name, text, gear }) => ({ id, name, text: dotted(text, gearList(gear)) }));
      const legend = dotted(text.replace(/\.$/, "") || name, countText(min, max));
      return pickField(legend, NESTED + id, described, { one: min === 1 && max === 1 });
    });
  }

  /**
   * The request's `picks`. A wrong number of answers is refused here, in the form's own words.
   * @param {Answers} answers
   */
  async values(answers) {
    await this.catchUp(answers);
    return Object.fromEntries(
      this.#asked.map(({ id, name, min, max, options }) => {
        const picked = answers.list(NESTED + id).filter((each) => options.some((option) => option.id === each));
        if (picked.length < min || picked.length > max) throw new Refusal({ detail: `${name}: ${countText(min, max)}, not ${picked.length}.` });
        return [id, picked];
      }),
    );
  }
}

/** @type {(min: number, max: number) => string} */
const countText = (min, max) => `pick ${min < max ? "up to " : ""}${max}`;

/** @param {string[]} names */
const gearList = (names) =>
  [...Map.groupBy(names, (name) => name)].map(([name, { length }]) => (length > 1 ? `${name} ×${length}` : name)).join(", ");
