// Giving attributes their first values, and changing a number.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { AttributeRule, Sheet } from "../types.js" */
import { ask } from "../ui/dialog.js";
import { numberField, pickField, selectField, textField } from "../ui/fields.js";
import { titled } from "../ui/words.js";

const FLAGS = [{ id: "true", name: "Yes" }, { id: "false", name: "No" }];

/**
 * @param {Table} table
 * @param {AttributeRule} rule
 * @param {Sheet} [sheet] Without one, it is the campaign's.
 */
export function adjustAttribute(table, { id, name, per }, sheet) {
  const { sheets, npcs } = table.now;
  const others = [...sheets.filter((each) => each.id !== sheet?.id), ...npcs.filter(({ visibility }) => visibility === "table")];
  return ask({
    title: sheet ? `${sheet.name}: ${name}` : name,
    confirm: "Change",
    body: () => [
      per === "pair" && selectField("Towards", "with", others, { required: true }),
      numberField("Change by (negative to lower)", "by", { required: true }),
      textField("Why", "reason"),
    ],
    submit: (answers) =>
      table.command(`${sheet ? `characters/${sheet.id}/` : ""}attributes/${id}`, {
        by: answers.number("by"),
        with: answers.text("with"),
        reason: answers.text("reason"),
      }),
  });
}

/** Left blank, the attribute starts as the rules say. @param {AttributeRule} rule */
export function attributeField({ id, name, type, options, min, max, start }) {
  const field = `attributes.${id}`;
  const described = options.map((id) => ({ id, name: titled(id) }));
  // A bound may be an expression, which only the server can work out.
  const plain = (/** @type {unknown} */ value) => (typeof value === "number" ? value : null);
  switch (type) {
    case "number":
      return numberField(name, field, { min: plain(min), max: plain(max), placeholder: plain(start) });
    case "flag":
      return selectField(name, field, FLAGS, { blank: "The usual" });
    case "one-of":
      return selectField(name, field, described, { blank: "The usual" });
    case "set":
      return pickField(name, field, described);
    case "text":
    case "dice":
      return textField(name, field, { maxlength: 10_000 });
  }
}

/**
 * @param {AttributeRule[]} attributes
 * @param {Answers} answers
 */
export const attributeValues = (attributes, answers) =>
  Object.fromEntries(
    attributes.flatMap(({ id, type }) => {
      const text = answers.text(`attributes.${id}`);
      const single = type === "number" ? Number(text) : type === "flag" ? text === "true" : `${text}`;
      return text === undefined ? [] : [[id, type === "set" ? answers.list(`attributes.${id}`) : single]];
    }),
  );
