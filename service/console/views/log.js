// The log, newest first and a page at a time, under its sessions and scenes.
/** @import { Command } from "../state/commands.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Host, LogEvent, Page, Query, Schemas, Session } from "../types.js" */
import { undo } from "../forms/revising.js";
import { commandsIn, isFate } from "../state/commands.js";
import { button, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Answers, selectField, textField } from "../ui/fields.js";
import { Pager } from "../ui/pager.js";
import { dotted, sessionName, when } from "../ui/words.js";
import { logEntry } from "./entry.js";

const PAGE_EVENTS = 40;

/** @type {Record<string, { type?: LogEvent["type"][], undone?: boolean }>} */
const KINDS = {
  "Moves and dice": { type: ["RolledMove", "MadeMove", "AmendedRoll", "RolledDice"] },
  "Harm and healing": { type: ["SufferedHarm", "Healed", "DealtDamage", "HarmedNpc"] },
  "XP and levels": { type: ["MarkedXP", "SpentXP", "LeveledUp"] },
  "Saves and deaths": { type: ["SavedLegacy", "Died", "Respawned"] },
  "Sessions and scenes": { type: ["SessionStarted", "SessionEnded", "SceneStarted"] },
  Notes: { type: ["AddedNote", "ChangedNote", "RevealedNote"] },
  "Undos and rewinds": { type: ["Rewound", "Retracted"] },
  Undone: { undone: true },
  "Not undone": { undone: false },
};

/**
 * @param {Table} table
 * @param {Host} host
 * @param {(seq: number) => unknown} scrubTo
 */
export function logPanel(table, host, scrubTo) {
  const pager = new Pager();
  /** @type {Query} */
  let filters = {};
  /** @type {Command[]} */
  let commands = [];
  /** @type {Schemas["Scene"][]} */
  let scenes = [];
  let loaded = "";

  async function load() {
    const at = table.now.seq;
    const query = { ...filters, at, order: "desc", limit: PAGE_EVENTS, after: pager.after };
    // Scrubbing reloads the view many times a second, and changes nothing here.
    if (JSON.stringify(query) === loaded) return;
    /** @type {[Page<LogEvent>, Schemas["Scene"][]]} */
    const [page, allScenes] = await Promise.all([
      table.api.get(`${table.path}/events`, query),
      table.api.all(`${table.path}/scenes`, { at }),
    ]);
    [commands, scenes, loaded] = [commandsIn(page.items), allScenes, JSON.stringify(query)];
    pager.next = page.next;
    // The page may end inside a command, so its last is left for the next page to show whole.
    if (page.next !== null && commands.length > 1) {
      commands.pop();
      pager.next = commands[commands.length - 1].events[0].seq;
    }
  }

  /** @param {{ currentTarget: HTMLFormElement }} event */
  function filter({ currentTarget: form }) {
    const answers = new Answers(form);
    const [q, character, session] = ["q", "character", "session"].map((name) => answers.text(name));
    filters = { q, character, session, ...KINDS[answers.text("kind") ?? ""] };
    pager.restart();
    host.reload();
  }

  /** @param {number} seq */
  async function turnTo(seq) {
    pager.restart(seq < table.now.seq ? seq + 1 : null);
    await host.reload();
    /** @type {HTMLElement | null} */ (document.querySelector(".entry[aria-current]"))?.focus();
  }

  /** @type {(command: Command, shownSeq: number) => Element} */
  function entry(command, shownSeq) {
    const { lead, events } = command;
    const isOwnSlip = table.mayPlay && lead.actor.id === table.me.id && !events.some(isFate);
    const mayUndo = !lead.undone && events[0].seq > 1 && (table.isGm || isOwnSlip);
    const footer = h("footer",
      h("small", { title: when(lead.time) }, dotted(`Event ${lead.seq}`, lead.actor.name)),
      button("View", () => scrubTo(lead.command_end), { class: "quiet", "aria-label": `View the sheets after: ${lead.text}` }),
      mayUndo && button("Undo", () => undo(table, lead), { class: "quiet", "aria-label": `Undo: ${lead.text}` }),
    );
    return logEntry(table, command, { current: lead.command_end === shownSeq, footer });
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
    return panel("Log",
      h("form.filters", { role: "search", oninput: filter, onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
        textField("Search", "q", { type: "search" }),
        selectField("Show", "kind", Object.keys(KINDS).map((name) => ({ id: name, name })), { blank: "Everything" }),
        selectField("Character", "character", table.now.sheets, { blank: "Anyone" }),
        selectField("Session", "session", sessions.map((each) => ({ id: `${each.number}`, name: sessionName(each) })), { blank: "Any" }),
      ),
      rows.length > 0 ? h("ol.entries", rows) : h("p.empty", "Nothing in the log matches."),
      pager.draw(["Newer", "Older"], host.reload),
    );
  }

  return { load, draw, turnTo };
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
