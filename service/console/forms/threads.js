// Threads: quests, mysteries and fronts.
/** @import { Table } from "../state/table.js" */
/** @import { Thread } from "../story/things.js" */
import { STATUS_NAMES } from "../story/wording.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { folded, pickField, proseField, row, secretField, selectField, textField } from "../ui/fields.js";
import { linkPicker } from "./links.js";
import { askAboutThing, save } from "./things.js";

/** @typedef {(table: Table, opened: Thread) => Promise<unknown>} ThreadForm */

const ENDINGS = /** @type {const} */ (["resolved", "abandoned"]).map((id) => ({ id, name: STATUS_NAMES[id] }));

/**
 * For what is written up afterwards.
 * @param {Table} table
 * @param {string} label
 * @param {string} name
 * @param {number | null | undefined} value
 * @param {string} blank
 */
export function sessionField(table, label, name, value, blank) {
  const { sessions } = table.now.campaign;
  const numbers = Array.from({ length: sessions }, (_, index) => sessions - index);
  const options = numbers.map((number) => ({ id: `${number}`, name: `Session ${number}` }));
  return sessions > 0 && selectField(label, name, options, { blank, value: `${value}` });
}

/** @param {Thread} [thread] */
const wordFields = (thread) => [
  textField("Title", "title", { required: true, value: thread?.title, placeholder: "Find the heir, or: Who lit the beacon?" }),
  proseField("What is known or at stake", "text", { value: thread?.text }),
];

/** @param {Table} table */
export function addThread(table) {
  const links = linkPicker(table);
  return ask({
    title: "New thread",
    confirm: "Add",
    body: (answers) => [
      hint("A quest, a mystery or a front. Recaps lead with threads."),
      wordFields(),
      secretField(),
      folded("Session and links", sessionField(table, "Began in", "session", null, "Now"), links.field([], answers)),
    ],
    submit: (answers) =>
      table.command("threads", {
        title: answers.text("title"),
        text: answers.text("text"),
        session: answers.number("session"),
        about: links.picked([]),
        visibility: answers.visibility,
      }),
  });
}

/** @type {ThreadForm} */
export function editThread(table, opened) {
  const links = linkPicker(table, opened.id);
  return askAboutThing(table, opened, {
    title: () => "Edit the thread",
    confirm: "Save",
    body: (thread, answers) => [
      wordFields(thread),
      thread.status !== "open" && proseField("How it ended", "outcome", { value: thread.outcome }),
      row(
        sessionField(table, "Began in", "session", thread.session, "As recorded"),
        thread.status !== "open" && sessionField(table, "Ended in", "ended", thread.status_session, "As recorded"),
      ),
      links.field(thread.about, answers),
    ],
    submit: (thread, answers) =>
      save(table, thread, {
        title: answers.text("title"),
        text: answers.text("text") ?? "",
        session: answers.number("session") ?? null,
        about: links.picked(thread.about),
        ...(thread.status !== "open" && { outcome: answers.text("outcome") ?? null, status_session: answers.number("ended") ?? null }),
      }),
  });
}

/** @type {ThreadForm} */
export const endThread = (table, opened) =>
  askAboutThing(table, opened, {
    title: ({ title }) => `End “${title}”`,
    confirm: "End the thread",
    body: () => [
      pickField("It was", "status", ENDINGS, { one: true }),
      proseField("How it ended", "outcome"),
      sessionField(table, "Ended in", "ended", null, "Now"),
    ],
    obsolete: ({ status }) => status !== "open" && `It has been ${status} already.`,
    submit: (thread, answers) =>
      save(table, thread, {
        status: ENDINGS.find(({ id }) => id === answers.text("status"))?.id,
        outcome: answers.text("outcome"),
        status_session: answers.number("ended"),
      }),
  });

/** @type {ThreadForm} */
export const reopenThread = (table, opened) =>
  askAboutThing(table, opened, {
    title: ({ title }) => `Reopen “${title}”?`,
    confirm: "Reopen",
    body: ({ outcome }) => (outcome ? [h("p", "This outcome will be dropped:"), h("blockquote.written", outcome)] : h("p", "It will be open again.")),
    obsolete: ({ status }) => status === "open" && "It is open already.",
    submit: (thread) => save(table, thread, { status: "open" }),
  });
