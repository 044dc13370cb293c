// Harm, healing and death.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { modifierText } from "../sheet/facts.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { checkField, folded, numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { capitalised, withArticle } from "../ui/words.js";

/** @typedef {(table: Table, sheet: Sheet) => Promise<unknown>} SheetForm */

/** A blow is the same for a character and an NPC. @param {Rules["terms"]} terms */
export const blowFields = (terms) => [
  row(
    textField(capitalised(terms.harm), "amount", { required: true, placeholder: "3, or 1d10+4" }),
    numberField("Piercing", "piercing", { min: 0 }),
  ),
  textField("From what", "source"),
  checkField(`Ignores ${terms.armour}`, "ignores_armour"),
];

/** @param {Answers} answers */
export function blowValues(answers) {
  const amount = answers.text("amount") ?? "";
  if (!/^\d+$|\dd|d\d/i.test(amount)) {
    throw new Refusal({ detail: "Write harm as a number, like 3, or as dice, like 1d10+4." });
  }
  return {
    ...(/^\d+$/.test(amount) ? { amount: Number(amount) } : { roll: amount }),
    piercing: answers.number("piercing"),
    ignores_armour: answers.checked("ignores_armour"),
    source: answers.text("source"),
  };
}

/** @type {SheetForm} */
export function takeHarm(table, sheet) {
  const { terms } = table.now.rules;
  const situations = table.now.rules.situations.map(({ id, text }) => ({ id, name: text || id }));
  return ask({
    title: `${sheet.name} takes ${terms.harm}`,
    confirm: `Take ${terms.harm}`,
    body: () => [
      hint(`${capitalised(terms.health)} ${sheet.health.current} of ${sheet.health.max}, ${terms.armour} ${sheet.armour}.`),
      blowFields(terms),
      situations.length > 0 && folded("Situations", pickField("True just now", "situations", situations)),
    ],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/harm`, { ...blowValues(answers), situations: answers.list("situations") }),
  });
}

/** @type {SheetForm} */
export const heal = (table, sheet) =>
  ask({
    title: `${sheet.name} heals`,
    confirm: "Heal",
    body: () => [
      hint(`${capitalised(table.now.rules.terms.health)} ${sheet.health.current} of ${sheet.health.max}.`),
      numberField("Amount", "amount", { min: 1, value: 1, required: true }),
    ],
    submit: (answers) => table.command(`characters/${sheet.id}/healing`, { amount: answers.number("amount") }),
  });

/** @type {SheetForm} */
export function markDebility(table, sheet) {
  const { debility } = table.now.rules.terms;
  const unmarked = table.now.rules.debilities.filter(({ id }) => !sheet.debilities.some((marked) => marked.id === id));
  return ask({
    title: `${sheet.name} marks ${withArticle(debility)}`,
    confirm: "Mark",
    body: (answers) => [
      unmarked.length > 0 && selectField(capitalised(debility), "debility", unmarked, { blank: "Something else", value: unmarked[0].id }),
      !answers.text("debility") && textField("What ails them", "text", { required: true }),
    ],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/debilities`, { debility: answers.text("debility"), text: answers.text("text") }),
  });
}

/** @type {SheetForm} */
export function clearCondition(table, sheet) {
  const conditions = [
    ...sheet.debilities.map(({ id, text }) => ({ id: `debilities/${id}`, name: text })),
    ...sheet.modifiers.map((modifier) => ({ id: `modifiers/${modifier.id}`, name: modifierText(modifier) })),
  ];
  return ask({
    title: `Clear one of ${sheet.name}'s conditions`,
    confirm: "Clear",
    body: () => pickField("Condition", "path", conditions, { one: true }),
    submit: (answers) => table.command(`characters/${sheet.id}/${answers.text("path")}`, undefined, "DELETE"),
  });
}

/** @type {SheetForm} */
export const die = (table, sheet) =>
  ask({
    title: `${sheet.name} dies`,
    confirm: "Record the death",
    grave: true,
    body: () => [
      hint(sheet.saved_level === null ? "In this game death is final." : `They can respawn at level ${sheet.saved_level}.`),
      textField("Cause", "cause"),
    ],
    submit: (answers) => table.command(`characters/${sheet.id}/death`, { cause: answers.text("cause") }),
  });
