// "It was the wrong character": the same command again, for someone else, as steps of a batch.
/** @import { Table } from "../state/table.js" */
/** @import { LogEvent, Receipt } from "../types.js" */
/** @import { Answers } from "../ui/fields.js" */
import { commandsIn } from "../state/commands.js";
import { hint } from "../ui/controls.js";
import { checkField, selectField } from "../ui/fields.js";

/** @typedef {{ path: string, body: object }} Step */

/**
 * Both parts are empty for a command that cannot be told of anyone else.
 * @param {Table} table
 * @param {Receipt<unknown>} receipt
 */
export function recasting(table, { events, result }) {
  const [{ lead }] = commandsIn(events);
  // A batch's result is a list, and its events do not say which step each came from.
  const isSimple = table.isGm && !Array.isArray(result) && events[0].type !== "Retracted";
  const step = isSimple ? stepFor(table, lead, events) : null;
  return {
    /** @param {Answers} answers */
    fields(answers) {
      const others = table.now.sheets.filter(({ id }) => id !== lead.character_id);
      const { harm, armour } = table.now.rules.terms;
      return step !== null && others.length > 0 && [
        selectField("Was it meant for someone else?", "instead", others, { blank: "No, it never happened" }),
        answers.text("instead") && [
          hint("It is recorded for them now, on their sheet as it stands."),
          lead.type === "SufferedHarm" && checkField(`The ${harm} ignores ${armour}`, "ignores_armour"),
          lead.type === "RolledMove" && hint("The same dice are judged on their sheet. Any others, as for damage, are rolled when you confirm."),
        ],
      ];
    },
    /** @type {(answers: Answers) => Step[]} */
    steps(answers) {
      const other = answers.text("instead");
      if (!step || !other) return [];
      const body = { ...step.body, ...(answers.checked("ignores_armour") && { ignores_armour: true }) };
      return [{ path: `characters/${other}/${step.path}`, body }];
    },
  };
}

/**
 * What the rules added to the command is left out, since they will add it again.
 * @param {Table} table
 * @param {LogEvent} lead
 * @param {LogEvent[]} events
 * @returns {Step | null} Its path is under a character.
 */
function stepFor(table, { type, data, play_id }, events) {
  /** @type {(path: string, body: object) => Step} */
  const step = (path, body) => ({ path, body });
  if (type === "RolledMove" && table.mayEnterDice && !data.about) {
    const { move, stat, target, situations, inputs, note, roll } = data;
    const dice = [...roll.dice, ...roll.dropped, ...roll.against];
    return step(`moves/${move}`, { dice, stat, target: target?.id, situations, inputs, note, visibility: events[0].visibility });
  }
  if (play_id || new Set(events.map((each) => each.character_id).filter(Boolean)).size !== 1) return null;
  switch (type) {
    case "MarkedXP":
      return step("xp", { amount: data.amount, reason: data.reason });
    case "ChangedBarter":
      return step("barter", { amount: data.amount, reason: data.reason });
    case "ChangedMeter":
      return step(`meters/${data.meter}`, { amount: data.amount, reason: data.reason });
    case "ChangedAttribute":
      return data.by && !data.with ? step(`attributes/${data.attribute}`, { by: data.by, reason: data.reason }) : null;
    case "SufferedHarm":
      return step("harm", { amount: data.amount, source: data.source });
    case "Healed":
      return step("healing", { amount: data.amount });
    case "GainedDebility": {
      const { id, text, lasting } = data.debility;
      const isOfTheRules = table.now.rules.debilities.some((each) => each.id === id);
      return step("debilities", isOfTheRules ? { debility: id, lasting } : { text, lasting });
    }
    case "GainedGear": {
      const { id: _, uses_each, ...gear } = data.gear;
      const paid = events.find((each) => each.type === "ChangedBarter");
      return step("gear", { ...gear, uses_each: uses_each ?? undefined, price: paid ? -paid.data.amount : 0 });
    }
    default:
      return null;
  }
}
