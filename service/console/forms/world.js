// Notes, NPCs and clocks.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { numberField, proseField, row, secretField, textField } from "../ui/fields.js";
import { capitalised } from "../ui/words.js";
import { blowFields, blowValues } from "./health.js";

/** @param {Table} table */
export const writeNote = (table) =>
  ask({
    title: "Write a note",
    confirm: "Write",
    body: () => [
      proseField("What happened", "text", { required: true }),
      hint("The recap tells it word for word, so the past tense reads best."),
      secretField(),
    ],
    submit: (answers) => table.command("notes", { text: answers.text("text"), visibility: answers.visibility }),
  });

/** @param {Table} table */
export const addNpc = (table) =>
  ask({
    title: "New NPC",
    confirm: "Add",
    body: () => [
      textField("Name", "name", { required: true }),
      row(
        numberField(capitalised(table.now.rules.terms.health), "health", { min: 1 }),
        numberField(capitalised(table.now.rules.terms.armour), "armour", { min: 0 }),
      ),
      secretField(),
    ],
    submit: (answers) =>
      table.command("npcs", {
        name: answers.text("name"),
        health: answers.number("health"),
        armour: answers.number("armour"),
        visibility: answers.visibility,
      }),
  });

/** @type {(table: Table, npc: Schemas["Npc"]) => Promise<unknown>} */
export const harmNpc = (table, npc) =>
  ask({
    title: `${npc.name} takes ${table.now.rules.terms.harm}`,
    confirm: `Take ${table.now.rules.terms.harm}`,
    body: () => blowFields(table.now.rules.terms),
    submit: (answers) => table.command(`npcs/${npc.id}/harm`, blowValues(answers)),
  });

/** @param {Table} table */
export const addClock = (table) =>
  ask({
    title: "New clock",
    confirm: "Add",
    body: () => [
      textField("What is coming", "name", { required: true }),
      numberField("Segments", "segments", { min: 1, value: 6, required: true }),
      secretField(),
    ],
    submit: (answers) =>
      table.command("clocks", { name: answers.text("name"), segments: answers.number("segments"), visibility: answers.visibility }),
  });
