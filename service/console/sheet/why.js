// Why a number on a sheet is what it is: every change to it, and what caused each.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, Sheet } from "../types.js" */
import { linkTo } from "../state/route.js";
import { badge, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const MOST_SHOWN = 200;

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {{ label: string, field: string, shown: string, format: (value: number) => string, at?: number }} figure
 */
export async function explain(table, sheet, { label, field, shown, format, at = table.now.seq }) {
  /** @type {Schemas["SheetChange"][]} */
  const changes = await table.api.all(`${table.path}/characters/${sheet.id}/history`, { field, at });

  /** @type {(change: Schemas["SheetChange"], close: () => void) => Element} */
  const line = ({ seq, before, after, text, actor, undone }, close) =>
    h("li", { class: undone && "undone" },
      h("strong", before !== null && `${format(Number(before))} → `, format(Number(after))),
      h("div",
        h(undone ? "s" : "span", text),
        h("small",
          h("a", { href: linkTo({ campaign: table.id, view: "timeline", at: `${seq}` }), onclick: close }, `Event ${seq}`),
          actor && ` · ${actor.name} `,
          undone && badge("Undone"),
        ),
      ),
    );

  return ask({
    title: `Why ${sheet.name}'s ${label} is ${shown}`,
    body: (_, close) => [
      hint(changes.length > 0 ? "Every change to it, newest first." : "It has never changed."),
      h("ol.reasons", changes.slice(-MOST_SHOWN).reverse().map((change) => line(change, close))),
      changes.length > MOST_SHOWN && hint(`These are the latest ${MOST_SHOWN} of ${changes.length} changes.`),
    ],
  });
}
