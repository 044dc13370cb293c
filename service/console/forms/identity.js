// Who a character is, and taking one out of the campaign.
/** @import { SheetForm } from "./following.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Sheet } from "../types.js" */
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { proseField, row, textField } from "../ui/fields.js";
import { askAbout, edited } from "./following.js";

/** @param {Partial<Sheet>} [sheet] */
export const nameFields = ({ name, pronouns } = {}) =>
  row(textField("Name", "name", { value: name, required: true }), textField("Pronouns", "pronouns", { value: pronouns }));

/** @param {Partial<Sheet>} [sheet] */
export const lookFields = ({ outfit, description } = {}) => [
  textField("Outfit", "outfit", { value: outfit, maxlength: 10_000 }),
  proseField("Description", "description", { value: description }),
];

/** @param {Answers} answers */
export const identityValues = (answers) => ({
  name: answers.text("name") ?? "",
  pronouns: answers.text("pronouns") ?? null,
  outfit: answers.text("outfit") ?? "",
  description: answers.text("description") ?? "",
});

/** What was typed in a box that takes one thing to a line. @type {(answers: Answers, name: string) => string[]} */
export const linesIn = (answers, name) => answers.text(name)?.split("\n").map((line) => line.trim()).filter(Boolean) ?? [];

/** @type {SheetForm} */
export function describeCharacter(table, opened) {
  const relations = opened.relations.join("\n");
  const before = { ...opened, relations: relations.split("\n").map((line) => line.trim()).filter(Boolean) };
  return askAbout(table, opened, (sheet) => ({
    title: `Describe ${sheet.name}`,
    confirm: "Save",
    body: () => [nameFields(opened), lookFields(opened), proseField("Relations, one to a line", "relations", { value: relations })],
    submit: (answers) =>
      table.command(`characters/${sheet.id}`, edited(before, { ...identityValues(answers), relations: linesIn(answers, "relations") }), "PATCH"),
  }));
}

/** @type {SheetForm} */
export const removeCharacter = (table, sheet) =>
  askAbout(table, sheet, ({ id, name }) => ({
    title: `Remove ${name}?`,
    confirm: "Remove",
    grave: true,
    body: () => [
      h("p", `${name} leaves the party, without dying. Any choice that waits for them lapses.`),
      hint("What they did stays in the story. Undoing this in the Timeline brings them back."),
    ],
    submit: () => table.command(`characters/${id}`, undefined, "DELETE"),
  }), () => false);
