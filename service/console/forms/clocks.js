// Countdown clocks.
/** @import { Table } from "../state/table.js" */
/** @import { Clock } from "../story/things.js" */
/** @import { Answers } from "../ui/fields.js" */
import { ask } from "../ui/dialog.js";
import { numberField, row, secretField, textField } from "../ui/fields.js";
import { askAboutThing, save } from "./things.js";

/** @type {(clock: Pick<Clock, "name" | "segments" | "filled">, answers: Answers) => Element[]} */
const clockFields = ({ name, segments, filled }, answers) => [
  textField("What is coming", "name", { required: true, value: name }),
  row(
    numberField("Segments", "segments", { min: 1, max: 100, value: segments, required: true }),
    numberField("Filled", "filled", { min: 0, max: answers.number("segments"), value: filled, required: true }),
  ),
];

/** @param {Answers} answers */
const clockValues = (answers) => ({
  name: answers.text("name"),
  segments: answers.number("segments"),
  filled: answers.number("filled"),
});

/** @param {Table} table */
export const addClock = (table) =>
  ask({
    title: "New clock",
    confirm: "Add",
    body: (answers) => [clockFields({ name: "", segments: 6, filled: 0 }, answers), secretField()],
    submit: (answers) => table.command("clocks", { ...clockValues(answers), visibility: answers.visibility }),
  });

/** @type {(table: Table, opened: Clock) => Promise<unknown>} */
export const editClock = (table, opened) =>
  askAboutThing(table, opened, {
    title: ({ name }) => `Edit “${name}”`,
    confirm: "Save",
    body: clockFields,
    submit: (clock, answers) => save(table, clock, clockValues(answers)),
  });
