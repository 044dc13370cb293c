// The GM's last word on a sheet. What is left blank stays as it is.
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Sheet } from "../types.js" */
/** @import { SheetForm } from "./following.js" */
import { SheetPreview } from "../sheet/preview.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { checkField, folded, numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { capitalised, nameIn, titled } from "../ui/words.js";
import { advancementRows, advancementValues } from "./advancements.js";
import { classMoves, givenStats, movesNamed, named, setupFields, setupValues } from "./classes.js";
import { askAbout } from "./following.js";
import { filledRows, rowsOf } from "./rows.js";

export const STATUSES = ["active", "dying", "stable", "dead", "retired"].map((id) => ({ id, name: titled(id) }));

/** @type {SheetForm} */
export function correctSheet(table, opened) {
  const path = `characters/${opened.id}/corrections`;
  const preview = new SheetPreview(table, path);
  return askAbout(table, opened, (sheet) => {
    const { rules } = table.now;
    return {
      title: `Correct ${sheet.name}'s sheet`,
      confirm: "Correct",
      changed: (answers) => preview.update({ ...corrections(rules, answers), reason: "A preview" }),
      body: (answers) => [
        textField("Why", "reason", { required: true, maxlength: 10_000 }),
        hint("Fill in only what is wrong. Gear, bonds and attributes are changed on the sheet itself."),
        numberFields(rules, sheet),
        folded("Class, status and town",
          row(
            rules.classes.length > 0 &&
              selectField("Class", "class", rules.classes, { blank: `Still ${sheet.class ? nameIn(rules.classes, sheet.class) : "none"}` }),
            selectField("Status", "status", STATUSES, { blank: `Still ${sheet.status}` }),
          ),
          !answers.checked("no_town") && textField("Last town", "last_town", { placeholder: sheet.last_town }),
          sheet.last_town && checkField("They have been to no town", "no_town"),
        ),
        classMoves(rules).length > 0 && folded("Moves", moveFields(rules, sheet, answers)),
        rules.advancements.length > 0 &&
          folded("Advancements",
            checkField("Rewrite the list", "relisted", { text: "Each gives or takes back what it would have given in play." }),
            answers.checked("relisted") && advancementRows(rules, answers, sheet.advancements),
          ),
        preview.draw(sheet),
      ],
      submit: (answers) => table.command(path, { ...corrections(rules, answers), reason: answers.text("reason") }),
    };
  }, () => false);
}

/**
 * @param {Rules} rules
 * @param {Sheet} sheet
 */
function numberFields(rules, sheet) {
  const { terms } = rules;
  /** @type {(label: string, name: string, now: number, min?: number) => Element} */
  const field = (label, name, now, min) => numberField(label, name, { min, placeholder: now });
  return [
    h("div.row.numbers",
      field("Level", "level", sheet.level, 1),
      sheet.saved_level !== null && field("Saved level", "saved_level", sheet.saved_level, 1),
      field(capitalised(terms.xp), "xp", sheet.xp, 0),
      rules.health && [
        field(capitalised(terms.health), "health", sheet.health.current, 0),
        field(`Maximum ${terms.health}`, "max_health", sheet.health.max, 1),
      ],
    ),
    givenStats(rules).length > 0 && h("div.row.numbers", givenStats(rules).map(({ id, name }) => field(name, `stats.${id}`, sheet.stats[id]))),
  ];
}

/** @param {number} index */
const addedField = (index) => `add_moves.${index}`;

/** @param {Answers} answers */
const addedMoves = (answers) => filledRows(answers, addedField).map(({ text }) => text);

/**
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @param {Answers} answers
 */
function moveFields(rules, sheet, answers) {
  const { known = [], unknown = [] } = Object.groupBy(classMoves(rules), ({ id }) => (sheet.moves.includes(id) ? "known" : "unknown"));
  return [
    pickField("Take away", "remove_moves", named(known)),
    rowsOf(answers, addedField).map((index) => selectField(index ? "And give" : "Give", addedField(index), unknown, { blank: "No move" })),
    setupFields(movesNamed(rules, addedMoves(answers)), answers),
  ];
}

/**
 * @param {Rules} rules
 * @param {Answers} answers
 */
const corrections = (rules, answers) => ({
  ...Object.fromEntries(["level", "saved_level", "xp", "health", "max_health"].map((name) => [name, answers.number(name)])),
  stats: Object.fromEntries(givenStats(rules).map(({ id }) => [id, answers.number(`stats.${id}`)])),
  class: answers.text("class"),
  status: answers.text("status"),
  last_town: answers.checked("no_town") ? null : answers.text("last_town"),
  add_moves: addedMoves(answers),
  remove_moves: answers.list("remove_moves"),
  setup: setupValues(movesNamed(rules, addedMoves(answers)), answers),
  advancements: answers.checked("relisted") ? advancementValues(answers) : undefined,
});
