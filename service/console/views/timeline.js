// The past: a scrubber, the sheets at its point, and the log.
/** @import { Milestone } from "../charts/milestones.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Host, LogEvent, Session, View } from "../types.js" */
import { sheetCard } from "../sheet/card.js";
import { readMoment } from "../state/moment.js";
import { noteRoute } from "../state/route.js";
import { h } from "../ui/dom.js";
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
  const linked = Math.trunc(Number(host.route.get("at")));
  /** Where the scrubber is. Null follows the present. @type {number | null} */
  let point = linked > 0 && linked < table.now.seq ? linked : null;
  /** @type {Awaited<ReturnType<typeof readMoment>>} */
  let moment;
  /** @type {Session[]} */
  let sessions = [];
  /** @type {Milestone[]} */
  let milestones = [];
  let trackAt = 0;
  const log = logPanel(table, host, settleAt);

  /** @param {number} seq */
  function scrubTo(seq) {
    point = seq < table.now.seq ? Math.max(1, seq) : null;
    host.redraw();
    return host.reload();
  }

  /** Browsers limit how often the address may change, so a drag notes only where it ends. @param {number} seq */
  async function settleAt(seq) {
    const shown = scrubTo(seq);
    noteRoute({ campaign: table.id, view: "timeline", ...(point && { at: `${point}` }) });
    await shown;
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
      [moment] = await Promise.all([readMoment(table, point ?? table.now.seq), loadTrack(), log.load()]);
    },
    draw() {
      const { sheets, earlierSheets, seq } = moment;
      const cards = sheets.map((sheet) => sheetCard(table, sheet, { at: seq, before: earlierSheets.find(({ id }) => id === sheet.id) }));
      return [
        scrubber(table, { point, moment, sessions, milestones, scrubTo, settleAt, findInLog: () => log.turnTo(seq) }),
        h("div.columns",
          h("section.sheets", { "aria-label": "Sheets at this point" },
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
