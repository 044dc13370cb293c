// Starting a class, at creation or later: its moves, and any weapon that a move builds.
/** @import { Answers } from "../ui/fields.js" */
/** @import { ClassRule, MoveRule, Rules } from "../types.js" */
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { folded, pickField, selectField } from "../ui/fields.js";
import { titled } from "../ui/words.js";

/** @type {(rules: Rules, answers: Answers) => ClassRule | undefined} */
export const pickedClass = (rules, answers) => rules.classes.find(({ id }) => id === answers.text("class"));

/** @type {(rules: Rules, ids: string[]) => MoveRule[]} */
export const movesNamed = (rules, ids) => rules.moves.filter(({ id }) => ids.includes(id));

/** Every move that can be taken, of any class, by name. @param {Rules} rules */
export const classMoves = ({ moves }) =>
  moves.filter(({ kind, granted }) => kind === "class" && !granted).toSorted((a, b) => a.name.localeCompare(b.name));

/** Without their texts, for someone who knows them. @param {{ id: string, name: string }[]} moves */
export const named = (moves) => moves.map(({ id, name }) => ({ id, name }));

/** The stats that a sheet states, where the others follow from something. @param {Rules} rules */
export const givenStats = ({ stats }) => stats.filter(({ derived }) => !derived);

/** The class's fixed moves and the picked ones. @type {(rules: Rules, answers: Answers) => MoveRule[]} */
export const startingMoves = (rules, answers) =>
  movesNamed(rules, [...(pickedClass(rules, answers)?.fixed_moves ?? []), ...answers.list("moves")]);

/**
 * @param {Rules} rules
 * @param {Answers} answers
 * @param {ClassRule[]} classes
 */
export function classFields(rules, answers, classes) {
  const class_ = pickedClass(rules, answers);
  const fixed = class_?.fixed_moves ?? [];
  const pool = class_ ? movesNamed(rules, class_.moves) : rules.moves.filter(({ kind }) => kind === "class");
  const offered = pool.filter(({ id, granted }) => !granted && !fixed.includes(id));
  const count = Math.min(offered.length, rules.creation.class_moves - fixed.length);
  return [
    classes.length > 0 && selectField("Class", "class", classes),
    h("div.stack", { key: `class ${class_?.id}` },
      class_?.text && hint(class_.text),
      fixed.length > 0 &&
        folded(`Starts with ${movesNamed(rules, fixed).map(({ name }) => name).join(", ")}`,
          movesNamed(rules, fixed).map(({ name, text }) => hint(h("strong", name), ` ${text}`)),
        ),
      count > 0 && pickField(`Moves: pick ${count}`, "moves", offered, { one: count === 1 }),
    ),
  ];
}

/**
 * @param {MoveRule[]} moves
 * @param {Answers} answers
 */
export const setupFields = (moves, answers) =>
  moves.map(({ id: move, builds }) => {
    if (!builds) return null;
    const picked = builds.parts.flatMap(({ id, options }) =>
      options.filter((option) => answers.list(`setup.${move}.${id}`).includes(option.id)),
    );
    return builds.parts.map(({ id, count, optional, options }) => {
      const needed = count + picked.filter(({ widens }) => widens === id).length;
      const legend = `${builds.name}, ${titled(id).toLowerCase()}: pick ${needed}${optional ? " or none" : ""}`;
      return pickField(legend, `setup.${move}.${id}`, options.map(({ id, text }) => ({ id, name: titled(id), text })));
    });
  });

/**
 * @param {MoveRule[]} moves
 * @param {Answers} answers
 * @returns {Record<string, Record<string, string[]>>}
 */
export const setupValues = (moves, answers) =>
  Object.fromEntries(
    moves.flatMap(({ id: move, builds }) =>
      builds ? [[move, Object.fromEntries(builds.parts.map(({ id }) => [id, answers.list(`setup.${move}.${id}`)]))]] : [],
    ),
  );
