// A sheet written out as it stands today, at any level. The limits of creation do not apply.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { AttributeRule, Rules } from "../types.js" */
import { attributesFor } from "../sheet/values.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { folded, numberField, pickField, proseField, row, selectField, textField } from "../ui/fields.js";
import { capitalised } from "../ui/words.js";
import { advancementRows, advancementValues } from "./advancements.js";
import { attributeField, attributeFields, attributeValue, attributeValues } from "./attributes.js";
import { classMoves, givenStats, movesNamed, named, pickedClass } from "./classes.js";
import { STATUSES } from "./corrections.js";
import { identityValues, linesIn, lookFields, nameFields } from "./identity.js";
import { filledRows, rowsOf } from "./rows.js";

/** @type {(rules: Rules, answers: Answers, per: AttributeRule["per"]) => AttributeRule[]} */
const written = (rules, answers, per) => attributesFor(rules, answers.text("class")).filter((rule) => rule.per === per && !rule.derived);

/** The numbers that no sheet can do without, each with its field. @param {Rules} rules */
const scoresOf = (rules) => [
  ...givenStats(rules).map(({ id, name }) => ({ name, field: `stats.${id}` })),
  ...rules.attributes.filter(({ id }) => rules.creation.assigns.includes(id)).map(({ id, name }) => ({ name, field: `attributes.${id}` })),
];

/** @type {(rules: Rules, answers: Answers) => boolean} */
export const isPaperComplete = (rules, answers) => ["name", ...scoresOf(rules).map(({ field }) => field)].every((field) => answers.text(field));

/** A field of one row in a repeated group. @type {(group: string, part: string) => (index: number) => string} */
const rowField = (group, part) => (index) => `${group}.${index}.${part}`;
const [otherMove, gearName, tieWith] = [rowField("moves", "id"), rowField("gear", "name"), rowField("ties", "with")];

/**
 * @param {Table} table
 * @param {Answers} answers
 */
export function paperFields(table, answers) {
  const { rules } = table.now;
  const { terms } = rules;
  const attributes = written(rules, answers, "character").filter(({ id }) => !rules.creation.assigns.includes(id));
  return [
    nameFields(),
    rules.classes.length > 0 && selectField("Class", "class", rules.classes, { blank: "Pick one", required: true }),
    h("div.row.numbers", scoresOf(rules).map(({ name, field }) => numberField(name, field, { required: true }))),
    h("div.row.numbers",
      numberField("Level", "level", { min: 1, placeholder: 1 }),
      rules.legacies && numberField("Saved level", "saved_level", { min: 1, placeholder: answers.text("level") ?? 1 }),
      numberField(capitalised(terms.xp), "xp", { min: 0, placeholder: 0 }),
      rules.health && [
        numberField(capitalised(terms.health), "health", { min: 0, placeholder: "Full" }),
        numberField(`Maximum ${terms.health}`, "max_health", { min: 1, placeholder: "Usual" }),
      ],
      numberField(capitalised(terms.barter), "barter", { min: 0, placeholder: 0 }),
      rules.meters.map(({ id, name, max, start }) => numberField(name, `meters.${id}`, { min: 0, max, placeholder: start })),
    ),
    classMoves(rules).length > 0 && folded("Moves", moveFields(rules, answers)),
    folded("Gear", gearFields(rules, answers)),
    attributes.length > 0 && folded("Attributes", attributeFields(rules, attributes, answers)),
    folded("Bonds and ties", tieFields(table, answers)),
    rules.advancements.length > 0 &&
      folded("Advancements",
        hint("The numbers and moves above include what these gave.", rules.legacies && " List those above the saved level, for a respawn to take."),
        advancementRows(rules, answers),
      ),
    folded("Looks and condition",
      lookFields(),
      proseField(`Each ${terms.debility}, one to a line`, "debilities", { rows: 2 }),
      row(
        selectField("Status", "status", STATUSES, { blank: "As follows" }),
        numberField("Deaths", "deaths", { min: 0, placeholder: 0 }),
        textField("Last town", "last_town"),
      ),
    ),
  ];
}

/**
 * @param {Rules} rules
 * @param {Answers} answers
 */
function moveFields(rules, answers) {
  const class_ = pickedClass(rules, answers);
  const fixed = class_?.fixed_moves ?? [];
  const { own = [], others = [] } = Object.groupBy(
    classMoves(rules).filter(({ id }) => !fixed.includes(id)),
    ({ id }) => (class_?.moves.includes(id) ? "own" : "others"),
  );
  return [
    fixed.length > 0 && hint(`Always has ${movesNamed(rules, fixed).map(({ name }) => name).join(", ")}.`),
    pickField("Of the class", "moves", named(own)),
    others.length > 0 && rowsOf(answers, otherMove).map((index) => selectField("Another move", otherMove(index), others, { blank: "None" })),
  ];
}

/** @type {(rules: Rules, answers: Answers) => Element[]} */
const gearFields = ({ items }, answers) => [
  h("datalist", { id: "items" }, items.map(({ name }) => h("option", { value: name }))),
  ...rowsOf(answers, gearName).map((index) =>
    h("div.gear-row", { key: index, role: "group", "aria-label": `Gear ${index + 1}` },
      textField("Item", gearName(index), { list: "items" }),
      numberField("Quantity", `gear.${index}.quantity`, { min: 1, placeholder: 1 }),
      numberField("Uses", `gear.${index}.uses`, { min: 0 }),
    ),
  ),
];

/**
 * A row for each other person, with a bond and the game's pair attributes.
 * @param {Table} table
 * @param {Answers} answers
 */
const tieFields = ({ now: { rules, sheets } }, answers) => [
  hint("Someone who has not been imported yet can be named too."),
  h("datalist", { id: "party" }, sheets.map(({ name }) => h("option", { value: name }))),
  rowsOf(answers, tieWith).map((index) =>
    h("div.row.repeated", { key: index, role: "group", "aria-label": `Tie ${index + 1}` },
      textField("With", tieWith(index), { list: "party" }),
      textField("Bond", `ties.${index}.text`, { maxlength: 10_000 }),
      written(rules, answers, "pair").map((rule) => attributeField(rules, rule, `ties.${index}.pair.${rule.id}`)),
    ),
  ),
];

/**
 * @param {Table} table
 * @param {Answers} answers
 */
export function paperSheet({ now: { rules } }, answers) {
  const ties = filledRows(answers, tieWith);
  /** JSON leaves out those that are blank. @param {AttributeRule} rule */
  const byName = (rule) => Object.fromEntries(ties.map(({ index, text }) => [text, attributeValue(rule, answers, `ties.${index}.pair.${rule.id}`)]));
  const pairs = written(rules, answers, "pair").map((rule) => [rule.id, byName(rule)]);
  return {
    ...identityValues(answers),
    ...Object.fromEntries(["level", "saved_level", "xp", "barter", "deaths"].map((name) => [name, answers.number(name)])),
    ...Object.fromEntries(["class", "status", "last_town"].map((name) => [name, answers.text(name)])),
    stats: Object.fromEntries(givenStats(rules).map(({ id }) => [id, answers.number(`stats.${id}`)])),
    health: { current: answers.number("health"), max: answers.number("max_health") },
    meters: rules.meters.map(({ id, start }) => ({ id, current: answers.number(`meters.${id}`) ?? start })),
    moves: [...answers.list("moves"), ...filledRows(answers, otherMove).map(({ text }) => text)],
    gear: filledRows(answers, gearName).map(({ index, text: name }) => {
      const item = rules.items.find((each) => each.name.toLowerCase() === name.toLowerCase());
      return { ...(item ? { item: item.id } : { name }), quantity: answers.number(`gear.${index}.quantity`), uses: answers.number(`gear.${index}.uses`) };
    }),
    attributes: { ...attributeValues(written(rules, answers, "character"), answers), ...Object.fromEntries(pairs) },
    bonds: ties.map(({ index, text: other }) => ({ with: other, text: answers.text(`ties.${index}.text`) })).filter(({ text }) => text),
    debilities: linesIn(answers, "debilities"),
    advancements: advancementValues(answers),
  };
}
