// The story as Scribe tells it: one session, all of them, or one character's part.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Host, LogEvent, RouteFields, Schemas, Session, View } from "../types.js" */
import { recapArticle } from "../recap/article.js";
import { recapEditor } from "../recap/editing.js";
import { publish } from "../recap/publishing.js";
import { fullLinkTo } from "../state/route.js";
import { copy } from "../ui/clipboard.js";
import { actions, badge, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { sessionName, when } from "../ui/words.js";

/** @typedef {{ id: string, name: string, fields: Record<string, string>, session?: number }} Subject `id` is its path. */

/**
 * @param {Table} table
 * @param {Session[]} sessions
 * @returns {Subject[]}
 */
const subjectsOf = (table, sessions) => [
  ...sessions.toReversed().map((each) => ({
    id: `sessions/${each.number}/recap`,
    name: sessionName(each),
    fields: { session: `${each.number}` },
    session: each.number,
  })),
  { id: "recap", name: "The story so far", fields: { session: "all" } },
  ...table.now.sheets.map(({ id, name }) => ({ id: `characters/${id}/recap`, name: `${name}'s story`, fields: { character: id } })),
];

/**
 * What the address asks for. A link that a GM made shows a player no more than is theirs.
 * @param {Table} table
 * @param {URLSearchParams} route
 * @param {Subject[]} subjects
 */
function wishOf(table, route, subjects) {
  const subject = subjects.find(({ fields }) => Object.entries(fields).every(([name, value]) => route.get(name) === value));
  const editing = table.isGm && subject?.session !== undefined && route.has("edit");
  const audience = table.isGm && route.has("secrets") ? "gm" : "table";
  // A short recap cuts statements off, so it is the full one that is edited.
  const length = !editing && route.get("length") === "short" ? "short" : "full";
  return { subject, editing, audience, length, key: [subject?.id, editing, audience, length].join() };
}

/** @typedef {ReturnType<typeof wishOf>} Wish */

/**
 * @typedef {object} Reading
 * @property {string} key That of the wish which it answers.
 * @property {number} at Where the table was when it was asked for.
 * @property {Schemas["Recap"]} recap
 * @property {string} markdown
 * @property {Schemas["ListedRecapEdits"] | null} edits
 * @property {string} [published]
 */

/**
 * At the head of the log, not at the table's point: a player's table is not told of a GM's edits.
 * @type {(table: Table, wish: Wish, subject: Subject) => Promise<Reading>}
 */
async function read({ api, path, isGm, now: { seq: at } }, { key, editing, audience, length }, { id, session }) {
  /** @type {[Schemas["Recap"], string, Schemas["ListedRecapEdits"] | null, Extract<LogEvent, { type: "PublishedRecap" }>[]]} */
  const [recap, markdown, edits, publications] = await Promise.all([
    api.get(`${path}/${id}`, { audience, length }),
    // Read ahead, since a browser allows copying only straight after a press.
    api.get(`${path}/${id}`, { audience, length, format: "markdown" }),
    editing ? api.get(`${path}/${id}/edits`) : null,
    isGm && session ? api.all(`${path}/events`, { type: "PublishedRecap", undone: false }) : [],
  ]);
  return { key, at, recap, markdown, edits, published: publications.findLast(({ data }) => data.session === session)?.time };
}

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function recapsView(table, host) {
  /** @type {Subject[]} */
  let subjects = [];
  /** @type {Reading | undefined} */
  let reading;
  const wish = () => wishOf(table, host.route, subjects);
  /** A reading that answers another wish may have secrets in it, and is neither shown nor copied. */
  const shown = () => (reading?.key === wish().key ? reading : undefined);
  /** Nor is one copied that is behind the table, where something may have been hidden since. */
  const fresh = () => (reading?.at === table.now.seq ? shown() : undefined);

  function draft() {
    const { recap, edits } = shown() ?? {};
    return recap && edits ? { session: edits.session, recap, edits } : null;
  }
  const editor = recapEditor(table, draft, async () => (fresh() ? undefined : host.reload()));

  async function copyMarkdown() {
    const markdown = fresh()?.markdown;
    if (markdown && (await copy(markdown))) toast(wish().audience === "gm" ? "Copied as Markdown, with the secrets." : "Copied as Markdown.");
  }

  async function copyLink() {
    const { subject, length } = wish();
    const link = fullLinkTo({ campaign: table.id, view: "recaps", ...subject?.fields, length: length === "short" && length });
    if (await copy(link)) toast("Copied a link for the table.");
  }

  /** What was on show goes at once, and not when the next has been read. @param {RouteFields} fields */
  function go(fields) {
    host.go(fields);
    host.redraw();
  }

  /** @param {{ target: HTMLSelectElement }} event */
  const choose = ({ target }) => go({ session: null, character: null, ...subjects.find(({ id }) => id === target.value)?.fields });

  /** @type {(label: string, isOn: boolean, fields: RouteFields) => Element} */
  const option = (label, isOn, fields) => button(label, () => isOn || go(fields), { "aria-pressed": `${isOn}` });

  /** @type {(label: string, ...options: Child[]) => Element} */
  const either = (label, ...options) => h("div.switch", { role: "group", "aria-label": label }, options);

  function publication() {
    const found = shown();
    return found && (found.published ? `Published ${when(found.published)}.` : "Not published yet.");
  }

  /** @param {Wish} wish */
  function controls({ subject, editing, audience, length }) {
    const session = subject?.session;
    return [
      h("div.page-head",
        selectField("Recap of", "subject", subjects, { value: subject?.id, blank: subject ? undefined : "Choose one", onchange: choose }),
        either("Length", option("Full", length === "full", { length: null }), option("Short", length === "short", { length: "short", edit: null })),
        table.isGm &&
          either("Audience", option("As the players see it", audience === "table", { secrets: null }), option("With secrets", audience === "gm", { secrets: "1" })),
      ),
      actions(
        button("Copy as Markdown", copyMarkdown, { off: !fresh() }),
        button("Copy link", copyLink, { off: !subject }),
        table.isGm && [
          button("Edit", () => go({ edit: editing ? null : "1" }), { "aria-pressed": `${editing}`, off: !session }),
          button("Publish", () => session && publish(table, session), { class: "primary", off: !session }),
          hint(audience === "gm" ? badge("Not for the table", "secret") : "The players can read this.", " ", session && publication()),
        ],
      ),
    ];
  }

  return {
    async load() {
      // Back and Forward change the wish too.
      host.redraw();
      subjects = subjectsOf(table, await table.api.all(`${table.path}/sessions`, { at: table.now.seq }));
      // The latest is named in the address, so that a link to it still leads there next week.
      if (!host.route.has("session") && !host.route.has("character")) return void host.note(subjects[0].fields);
      const wanted = wish();
      if (wanted.subject && !fresh()) reading = await read(table, wanted, wanted.subject);
    },
    draw() {
      const [wanted, found, edited] = [wish(), shown(), draft()];
      const isLost = !wanted.subject && (host.route.has("session") || host.route.has("character"));
      return [
        controls(wanted),
        found
          ? recapArticle(table, found.recap, edited ? (statement) => editor.controls(edited, statement) : undefined)
          : h("p.empty", isLost ? "There is no such recap." : "Reading the log…"),
        edited && editor.leftOut(edited),
      ];
    },
  };
}
