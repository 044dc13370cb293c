// The GM's edit of one session's recap: its summary, and pinning, hiding, rewriting and restoring statements.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas } from "../types.js" */
import { shortened } from "../story/wording.js";
import { badge, hint, panel } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { proseField } from "../ui/fields.js";
import { menu } from "../ui/menu.js";

/** @typedef {Schemas["Statement"]} Statement */
/** @typedef {{ session: number, recap: Schemas["Recap"], edits: Schemas["ListedRecapEdits"] }} Draft */

/** It ends the id of a statement that the table is not told, or is told in other words. */
const SECRET_MARK = "-gm";
const LABEL_LENGTH = 60;

/** @param {string} id */
const isSecret = (id) => id.endsWith(SECRET_MARK);

/** @param {Schemas["Recap"]} recap */
const statementsOf = ({ headline, cast, story, left_off, open_threads, new_faces, loot, changes, dice }) =>
  [headline, cast ?? [], story.flatMap(({ statements }) => statements), left_off, open_threads, new_faces, loot, changes, dice ?? []].flat();

/**
 * @param {Table} table
 * @param {() => Draft | null} present What is being edited as it now is, for dialogs to follow.
 * @param {() => Promise<void>} catchUp Brings that up to date.
 */
export function recapEditor(table, present, catchUp) {
  /** @type {(draft: Draft, edit: Schemas["EditRecap"]) => Promise<unknown>} */
  const send = ({ session }, edit) => table.command(`sessions/${session}/recap`, edit, "PATCH");

  /** A secret statement shows the edit of its public twin, unless it has its own. @type {(draft: Draft, id: string) => Schemas["StatementEdit"] | undefined} */
  const editOf = ({ edits: { statements } }, id) =>
    statements.find((each) => each.id === id) ?? statements.find((each) => each.id + SECRET_MARK === id);

  /** @param {Draft} draft */
  function summarise(draft) {
    const { headline } = draft.recap;
    // The table reads the summary, so it must not begin as a headline that tells secrets.
    const value = draft.edits.summary ?? (isSecret(headline.id) ? "" : headline.text);
    return ask({
      title: "Sum up the session",
      confirm: "Save",
      body: () => [proseField("Summary", "summary", { value }), hint("The players read it as the headline. Leave it blank for Scribe's own.")],
      submit: (answers) => send(draft, { summary: answers.text("summary") ?? null }),
    });
  }

  /** @type {(draft: Draft, opened: Statement) => Promise<unknown>} */
  function rewrite(draft, opened) {
    const { id } = opened;
    const find = () => statementsOf((present() ?? draft).recap).find((each) => each.id === id);
    return ask({
      title: "Rewrite this",
      confirm: "Save",
      body: () => [
        proseField("In your words", "text", { required: true, rows: 5, value: find()?.text }),
        hint(isSecret(id) ? "Only the GMs read this version." : "The players read this."),
        id in draft.edits.originals && hint("Scribe's words: ", h("q", draft.edits.originals[id])),
      ],
      changed: catchUp,
      obsolete: () => !find() && "The recap no longer says that.",
      submit: (answers) => send(draft, { rewrite: { [id]: `${answers.text("text")}` } }),
    });
  }

  /** @type {(draft: Draft, statement: Statement) => Element} */
  function controls(draft, statement) {
    const { id, text } = statement;
    const edit = editOf(draft, id);
    const isHeadline = id === draft.recap.headline.id;
    // A rewrite that has lapsed may tell what is now a secret, so unpinning must not send it again.
    const words = edit?.text && text.startsWith(edit.text.replace(/\s+/g, " ").slice(0, -1)) ? edit.text : null;
    const isRewritten = Boolean(words || (isHeadline && draft.edits.summary));
    const items = isHeadline
      ? [
          { label: "Write a summary", run: () => summarise(draft) },
          isRewritten && { label: "Restore Scribe's words", run: () => send(draft, { summary: null }) },
        ]
      : [
          { label: "Rewrite", run: () => rewrite(draft, statement) },
          edit?.pinned
            ? { label: "Unpin", run: () => send(draft, { restore: [edit.id], rewrite: words ? { [edit.id]: words } : {} }) }
            : { label: "Pin as a turning point", run: () => send(draft, { pin: [id] }) },
          { label: "Leave out", run: () => send(draft, { hide: [id] }) },
          edit !== undefined && isRewritten && {
            label: "Restore Scribe's words",
            run: () => send(draft, { restore: [edit.id], pin: edit.pinned ? [edit.id] : [] }),
          },
        ];
    return h("span.marks",
      isSecret(id) && badge("Secret", "secret"),
      edit?.pinned && badge("Pinned", "weak"),
      isRewritten && badge("Your words"),
      menu(`Edit: ${shortened(text, LABEL_LENGTH)}`, items),
    );
  }

  /** @param {Draft} draft */
  function leftOut(draft) {
    const { statements, originals } = draft.edits;
    const rows = statements
      .filter(({ id, hidden }) => hidden && id in originals)
      .map(({ id }) =>
        h("li.statement", { key: id },
          h("s", originals[id]),
          h("span.marks",
            isSecret(id) && badge("Secret", "secret"),
            menu(`Left out: ${shortened(originals[id], LABEL_LENGTH)}`, [{ label: "Restore", run: () => send(draft, { restore: [id] }) }]),
          ),
        ),
      );
    return rows.length > 0 && panel("Left out", h("ul.editing", rows));
  }

  return { controls, leftOut };
}
