// The past: a scrubber, the sheets at its point, and the log.
/** @import { Milestone } from "../charts/milestones.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Host, LogEvent, Session, View } from "../types.js" */
import { sheetCard } from "../sheet/card.js";
import { readMoment } from "../state/moment.js";
import { h } from "../ui/dom.js";
import { numberIn } from "./listing.js";
import { logPanel } from "./log.js";
import { scrubber } from "./scrubber.js";

/** @type {Record<string, Milestone["kind"]>} */
const MILESTONES = { SavedLegacy: "save", Died: "death", Respawned: "respawn" };

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function timelineView(table, host) {
  /** Where a drag has got to. Browsers limit how often the address may change. @type {number | null} */
  let dragged = null;
  /** Where the scrubber is. Null follows the present. */
  function point() {
    const seq = dragged ?? numberIn(host, "at");
    return seq && Math.min(seq, table.now.seq);
  }
  /** @type {Awaited<ReturnType<typeof readMoment>>} */
  let moment;
  /** @type {Session[]} */
  let sessions = [];
  /** @type {Milestone[]} */
  let milestones = [];
  let trackAt = 0;
  let opening = true;
  const log = logPanel(table, host, settleAt);

  /** @param {number} seq */
  function scrubTo(seq) {
    dragged = seq;
    host.redraw();
    return host.reload();
  }

  /** @param {number | null} seq */
  async function settleAt(seq) {
    dragged = null;
    await host.note({ at: seq });
    document.querySelector(".scrubber")?.scrollIntoView({ block: "nearest" });
    revealChangedSheet();
  }

  async function loadTrack() {
    const { api, path, now: { seq: at } } = table;
    if (at === trackAt) return;
    /** @type {[Session[], LogEvent[]]} */
    const [played, events] = await Promise.all([
      api.all(`${path}/sessions`, { at }),
      api.all(`${path}/events`, { at, type: Object.keys(MILESTONES), undone: false }),
    ]);
    milestones = events.map(({ seq, type, text }) => ({ seq, kind: MILESTONES[type], text }));
    [sessions, trackAt] = [played, at];
  }

  return {
    async load() {
      [moment] = await Promise.all([readMoment(table, point() ?? table.now.seq), loadTrack(), log.load()]);
      // A bare link to an event opens the log there too.
      const isBareLink = opening && [...host.route.keys()].every((name) => ["campaign", "view", "at"].includes(name));
      opening = false;
      if (isBareLink && moment.command && !log.has(moment.seq)) host.note({ upto: moment.seq });
    },
    draw() {
      const { sheets, earlierSheets, seq, takenBack } = moment;
      const cards = sheets.map((sheet) => sheetCard(table, sheet, { at: seq, before: earlierSheets.find(({ id }) => id === sheet.id) }));
      return [
        scrubber(table, { point: point(), moment, sessions, milestones, scrubTo, settleAt, findInLog: () => log.find(seq) }),
        h("div.columns",
          h("section.sheets", { "aria-label": "Sheets at this point", class: takenBack && "taken-back" },
            cards.length > 0 ? cards : h("p.empty", "Nobody had joined the story yet."),
          ),
          log.draw(sessions, seq),
        ),
      ];
    },
  };
}

/** On a phone the sheets are a row that scrolls sideways, and the one that changed may be out of sight. */
function revealChangedSheet() {
  const sheet = document.querySelector(".sheet:has(.changed, ins, del)");
  const row = sheet?.parentElement;
  if (sheet && row) row.scrollBy({ left: sheet.getBoundingClientRect().left - row.getBoundingClientRect().left });
}
