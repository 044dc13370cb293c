// The buttons under a sheet. Each appears only when this member could use it on this character.
/** @import { Table } from "../state/table.js" */
/** @import { Sheet } from "../types.js" */
import { spendHold } from "../forms/choices.js";
import { levelUp, respawn, restorersOf } from "../forms/growth.js";
import { heal, takeHarm } from "../forms/health.js";
import { pickMove } from "../forms/moves.js";
import { actions, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, nameIn } from "../ui/words.js";
import { sheetMenu } from "./menu.js";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function sheetActions(table, sheet) {
  const { rules } = table.now;
  const more = sheetMenu(table, sheet.id);
  const mine = table.mayActFor(sheet.id);
  /**
   * @param {string} label
   * @param {(table: Table, sheet: Sheet) => unknown} form
   * @param {string} [tone]
   */
  const offer = (label, form, tone) => button(label, () => form(table, sheet), { class: tone });

  if (sheet.status === "dead") {
    const mayRespawn = rules.legacies && (mine || restorersOf(table).length > 0);
    return (mayRespawn || more) && h("footer", actions(mayRespawn && offer("Respawn", respawn, "primary"), more));
  }
  if (!mine || sheet.status === "retired") return more && h("footer", actions(more));

  const active = sheet.status === "active";
  const mayLevel = active && rules.advancements.length > 0 && sheet.xp >= sheet.xp_to_level;
  const maySave = active && sheet.saved_level !== null && sheet.level > sheet.saved_level;
  const save = () => table.command(`characters/${sheet.id}/save-legacy`);
  const { terms } = rules;
  return h("footer",
    actions(
      mayLevel && offer("Level up", levelUp, "earned"),
      maySave && offer("Save legacy", save, "earned"),
      active &&
        sheet.holds.map(({ move }) =>
          offer(`Spend ${terms.hold}: ${nameIn(rules.moves, move)}`, () => spendHold(table, sheet, move), "earned"),
        ),
    ),
    actions(offer("Make a move", pickMove, "primary"), rules.health && [offer(capitalised(terms.harm), takeHarm), offer("Heal", heal)], more),
  );
}
