// A field for each input that the API says a move takes. This is all that a move's form knows.
/** @import { Table } from "../state/table.js" */
/** @import { Answers, Option } from "../ui/fields.js" */
/** @import { Child, Schemas, Sheet } from "../types.js" */
import { numberField, pickField, selectField } from "../ui/fields.js";
import { nameIn, signed, titled } from "../ui/words.js";

/** @typedef {Pick<Schemas["MoveInput"], "name" | "type"> & Partial<Schemas["MoveInput"]>} Input */

const NESTED = "inputs.";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Input} input
 * @param {string | null} [suggested]
 * @returns {Child}
 */
export function inputField(table, sheet, input, suggested) {
  const { name, required, options = [] } = input;
  const label = input.text || titled(name.replace(NESTED, ""));
  const others = table.now.sheets.filter(({ id }) => id !== sheet.id);
  const described = options.map((id) => ({ id, name: optionName(table, sheet, name, id) }));
  /** @type {(options: Option[], blank: string, title?: string) => Child} */
  const select = (list, blank, title = label) =>
    selectField(title, name, list, { required, blank: required ? "" : blank, value: suggested });

  switch (input.type) {
    case "option":
      return select(described, "The usual");
    case "options":
      return pickField(label, name, described);
    case "character":
      return select(others, "Nobody");
    case "target":
      return select([...table.now.npcs, ...others, sheet], "Nobody in particular");
    case "gear": {
      const weapons = sheet.gear.filter(isWeapon);
      const gear = [...weapons, ...sheet.gear.filter((each) => !isWeapon(each))];
      return selectField(label, name, gear, { required, blank: required ? "" : "None", value: weapons.length === 1 ? weapons[0].id : null });
    }
    case "play":
      return select(recentRolls(table, required ? sheet.id : null), "Their next roll", "Roll to change");
    case "clock":
      return select(table.now.clocks, "None");
    case "integer":
      return numberField(label, name, { required, min: input.min, max: input.max, value: input.default });
  }
}

/**
 * The answers to those fields, as part of a request's body.
 * @param {Input[]} inputs
 * @param {Answers} answers
 */
export function inputValues(inputs, answers) {
  /** @type {Record<string, unknown> & { inputs: Record<string, unknown> }} */
  const body = { inputs: {} };
  for (const { name, type } of inputs) {
    if (!answers.text(name)) continue;
    const value =
      type === "integer" ? answers.number(name) : type === "options" ? answers.list(name) : answers.text(name);
    if (name.startsWith(NESTED)) body.inputs[name.slice(NESTED.length)] = value;
    else body[name] = value;
  }
  return body;
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} input
 * @param {string} id
 */
function optionName({ now: { rules } }, sheet, input, id) {
  if (input === "stat") return `${nameIn(rules.stats, id)} ${signed(sheet.stats[id])}`;
  const described = input === "situations" ? rules.situations : sheet.debilities;
  return described.find((each) => each.id === id)?.text || nameIn([...rules.stats, ...rules.debilities, ...rules.moves, ...rules.items], id);
}

/** @param {Schemas["Gear"]} gear */
const isWeapon = ({ harm, damage }) => harm !== null || damage !== null;

/**
 * @param {Table} table
 * @param {string | null} roller Only this character's, if given.
 * @returns {Option[]}
 */
const recentRolls = (table, roller) =>
  table.now.recent.flatMap(({ type, undone, play_id, character_id, text }) =>
    type === "RolledMove" && !undone && play_id && [null, character_id].includes(roller)
      ? [{ id: play_id, name: text }]
      : [],
  );
