// XP, levels and coming back from the dead.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Move, Rules, Sheet } from "../types.js" */
import { Rehearsal } from "../sheet/changes.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { numberField, pickField, selectField, textField } from "../ui/fields.js";
import { signed } from "../ui/words.js";
import { classFields, movesNamed, setupFields, setupValues, startingMoves } from "./classes.js";
import { askAbout } from "./following.js";
import { pickFields, picksInInputs, picksInRules, pickValues } from "./picks.js";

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
  /** @type {Move[]} */
  const listed = await table.api.all(`${table.path}/characters/${sheet.id}/moves`);
  // A game that does not list levelling up among its moves leaves only its rules to go by.
  const inputs = listed.find(({ id }) => rules.moves.some((m) => m.id === id && m.procedure === "level-up"))?.inputs;
  /** @type {(name: string, cause: string | null) => string[] | undefined} */
  const offered = (name, cause) => inputs?.find((each) => each.name === name && each.only_with === cause)?.options;
  const free = rules.advancements.filter(
    ({ id, slots }) =>
      offered("advancement", null)?.includes(id) ??
      sheet.advancements.filter(({ advancement }) => advancement === id).length < (slots ?? Infinity),
  );
  /** @param {Answers} answers */
  const gained = (answers) => [...startingMoves(rules, answers), ...movesNamed(rules, answers.list("move"))];
  /** @param {Answers} answers */
  function picks(answers) {
    const taken = [...free.filter(({ id }) => id === answers.text("advancement")), ...gained(answers)];
    const listed = picksInInputs(inputs ?? [], taken.map(({ id }) => id), answers);
    // The inputs do not cover a new class's moves.
    const unlisted = (inputs ? startingMoves(rules, answers) : taken).flatMap((each) => each.picks);
    return [...listed, ...picksInRules(rules, unlisted, answers).filter(({ id }) => !listed.some((each) => each.id === id))];
  }
  return ask({
    title: `${sheet.name} reaches level ${sheet.level + 1}`,
    confirm: "Level up",
    body: (answers) => {
      const picked = free.find(({ id }) => id === answers.text("advancement"));
      return [
        hint(`This costs ${sheet.xp_to_level} of ${sheet.xp} ${rules.terms.xp}.`),
        selectField("Advancement", "advancement", free),
        picked && advancementFields(rules, sheet, picked, answers, offered("move", picked.id)),
        pickFields(rules, picks(answers)),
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
        picks: pickValues(picks(answers), answers),
      }),
  });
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
      const raised = rules.stats.filter(({ derived }) => !derived).map(({ id, name }) => ({ id, name: `${name} to ${signed(sheet.stats[id] + 1)}` }));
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
  const rehearsal = new Rehearsal(table, path);
  const request = (/** @type {Answers} */ answers) => ({ restored_by: answers.text("restored_by") });
  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} respawns`,
    confirm: "Respawn",
    changed: (answers) => rehearsal.update(request(answers)),
    ready: () => rehearsal.isAnswered,
    body() {
      const restorers = restorersOf(table);
      const blank = table.mayActFor(sheet.id) ? `Nobody: wake in ${sheet.last_town ?? "the last town"}` : "";
      return [
        restorers.length > 0 && selectField("Restored by", "restored_by", restorers, { blank }),
        h("p", `${sheet.name} comes back at level ${sheet.saved_level}.`),
        rehearsal.draw(sheet),
      ];
    },
    submit: (answers) => table.command(path, request(answers)),
  }), ({ name, status }) => status !== "dead" && `${name} is back already.`);
}
