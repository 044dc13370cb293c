// Mending a move after it is made: its roll, its aim and its note.
/** @import { Command } from "../state/commands.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Receipt, Schemas } from "../types.js" */
import { Refusal } from "../api/client.js";
import { followMoves, followPath } from "../state/following.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { rollLine, rollsHarm } from "../ui/dice.js";
import { diceField, folded, numberField, proseField, row, selectField, textField } from "../ui/fields.js";
import { showPlay, TAKEN_BACK } from "./choices.js";
import { effectDiceField } from "./dice.js";
import { editScene, editSession } from "./sessions.js";

/** @typedef {Schemas["Play"]} Play */

/** @type {(table: Table, playId: string) => ReturnType<typeof followPath<Play>>} */
const followPlay = (table, playId) => followPath(table, `plays/${playId}`);

/**
 * The menu items for mending what one command of the log recorded.
 * @param {Table} table
 * @param {Command} command
 */
export function mendings(table, { lead }) {
  if (lead.undone) return [];
  switch (lead.type) {
    case "RolledMove":
    case "AmendedRoll":
    case "MadeMove":
      return [
        table.isGm && lead.type !== "MadeMove" && { label: "Amend the roll", run: () => amendPlay(table, `${lead.play_id}`) },
        table.mayActFor(lead.character_id) && { label: "Edit its note", run: () => editPlayNote(table, `${lead.play_id}`) },
      ];
    case "SessionStarted":
    case "SessionEnded":
      return [table.isGm && { label: "Edit the session", run: () => editSession(table, lead.data.number) }];
    case "SceneStarted":
      return [table.isGm && { label: "Edit the scene", run: () => editScene(table, lead.data.scene.id) }];
    default:
      return [];
  }
}

/**
 * @param {Table} table
 * @param {string} playId
 */
export async function amendPlay(table, playId) {
  const play = await followPlay(table, playId);
  const { rules } = table.now;
  const { character_id, move, move_name } = play.now;
  const roller = table.sheet(character_id);
  const listed = roller && (await followMoves(table, roller)).now.find(({ id }) => id === move);
  const stats = rules.stats.filter(({ id }) => id === play.now.stat || listed?.by_stat.some(({ stat }) => stat === id));

  /** What the play has now is on offer even if it has since gone. @type {(list: { id: string, name: string }[], id: string | null) => typeof list} */
  const including = (list, id) => (!id || list.some((each) => each.id === id) ? list : [...list, { id, name: "As it was" }]);

  /** Only what differs is sent. Null takes a target or a weapon away. @param {Answers} answers */
  function changes(answers) {
    const differing = (/** @type {"stat" | "target" | "weapon"} */ name) => {
      const given = answers.text(name) ?? null;
      return answers.data.has(name) && given !== play.now[name] ? given : undefined;
    };
    return {
      modifier: answers.number("modifier") || undefined,
      dice: answers.dice("dice"),
      stat: differing("stat"),
      target: differing("target"),
      weapon: differing("weapon"),
    };
  }

  /** @type {Receipt<Play> | undefined} */
  const receipt = await ask({
    title: `Amend ${table.nameOf(character_id)}'s ${move_name}`,
    confirm: "Amend",
    changed: play.catchUp,
    obsolete: () => play.gone && TAKEN_BACK,
    body: () => {
      const { roll, stat, target, weapon, damage } = play.now;
      const { npcs, sheets } = table.now;
      const gear = table.sheet(character_id)?.gear ?? [];
      return [
        roll && rollLine(roll, rollsHarm(rules, move_name)),
        row(
          numberField("Add to the total", "modifier", { min: -100, max: 100, placeholder: "1, or -1" }),
          table.mayEnterDice && diceField("Other dice", "dice", { placeholder: "Blank: the same" }),
        ),
        row(
          stat && stats.length > 1 && selectField("Stat", "stat", stats, { value: stat }),
          selectField("Target", "target", including([...npcs, ...sheets], target), { blank: "Nobody", value: target }),
          (weapon || damage) && selectField("Weapon", "weapon", including(gear, weapon), { blank: "No weapon", value: weapon }),
        ),
        textField("Why", "reason", { required: true }),
        table.mayEnterDice && folded("More dice", effectDiceField(table)),
        hint("The old outcome is taken back and the new one applied. What the roll cost stays spent."),
      ];
    },
    submit: (answers) => {
      const changed = changes(answers);
      if (Object.values(changed).every((each) => each === undefined)) throw new Refusal({ detail: "Change something about the roll first." });
      return table.command(`plays/${playId}/amendments`, { ...changed, reason: answers.text("reason"), effect_dice: answers.dice("effect_dice") });
    },
  });
  if (receipt) await showPlay(table, receipt);
}

/**
 * @param {Table} table
 * @param {string} playId
 */
export async function editPlayNote(table, playId) {
  const play = await followPlay(table, playId);
  return ask({
    title: `The note on ${table.nameOf(play.now.character_id)}'s ${play.now.move_name}`,
    confirm: "Save",
    changed: play.catchUp,
    obsolete: () => play.gone && TAKEN_BACK,
    body: () => proseField("What happened (for the recap)", "note", { value: play.now.note }),
    submit: (answers) => table.command(`plays/${playId}`, { note: answers.text("note") ?? null }, "PATCH"),
  });
}
