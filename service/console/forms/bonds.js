// Writing bonds, and proposing that one is resolved.
/** @import { Table } from "../state/table.js" */
/** @import { Sheet } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { pickField, selectField, textField } from "../ui/fields.js";

/** @type {(table: Table, sheet: Sheet) => Element} */
const withField = (table, sheet) => selectField("With", "with", table.now.sheets.filter(({ id }) => id !== sheet.id));

/** @type {(table: Table, sheet: Sheet) => Promise<unknown>} */
export const writeBond = (table, sheet) =>
  ask({
    title: `${sheet.name} writes a bond`,
    confirm: "Write",
    body: () => [withField(table, sheet), textField("Bond", "text", { required: true })],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/bonds`, { with: answers.text("with"), text: answers.text("text") }),
  });

/** @type {(table: Table, sheet: Sheet) => Promise<unknown>} */
export const resolveBond = (table, sheet) =>
  ask({
    title: `${sheet.name} resolves a bond`,
    confirm: "Propose",
    body: (answers) => [
      pickField("Bond", "bond", sheet.bonds.map(({ id, text }) => ({ id, name: text })), { one: true }),
      textField("A new bond in its place, if any", "text"),
      answers.text("text") && withField(table, sheet),
      hint("The other character's player is asked to agree."),
    ],
    submit: (answers) => {
      const text = answers.text("text");
      return table.command(`characters/${sheet.id}/bonds/${answers.text("bond")}/resolution`, {
        new_bond: text && { with: answers.text("with"), text },
      });
    },
  });
