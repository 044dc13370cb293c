// What follows a move: its outcome, the choices that it leaves, and hold to spend.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Input } from "./inputs.js" */
/** @import { Child, Move, MoveRule, OptionRule, Receipt, Schemas, Sheet } from "../types.js" */
import { statsOf } from "../sheet/facts.js";
import { ask } from "../ui/dialog.js";
import { rollLine } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { diceField, numberField, pickField, textField } from "../ui/fields.js";
import { dotted, nameIn } from "../ui/words.js";
import { inputField, inputValues } from "./inputs.js";

/** @typedef {Receipt<Schemas["Play"]>} PlayReceipt */

/** Events that the outcome already tells. */
const TOLD = ["RolledMove", "MadeMove", "OfferedChoice"];

/**
 * The outcome, with the first choice that it puts to this member.
 * @param {Table} table
 * @param {PlayReceipt} receipt
 */
export function showPlay(table, { result: play, events }) {
  const outcome = () =>
    h("div.outcome",
      play.roll && rollLine(play.roll),
      h("p", play.text),
      h("ul.consequences", events.map(({ type, text }) => !TOLD.includes(type) && h("li", text))),
    );
  const choice = nextChoice(table, play.id);
  if (choice) return answerChoice(table, choice, outcome);
  return ask({ title: `${table.nameOf(play.character_id)}: ${play.move_name}`, body: outcome, dismiss: "Done" });
}

/** @type {(table: Table, playId: string) => Schemas["WaitingChoice"] | undefined} */
const nextChoice = (table, playId) =>
  table.now.pending
    .filter((each) => each.kind === "choice")
    .find(({ play_id, answered_by }) => play_id === playId && table.mayActFor(answered_by));

/**
 * @param {Table} table
 * @param {Schemas["WaitingChoice"]} choice
 * @param {() => Child} [preamble]
 * @returns {Promise<void>}
 */
export async function answerChoice(table, choice, preamble) {
  const { min, max, options } = choice;
  const sheet = table.sheet(choice.character_id);
  const move = table.now.rules.moves.find(({ id }) => id === choice.move);
  if (!sheet || !move) return;
  const countable = options.filter(({ repeatable }) => repeatable && max > 1);
  const single = options.filter((option) => !countable.includes(option));

  /** @param {Answers} answers */
  const picked = (answers) => [
    ...answers.list("options"),
    ...countable.flatMap(({ id }) => Array(Math.min(max, Math.max(0, Math.trunc(answers.number(`times.${id}`) ?? 0)))).fill(id)),
  ];
  /** @param {Answers} answers */
  const details = (answers) => detailsFor(table, sheet, move, options.filter(({ id }) => picked(answers).includes(id)));

  /** @param {Answers} answers */
  const legend = (answers) => dotted(`Pick ${min === max ? max : `${min} to ${max}`}`, max > 1 && `${picked(answers).length} picked`);

  /** @type {PlayReceipt | undefined} */
  const receipt = await ask({
    title: `${sheet.name}: ${move.name}`,
    confirm: "Choose",
    dismiss: "Later",
    body: (answers) => [
      preamble?.(),
      single.length > 0
        ? pickField(legend(answers), "options", single.map(labelled), { one: min === 1 && max === 1 })
        : h("p.label", legend(answers)),
      countable.map(({ id, text }) => numberField(`${text} (how many times)`, `times.${id}`, { min: 0, max })),
      details(answers).fields,
    ],
    submit: (answers) =>
      table.command(choice.href, { ...details(answers).read(answers), choice: choice.id, options: picked(answers) }),
  });
  if (receipt && (receipt.events.length > 1 || nextChoice(table, choice.play_id))) await showPlay(table, receipt);
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} moveId
 */
export async function spendHold(table, sheet, moveId) {
  const { moves, terms } = table.now.rules;
  const move = moves.find(({ id }) => id === moveId);
  if (!move) return;
  /** @type {Move[]} */
  const listed = await table.api.all(`${table.path}/characters/${sheet.id}/moves`);
  // Hold outlasts a move that has left the sheet, which is then not listed.
  const offered = listed.find(({ id }) => id === moveId)?.hold_options ?? move.options.filter(({ list }) => list === "main");
  /** @param {Answers} answers */
  const details = (answers) => detailsFor(table, sheet, move, offered.filter(({ id }) => id === answers.text("option")), true);
  const options = offered.map(labelled);
  return ask({
    title: `${sheet.name} spends ${terms.hold}: ${nameIn(moves, moveId)}`,
    confirm: `Spend 1 ${terms.hold}`,
    body: (answers) => [pickField("Spend it on", "option", options, { one: true }), details(answers).fields],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/holds/${moveId}/spend`, {
        ...details(answers).read(answers),
        option: answers.text("option"),
      }),
  });
}

/** @param {{ id: string, text: string }} option */
const labelled = ({ id, text }) => ({ id, name: text });

/**
 * What else the picked options want to know, going by their rules.
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {MoveRule} move
 * @param {(Pick<OptionRule, "id" | "needs"> & { drawn_from?: string | null })[]} picked
 * @param {boolean} [withHold] Hold has no play behind it to name a target and a weapon.
 */
function detailsFor(table, sheet, move, picked, withHold = false) {
  const { moves, classes, items, debilities } = table.now.rules;
  const amendments = [...moves, ...classes, ...items, ...debilities].flatMap(({ amend }) => amend).filter((each) => each.move === move.id);
  const ruleIds = picked.map(({ id, drawn_from }) => drawn_from ?? id);
  const options = [move, ...amendments].flatMap((each) => each.options).filter(({ id }) => ruleIds.includes(id));
  const needs = picked.flatMap((option) => option.needs);
  const effects = options.flatMap((option) => option.effects);
  const strikes = effects.some((effect) => effect.do === "damage");
  const names = effects.some(reachesWhoIsNamed);
  const read = effects.map(inputReadBy);

  /** @type {Input[]} */
  const inputs = [];
  if (needs.includes("stat")) inputs.push({ name: "stat", type: "option", required: true, options: statsOf(table.now.rules, sheet) });
  if (names || (withHold && options.length > 0)) inputs.push({ name: "target", type: "target" });
  if (withHold && strikes) inputs.push({ name: "weapon", type: "gear" });
  for (const { id, type, ...rule } of move.inputs.filter(({ id }) => read.includes(id))) {
    const marked = sheet.debilities.map((debility) => debility.id);
    inputs.push({ ...rule, name: `inputs.${id}`, type: type === "integer" ? type : "options", options: marked });
  }
  const rollsDamage = strikes || options.some(({ damage }) => damage?.dice);
  return {
    fields: [
      needs.includes("text") && textField("In your words", "text", { required: true }),
      inputs.map((input) => inputField(table, sheet, input)),
      rollsDamage && table.mayEnterDice && diceField("Damage dice", "damage_dice"),
    ],
    /** @param {Answers} answers */
    read: (answers) => ({
      ...inputValues(inputs, answers),
      text: answers.text("text"),
      damage_dice: answers.dice("damage_dice"),
    }),
  };
}

/** @param {OptionRule["effects"][number]} effect */
function reachesWhoIsNamed(effect) {
  if (effect.do === "change") return /^(ally|named)\./.test(effect.path);
  return ("to" in effect && effect.to === "ally") || ("against" in effect && effect.against === "named");
}

/** @param {OptionRule["effects"][number]} effect */
function inputReadBy(effect) {
  if (effect.do === "cure") return effect.input;
  return "amount" in effect && typeof effect.amount === "object" ? effect.amount?.input : null;
}
