// The log, newest first and a page at a time, under its sessions and scenes.
/** @import { Command } from "../state/commands.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Host, LogEvent, Page, Query, Schemas, Session } from "../types.js" */
import { mendings } from "../forms/amendments.js";
import { mayTakeBack, restore, takeBack, tookPlayBack } from "../forms/revising.js";
import { commandsIn } from "../state/commands.js";
import { button, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { menu } from "../ui/menu.js";
import { dotted, sessionName, when } from "../ui/words.js";
import { logEntry } from "./entry.js";
import { filterForm, numberIn, pageTurner, searchFilter, selectFilter, sessionFilter } from "./listing.js";

const PAGE_EVENTS = 40;
/** Less than a page, since a page gives up its last command and nothing may be skipped. */
const NEWER_EVENTS = 30;
const NO_FILTERS = { q: null, show: null, about: null, by: null, session: null };

/** @type {{ id: string, name: string, query: { type?: LogEvent["type"][], undone?: boolean } }[]} */
const KINDS = [
  { id: "moves", name: "Moves and dice", query: { type: ["RolledMove", "MadeMove", "AmendedRoll", "RolledDice"] } },
  { id: "harm", name: "Harm and healing", query: { type: ["SufferedHarm", "Healed", "DealtDamage", "HarmedNpc"] } },
  { id: "growth", name: "XP and levels", query: { type: ["MarkedXP", "SpentXP", "LeveledUp"] } },
  { id: "lives", name: "Saves and deaths", query: { type: ["SavedLegacy", "Died", "Respawned"] } },
  { id: "sessions", name: "Sessions and scenes", query: { type: ["SessionStarted", "SessionEnded", "SceneStarted"] } },
  { id: "notes", name: "Notes", query: { type: ["AddedNote", "ChangedNote", "RevealedNote"] } },
  { id: "revisions", name: "Undos and retractions", query: { type: ["Rewound", "Retracted"] } },
  { id: "undone", name: "Taken back", query: { undone: true } },
  { id: "standing", name: "Still standing", query: { undone: false } },
];

/**
 * The address has its filters, and `upto`: the newest event of the page, unless that is the first.
 * @param {Table} table
 * @param {Host} host
 * @param {(seq: number) => unknown} scrubTo
 */
export function logPanel(table, host, scrubTo) {
  /** @type {Command[]} */
  let commands = [];
  /** @type {Schemas["Scene"][]} */
  let scenes = [];
  let hasOlder = false;
  let loaded = "";

  /** @returns {Query} */
  function filters() {
    const [q, show, subject, actor] = ["q", "show", "about", "by"].map((name) => host.route.get(name)?.trim());
    return { q, subject, actor, session: numberIn(host, "session"), ...KINDS.find(({ id }) => id === show)?.query };
  }

  async function load() {
    const [at, upto] = [table.now.seq, numberIn(host, "upto")];
    const query = { ...filters(), at, order: "desc", limit: PAGE_EVENTS, after: upto && upto + 1 };
    // Scrubbing reloads the view many times a second, and changes nothing here.
    if (JSON.stringify(query) === loaded) return;
    /** @type {[Page<LogEvent>, Schemas["Scene"][]]} */
    const [page, allScenes] = await Promise.all([
      table.api.get(`${table.path}/events`, query),
      table.api.all(`${table.path}/scenes`, { at }),
    ]);
    [commands, scenes, hasOlder, loaded] = [commandsIn(page.items), allScenes, page.next !== null, JSON.stringify(query)];
    // The page may end inside a command, so its last is left for the next page to show whole.
    if (hasOlder && commands.length > 1) commands.pop();
  }

  const older = () => ({ upto: commands[commands.length - 1].events[0].seq - 1 });

  async function newer() {
    /** @type {Page<LogEvent>} */
    const { items, next } = await table.api.get(`${table.path}/events`, { ...filters(), after: numberIn(host, "upto"), limit: NEWER_EVENTS });
    return { upto: next === null ? null : items[items.length - 1].command_end };
  }

  /** @param {number} seq The end of a command. */
  const has = (seq) => commands.some(({ lead }) => lead.command_end === seq);

  /** Filters stay, unless they hide it. @param {number} seq The end of a command. */
  async function find(seq) {
    if (!has(seq)) await host.go({ upto: seq < table.now.seq && seq });
    if (!has(seq)) await host.note(NO_FILTERS);
    /** @type {HTMLElement | null} */ (document.querySelector(".entry[aria-current]"))?.focus();
  }

  /** @type {(command: Command, shownSeq: number) => Element} */
  function entry(command, shownSeq) {
    const { lead } = command;
    const label = tookPlayBack(lead) ? "Restore what it took…" : "Take back…";
    const footer = h("footer",
      h("small", { title: when(lead.time) }, dotted(`Event ${lead.seq}`, lead.actor.name)),
      button("View", () => scrubTo(lead.command_end), { class: "quiet", "aria-label": `View the sheets after: ${lead.text}` }),
      menu(`Put right: ${lead.text}`, [
        ...mendings(table, command),
        mayTakeBack(table, command) && { label, run: () => takeBack(table, lead.command_id), grave: true },
        table.isGm && lead.undone && { label: "Restore…", run: () => restore(table, lead) },
      ]),
    );
    const log = [...table.now.recent, ...commands.map((each) => each.lead)];
    return logEntry(table, command, { current: lead.command_end === shownSeq, footer, log });
  }

  /**
   * @param {Session[]} sessions
   * @param {number} shownSeq
   */
  function draw(sessions, shownSeq) {
    let [chapter, place] = ["", ""];
    const rows = commands.flatMap((command) => {
      const { lead } = command;
      const newChapter = chapterOf(lead, sessions);
      const newPlace = scenes.find(({ id }) => id === lead.scene_id)?.place ?? (newChapter === chapter ? place : "");
      const headings = [
        newChapter !== chapter && h("li.chapter", { key: `chapter ${lead.seq}` }, h("h3", newChapter)),
        newPlace && (newPlace !== place || newChapter !== chapter) && h("li.scene", { key: `scene ${lead.seq}` }, h("h4.label", newPlace)),
      ];
      [chapter, place] = [newChapter, newPlace];
      return [...headings, entry(command, shownSeq)];
    });
    const { sheets, npcs, clocks, threads, members } = table.now;
    const subjects = [...sheets, ...npcs, ...clocks, ...threads.map(({ id, title }) => ({ id, name: title }))];
    return panel("Log",
      filterForm(host, "upto",
        searchFilter(host),
        selectFilter(host, "Show", "show", KINDS, "Everything"),
        selectFilter(host, "About", "about", subjects, "Anything"),
        selectFilter(host, "By", "by", members.map(({ user }) => user), "Anyone"),
        sessionFilter(host, sessions),
      ),
      rows.length > 0 ? h("ol.entries", rows) : h("p.empty", "Nothing in the log matches."),
      pageTurner(host, { Newer: numberIn(host, "upto") !== null && newer, Older: hasOlder && older }),
    );
  }

  return { load, draw, find, has };
}

/**
 * @param {LogEvent} event
 * @param {Session[]} sessions
 */
function chapterOf({ session: number, interlude, seq }, sessions) {
  if (number === null) return "Before the first session";
  if (interlude) return `After session ${number}`;
  // A rewind frees a session's number, so an undone session must not borrow its successor's title.
  return sessionName(sessions.find((each) => each.number === number && each.start_seq <= seq) ?? { number, title: null });
}
