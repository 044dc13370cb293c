// What a class, a move or an advancement has its taker pick.
/** @import { Answers } from "../ui/fields.js" */
/** @import { PickRule, Rules, Schemas } from "../types.js" */
import { pickField, textField } from "../ui/fields.js";
import { dotted, nameIn, titled } from "../ui/words.js";
import { movesNamed } from "./classes.js";

/**
 * `options` and `count` are null where an expression decides them, and the server has not said how.
 * @typedef {{ id: string, text: string, options: string[] | null, count: number | null, upTo: boolean }} Asked
 */

const NESTED = "picks.";

/** @type {(pick: Pick<Asked, "id" | "options">, answers: Answers) => string[]} */
const answerTo = ({ id, options }, answers) =>
  answers.list(NESTED + id).flatMap((text) => (options ? text : text.split(",").map((each) => each.trim()))).filter(Boolean);

/**
 * These picks, and those of any move that the answers so far have picked.
 * @param {Rules} rules
 * @param {PickRule[]} picks
 * @param {Answers} answers
 */
export function picksInRules(rules, picks, answers) {
  /** @type {Map<string, Asked>} */
  const asked = new Map();
  const waiting = [...picks];
  for (const { id, text, from, count, up_to } of waiting) {
    if (asked.has(id)) continue;
    const listed = typeof from === "string" ? null : from;
    const options = listed && listed.map((each) => (typeof each === "string" ? each : each.id));
    asked.set(id, { id, text, options, count: typeof count === "number" ? count : null, upTo: up_to });
    const picked = answerTo({ id, options }, answers);
    const bundled = (listed ?? []).flatMap((each) => (typeof each !== "string" && picked.includes(each.id) ? each.moves : []));
    waiting.push(...movesNamed(rules, [...picked, ...bundled]).flatMap((move) => move.picks));
  }
  return [...asked.values()];
}

/**
 * The picks among a move's inputs whose `only_with` is one of `taken`, or is itself picked.
 * @param {Schemas["MoveInput"][]} inputs
 * @param {string[]} taken
 * @param {Answers} answers
 */
export function picksInInputs(inputs, taken, answers) {
  /** @type {Map<string, Asked>} */
  const asked = new Map();
  const causes = [...taken];
  for (const cause of causes) {
    for (const { name, only_with, text = "", options = [], max = null, required } of inputs) {
      const id = name.slice(NESTED.length);
      if (!name.startsWith(NESTED) || only_with !== cause || asked.has(id)) continue;
      asked.set(id, { id, text, options, count: max, upTo: !required });
      causes.push(...answers.list(name));
    }
  }
  return [...asked.values()];
}

/**
 * @param {Rules} rules
 * @param {Asked[]} picks
 */
export function pickFields(rules, picks) {
  const named = [...rules.moves, ...rules.items, ...rules.stats];
  return picks.map(({ id, text, options, count, upTo }) => {
    const legend = dotted(text || titled(id), count !== null && `pick ${upTo ? "up to " : ""}${count}`);
    if (!options) return textField(legend, NESTED + id, { placeholder: "Names, with commas between" });
    const described = options.map((id) => ({ id, name: nameIn(named, id) }));
    return count !== 0 && pickField(legend, NESTED + id, described, { one: count === 1 && !upTo });
  });
}

/** @type {(picks: Asked[], answers: Answers) => Record<string, string[]>} */
export const pickValues = (picks, answers) => Object.fromEntries(picks.map((pick) => [pick.id, answerTo(pick, answers)]));
