// A list of the advancements that a character has taken, for a GM to write or put right.
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Schemas } from "../types.js" */
import { h } from "../ui/dom.js";
import { numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { classMoves, givenStats, movesNamed, named } from "./classes.js";
import { filledRows, rowsOf } from "./rows.js";

/** @typedef {Partial<Schemas["SheetAdvancement"]>} Taken */

/** @type {(index: number, part?: string) => string} */
const fieldOf = (index, part = "advancement") => `advancements.${index}.${part}`;

/**
 * @param {Rules} rules
 * @param {Answers} answers
 * @param {Taken[]} [list] What the fields start with.
 */
export const advancementRows = (rules, answers, list = []) =>
  rowsOf(answers, fieldOf, list.length).map((index) => {
    const [taken = {}, field] = [list[index], (/** @type {string} */ part) => fieldOf(index, part)];
    const gives = rules.advancements.find(({ id }) => id === answers.text(fieldOf(index)))?.gives;
    const level = taken.level ?? (answers.number(fieldOf(index - 1, "level")) ?? 1) + 1;
    const class_ = rules.classes.find(({ id }) => id === answers.text(field("class")));
    const needed = { blank: "Pick one", required: true };
    return h("div.stack.repeated", { key: index, role: "group", "aria-label": `Advancement ${index + 1}` },
      row(
        selectField("Advancement", fieldOf(index), rules.advancements, { blank: "None", value: taken.advancement }),
        gives && numberField("At level", field("level"), { min: 1, value: level, required: true }),
        gives === "stat" && selectField("Stat", field("stat"), givenStats(rules), { ...needed, value: taken.stat }),
        gives?.includes("move") &&
          selectField("Move", field("move"), classMoves(rules), { ...needed, required: gives !== "move-or-note", value: taken.move }),
        gives === "new-class" && selectField("Class", field("class"), rules.classes, { ...needed, value: taken.class }),
        gives?.includes("note") && textField("What was gained", field("note"), { value: taken.note }),
      ),
      class_ && pickField("With the moves", field("moves"), named(movesNamed(rules, [...class_.fixed_moves, ...class_.moves])), { checked: taken.moves }),
    );
  });

/** @param {Answers} answers */
export const advancementValues = (answers) =>
  filledRows(answers, fieldOf).map(({ index, text: advancement }) => {
    const text = (/** @type {string} */ part) => answers.text(fieldOf(index, part)) ?? null;
    const given = { stat: text("stat"), move: text("move"), class: text("class"), moves: answers.list(fieldOf(index, "moves")), note: text("note") };
    return { advancement, level: Number(text("level")), ...given };
  });
