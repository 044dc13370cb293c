// Making a character. Every field comes from the ruleset.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Schemas } from "../types.js" */
import { without } from "../sheet/facts.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { folded, numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { dotted, nameIn, signed, titled } from "../ui/words.js";
import { classFields, pickedClass, setupFields, setupValues, startingMoves } from "./classes.js";

/** @param {Table} table */
export function createCharacter(table) {
  const { rules } = table.now;
  return ask({
    title: "New character",
    confirm: "Create",
    body: (answers) => [
      row(textField("Name", "name", { required: true }), textField("Outfit", "outfit", { maxlength: 10_000 })),
      classFields(rules, answers, rules.classes),
      setupFields(startingMoves(rules, answers), answers),
      statFields(rules, answers),
      rules.health.chosen && healthFields(rules),
      gearFields(rules, answers),
    ],
    submit: (answers) => table.command("characters", request(rules, answers)),
  });
}

/**
 * @param {Rules} rules
 * @param {Answers} answers
 * @returns {Schemas["CreateCharacter"]}
 */
const request = (rules, answers) => ({
  name: answers.text("name") ?? "",
  outfit: answers.text("outfit"),
  class: answers.text("class"),
  moves: answers.list("moves"),
  setup: setupValues(startingMoves(rules, answers), answers),
  stats: Object.fromEntries(rules.stats.map(({ id }) => [id, answers.number(`stats.${id}`) ?? 0])),
  max_health: answers.number("max_health"),
  base_health: answers.number("base_health"),
  gear: answers.list("gear").map((item) => ({ item, tags: answers.list(`tags.${item}`) })),
});

/**
 * @param {Rules} rules
 * @param {Answers} answers
 */
function statFields(rules, answers) {
  const class_ = pickedClass(rules, answers);
  const arrays = class_?.arrays.length ? class_.arrays : rules.creation.arrays;
  if (arrays.length === 0) {
    const { min, max } = rules.creation.stat_range;
    const bounds = { min, max, value: Math.min(max, Math.max(min, 0)), required: true };
    return h("fieldset.stat-fields",
      h("legend", `Stats: each from ${signed(min)} to ${signed(max)}`),
      row(rules.stats.map(({ id, name }) => numberField(name, `stats.${id}`, bounds))),
    );
  }
  const array = (arrays[answers.number("array") ?? 0] ?? arrays[0]).toSorted((a, b) => b - a);
  const values = [...new Set(array)].map((value) => ({ id: `${value}`, name: signed(value) }));
  // The best numbers start on the stats that the class leans on.
  const order = [...new Set([...(class_?.focus ?? []), ...rules.stats.map(({ id }) => id)])];
  const unplaced = without(array.map(String), order.map((id) => answers.text(`stats.${id}`) ?? ""));
  const spelled = (/** @type {number[]} */ numbers) => numbers.map(signed).join(", ");
  return h("fieldset.stat-fields",
    h("legend", `Stats: place ${spelled(array)}`),
    arrays.length > 1 && selectField("Numbers", "array", arrays.map((each, index) => ({ id: `${index}`, name: spelled(each) }))),
    h("div.row", { key: `${class_?.id} ${array}` },
      rules.stats.map(({ id, name }) => selectField(name, `stats.${id}`, values, { value: `${array[order.indexOf(id)]}` })),
    ),
    h("p.hint", { role: "status" }, unplaced.length > 0 && `Still to place: ${spelled(unplaced.map(Number))}`),
  );
}

/** @param {Rules} rules */
const healthFields = ({ health }) =>
  row(
    numberField("Maximum health", "max_health", { min: 1, placeholder: health.tracks.reduce((sum, { max }) => sum + max, 0) }),
    numberField("Base health", "base_health", { min: 0, placeholder: health.base }),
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
      pickField(budget === null ? "Take" : `Buy: ${spent} of ${budget} barter spent`, "gear", options),
      picked.map(({ id, name, tag_choices }) =>
        tag_choices.map((tags) => selectField(`${name} is`, `tags.${id}`, tags.map((tag) => ({ id: tag, name: titled(tag) })))),
      ),
    )
  );
}
