// Notes on the story.
/** @import { Table } from "../state/table.js" */
/** @import { Note, Subject } from "../story/things.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Schemas } from "../types.js" */
import { nameOf } from "../story/things.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { checkField, folded, proseField, row, selectField, textField } from "../ui/fields.js";
import { linkPicker } from "./links.js";
import { sessionField } from "./threads.js";
import { askAboutThing, save } from "./things.js";

/**
 * @param {Table} table
 * @param {Subject} [subject]
 */
export function writeNote(table, subject) {
  const [links, place] = [linkPicker(table), placePicker(table)];
  const about = subject ? [subject.id] : [];
  return ask({
    title: subject ? `Write a note about ${nameOf(subject)}` : "Write a note",
    confirm: "Write",
    changed: place.load,
    body: (answers) => [
      proseField("What happened", "text", { required: true }),
      hint("The recap tells it word for word, so the past tense reads best."),
      // A note about a secret would most likely give it away.
      checkField("Keep it secret from the table", "secret", { checked: subject?.visibility === "gm" }),
      folded("Title, session and links", textField("Title", "title"), place.fields(answers), links.field(about, answers)),
    ],
    submit: (answers) =>
      table.command("notes", {
        text: answers.text("text"),
        title: answers.text("title"),
        about: links.picked(about),
        ...place.values(answers),
        visibility: answers.visibility,
      }),
  });
}

/** @type {(table: Table, opened: Note) => Promise<unknown>} */
export function editNote(table, opened) {
  const [links, place] = [linkPicker(table), placePicker(table)];
  return askAboutThing(table, opened, {
    title: () => "Edit the note",
    confirm: "Save",
    changed: place.load,
    body: (note, answers) => [
      proseField("What happened", "text", { required: true, rows: 6, value: note.text }),
      textField("Title", "title", { value: note.title }),
      place.fields(answers, note),
      links.field(note.about, answers),
    ],
    submit: (note, answers) =>
      save(table, note, {
        text: answers.text("text"),
        title: answers.text("title") ?? null,
        about: links.picked(note.about),
        ...place.values(answers),
      }),
  });
}

/** The session and the scene that a note tells of. @param {Table} table */
function placePicker(table) {
  /** @type {Schemas["Scene"][] | undefined} */
  let scenes;
  return {
    async load() {
      scenes ??= await table.api.all(`${table.path}/scenes`);
    },
    /**
     * @param {Answers} answers
     * @param {Note} [note]
     */
    fields(answers, note) {
      const session = answers.number("session") ?? table.now.campaign.sessions;
      const isOffered = (/** @type {Schemas["Scene"]} */ scene) =>
        (scene.session ?? 0) === session || (scene.id === note?.scene && answers.number("session") === (note.session ?? undefined));
      const options = (scenes ?? []).filter(isOffered).map(({ id, place }) => ({ id, name: place }));
      return row(
        sessionField(table, "Session", "session", note?.session, note ? "As recorded" : "Now"),
        options.length > 0 && selectField("Scene", "scene", options, { blank: "None", value: note?.scene }),
      );
    },
    /** Until the scenes are read, the form says nothing of the note's. @param {Answers} answers */
    values: (answers) => ({ session: answers.number("session") ?? null, scene: scenes && (answers.text("scene") ?? null) }),
  };
}
