// Making a character. Every field comes from the ruleset.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Schemas } from "../types.js" */
import { without } from "../sheet/facts.js";
import { attributesFor, maySet } from "../sheet/values.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { folded, numberField, pickField, row, selectField } from "../ui/fields.js";
import { dotted, nameIn, signed } from "../ui/words.js";
import { attributeField, attributeFields, attributeValues } from "./attributes.js";
import { tagFields } from "./belongings.js";
import { classFields, givenStats, pickedClass, setupFields, setupValues, startingMoves } from "./classes.js";
import { identityValues, lookFields, nameFields } from "./identity.js";
import { Picks } from "./picks.js";

/** @param {Table} table */
export function createCharacter(table) {
  const { rules } = table.now;
  const picks = new Picks(table, "creation/picks", (answers) => ({
    class: answers.text("class"),
    moves: answers.list("moves"),
    values: [...answers.data].flatMap(([field, value]) => {
      const [group, id] = field.split(".");
      const isProse = rules.attributes.some((rule) => rule.id === id && rule.type === "text");
      return ["stats", "attributes"].includes(group) && value && !isProse ? `${id}:${value}` : [];
    }),
  }));
  return ask({
    title: "New character",
    confirm: "Create",
    changed: (answers) => picks.catchUp(answers),
    body: (answers) => [
      !table.isGm && table.now.campaign.sessions > 0 && h("p.hint", "This makes a beginner. A GM can import a character who has already been played."),
      nameFields(),
      classFields(rules, answers, rules.classes),
      arrayFields(rules, answers),
      rangeFields(rules, answers),
      setupFields(startingMoves(rules, answers), answers),
      picks.fields(),
      attributeFields(rules, startingAttributes(table, picks, answers).filter(({ id }) => !rules.creation.assigns.includes(id)), answers),
      healthFields(rules),
      gearFields(rules, answers),
      lookFields(),
    ],
    submit: async (answers) =>
      table.command("characters", {
        ...sheetValues(rules, answers),
        picks: await picks.values(answers),
        attributes: attributeValues(startingAttributes(table, picks, answers), answers),
      }),
  });
}

/**
 * Those that this member may give a first value, and that no pick fills.
 * @param {Table} table
 * @param {Picks} picks
 * @param {Answers} answers
 */
const startingAttributes = ({ now: { rules }, isGm }, picks, answers) =>
  attributesFor(rules, answers.text("class")).filter(
    (rule) => rule.per === "character" && (rules.creation.assigns.includes(rule.id) || (maySet(rule, isGm) && !picks.has(rule.id))),
  );

/**
 * @param {Rules} rules
 * @param {Answers} answers
 * @returns {Schemas["CreateCharacter"]}
 */
const sheetValues = (rules, answers) => ({
  ...identityValues(answers),
  class: answers.text("class"),
  moves: answers.list("moves"),
  setup: setupValues(startingMoves(rules, answers), answers),
  stats: Object.fromEntries(givenStats(rules).map(({ id }) => [id, answers.number(`stats.${id}`) ?? 0])),
  max_health: answers.number("max_health"),
  base_health: answers.number("base_health"),
  gear: answers.list("gear").map((item) => ({ item, tags: answers.list(`tags.${item}`) })),
});

/**
 * @param {Rules} rules
 * @param {Answers} answers
 */
function arraysFor(rules, answers) {
  const class_ = pickedClass(rules, answers);
  return class_?.arrays.length ? class_.arrays : rules.creation.arrays;
}

/**
 * The stats, where no array is for them.
 * @param {Rules} rules
 * @param {Answers} answers
 */
function rangeFields(rules, answers) {
  const { assigns, stat_range: { min, max } } = rules.creation;
  const stats = givenStats(rules);
  if (stats.length === 0 || (assigns.length === 0 && arraysFor(rules, answers).length > 0)) return null;
  const bounds = { min, max, value: Math.min(max, Math.max(min, 0)), required: true };
  return h("fieldset.stat-fields", { key: "range" },
    h("legend", `Stats: each from ${signed(min)} to ${signed(max)}`),
    row(stats.map(({ id, name }) => numberField(name, `stats.${id}`, bounds))),
  );
}

/**
 * An array goes on the stats, or on the attributes that the game `assigns`.
 * @param {Rules} rules
 * @param {Answers} answers
 */
function arrayFields(rules, answers) {
  const class_ = pickedClass(rules, answers);
  const arrays = arraysFor(rules, answers);
  const scores = rules.attributes.filter(({ id, per }) => per === "character" && rules.creation.assigns.includes(id));
  if (arrays.length === 0) return scores.length > 0 && row(scores.map((rule) => attributeField(rules, rule)));
  const [group, shown] = scores.length > 0 ? ["attributes", String] : ["stats", signed];
  const places = scores.length > 0 ? scores : givenStats(rules);
  const ids = places.map(({ id }) => id);
  const array = (arrays[answers.number("array") ?? 0] ?? arrays[0]).toSorted((a, b) => b - a);
  const values = [...new Set(array)].map((value) => ({ id: `${value}`, name: shown(value) }));
  // The best numbers start on the stats that the class leans on.
  const order = [...new Set([...(class_?.focus ?? []), ...ids])].filter((id) => ids.includes(id));
  const unplaced = without(array.map(String), order.map((id) => answers.text(`${group}.${id}`) ?? ""));
  const spelled = (/** @type {number[]} */ numbers) => numbers.map(shown).join(", ");
  return h("fieldset.stat-fields",
    h("legend", `Stats: place ${spelled(array)}`),
    arrays.length > 1 && selectField("Numbers", "array", arrays.map((each, index) => ({ id: `${index}`, name: spelled(each) }))),
    h("div.row", { key: `${class_?.id} ${array}`, oninput: (/** @type {Event} */ event) => swap(event, array) },
      places.map(({ id, name }) => selectField(name, `${group}.${id}`, values, { value: `${array[order.indexOf(id)]}` })),
    ),
    h("p.hint", { role: "status" }, unplaced.length > 0 && `Still to place: ${spelled(unplaced.map(Number))}`),
  );
}

/**
 * A number given to one stat is taken from the stat that had it, which gets the one left over.
 * @param {Event} event
 * @param {number[]} array
 */
function swap({ target, currentTarget }, array) {
  const selects = [.../** @type {Element} */ (currentTarget).querySelectorAll("select")];
  const rivals = selects.filter((each) => each !== target && each.value === /** @type {HTMLSelectElement} */ (target).value);
  const spare = without(array.map(String), selects.map(({ value }) => value));
  if (rivals.length === 1 && spare.length === 1 && array.filter((each) => `${each}` === rivals[0].value).length === 1) rivals[0].value = spare[0];
}

/** @param {Rules} rules */
const healthFields = ({ health, terms }) =>
  typeof health === "object" && health.chosen &&
  row(
    numberField(`Maximum ${terms.health}`, "max_health", { min: 1, placeholder: health.tracks.reduce((sum, { max }) => sum + max, 0) }),
    numberField(`Base ${terms.health}`, "base_health", { min: 0, placeholder: health.base }),
  );

/**
 * @param {Rules} rules
 * @param {Answers} answers
 */
function gearFields(rules, answers) {
  const { creation, items } = rules;
  const extras = startingMoves(rules, answers).flatMap(({ at_creation }) => at_creation ?? []);
  const free = [...creation.gear, ...extras.flatMap(({ gear }) => gear)];
  const budget = extras.findLast((extra) => extra.budget !== null)?.budget ?? creation.budget;
  const offered = items.filter(({ price }) => price <= (creation.max_price ?? Infinity));
  const picked = offered.filter(({ id }) => answers.list("gear").includes(id));
  const spent = picked.reduce((sum, { price }) => sum + price, 0);
  const options = offered.map(({ id, name, price }) => ({ id, name: dotted(name, budget !== null && `${price}`) }));
  return (
    offered.length > 0 &&
    folded("Starting gear",
      free.length > 0 && hint(`Free: ${free.map((id) => nameIn(items, id)).join(", ")}.`),
      pickField(budget === null ? "Take" : `Buy: ${spent} of ${budget} ${rules.terms.barter} spent`, "gear", options),
      picked.map((item) => tagFields(item, `tags.${item.id}`)),
    )
  );
}
