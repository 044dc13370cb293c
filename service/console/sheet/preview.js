// What a command would do to a sheet, shown before it is confirmed.
/** @import { Table } from "../state/table.js" */
/** @import { Receipt, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { plainly } from "../ui/notices.js";
import { differences } from "./facts.js";

/** A dry run that is made again only when the request or the table has changed. */
export class SheetPreview {
  /** @type {Receipt<Sheet> | Refusal | null} */
  #outcome = null;
  #asked = "";

  /**
   * @param {Table} table
   * @param {string} path Under the campaign.
   */
  constructor(table, path) {
    this.table = table;
    this.path = path;
  }

  get isAnswered() {
    return this.#outcome !== null;
  }

  /** @param {object | false} body False while there is nothing to try. */
  async update(body) {
    const { api, path, now } = this.table;
    const asked = JSON.stringify([now.seq, body]);
    if (asked === this.#asked) return;
    try {
      this.#outcome = body ? await api.rehearse(`${path}/${this.path}`, body) : null;
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
      this.#outcome = error;
    }
    this.#asked = asked;
  }

  /** @param {Sheet} [before] Without one, the character is new. */
  draw(before) {
    const outcome = this.#outcome;
    if (outcome instanceof Refusal) return hint(`As it stands, this would be refused. ${plainly(outcome.message)}`);
    if (!outcome) return null;
    const rows = before && differences(this.table.now, before, outcome.result);
    return h("div.preview",
      !rows && outcome.events.map(({ text }) => h("p", text)),
      rows && (rows.length > 0 ? differenceList(rows) : hint("Nothing on the sheet would change.")),
      outcome.warnings.map(({ text }) => hint(plainly(text))),
    );
  }
}

/** @param {ReturnType<typeof differences>} rows */
export const differenceList = (rows) =>
  h("dl.differences",
    rows.map(({ label, gone, come }) => h("div", h("dt", label), h("dd", gone.map((text) => h("del", text)), come.map((text) => h("ins", text))))),
  );
