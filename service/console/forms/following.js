// Dialogs about one character, which follow the sheet while others play.
/** @import { Table } from "../state/table.js" */
/** @import { Form } from "../ui/dialog.js" */
/** @import { Sheet } from "../types.js" */
import { ask } from "../ui/dialog.js";

/** @typedef {(table: Table, sheet: Sheet) => Promise<unknown>} SheetForm */
/** @template T @typedef {Form<T> & { title: string, confirm?: string }} PlainForm */
/** @template Part @typedef {(sheet: Sheet, part: Part, path: string) => PlainForm<unknown>} PartForm */

/** Only a living character's sheet can be changed, except by a correction. @param {Sheet} sheet */
export const isLiving = ({ status }) => status !== "dead" && status !== "retired";

/** @param {Sheet} sheet */
export const unlessLiving = (sheet) => !isLiving(sheet) && `${sheet.name} ${sheet.status === "dead" ? "has died" : "has retired"}.`;

/**
 * `ask`, with a form that is made again from the present sheet each time that it is used.
 * @template T
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {(sheet: Sheet) => PlainForm<T>} formFor
 * @param {(sheet: Sheet) => string | false} [obstacle] Why the form no longer applies, if it does not.
 */
export function askAbout(table, sheet, formFor, obstacle = unlessLiving) {
  const form = () => formFor((sheet = table.sheet(sheet.id) ?? sheet));
  const first = form();
  return ask({
    ...first,
    title: () => form().title,
    confirm: () => form().confirm ?? "",
    body: (answers, close) => form().body(answers, close),
    changed: first.changed && (async (answers) => form().changed?.(answers)),
    submit: first.submit && ((answers) => form().submit?.(answers)),
    obsolete() {
      const present = table.sheet(sheet.id);
      return present ? obstacle(present) : `${sheet.name} is no longer in the campaign.`;
    },
  });
}

/**
 * `askAbout`, for one entry of a list on the sheet. Its form also gets the entry's path in the API.
 * @template {"gear" | "bonds"} List
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {List} list
 * @param {Sheet[List][number]} part
 * @param {string} name What to call it once it has gone.
 * @param {PartForm<Sheet[List][number]>} formFor
 * @param {(sheet: Sheet) => string | false} [obstacle]
 */
export function askAboutPart(table, sheet, list, part, name, formFor, obstacle = unlessLiving) {
  const partOf = (/** @type {Sheet} */ sheet) => sheet[list].find(({ id }) => id === part.id);
  return askAbout(table, sheet,
    (sheet) => formFor(sheet, (part = partOf(sheet) ?? part), `characters/${sheet.id}/${list}/${part.id}`),
    (sheet) => (partOf(sheet) ? obstacle(sheet) : `${sheet.name} no longer has ${name}.`),
  );
}

/**
 * The entries of `after` that differ from `before`. Sending only those leaves alone what someone
 * else changed while the form was open.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 */
export const edited = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name])));
