// XP, levels and coming back from the dead.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Sheet } from "../types.js" */
import { SheetPreview } from "../sheet/preview.js";
import { followMoves } from "../state/following.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberField, pickField, selectField, textField } from "../ui/fields.js";
import { plainly } from "../ui/notices.js";
import { signed } from "../ui/words.js";
import { classFields, givenStats, movesNamed, setupFields, setupValues, startingMoves } from "./classes.js";
import { askAbout, unlessLiving } from "./following.js";
import { Picks } from "./picks.js";

/** @typedef {Rules["advancements"][number]} Advancement */

/** @type {(table: Table, sheet: Sheet) => Promise<unknown>} */
export const markXp = (table, sheet) =>
  askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} marks ${table.now.rules.terms.xp}`,
    confirm: `Mark ${table.now.rules.terms.xp}`,
    body: () => [numberField("Amount", "amount", { min: 1, max: 100, value: 1, required: true }), textField("What for", "reason")],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/xp`, { amount: answers.number("amount"), reason: answers.text("reason") }),
  }));

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export async function levelUp(table, sheet) {
  const { rules } = table.now;
  const moves = await followMoves(table, sheet);
  // A game that does not list levelling up among its moves leaves only its rules to go by.
  const listed = () => moves.now.find(({ id }) => rules.moves.some((move) => move.id === id && move.procedure === "level-up"));
  /** @type {(name: string, cause: string | null) => string[] | undefined} */
  const offered = (name, cause) => listed()?.inputs.find((each) => each.name === name && each.only_with === cause)?.options;
  /** @type {(sheet: Sheet) => Advancement[]} */
  const free = ({ advancements }) =>
    rules.advancements.filter(
      ({ id, slots }) =>
        offered("advancement", null)?.includes(id) ?? advancements.filter(({ advancement }) => advancement === id).length < (slots ?? Infinity),
    );
  /** @param {Answers} answers */
  const gained = (answers) => [...startingMoves(rules, answers), ...movesNamed(rules, answers.list("move"))];
  const picks = new Picks(table, `characters/${sheet.id}/level-up/picks`, (answers) => ({
    advancement: answers.text("advancement"),
    moves: gained(answers).map(({ id }) => id),
  }));
  const level = sheet.level + 1;

  /** @param {Sheet} present */
  function obstacle(present) {
    if (present.level + 1 !== level) return `${present.name} is now level ${present.level}.`;
    return unlessLiving(present) || (present.xp < present.xp_to_level && `${present.name} no longer has enough ${rules.terms.xp}.`);
  }

  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} reaches level ${level}`,
    confirm: "Level up",
    changed: async (answers) => void (await Promise.all([moves.catchUp(), picks.catchUp(answers)])),
    body(answers) {
      const picked = free(sheet).find(({ id }) => id === answers.text("advancement"));
      const whyNot = listed()?.why_not;
      return [
        whyNot && h("p.problem", plainly(whyNot)),
        hint(`This costs ${sheet.xp_to_level} of ${sheet.xp} ${rules.terms.xp}.`),
        selectField("Advancement", "advancement", free(sheet)),
        picked && advancementFields(rules, sheet, picked, answers, offered("move", picked.id)),
        picks.fields(),
        setupFields(gained(answers), answers),
      ];
    },
    submit: async (answers) =>
      table.command(`characters/${sheet.id}/level-up`, {
        advancement: answers.text("advancement"),
        stat: answers.text("stat"),
        move: answers.text("move"),
        class: answers.text("class"),
        moves: answers.list("moves"),
        note: answers.text("note"),
        setup: setupValues(gained(answers), answers),
        picks: await picks.values(answers),
      }),
  }), obstacle);
}

/**
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @param {Advancement} advancement
 * @param {Answers} answers
 * @param {string[]} [allowed] The moves on offer, in a game that has conditions for taking them.
 */
function advancementFields(rules, sheet, { gives, stat_max }, answers, allowed) {
  const class_ = rules.classes.find(({ id }) => id === sheet.class);
  const own = class_ ? [...class_.fixed_moves, ...class_.moves] : [];
  const unknown = rules.moves.filter(
    ({ id, kind, granted }) => allowed?.includes(id) ?? (kind === "class" && !granted && !sheet.moves.includes(id)),
  );
  const ofClass = unknown.filter(({ id }) => own.includes(id));
  switch (gives) {
    case "stat": {
      const raised = givenStats(rules).map(({ id, name }) => ({ id, name: `${name} to ${signed(sheet.stats[id] + 1)}` }));
      return pickField("Stat", "stat", raised.filter(({ id }) => sheet.stats[id] < stat_max), { one: true });
    }
    case "class-move":
      return pickField("Move", "move", ofClass.length > 0 ? ofClass : unknown, { one: true });
    case "other-move":
      return pickField("Move", "move", unknown.filter(({ id }) => !own.includes(id)), { one: true });
    case "move-or-note":
      return [
        unknown.length > 0 && selectField("Move", "move", unknown, { blank: "One described below" }),
        textField("What is gained", "note", { required: !answers.text("move") }),
      ];
    case "new-class":
      return classFields(rules, answers, rules.classes.filter((each) => each !== class_));
    case "retirement":
      return hint(`${sheet.name} leaves play for good.`);
    case "note":
      return textField("What is gained", "note");
  }
}

/** This member's characters who carry what brings another back. @param {Table} table */
export function restorersOf(table) {
  const item = table.now.rules.legacies?.restore_item;
  return table.now.sheets.filter(
    ({ id, status, gear }) =>
      item && status === "active" && table.mayActFor(id) && gear.some((each) => each.item === item && each.uses !== 0),
  );
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function respawn(table, sheet) {
  const path = `characters/${sheet.id}/respawn`;
  const preview = new SheetPreview(table, path);
  const request = (/** @type {Answers} */ answers) => ({ restored_by: answers.text("restored_by") });
  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} respawns`,
    confirm: "Respawn",
    changed: (answers) => preview.update(request(answers)),
    ready: () => preview.isAnswered,
    body() {
      const restorers = restorersOf(table);
      const blank = table.mayActFor(sheet.id) ? `Nobody: wake in ${sheet.last_town ?? "the last town"}` : "";
      return [
        restorers.length > 0 && selectField("Restored by", "restored_by", restorers, { blank }),
        h("p", `${sheet.name} comes back at level ${sheet.saved_level}.`),
        preview.draw(sheet),
      ];
    },
    submit: (answers) => table.command(path, request(answers)),
  }), ({ name, status }) => status !== "dead" && `${name} is back already.`);
}
