// A recap laid out for reading. Names lead into the story, and each statement to its events.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Schemas } from "../types.js" */
import { storyLink, timelineLink } from "../story/things.js";
import { namePattern } from "../story/wording.js";
import { h } from "../ui/dom.js";

/** @typedef {Schemas["Statement"]} Statement */

/**
 * The text, with a link where each name first stands.
 * @param {Table} table
 * @param {Statement} statement
 * @param {Set<string>} linked Those that this part of the recap has linked already. It is added to.
 */
function withMentions(table, { text, mentions }, linked) {
  /** @type {{ id: string, start: number, end: number }[]} */
  const found = [];
  // Longest first, so that "Rat" does not take the place of "Rat King".
  for (const { id, name } of mentions.toSorted((a, b) => b.name.length - a.name.length)) {
    const places = [...text.matchAll(namePattern(name))].map(({ index, 0: words }) => ({ id, start: index, end: index + words.length }));
    found.push(...places.filter(({ start, end }) => found.every((each) => end <= each.start || each.end <= start)));
  }
  const spans = found.toSorted((a, b) => a.start - b.start).filter(({ id }) => !linked.has(id) && linked.add(id));
  return [
    spans.map(({ id, start, end }, index) => [
      text.slice(spans[index - 1]?.end ?? 0, start),
      h("a.mention", { href: storyLink(table, { about: id }) }, text.slice(start, end)),
    ]),
    text.slice(spans.at(-1)?.end ?? 0),
  ];
}

/**
 * @param {Table} table
 * @param {Schemas["Recap"]} recap
 * @param {(statement: Statement) => Child} [controls] With these, each statement has a line of its own.
 */
export function recapArticle(table, recap, controls) {
  const { title, length, headline, cast, story, turning_points, costs, left_off, open_threads, new_faces, loot, changes, dice } = recap;
  const turning = new Set(turning_points.map(({ id }) => id));
  const told = new Set([...story.flatMap(({ statements }) => statements), ...loot].map(({ id }) => id));
  /** Some parts repeat statements of others. @param {Statement[]} statements */
  const untold = (statements) => statements.filter(({ id }) => !told.has(id));

  /** @type {(statement: Statement, linked: Set<string>) => Element} */
  function said(statement, linked) {
    const seq = statement.seqs.at(-1);
    const words = [
      h(turning.has(statement.id) ? "strong" : "span", withMentions(table, statement, linked)),
      seq !== undefined && h("a.citation", { href: timelineLink(table, seq), "aria-label": `Event ${seq} in the timeline` }),
    ];
    return h("span.statement", { key: statement.id }, h("span", words), controls?.(statement), " ");
  }
  /** @param {Statement[]} statements */
  function part(...statements) {
    const linked = new Set();
    return statements.map((each) => said(each, linked));
  }
  /** @type {(heading: string, statements: Statement[]) => Child} */
  const passage = (heading, statements) => statements.length > 0 && [h("h3", heading), h("p", part(...statements))];
  /** @type {(heading: string, statements: Statement[]) => Child} */
  const list = (heading, statements) =>
    statements.length > 0 &&
    h("section", { key: heading }, h("h3.label", heading), h("ul", part(...statements).map((each) => h("li", each))));

  return h("article.panel.recap", { "aria-label": "Recap", class: controls && "editing", tabindex: -1 },
    h("div.tale",
      h("h2", title),
      h("p.headline", part(headline)),
      cast && h("p.hint", part(cast)),
      story.map(({ heading, statements }) => passage(heading, statements)),
      passage("Where we left off", untold(left_off)),
    ),
    h("div.stack",
      // A full recap has told these already.
      length === "short" && list("What it cost", costs),
      list("Still open", open_threads),
      list("New faces", new_faces),
      list("Loot", loot),
      list("What changed", untold(changes)),
      list("The dice", dice ? [dice] : []),
    ),
  );
}
