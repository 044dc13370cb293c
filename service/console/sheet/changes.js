// What a command would do to a sheet, shown before it is confirmed.
/** @import { Table } from "../state/table.js" */
/** @import { Receipt, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { advancementText, differences, without } from "./facts.js";

/** A dry run that is made again only when the request or the table has changed. */
export class Rehearsal {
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
      this.#asked = asked;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#outcome = error;
    }
  }

  /** @param {Sheet} [before] Without one, the character is new. */
  draw(before) {
    const outcome = this.#outcome;
    if (outcome instanceof Refusal) return h("div.rehearsal", problem(outcome));
    return (
      outcome &&
      h("div.rehearsal",
        before ? changeList(this.table, before, outcome.result) : outcome.events.map(({ text }) => h("p", text)),
        outcome.warnings.map(({ text }) => hint(text)),
      )
    );
  }
}

/** @type {(table: Table, before: Sheet, after: Sheet) => Element} */
function changeList({ now }, before, after) {
  const [had, has] = [before, after].map(({ advancements }) => advancements.map((taken) => `Level ${taken.level}: ${advancementText(now.rules, taken)}`));
  const rows = [...differences(now, before, after), { label: "Advancements", gone: without(had, has), come: without(has, had) }]
    .filter(({ gone, come }) => gone.length + come.length > 0)
    .map(({ label, gone, come }) =>
      h("div", h("dt", label), h("dd", gone.map((text) => [h("del", text), " "]), come.map((text) => [h("ins", text), " "]))),
    );
  return rows.length > 0 ? h("dl.changes", rows) : hint("Nothing on the sheet would change.");
}
