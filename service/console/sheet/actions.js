// The buttons under a sheet. Each appears only when this member could use it on this character.
/** @import { Table } from "../state/table.js" */
/** @import { MoveRule, Sheet } from "../types.js" */
import { isLiving } from "../forms/following.js";
import { levelUp, respawn, restorersOf } from "../forms/growth.js";
import { heal, takeHarm } from "../forms/health.js";
import { spendHold } from "../forms/holds.js";
import { makeMove, pickMove } from "../forms/moves.js";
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
  const mine = table.mayActFor(sheet.id);
  /**
   * @param {string} label
   * @param {(table: Table, sheet: Sheet) => unknown} form
   * @param {string} [tone]
   */
  const offer = (label, form, tone) => button(label, () => form(table, sheet), { class: tone });

  const inPlay = mine && isLiving(sheet);
  const mayRespawn = sheet.status === "dead" && rules.legacies && (mine || restorersOf(table).length > 0);
  const rare = sheetMenu(table, sheet.id);
  return (inPlay || mayRespawn || rare) && h("footer",
    h("div.actions.everyday",
      mayRespawn && offer("Respawn", respawn, "primary"),
      inPlay && [offer("Make a move", pickMove, "primary"), rules.health && [offer(capitalised(rules.terms.harm), takeHarm), offer("Heal", heal)]],
      rare,
    ),
    // These come and go, so they stand after those that must hold still.
    inPlay && actions(dueButtons(table, sheet)),
  );
}

/** The roll for harm just suffered, and the move that is for the dying alone. @type {(move: MoveRule, sheet: Sheet) => boolean} */
const isDue = ({ id, kind, roll, statuses }, { status, health, moves }) =>
  statuses.includes(status) &&
  (kind !== "class" || moves.includes(id)) &&
  (roll?.harm ? health.harm_to_roll > 0 : status === "dying" && !statuses.includes("active"));

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
function dueButtons(table, sheet) {
  const { moves, advancements, terms } = table.now.rules;
  /** @type {(label: string, action: () => unknown) => Element} */
  const due = (label, action) => button(label, action, { class: "earned" });
  const mayLevel = advancements.length > 0 && sheet.xp >= sheet.xp_to_level;
  const maySave = sheet.saved_level !== null && sheet.level > sheet.saved_level;
  return [
    sheet.status === "active" && [
      mayLevel && due("Level up", () => levelUp(table, sheet)),
      maySave && due("Save legacy", () => table.command(`characters/${sheet.id}/save-legacy`)),
      sheet.holds.map(({ move }) => due(`Spend ${terms.hold}: ${nameIn(moves, move)}`, () => spendHold(table, sheet, move))),
    ],
    moves.filter((move) => !move.procedure && isDue(move, sheet)).map(({ id, name }) => due(name, () => makeMove(table, sheet, id))),
  ];
}
