// Giving attributes of any type their first values, and changing them by hand.
/** @import { Owner } from "../sheet/values.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { AttributeRule, Rules, Schemas } from "../types.js" */
import { fixedBounds, maySet, optionName, ownerOf, pairsIn } from "../sheet/values.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, numberField, pickField, proseField, row, selectField, textField } from "../ui/fields.js";
import { dotted } from "../ui/words.js";
import { unlessLiving } from "./following.js";

const FLAGS = [{ id: "true", name: "Yes" }, { id: "false", name: "No" }];

/** @type {(table: Table, rule: AttributeRule) => boolean} */
export const mayChange = (table, rule) => table.mayPlay && maySet(rule, table.isGm);

/**
 * @param {Table} table
 * @param {string} [ownerId] A character's or an NPC's. Without one, the campaign's.
 * @param {{ id?: string, towards?: string }} [which] What it leaves out is asked.
 */
export function changeAttribute(table, ownerId, which = {}) {
  let owner = /** @type {Owner} */ (ownerOf(table.now, ownerId));
  const present = () => (owner = ownerOf(table.now, ownerId) ?? owner);
  const ruleIn = (/** @type {Answers} */ answers) => present().rules.find(({ id }) => id === (which.id ?? answers.text("attribute")));
  const subject = owner.rules.find(({ id }) => id === which.id)?.name;
  return ask({
    title: [owner.name, subject ?? "Change an attribute"].filter(Boolean).join(": "),
    confirm: "Change",
    obsolete() {
      const sheet = table.sheet(ownerId ?? null);
      if (sheet) return unlessLiving(sheet);
      return !ownerOf(table.now, ownerId) && `${owner.name} is no longer in the campaign.`;
    },
    body(answers) {
      const [rule, towards] = [ruleIn(answers), answers.text("with")];
      const others = [...table.now.sheets, ...table.now.npcs.filter(({ visibility }) => visibility === "table")].filter(({ id }) => id !== ownerId);
      const value = rule && (rule.per === "pair" ? pairsIn(owner.values, rule)[towards ?? ""] : owner.values[rule.id]);
      return [
        !which.id && selectField("Attribute", "attribute", changeable(table, owner), { blank: "Pick one", required: true }),
        rule && [
          rule.text && hint(rule.text),
          rule.per === "pair" && selectField("Towards", "with", others, { blank: "Pick someone", required: true, value: which.towards }),
          h("div.stack", { key: `${rule.id} ${towards}` }, changeFields(table.now.rules, rule, value, owner.boundsOf(rule), answers)),
          textField("Why", "reason"),
        ],
      ];
    },
    submit(answers) {
      const rule = /** @type {AttributeRule} */ (ruleIn(answers));
      return table.command(`${owner.path}/${rule.id}`, { ...changeIn(rule, answers), with: answers.text("with"), reason: answers.text("reason") });
    },
  });
}

/** Those in use come before the blank ones, of which a game may have dozens. @type {(table: Table, owner: Owner) => AttributeRule[]} */
const changeable = (table, { rules, values }) =>
  rules.filter((rule) => mayChange(table, rule)).toSorted((a, b) => Number(b.id in values) - Number(a.id in values));

/**
 * @param {Rules} rules
 * @param {AttributeRule} rule
 * @param {unknown} value
 * @param {Schemas["Bounds"]} bounds
 * @param {Answers} answers
 */
function changeFields(rules, rule, value, { min, max }, answers) {
  const options = optionsOf(rules, rule);
  switch (rule.type) {
    case "number": {
      const [by, to] = [answers.text("by"), answers.text("to")];
      const limits = [min !== null && `at least ${min}`, max !== null && `at most ${max}`];
      return [
        hint(dotted(value === undefined ? "Not set yet" : `Now ${value}`, ...limits)),
        row(
          numberField("Change by (negative to lower)", "by", { required: !to, disabled: Boolean(to) }),
          numberField("Or set to", "to", { min, max, disabled: Boolean(by) }),
        ),
      ];
    }
    case "flag":
      return checkField(rule.name, "to", { checked: value === true });
    case "one-of":
      return selectField(rule.name, "to", options, { blank: "None", value: `${value}` });
    case "set":
      return pickField(dotted(rule.name, max !== null && `up to ${max}`), "to", options, { checked: Array.isArray(value) ? value : [] });
    case "text":
      return proseField(rule.name, "to", { value: `${value ?? ""}` });
    case "dice":
      return textField(rule.name, "to", { value: `${value ?? ""}`, placeholder: "1d8+1", required: true });
  }
}

/** @type {(rule: AttributeRule, answers: Answers) => Schemas["ChangeAttribute"]} */
function changeIn({ type }, answers) {
  switch (type) {
    case "number":
      return { by: answers.number("by"), to: answers.number("to") };
    case "flag":
      return { to: answers.checked("to") };
    case "set":
      return { to: answers.list("to") };
    default:
      return { to: answers.text("to") ?? (type === "one-of" ? null : "") };
  }
}

/** @type {(rules: Rules, rule: AttributeRule) => { id: string, name: string }[]} */
const optionsOf = (rules, { options }) => options.map((id) => ({ id, name: optionName(rules, id) }));

/**
 * For a first value. Left blank, the attribute starts as the rules say.
 * @param {Rules} rules
 * @param {AttributeRule} rule
 * @param {string} [field]
 */
export function attributeField(rules, rule, field = `attributes.${rule.id}`) {
  const { name, type, start, display } = rule;
  switch (type) {
    case "number":
      return numberField(name, field, { ...fixedBounds(rule), placeholder: typeof start === "number" && start });
    case "flag":
      return selectField(name, field, FLAGS, { blank: "The usual" });
    case "one-of":
      return selectField(name, field, optionsOf(rules, rule), { blank: "The usual" });
    case "set":
      return h("details", { key: field }, h("summary", name), pickField(name, field, optionsOf(rules, rule)));
    case "text":
    case "dice":
      return (display === "long-text" ? proseField : textField)(name, field, { maxlength: 10_000 });
  }
}

/**
 * What was put in an `attributeField`, or undefined.
 * @param {AttributeRule} rule
 * @param {Answers} answers
 * @param {string} [field]
 */
export function attributeValue({ id, type }, answers, field = `attributes.${id}`) {
  const text = answers.text(field);
  if (text === undefined) return undefined;
  return type === "set" ? answers.list(field) : type === "number" ? Number(text) : type === "flag" ? text === "true" : text;
}

/**
 * @param {AttributeRule[]} attributes
 * @param {Answers} answers
 */
export const attributeValues = (attributes, answers) =>
  Object.fromEntries(
    attributes.flatMap((rule) => {
      const value = attributeValue(rule, answers);
      return value === undefined ? [] : [[rule.id, value]];
    }),
  );
