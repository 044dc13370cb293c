// What NPCs, clocks, threads and notes share: dialogs that follow one, and revealing, hiding and removing it.
/** @import { Table } from "../state/table.js" */
/** @import { Thing } from "../story/things.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Child } from "../types.js" */
import { Refusal } from "../api/client.js";
import { nameOf, pathOf, subjectsOf } from "../story/things.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { edited } from "./following.js";

/**
 * @template T
 * @typedef {object} FormAbout
 * @property {(thing: T) => string} title
 * @property {string} confirm
 * @property {(thing: T, answers: Answers) => Child} body
 * @property {(thing: T, answers: Answers) => unknown} submit
 * @property {(thing: T) => string | false} [obsolete]
 * @property {() => Promise<void>} [changed]
 * @property {boolean} [grave]
 */

/**
 * A dialog that is given its thing as that now is, and that says so if the thing goes.
 * @template {Thing} T
 * @param {Table} table
 * @param {T} opened
 * @param {FormAbout<T>} form
 */
export function askAboutThing(table, opened, { title, body, submit, obsolete, changed, ...rest }) {
  /** Notes are not on the table, so this one is read again. @type {T | undefined} */
  let note = opened;
  let readAt = table.now.seq;
  const present = () => (opened.kind === "note" ? note : /** @type {T | undefined} */ (subjectsOf(table.now).get(opened.id)));
  const latest = () => present() ?? opened;

  async function rereadNote() {
    const at = table.now.seq;
    try {
      note = { ...opened, ...(await table.api.get(`${table.path}/${pathOf(opened)}`, { at })) };
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
      note = undefined;
    }
    readAt = at;
  }

  return ask({
    ...rest,
    title: () => title(latest()),
    body: (answers) => body(latest(), answers),
    submit: (answers) => submit(latest(), answers),
    obsolete: () => (present() ? (obsolete?.(latest()) ?? false) : `“${nameOf(opened)}” is no longer in the story.`),
    async changed() {
      await Promise.all([changed?.(), opened.kind === "note" && readAt !== table.now.seq && rereadNote()]);
    },
  });
}

/**
 * Sends only what differs, so that an edit never takes back what someone else did meanwhile.
 * @template {Thing} T
 * @param {Table} table
 * @param {T} thing
 * @param {Partial<T>} values
 */
export async function save(table, thing, values) {
  const changes = edited(thing, values);
  if (Object.values(changes).some((value) => value !== undefined)) await table.command(pathOf(thing), changes, "PATCH");
}

/** All the words that revealing it gives away. @param {Thing} thing */
function wordsOf(thing) {
  const words = thing.kind === "npc" ? [thing.description] : thing.kind === "clock" ? [] : [thing.text];
  if (thing.kind === "thread") words.push(thing.outcome ?? "");
  return words.map((text) => text && h("blockquote.written", text));
}

/** @typedef {(table: Table, thing: Thing) => Promise<unknown>} ThingForm */

/** @type {ThingForm} */
export const reveal = (table, opened) =>
  askAboutThing(table, opened, {
    title: (thing) => `Reveal “${nameOf(thing)}”?`,
    confirm: "Reveal",
    body: (thing) => [h("p", "Everyone at the table will see it as it now is."), wordsOf(thing)],
    obsolete: ({ visibility }) => visibility === "table" && "It has been revealed already.",
    submit: (thing) => save(table, thing, { visibility: "table" }),
  });

/** @type {ThingForm} */
export const hideAgain = (table, opened) =>
  askAboutThing(table, opened, {
    title: (thing) => `Hide “${nameOf(thing)}” from the table?`,
    confirm: "Hide",
    body: (thing) => [
      h("p", thing.kind === "note" ? "Only its author and the GMs will see it." : "Only the GMs will see it."),
      hint("It leaves the players' story and recaps. What they could already read in the timeline stays there."),
    ],
    obsolete: ({ visibility }) => visibility === "gm" && "It is a secret already.",
    submit: (thing) => save(table, thing, { visibility: "gm" }),
  });

/** @type {ThingForm} */
export const remove = (table, opened) =>
  askAboutThing(table, opened, {
    title: (thing) => `Remove “${nameOf(thing)}”?`,
    confirm: "Remove",
    grave: true,
    body: (thing) => [
      h("p", "Its history stays in the timeline, where this can be undone."),
      thing.kind === "thread" && hint("If the party gave it up, abandon it instead, so that the story keeps it."),
    ],
    submit: (thing) => table.command(pathOf(thing), undefined, "DELETE"),
  });
