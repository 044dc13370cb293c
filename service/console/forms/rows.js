// Fields that repeat. Filling in the last row makes another appear.
/** @import { Answers } from "../ui/fields.js" */

/** @typedef {(index: number) => string} RowField The name of the field that says whether a row is in use. */

/**
 * The numbers of the rows to draw: at least `least`, and then one that is blank.
 * @param {Answers} answers
 * @param {RowField} field
 */
export function rowsOf(answers, field, least = 0) {
  let count = least;
  for (let index = least; answers.data.has(field(index)); index++) if (answers.text(field(index))) count = index + 1;
  return [...Array(count + 1).keys()];
}

/** @type {(answers: Answers, field: RowField) => { index: number, text: string }[]} */
export const filledRows = (answers, field) =>
  rowsOf(answers, field).flatMap((index) => {
    const text = answers.text(field(index));
    return text ? { index, text } : [];
  });
