// Sessions and scenes.
/** @import { Table } from "../state/table.js" */
/** @import { Session } from "../types.js" */
import { navigate } from "../state/route.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { checkField, pickField, textField } from "../ui/fields.js";
import { counted } from "../ui/words.js";

/**
 * @param {Table} table
 * @param {string[]} [expected] By default, everyone.
 */
function whoField(table, expected) {
  const cast = table.now.sheets.filter(({ status }) => status !== "retired");
  return pickField("Who is there", "characters", cast, { checked: expected ?? cast.map(({ id }) => id) });
}

/** @param {Table} table */
export const startSession = (table) =>
  ask({
    title: `Start session ${table.now.campaign.sessions + 1}`,
    confirm: "Start",
    body: () => [textField("Title", "title"), whoField(table)],
    submit: (answers) => table.command("sessions", { title: answers.text("title"), characters: answers.list("characters") }),
  });

/**
 * @param {Table} table
 * @param {Session} session
 */
export async function endSession(table, { number, characters }) {
  const { rules, sheets, pending } = table.now;
  const shared = rules.questions.filter(({ personal }) => !personal);
  const personal = rules.questions.filter(({ personal }) => personal);
  const earners = sheets.filter(({ id, status }) => characters.includes(id) && !["dead", "retired"].includes(status));
  const receipt = await ask({
    title: `End session ${number}`,
    confirm: "End the session",
    body: () => [
      hint(rules.questions.length > 0 ? `Tick each question whose answer is yes. Each earns ${rules.terms.xp}.` : "This game asks no questions at the end."),
      pickField("For the table", "shared", shared.map(({ id, text }) => ({ id, name: text }))),
      personal.map(({ id, text }) => pickField(text, `personal.${id}`, earners)),
      pending.length > 0 && hint(`${counted(pending.length, "unanswered choice")} will lapse.`),
    ],
    submit: (answers) =>
      table.command(`sessions/${number}/end`, {
        answers: Object.fromEntries(shared.map(({ id }) => [id, answers.list("shared").includes(id)])),
        personal: Object.fromEntries(
          earners.map((sheet) => [
            sheet.id,
            personal.map(({ id }) => id).filter((id) => answers.list(`personal.${id}`).includes(sheet.id)),
          ]),
        ),
      }),
  });
  if (receipt) navigate({ campaign: table.id, view: "recaps" });
}

/** @param {Table} table */
export const startScene = (table) =>
  ask({
    title: "New scene",
    confirm: "Open the scene",
    body: (answers) => [
      textField("Place", "place", { required: true }),
      checkField("It is a town", "town"),
      checkField("There is time to rest", "downtime", { checked: answers.checked("town") }),
      whoField(table, table.now.campaign.session?.characters),
    ],
    submit: (answers) =>
      table.command("scenes", {
        place: answers.text("place"),
        town: answers.checked("town"),
        downtime: answers.checked("downtime"),
        characters: answers.list("characters"),
      }),
  });
