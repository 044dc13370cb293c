// Everything about one character that is done too seldom to have a button of its own.
/** @import { Table } from "../state/table.js" */
/** @import { Item } from "../ui/menu.js" */
/** @import { Sheet } from "../types.js" */
import { changeAttribute, mayChange } from "../forms/attributes.js";
import { addGear, adjust, giveBarter, receiversOf } from "../forms/belongings.js";
import { writeBond } from "../forms/bonds.js";
import { correctSheet } from "../forms/corrections.js";
import { isLiving } from "../forms/following.js";
import { markXp } from "../forms/growth.js";
import { clearCondition, conditionsOf, die, markDebility, returnMaskedHarm } from "../forms/health.js";
import { describeCharacter, removeCharacter } from "../forms/identity.js";
import { addModifier } from "../forms/modifiers.js";
import { assignPlayer } from "../forms/people.js";
import { copy } from "../ui/clipboard.js";
import { menu } from "../ui/menu.js";
import { toast } from "../ui/notices.js";
import { capitalised, withArticle } from "../ui/words.js";
import { attributesFor } from "./values.js";

/**
 * False for a member who may do nothing to this character.
 * @param {Table} table
 * @param {string} sheetId
 */
export function sheetMenu(table, sheetId) {
  const sheet = table.sheet(sheetId);
  if (!sheet || !table.mayActFor(sheetId)) return false;
  const { rules, sheets } = table.now;
  const { terms } = rules;
  /** @type {(label: string, form: (table: Table, sheet: Sheet) => unknown, grave?: boolean) => Item} */
  const item = (label, form, grave) => ({ label, grave, run: () => form(table, table.sheet(sheetId) ?? sheet) });

  const bookkeeping = [
    item(`Mark ${terms.xp}`, markXp),
    item(capitalised(terms.barter), adjust),
    receiversOf(table, sheet).length > 0 && item(`Give ${terms.barter}`, giveBarter),
    item("Add gear", addGear),
    ...rules.meters.map(({ id, name }) => item(name, () => adjust(table, sheet, id))),
    attributesFor(rules, sheet.class).some((rule) => mayChange(table, rule)) &&
      item("Change an attribute", () => changeAttribute(table, sheetId)),
    item("Add a modifier", addModifier),
    item(`Mark ${withArticle(terms.debility)}`, markDebility),
    conditionsOf(rules, sheet).length > 0 && item("Clear a condition", clearCondition),
    table.isGm && sheet.health.masked > 0 && item("Reopen patched wounds", returnMaskedHarm),
    rules.bonds !== null && sheets.length > 1 && item("Write a bond", writeBond),
    item("Describe", describeCharacter),
  ];
  return menu(`More for ${sheet.name}`, [
    ...(isLiving(sheet) ? bookkeeping : []),
    table.isGm && item("Correct the sheet", correctSheet),
    table.isGm && item("Assign player", assignPlayer),
    item("Copy the sheet", copySheet),
    isLiving(sheet) && item("Die", die, true),
    item("Remove", removeCharacter, true),
  ]);
}

/** @type {(table: Table, sheet: Sheet) => Promise<void>} */
async function copySheet(_, sheet) {
  if (await copy(JSON.stringify(sheet))) toast("Copied. A GM can paste it into Import a character, on any server.");
}
