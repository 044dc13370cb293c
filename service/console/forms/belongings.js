// Gear, barter and the game's own counters.
/** @import { Table } from "../state/table.js" */
/** @import { Sheet } from "../types.js" */
import { gearText } from "../sheet/facts.js";
import { ask } from "../ui/dialog.js";
import { numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { capitalised } from "../ui/words.js";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} name
 * @param {string} path Barter and meters take the same request.
 */
export const adjust = (table, sheet, name, path) =>
  ask({
    title: `${sheet.name}: ${name}`,
    confirm: "Change",
    body: () => [numberField("Change by (negative to lower)", "amount", { required: true }), textField("Why", "reason")],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/${path}`, { amount: answers.number("amount"), reason: answers.text("reason") }),
  });

/** @type {(table: Table, sheet: Sheet) => Promise<unknown>} */
export const addGear = (table, sheet) =>
  ask({
    title: `${sheet.name} gains gear`,
    confirm: "Add",
    body: (answers) => {
      const { items, terms } = table.now.rules;
      const item = items.find(({ id }) => id === answers.text("item"));
      return [
        selectField("Item", "item", items, { blank: "Something else" }),
        !item && [
          textField("Name", "name", { required: true }),
          row(textField("Damage", "damage", { placeholder: "2, or 1d8+1" }), numberField("Piercing", "piercing", { min: 0 })),
          row(numberField(capitalised(terms.armour), "armour", { min: 0 }), numberField("Uses", "uses", { min: 0 })),
        ],
        numberField(`${capitalised(terms.barter)} paid, of ${sheet.barter}`, "price", { min: 0, placeholder: item && `Usually ${item.price}` }),
      ];
    },
    submit: (answers) =>
      table.command(`characters/${sheet.id}/gear`, {
        item: answers.text("item"),
        name: answers.text("name"),
        damage: answers.text("damage"),
        piercing: answers.number("piercing"),
        armour: answers.number("armour"),
        uses: answers.number("uses"),
        price: answers.number("price"),
      }),
  });

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function handleGear(table, sheet) {
  const gear = sheet.gear.map((each) => ({ id: each.id, name: gearText(each) }));
  const gifts = table.now.sheets
    .filter(({ id, status }) => id !== sheet.id && !["dead", "retired"].includes(status))
    .map(({ id, name }) => ({ id, name: `Give it to ${name}` }));
  return ask({
    title: `${sheet.name}'s gear`,
    confirm: "Do it",
    body: (answers) => {
      const usable = sheet.gear.find(({ id }) => id === answers.text("gear"))?.uses;
      const deeds = [...(usable ? [{ id: "use", name: "Spend a use" }] : []), { id: "drop", name: "Drop it" }, ...gifts];
      return [selectField("Gear", "gear", gear), pickField("What to do", "deed", deeds, { one: true })];
    },
    submit: (answers) => {
      const [path, deed] = [`characters/${sheet.id}/gear/${answers.text("gear")}`, answers.text("deed")];
      if (deed === "drop") return table.command(path, undefined, "DELETE");
      return deed === "use" ? table.command(`${path}/use`) : table.command(`${path}/give`, { to: deed });
    },
  });
}
