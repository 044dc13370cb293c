// Giving attributes of any type their first values, and changing them by hand.
/** @import { Owner } from "../sheet/values.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Answers, Option } from "../ui/fields.js" */
/** @import { AttributeRule, Rules, Schemas } from "../types.js" */
import { fixedBounds, maySet, optionName, ownerOf, pairsIn } from "../sheet/values.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, numberField, pickField, proseField, row, selectField, textField } from "../ui/fields.js";
import { dotted } from "../ui/words.js";
import { unlessLiving } from "./following.js";
import { rowsOf } from "./rows.js";

const MANY = 12;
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
  /** @type {(rule: AttributeRule, answers: Answers) => unknown} */
  const valueOf = (rule, answers) => (rule.per === "pair" ? pairsIn(owner.values, rule)[answers.text("with") ?? ""] : owner.values[rule.id]);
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
      const rule = ruleIn(answers);
      const others = [...table.now.sheets, ...table.now.npcs.filter(({ visibility }) => visibility === "table")].filter(({ id }) => id !== ownerId);
      return [
        !which.id && selectField("Attribute", "attribute", changeable(table, owner), { blank: "Pick one", required: true }),
        rule && [
          rule.text && hint(rule.text),
          rule.per === "pair" && selectField("Towards", "with", others, { blank: "Pick someone", required: true, value: which.towards }),
          h("div.stack", { key: `${rule.id} ${answers.text("with")}` },
            changeFields(table.now.rules, rule, valueOf(rule, answers), owner.boundsOf(rule), answers),
          ),
          textField("Why", "reason"),
        ],
      ];
    },
    submit(answers) {
      const rule = /** @type {AttributeRule} */ (ruleIn(answers));
      const change = changeIn(rule, valueOf(rule, answers), answers);
      return table.command(`${owner.path}/${rule.id}`, { ...change, with: answers.text("with"), reason: answers.text("reason") });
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
      return setField(dotted(rule.name, max !== null && `up to ${max}`), "to", options, members(value));
    case "text":
      return proseField(rule.name, "to", { value: `${value ?? ""}` });
    case "dice":
      return textField(rule.name, "to", { value: `${value ?? ""}`, placeholder: "1d8+1", required: true });
  }
}

/** @type {(value: unknown) => string[]} */
const members = (value) => (Array.isArray(value) ? value : []);

/** @type {(rule: AttributeRule, value: unknown, answers: Answers) => Schemas["ChangeAttribute"]} */
function changeIn({ type }, value, answers) {
  switch (type) {
    case "number":
      return { by: answers.number("by"), to: answers.number("to") };
    case "flag":
      return { to: answers.checked("to") };
    case "set":
      // What stays keeps its place.
      return { to: [...new Set([...members(value), ...answers.list("to")])].filter((id) => answers.list("to").includes(id)) };
    default:
      return { to: answers.text("to") ?? (type === "one-of" ? null : "") };
  }
}

/** A long list is easier to search by alphabet than in the game's order. @type {(rules: Rules, rule: AttributeRule) => Option[]} */
function optionsOf(rules, { options }) {
  const named = options.map((id) => ({ id, name: optionName(rules, id) }));
  return options.length > MANY ? named.sort((a, b) => a.name.localeCompare(b.name)) : named;
}

/** @type {(legend: string, field: string, options: Option[], checked?: string[]) => Element} */
const setField = (legend, field, options, checked) =>
  h("div", { key: field, class: options.length > MANY && "many" }, pickField(legend, field, options, { checked }));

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
      return setField(name, field, optionsOf(rules, rule));
    case "text":
    case "dice":
      return (display === "long-text" ? proseField : textField)(name, field, { maxlength: 10_000 });
  }
}

/**
 * A game may have dozens of optional ones, so each of those is asked for by name.
 * @param {Rules} rules
 * @param {AttributeRule[]} attributes
 * @param {Answers} answers
 */
export function attributeFields(rules, attributes, answers) {
  const { usual = [], rare = [] } = Object.groupBy(attributes, ({ optional }) => (optional ? "rare" : "usual"));
  const field = (/** @type {number} */ index) => `optional.${index}`;
  const named = rowsOf(answers, field).map((index) => answers.text(field(index)));
  return [
    usual.map((rule) => attributeField(rules, rule)),
    rare.length > 0 &&
      named.map((id, index) => {
        const offered = rare.filter((rule) => rule.id === id || !named.includes(rule.id));
        const rule = rare.find((each) => each.id === id);
        return h("div.stack", { key: field(index) }, selectField("Another attribute", field(index), offered, { blank: "None" }), rule && attributeField(rules, rule));
      }),
  ];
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
