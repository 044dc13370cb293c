// An NPC, a clock, a thread or a note in brief. Every control keeps its place whatever it does.
/** @import { Table } from "../state/table.js" */
/** @import { Child } from "../types.js" */
/** @import { Clock, Note, Npc, Thing, Thread } from "./things.js" */
import { harmNpc } from "../forms/npcs.js";
import { notchedBar } from "../sheet/bar.js";
import { actions, badge, button, hint, secretBadge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, dotted } from "../ui/words.js";
import { thingMenu } from "./menu.js";
import { nameOf, pageLink, pathOf, storyLink, subjectsOf } from "./things.js";
import { fightingFacts, shortened, STATUS_NAMES } from "./wording.js";

const BRIEF_LENGTH = 140;
const NOTE_LENGTH = 400;

/**
 * @param {Table} table
 * @param {Thing} thing
 * @param {Child} heading
 * @param {Child[]} content
 */
const card = (table, thing, heading, ...content) =>
  h("li.card", { key: thing.id, class: `is-${thing.kind}`, tabindex: -1 },
    h("header", h("p", heading, " ", secretBadge(thing)), thingMenu(table, thing)),
    content,
  );

/** @type {(table: Table, npc: Npc) => Element} */
export const npcCard = (table, npc) =>
  card(table, npc, [pageLink(table, npc), " ", npc.health === 0 && badge("Down")],
    npcControls(table, npc),
    hint(dotted(...fightingFacts(table.now.rules.terms, npc))),
    hint(shortened(npc.description, BRIEF_LENGTH)),
  );

/** @type {(table: Table, clock: Clock) => Element} */
export const clockCard = (table, clock) => card(table, clock, pageLink(table, clock), clockControls(table, clock));

/** @type {(table: Table, thread: Thread) => Element} */
export const threadCard = (table, thread) =>
  card(table, thread, [pageLink(table, thread), " ", thread.status !== "open" && statusBadge(thread)],
    hint(shortened(thread.outcome ?? thread.text, BRIEF_LENGTH)),
    aboutLinks(table, thread),
  );

/**
 * @param {Table} table
 * @param {Note} note
 * @param {string} byline
 */
export const noteCard = (table, note, byline) =>
  card(table, note, h("a", { href: storyLink(table, { about: note.id }), class: !note.title && "untitled" }, note.title ?? byline),
    h("p.written", shortened(note.text, NOTE_LENGTH)),
    note.title && hint(byline),
    aboutLinks(table, note),
  );

/** @param {Thread} thread */
export const statusBadge = ({ status }) => badge(STATUS_NAMES[status], status === "resolved" ? "strong" : undefined);

/** @type {(table: Table, thing: Note | Thread) => Child} */
export function aboutLinks(table, { about }) {
  const subjects = about.flatMap((id) => subjectsOf(table.now).get(id) ?? []);
  return (
    subjects.length > 0 &&
    h("ul.chips", { "aria-label": "About" },
      subjects.map((each) => h("li", { key: each.id }, pageLink(table, each), " ", secretBadge(each))),
    )
  );
}

/** @type {(value: number, max: number, ...controls: Child[]) => Element} */
const gauge = (value, max, ...controls) =>
  h("div.gauge", notchedBar(value, max), h("span.amount", `${value} / ${max}`), actions(controls));

/** @type {(table: Table, npc: Npc) => Child} */
export function npcControls(table, npc) {
  const harm = capitalised(table.now.rules.terms.harm);
  const look = { class: "quiet", "aria-label": `${harm}: ${nameOf(npc)}`, off: npc.health === 0 };
  return (
    npc.health !== null &&
    gauge(npc.health, npc.max_health ?? npc.health, table.isGm && button(harm, () => harmNpc(table, npc), look))
  );
}

/** @type {(table: Table, clock: Clock) => Child} */
export function clockControls(table, clock) {
  const { name, filled, segments } = clock;
  /** @type {(label: string, meaning: string, to: number) => Element} */
  const step = (label, meaning, to) =>
    button(label, () => table.command(pathOf(clock), { filled: to }, "PATCH"), {
      class: "quiet",
      "aria-label": `${meaning}: ${name}`,
      off: to < 0 || to > segments,
    });
  return gauge(filled, segments, table.isGm && [step("Back", "Tick back", filled - 1), step("Tick", "Tick", filled + 1)]);
}

/** @type {(items: Element[], otherwise: string, layout?: "tiles" | "rows") => Element} */
export const cards = (items, otherwise, layout = "tiles") =>
  items.length > 0 ? h("ul.cards", { class: layout }, items) : hint(otherwise);

/** A panel with controls beside its heading. @type {(title: string, controls: Child, ...content: Child[]) => Element} */
export const section = (title, controls, ...content) =>
  h("section.panel.stack", { key: title, "aria-label": title, tabindex: -1 },
    h("div.page-head", h("h2", title), actions(controls)),
    content,
  );
