// Dice that belong to no move, and entering those that an effect rolls.
/** @import { Table } from "../state/table.js" */
/** @import { Receipt, Schemas } from "../types.js" */
import { ask } from "../ui/dialog.js";
import { freeRollLine } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { diceField, secretField, textField } from "../ui/fields.js";

/** @param {Table} table */
export const effectDiceField = (table) => table.mayEnterDice && diceField("Dice for its effects, in order", "effect_dice");

/** @param {Table} table */
export async function rollDice(table) {
  /** @type {Receipt<Schemas["FreeRoll"]> | undefined} */
  const receipt = await ask({
    title: "Roll dice",
    confirm: "Roll",
    body: () => [
      textField("Dice", "roll", { required: true, value: "2d6", placeholder: "1d20+2, d%, 4d6kh3", autocapitalize: "off" }),
      textField("What for", "note"),
      table.mayEnterDice && diceField("Table dice", "dice"),
      secretField(),
    ],
    submit: (answers) =>
      table.command("dice", { roll: answers.text("roll"), dice: answers.dice("dice"), note: answers.text("note"), visibility: answers.visibility }),
  });
  if (receipt) await ask({ title: "The dice say", dismiss: "Done", body: () => h("div.outcome", freeRollLine(receipt.result)) });
}
