// XP, levels and coming back from the dead.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Sheet } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { numberField, pickField, selectField, textField } from "../ui/fields.js";
import { signed } from "../ui/words.js";
import { classFields, movesNamed, setupFields, setupValues, startingMoves } from "./classes.js";

/** @typedef {Rules["advancements"][number]} Advancement */

/** @type {(table: Table, sheet: Sheet) => Promise<unknown>} */
export const markXp = (table, sheet) =>
  ask({
    title: `${sheet.name} marks XP`,
    confirm: "Mark XP",
    body: () => [numberField("Amount", "amount", { min: 1, max: 100, value: 1, required: true }), textField("What for", "reason")],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/xp`, { amount: answers.number("amount"), reason: answers.text("reason") }),
  });

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function levelUp(table, sheet) {
  const { rules } = table.now;
  const free = rules.advancements.filter(
    ({ id, slots }) => sheet.advancements.filter(({ advancement }) => advancement === id).length < (slots ?? Infinity),
  );
  /** @param {Answers} answers */
  const gained = (answers) => [...startingMoves(rules, answers), ...movesNamed(rules, answers.list("move"))];
  return ask({
    title: `${sheet.name} reaches level ${sheet.level + 1}`,
    confirm: "Level up",
    body: (answers) => {
      const picked = free.find(({ id }) => id === answers.text("advancement"));
      return [
        hint(`This costs ${sheet.xp_to_level} of ${sheet.xp} XP.`),
        selectField("Advancement", "advancement", free),
        picked && advancementFields(rules, sheet, picked, answers),
        setupFields(gained(answers), answers),
      ];
    },
    submit: (answers) =>
      table.command(`characters/${sheet.id}/level-up`, {
        advancement: answers.text("advancement"),
        stat: answers.text("stat"),
        move: answers.text("move"),
        class: answers.text("class"),
        moves: answers.list("moves"),
        note: answers.text("note"),
        setup: setupValues(gained(answers), answers),
      }),
  });
}

/**
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @param {Advancement} advancement
 * @param {Answers} answers
 */
function advancementFields(rules, sheet, { gives, stat_max }, answers) {
  const class_ = rules.classes.find(({ id }) => id === sheet.class);
  const own = class_ ? [...class_.fixed_moves, ...class_.moves] : [];
  const unknown = rules.moves.filter(({ id, kind }) => kind === "class" && !sheet.moves.includes(id));
  const ofClass = unknown.filter(({ id }) => own.includes(id));
  switch (gives) {
    case "stat": {
      const raised = rules.stats.map(({ id, name }) => ({ id, name: `${name} to ${signed(sheet.stats[id] + 1)}` }));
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
  const restorers = restorersOf(table);
  const blank = table.mayActFor(sheet.id) ? `Nobody: wake in ${sheet.last_town ?? "the last town"}` : "";
  return ask({
    title: `${sheet.name} respawns`,
    confirm: "Respawn",
    body: () => [
      hint(`${sheet.name} comes back at level ${sheet.saved_level}, without XP or any advancement taken since.`),
      restorers.length > 0 && selectField("Restored by", "restored_by", restorers, { blank }),
    ],
    submit: (answers) => table.command(`characters/${sheet.id}/respawn`, { restored_by: answers.text("restored_by") }),
  });
}
