// The story at a glance, and each kind of thing in full, a page at a time.
/** @import { Story } from "../state/story.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Child, Host } from "../types.js" */
/** @import { Thing } from "./things.js" */
import { addClock } from "../forms/clocks.js";
import { addNpc } from "../forms/npcs.js";
import { addThread } from "../forms/threads.js";
import { writeNote } from "../forms/notes.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { sessionName } from "../ui/words.js";
import { cards, clockCard, noteCard, npcCard, section, threadCard } from "./cards.js";
import { clocksOf, isGoing, npcsOf, storyLink, threadsOf } from "./things.js";

const PAGE_SIZE = 24;
const AT_A_GLANCE = 6;

/** @typedef {{ table: Table, host: Host, story: Story }} Tab */
/** @typedef {{ id: string, name: string, wants: (thing: Thing) => boolean }} Filter */

/**
 * @typedef {object} Shelf
 * @property {string} id
 * @property {string} name
 * @property {Thing[]} things Newest first.
 * @property {Filter[]} filters
 * @property {Child} add
 * @property {string} empty
 */

/** @type {(id: string, name: string, wants: Filter["wants"]) => Filter} */
const filter = (id, name, wants) => ({ id, name, wants });
const SECRET = filter("secret", "Secret", ({ visibility }) => visibility === "gm");

/**
 * @param {Tab} tab
 * @returns {Shelf[]}
 */
export function shelvesOf({ table, story }) {
  const { now, isGm } = table;
  const secrets = isGm ? [SECRET] : [];
  return [
    {
      id: "threads",
      name: "Threads",
      things: threadsOf(now).toReversed(),
      filters: [filter("open", "Open", isGoing), filter("ended", "Ended", (each) => !isGoing(each)), ...secrets],
      add: isGm && button("New thread", () => addThread(table)),
      empty: "No quest, mystery or front is open.",
    },
    {
      id: "npcs",
      name: "NPCs",
      things: npcsOf(now).toReversed(),
      filters: [filter("standing", "Still standing", isGoing), ...secrets],
      add: isGm && button("New NPC", () => addNpc(table)),
      empty: "The party has met nobody yet.",
    },
    {
      id: "clocks",
      name: "Clocks",
      things: clocksOf(now).toReversed(),
      filters: [filter("running", "Running", isGoing), ...secrets],
      add: isGm && button("New clock", () => addClock(table)),
      empty: "Nothing is counting down.",
    },
    {
      id: "notes",
      name: "Notes",
      things: story.notes,
      filters: [
        filter("mine", "Mine", (each) => each.kind === "note" && each.author.id === table.me.id),
        SECRET,
        ...story.sessions.toReversed().map((session) =>
          filter(`${session.number}`, sessionName(session), (each) => each.kind === "note" && story.sessionOf(each) === session.number),
        ),
      ],
      add: table.mayPlay && button("Write a note", () => writeNote(table)),
      empty: "Nobody has written a note yet.",
    },
  ];
}

/** @type {(tab: Tab, things: Thing[], otherwise: string) => Element} */
export function cardsOf({ table, story }, things, otherwise) {
  const items = things.map((thing) => {
    switch (thing.kind) {
      case "npc":
        return npcCard(table, thing);
      case "clock":
        return clockCard(table, thing);
      case "thread":
        return threadCard(table, thing);
      case "note":
        return noteCard(table, thing, story.bylineOf(thing));
    }
  });
  return cards(items, otherwise, things[0]?.kind === "note" ? "rows" : "tiles");
}

/** @type {(tab: Tab, shelves: Shelf[]) => Element} */
export function overview(tab, shelves) {
  const [threads, npcs, clocks, notes] = shelves.map(({ id, name, things, add, empty }) => {
    // A clock that fills or an NPC who falls keeps its place, since a hand may be on its button.
    const shown = (id === "threads" ? things.filter(isGoing) : things).slice(0, AT_A_GLANCE);
    return section(name, add,
      cardsOf(tab, shown, empty),
      things.length > shown.length && h("a", { href: storyLink(tab.table, { show: id }) }, `See all ${things.length}`),
    );
  });
  return h("div.halves", h("div.stack", threads, clocks, npcs), notes);
}

/** @type {(tab: Tab, shelf: Shelf) => Element} */
export function listing(tab, { name, things, filters, add, empty }) {
  const only = filters.find(({ id }) => id === tab.host.route.get("only"));
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => tab.host.go({ only: target.value, page: null });
  return section(name, [selectField("Show", "only", filters, { blank: "All", value: only?.id, onchange: choose }), add],
    paged(tab, only ? things.filter(only.wants) : things, only ? "There are none of those." : empty),
  );
}

/** @type {(tab: Tab, things: Thing[], otherwise: string) => Child} */
export function paged(tab, things, otherwise) {
  const last = Math.ceil(things.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(last, Math.trunc(Number(tab.host.route.get("page"))) || 1));
  /** @type {(label: string, to: number) => Element} */
  const turn = (label, to) => button(label, () => tab.host.go({ page: to > 1 && to }), { off: to < 1 || to > last });
  return [
    // Above the cards, where it stays put however long the page is.
    last > 1 && h("nav.pager", { "aria-label": "Pages" }, turn("Newer", page - 1), h("small", `Page ${page} of ${last}`), turn("Older", page + 1)),
    cardsOf(tab, things.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), otherwise),
  ];
}
