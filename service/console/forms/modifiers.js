// A bonus or a penalty that a character carries into their rolls.
/** @import { Rules } from "../types.js" */
/** @import { SheetForm } from "./following.js" */
import { numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { titled } from "../ui/words.js";
import { askAbout } from "./following.js";

const MODES = ["advantage", "disadvantage"].map((id) => ({ id, name: titled(id) }));

const SPANS = [
  { id: "forward", name: "Forward", text: "For the next roll that it fits" },
  { id: "ongoing", name: "Ongoing", text: "Until it is cleared" },
];

/** @param {Rules} rules */
export const modeField = (rules) => rules.advantage_dice && selectField("Third die", "mode", MODES, { blank: "None" });

/** @type {SheetForm} */
export const addModifier = (table, sheet) =>
  askAbout(table, sheet, (sheet) => {
    const { rules } = table.now;
    const rolled = rules.moves.filter(({ id, kind, roll, via }) => (roll || via) && (kind !== "class" || sheet.moves.includes(id)));
    return {
      title: `${sheet.name} takes a modifier`,
      confirm: "Take it",
      body: (answers) => [
        textField("What gives it", "label", { required: true }),
        row(numberField("Modifier", "value", { min: -100, max: 100, required: !answers.text("mode"), placeholder: "1, or -1" }), modeField(rules)),
        pickField("It lasts", "lasts", SPANS, { one: true, checked: ["forward"] }),
        row(selectField("On", "move", rolled, { blank: "Any move" }), selectField("With", "stat", rules.stats, { blank: "Any stat" })),
      ],
      submit: (answers) =>
        table.command(`characters/${sheet.id}/modifiers`, {
          label: answers.text("label"),
          value: answers.number("value"),
          mode: answers.text("mode"),
          lasts: answers.text("lasts"),
          move: answers.text("move"),
          stat: answers.text("stat"),
        }),
    };
  });
