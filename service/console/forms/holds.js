// Spending hold, and letting it go.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Sheet } from "../types.js" */
import { followMoves } from "../state/following.js";
import { actions, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { pickField } from "../ui/fields.js";
import { nameIn } from "../ui/words.js";
import { askAbout, unlessLiving } from "./following.js";
import { detailsFor, labelled } from "./options.js";
import { tellOf } from "./receipts.js";

/** @type {(sheet: Sheet, moveId: string) => number | undefined} */
const held = ({ holds }, moveId) => holds.find(({ move }) => move === moveId)?.amount;

/** @type {(rules: Rules, moveId: string) => (sheet: Sheet) => string | false} */
const unlessHeld = ({ terms, moves }, moveId) => (sheet) =>
  unlessLiving(sheet) || (!held(sheet, moveId) && `${sheet.name} has no ${terms.hold} left for ${nameIn(moves, moveId)}.`);

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} moveId
 */
export async function spendHold(table, sheet, moveId) {
  const { rules } = table.now;
  const { hold } = rules.terms;
  const move = rules.moves.find(({ id }) => id === moveId);
  if (!move) return releaseHold(table, sheet, moveId);
  const listed = await followMoves(table, sheet);
  // Hold outlasts a move that has left the sheet, which is then not listed.
  const offered = () => listed.now.find(({ id }) => id === moveId)?.hold_options ?? move.options.filter(({ list }) => list === "main");
  /** @type {(sheet: Sheet, answers: Answers) => ReturnType<typeof detailsFor>} */
  const details = (sheet, answers) => detailsFor(table, sheet, move, offered().filter(({ id }) => id === answers.text("option")), true);

  tellOf(await askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} spends ${hold}: ${move.name}`,
    confirm: `Spend 1 ${hold}`,
    changed: () => listed.catchUp(),
    body: (answers, close) => [
      h("div.page-head",
        hint(`${sheet.name} has ${held(sheet, moveId)} ${hold}.`),
        actions(button("Let it go", async () => (await releaseHold(table, sheet, moveId)) && close(), { class: "quiet" })),
      ),
      pickField("Spend it on", "option", offered().map(labelled), { one: true }),
      details(sheet, answers).fields(answers),
    ],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/holds/${moveId}/spend`, { ...details(sheet, answers).read(answers), option: answers.text("option") }),
  }), unlessHeld(rules, moveId)));
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} moveId
 */
function releaseHold(table, sheet, moveId) {
  const { rules } = table.now;
  return askAbout(table, sheet, (sheet) => ({
    title: `Let ${nameIn(rules.moves, moveId)} go?`,
    confirm: "Let it all go",
    grave: true,
    body: () => h("p", `${sheet.name} loses ${held(sheet, moveId)} ${rules.terms.hold} unspent.`),
    submit: () => table.command(`characters/${sheet.id}/holds/${moveId}`, undefined, "DELETE"),
  }), unlessHeld(rules, moveId));
}
