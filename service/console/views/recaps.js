// The story as Scribe tells it: one session, all of them, or one character's part.
/** @import { Table } from "../state/table.js" */
/** @import { Host, Schemas, Session, View } from "../types.js" */
import { linkTo } from "../state/route.js";
import { copy } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Answers, checkField, selectField } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { sessionName } from "../ui/words.js";

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function recapsView(table, host) {
  /** The path of the recap, under the campaign. @type {string | undefined} */
  let subject;
  let audience = "table";
  /** @type {{ id: string, name: string }[]} */
  let subjects = [];
  /** @type {Schemas["Recap"]} */
  let recap;
  let markdown = "";

  /** @param {{ currentTarget: HTMLFormElement }} event */
  function choose({ currentTarget: form }) {
    const answers = new Answers(form);
    [subject, audience] = [answers.text("subject"), answers.visibility];
    host.reload();
  }

  const copyMarkdown = async () => (await copy(markdown)) && toast("Copied as Markdown.");

  return {
    async load() {
      const { seq: at, sheets } = table.now;
      /** @type {Session[]} */
      const sessions = await table.api.all(`${table.path}/sessions`, { at });
      subjects = [
        ...sessions.toReversed().map((each) => ({ id: `sessions/${each.number}/recap`, name: sessionName(each) })),
        { id: "recap", name: "The story so far" },
        ...sheets.map(({ id, name }) => ({ id: `characters/${id}/recap`, name: `${name}'s story` })),
      ];
      subject = (subjects.find(({ id }) => id === subject) ?? subjects[0]).id;
      // The Markdown is read ahead, since a browser allows copying only straight after a press.
      [recap, markdown] = await Promise.all([
        table.api.get(`${table.path}/${subject}`, { at, audience }),
        table.api.get(`${table.path}/${subject}`, { at, audience, format: "markdown" }),
      ]);
    },
    draw: () => [
      h("form.page-head", { oninput: choose },
        selectField("Recap of", "subject", subjects, { value: subject }),
        table.isGm && checkField("Tell secrets too", "secret"),
        button("Copy as Markdown", copyMarkdown, { class: "primary" }),
      ),
      recapArticle(table, recap),
    ],
  };
}

/**
 * @param {Table} table
 * @param {Schemas["Recap"]} recap
 */
function recapArticle(table, { title, headline, cast, story, turning_points, new_faces, loot, changes, open_threads, dice }) {
  /** @param {Schemas["Statement"]} statement */
  const linked = ({ text, seqs }) =>
    seqs.length > 0 ? h("a", { href: linkTo({ campaign: table.id, view: "timeline", at: `${seqs.at(-1)}` }) }, text) : text;
  /** @type {(heading: string, statements: Schemas["Statement"][]) => Element | false} */
  const list = (heading, statements) =>
    statements.length > 0 && h("section", h("h3.label", heading), h("ul.consequences", statements.map((each) => h("li", linked(each)))));

  return h("article.panel.recap", { "aria-label": "Recap" },
    h("div.tale",
      h("h2", title),
      h("p.headline", headline.text),
      cast && h("p.hint", cast.text),
      story.map(({ heading, statements }) => [h("h3", heading), h("p", statements.map(({ text }) => text).join(" "))]),
    ),
    h("div.stack",
      list("Turning points", turning_points),
      list("New faces", new_faces),
      list("Loot", loot),
      list("What changed", changes),
      list("Open threads", open_threads),
      dice && h("section", h("h3.label", "The dice"), h("p", dice.text)),
    ),
  );
}
