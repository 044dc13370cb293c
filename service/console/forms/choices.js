// What follows a move: its outcome, and the choices that it leaves. Both change if the roll does.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { LogEvent, Receipt, Schemas } from "../types.js" */
import { followPath } from "../state/following.js";
import { actions, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { rollLine, rollsHarm } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { numberField, pickField } from "../ui/fields.js";
import { dotted } from "../ui/words.js";
import { detailsFor, labelled } from "./options.js";

/** @typedef {Receipt<Schemas["Play"]>} PlayReceipt */
/** @typedef {Schemas["WaitingChoice"]} Choice */

/** Events that the outcome already tells. */
const TOLD = ["RolledMove", "MadeMove", "OfferedChoice"];

/** Events that may leave a play without the choice that it had. */
const CLOSERS = ["Chose", "AmendedRoll", "LapsedChoice"];

export const TAKEN_BACK = "That move has been taken back.";

/**
 * @param {Table} table
 * @param {string} playId
 * @param {PlayReceipt} [receipt] Of what this member has just done in it.
 */
async function followPlay(table, playId, receipt) {
  /** @type {Awaited<ReturnType<typeof followPath<Schemas["Play"]>>>} */
  const play = await followPath(table, `plays/${playId}`, receipt);
  const waiting = () => table.now.pending.filter((each) => each.kind === "choice").filter(({ play_id }) => play_id === playId);
  const choices = () => waiting().filter(({ answered_by }) => table.mayActFor(answered_by));
  const otherChoosers = () =>
    new Set(waiting().flatMap(({ answered_by }) => (table.mayActFor(answered_by) ? [] : answered_by ? table.nameOf(answered_by) : "The GM")));

  /** What the receipt told is void once the roll has been changed. @returns {LogEvent[]} */
  function consequences() {
    const later = table.now.recent.filter(({ play_id, seq, undone }) => play_id === playId && !undone && seq > (receipt?.seq ?? 0));
    const change = later.find(({ type }) => type === "AmendedRoll");
    return change ? later.filter(({ seq }) => seq >= change.seq).reverse() : [...(receipt?.events ?? []), ...later.reverse()];
  }

  const outcome = () =>
    h("div.outcome", { "aria-live": "polite" },
      play.now.roll && rollLine(play.now.roll, rollsHarm(table.now.rules, play.now.move_name)),
      h("p", play.now.text),
      h("ul.consequences", consequences().map(({ type, text }) => !TOLD.includes(type) && h("li", text))),
      [...otherChoosers()].map((who) => hint(`${who} has a choice to make.`)),
    );
  const title = `${table.nameOf(play.now.character_id)}: ${play.now.move_name}`;
  return { play, title, choices, outcome };
}

/** @typedef {Awaited<ReturnType<typeof followPlay>>} Followed */

/**
 * The outcome, with the first choice that it puts to this member.
 * @param {Table} table
 * @param {PlayReceipt} receipt
 * @returns {Promise<void>}
 */
export async function showPlay(table, receipt) {
  const followed = await followPlay(table, receipt.result.id, receipt);
  const { play, title, choices, outcome } = followed;
  if (choices().length > 0) return choose(table, followed, choices()[0]);
  let choosing = false;
  await ask({
    title,
    dismiss: "Done",
    changed: play.catchUp,
    obsolete: () => play.gone && TAKEN_BACK,
    body: (_, close) => {
      const goOn = () => {
        choosing = true;
        close();
      };
      return [outcome(), choices().length > 0 && actions(button("There is now a choice to make", goOn, { class: "earned" }))];
    },
  });
  if (choosing && choices().length > 0) await choose(table, followed, choices()[0]);
}

/** @type {(table: Table, choice: Choice) => Promise<void>} */
export const answerChoice = async (table, choice) => choose(table, await followPlay(table, choice.play_id), choice);

/**
 * @param {Table} table
 * @param {Followed} followed
 * @param {Choice} first
 */
async function choose(table, { play, title, choices, outcome }, first) {
  const present = () => choices().find(({ id }) => id === first.id) ?? choices().at(0);
  const form = () => choiceForm(table, present() ?? first);

  /** @type {PlayReceipt | undefined} */
  const receipt = await ask({
    title,
    confirm: "Choose",
    dismiss: "Later",
    changed: play.catchUp,
    obsolete: () => !present() && whyNoChoice(table, first.play_id),
    body: (answers) => [outcome(), form().fields(answers)],
    submit: (answers) => table.command(first.href, form().read(answers)),
  });
  if (receipt && (receipt.events.length > 1 || choices().length > 0)) await showPlay(table, receipt);
}

/**
 * @param {Table} table
 * @param {string} playId
 */
function whyNoChoice(table, playId) {
  const last = table.now.recent.find(({ play_id, type }) => play_id === playId && CLOSERS.includes(type));
  const why = last && !last.undone ? [last.text, last.type === "AmendedRoll" && last.data.text] : [];
  return ["There is no longer a choice to make.", ...why].filter(Boolean).join(" ");
}

/**
 * @param {Table} table
 * @param {Choice} choice
 */
function choiceForm(table, choice) {
  const { min, max, options } = choice;
  const sheet = table.sheet(choice.character_id);
  const move = table.now.rules.moves.find(({ id }) => id === choice.move);
  const countable = options.filter(({ repeatable }) => repeatable && max > 1);
  const single = options.filter((option) => !countable.includes(option));

  /** @param {Answers} answers */
  const picked = (answers) => [
    ...answers.list("options"),
    ...countable.flatMap(({ id }) => Array(Math.min(max, Math.max(0, Math.trunc(answers.number(`times.${id}`) ?? 0)))).fill(id)),
  ];
  /** @param {Answers} answers */
  const details = (answers) => sheet && move && detailsFor(table, sheet, move, options.filter(({ id }) => picked(answers).includes(id)));
  /** @param {Answers} answers */
  const legend = (answers) => dotted(`Pick ${min === max ? max : `${min} to ${max}`}`, max > 1 && `${picked(answers).length} picked`);

  return {
    /** Keyed, so that nothing ticked for one choice passes to the one that replaces it. @param {Answers} answers */
    fields: (answers) =>
      h("div.stack", { key: choice.id },
        single.length > 0
          ? pickField(legend(answers), "options", single.map(labelled), { one: min === 1 && max === 1 })
          : h("p.label", legend(answers)),
        countable.map(({ id, text }) => numberField(`${text} (how many times)`, `times.${id}`, { min: 0, max })),
        details(answers)?.fields(answers),
      ),
    /** @param {Answers} answers */
    read: (answers) => ({ ...details(answers)?.read(answers), choice: choice.id, options: picked(answers) }),
  };
}
