// The options of a choice or of hold, and what else each needs to be told.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Input } from "./inputs.js" */
/** @import { MoveRule, OptionRule, Sheet } from "../types.js" */
import { statsOf } from "../sheet/facts.js";
import { diceField, folded, textField } from "../ui/fields.js";
import { effectDiceField } from "./dice.js";
import { inputFields, inputValues } from "./inputs.js";

/** @param {{ id: string, text: string }} option */
export const labelled = ({ id, text }) => ({ id, name: text });

/**
 * What else the picked options want to know, going by their rules.
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {MoveRule} move
 * @param {(Pick<OptionRule, "id" | "needs"> & { drawn_from?: string | null })[]} picked
 * @param {boolean} [withHold] Hold has no play behind it to name a target and a weapon.
 */
export function detailsFor(table, sheet, move, picked, withHold = false) {
  const { moves, classes, items, debilities } = table.now.rules;
  const amendments = [...moves, ...classes, ...items, ...debilities].flatMap(({ amend }) => amend).filter((each) => [move.id, move.via].includes(each.move));
  const ruleIds = picked.map(({ id, drawn_from }) => drawn_from ?? id);
  const options = [move, ...moves.filter(({ id }) => id === move.via), ...amendments].flatMap((each) => each.options).filter(({ id }) => ruleIds.includes(id));
  const needs = picked.flatMap((option) => option.needs);
  const effects = options.flatMap((option) => option.effects);
  const strikes = effects.some((effect) => effect.do === "damage");
  const names = effects.some(reachesWhoIsNamed);
  const aimed = names || strikes || effects.some(reachesTarget);
  const read = effects.map(inputReadBy);

  /** @type {Input[]} */
  const inputs = [];
  if (needs.includes("stat")) inputs.push({ name: "stat", type: "option", required: true, options: statsOf(table.now.rules, sheet) });
  if (names || (withHold && options.length > 0)) inputs.push({ name: "target", type: "target", expected: aimed });
  if (withHold && strikes) inputs.push({ name: "weapon", type: "gear", expected: sheet.gear.length > 0 });
  for (const { id, type, ...rule } of move.inputs.filter(({ id }) => read.includes(id))) {
    const marked = sheet.debilities.map((debility) => debility.id);
    inputs.push({ ...rule, name: `inputs.${id}`, type: type === "integer" ? type : "options", options: marked });
  }
  const rollsDamage = strikes || options.some(({ damage }) => damage?.dice);
  return {
    /** @param {Answers} answers */
    fields: (answers) => [
      needs.includes("text") && textField("In your words", "text", { required: true }),
      inputFields(table, sheet, inputs, answers),
      rollsDamage && table.mayEnterDice && diceField("Damage dice", "damage_dice"),
      effects.length > 0 && table.mayEnterDice && folded("More dice", effectDiceField(table)),
    ],
    /** @param {Answers} answers */
    read: (answers) => ({
      ...inputValues(inputs, answers),
      text: answers.text("text"),
      damage_dice: answers.dice("damage_dice"),
      effect_dice: answers.dice("effect_dice"),
    }),
  };
}

/** @param {OptionRule["effects"][number]} effect */
function reachesWhoIsNamed(effect) {
  if (effect.do === "change") return /^(ally|named)\./.test(effect.path);
  return ("to" in effect && effect.to === "ally") || ("against" in effect && effect.against === "named");
}

/** @param {OptionRule["effects"][number]} effect */
function reachesTarget(effect) {
  if (effect.do === "change") return /^(target|pair|reverse)\./.test(effect.path);
  return "to" in effect && effect.to === "target";
}

/** @param {OptionRule["effects"][number]} effect */
function inputReadBy(effect) {
  if (effect.do === "cure") return effect.input;
  return "amount" in effect && typeof effect.amount === "object" ? effect.amount?.input : null;
}
