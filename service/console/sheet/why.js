// Why a number on a sheet is what it is: every change to it, and what caused each.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, Sheet } from "../types.js" */
/** @import { Figure } from "./card.js" */
import { takeBack } from "../forms/revising.js";
import { linkTo } from "../state/route.js";
import { actions, badge, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const MOST_SHOWN = 200;

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Figure} figure
 * @param {number} [at] Without one, it follows the present.
 */
export async function explain(table, sheet, { label, field, read, format = String, change }, at) {
  /** @type {Schemas["SheetChange"][]} */
  let changes = [];
  let readAt = 0;

  async function catchUp() {
    const [seq, present] = [at ?? table.now.seq, !at && table.sheet(sheet.id)];
    if (seq === readAt) return;
    changes = await table.api.all(`${table.path}/characters/${sheet.id}/history`, { field, at: seq });
    [readAt, sheet] = [seq, present || sheet];
  }

  /** @type {(change: Schemas["SheetChange"], close: () => void) => Element} */
  const line = ({ seq, before, after, text, actor, undone, retracted, command_id }, close) =>
    h("li", { key: seq, class: undone && "undone" },
      h("strong", before !== null && `${format(Number(before))} → `, format(Number(after))),
      h("div",
        h(undone ? "s" : "span", text),
        h("small",
          h("a", { href: linkTo({ campaign: table.id, view: "timeline", at: `${seq}` }), onclick: close }, `Event ${seq}`),
          actor && ` · ${actor.name} `,
          undone && badge(retracted ? "Retracted" : "Undone"),
          table.isGm && !at && !undone && before !== null && command_id &&
            button("Take back…", () => takeBack(table, command_id), { class: "quiet", "aria-label": `Take back: ${text}` }),
        ),
      ),
    );

  await catchUp();
  return ask({
    title: () => `Why ${sheet.name}'s ${label} is ${format(read(sheet) ?? 0)}`,
    changed: catchUp,
    body: (_, close) => [
      change && actions(button("Change it", async () => (await change()) && close())),
      hint(changes.length > 0 ? "Every change to it, newest first." : "It has never changed."),
      h("ol.reasons", changes.slice(-MOST_SHOWN).reverse().map((each) => line(each, close))),
      changes.length > MOST_SHOWN && hint(`These are the latest ${MOST_SHOWN} of ${changes.length} changes.`),
    ],
  });
}
