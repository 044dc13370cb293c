// A field for each input that the API says a move takes. This is all that a move's form knows.
/** @import { Table } from "../state/table.js" */
/** @import { Answers, Option } from "../ui/fields.js" */
/** @import { Child, Schemas, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { numberField, pickField, selectField } from "../ui/fields.js";
import { dotted, nameIn, signed, titled } from "../ui/words.js";

/**
 * With `elsewhere`, a target cannot be the character themselves.
 * @typedef {Pick<Schemas["MoveInput"], "name" | "type"> & Partial<Schemas["MoveInput"]> & { elsewhere?: boolean }} Input
 */

const NESTED = "inputs.";

/** The answer of one who was asked, and means to leave it out. No id has a space. */
const NONE = "left out";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Input[]} inputs
 * @param {Answers} answers
 */
export const inputFields = (table, sheet, inputs, answers) =>
  inputs.map((input, index) => {
    const isRepeat = inputs.slice(0, index).some(({ options }) => `${options}` === `${input.options}`);
    return inputField(table, sheet, input, answers, !isRepeat);
  });

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Input} input
 * @param {Answers} answers
 * @param {boolean} explained Whether an option that is a move comes with its text.
 * @returns {Child}
 */
function inputField(table, sheet, input, answers, explained) {
  const { name, required, expected, suggested, options = [] } = input;
  const { rules, sheets, npcs, clocks } = table.now;
  const others = sheets.filter(({ id, status }) => id !== sheet.id && status !== "retired");
  const described = options.map((id) => ({
    id,
    name: optionName(table, sheet, name, id),
    text: explained ? rules.moves.find((move) => move.id === id)?.text : undefined,
  }));

  /**
   * Where leaving it out would waste the move, that has to be chosen like anything else.
   * @type {(list: Option[], none: string, label?: string, asked?: boolean) => Child}
   */
  const select = (list, none, label = labelOf(input), asked = expected) =>
    required || asked
      ? selectField(label, name, required ? list : [...list, { id: NONE, name: none }], { required: true, blank: "Choose…", value: suggested })
      : selectField(label, name, list, { blank: none });

  switch (input.type) {
    case "option":
      return select(described, "The usual");
    case "options":
      return pickField(labelOf(input), name, expected ? [...described, { id: NONE, name: "None of these" }] : described);
    case "character":
      return select(others, "Nobody");
    case "target":
      return select([...npcs.filter((npc) => !isDown(npc)), ...others, ...(input.elsewhere ? [] : [sheet]), ...npcs.filter(isDown)],
        expected ? "Someone who is not listed" : "Nobody in particular");
    case "gear":
      return select(sheet.gear.toSorted((a, b) => Number(isWeapon(b)) - Number(isWeapon(a))), "No weapon");
    case "play": {
      const rolls = recentRolls(table, required ? sheet.id : answers.text("target"));
      return select(rolls, "Their next roll", "Roll to change", rolls.length > 0);
    }
    case "clock":
      return select(clocks, "None");
    case "integer":
      return numberField(labelOf(input), name, { required, min: input.min, max: input.max, value: input.default });
  }
}

/** @param {Input} input */
const labelOf = ({ name, text }) => text?.replace(/\.$/, "") || (name === "situations" ? "True just now" : titled(name.replace(NESTED, "")));

/**
 * @param {Answers} answers
 * @param {string} name
 */
export const chosen = (answers, name) => (answers.text(name) === NONE ? undefined : answers.text(name));

/**
 * The answers to those fields, as part of a request's body.
 * @param {Input[]} inputs
 * @param {Answers} answers
 */
export function inputValues(inputs, answers) {
  /** @type {Record<string, unknown> & { inputs: Record<string, unknown> }} */
  const body = { inputs: {} };
  for (const input of inputs) {
    const { name, type } = input;
    const value = type === "integer" ? answers.number(name) : type === "options" ? ticked(input, answers) : chosen(answers, name);
    if (value === undefined) continue;
    if (name.startsWith(NESTED)) body.inputs[name.slice(NESTED.length)] = value;
    else body[name] = value;
  }
  return body;
}

/**
 * A browser cannot require a number of checkboxes, so they are counted here.
 * @param {Input} input
 * @param {Answers} answers
 */
function ticked(input, answers) {
  const { name, expected, min, max } = input;
  const ids = answers.list(name).filter((id) => id !== NONE);
  const fault =
    (min && ids.length < min && `Pick at least ${min}.`) ||
    (ids.length > (max ?? Infinity) && `Pick no more than ${max}.`) ||
    (expected && !answers.checked(name) && `Pick ${max === 1 ? "one" : "some"}, or say that you want none.`);
  if (fault) throw new Refusal({ detail: dotted(labelOf(input), fault) });
  return ids.length > 0 ? ids : undefined;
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

/** @param {Schemas["Npc"]} npc */
const isDown = ({ health }) => health === 0;

/** @param {Schemas["Gear"]} gear */
const isWeapon = ({ harm, damage }) => harm !== null || damage !== null;

/**
 * Without those whose choice is closed, which settles a roll.
 * @param {Table} table
 * @param {string} [roller] Only this character's, if given.
 * @returns {Option[]}
 */
function recentRolls(table, roller) {
  const standing = table.now.recent.filter(({ undone }) => !undone);
  const settled = new Set(standing.filter(({ type }) => type === "Chose" || type === "LapsedChoice").map(({ play_id }) => play_id));
  return standing.flatMap(({ type, play_id, character_id, text }) =>
    type === "RolledMove" && play_id && !settled.has(play_id) && (!roller || roller === character_id) ? [{ id: play_id, name: text }] : [],
  );
}
