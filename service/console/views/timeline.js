// The past: a scrubber, the sheets at its point, and the log.
/** @import { Table } from "../state/table.js" */
/** @import { Host, Session, View } from "../types.js" */
import { sheetCard } from "../sheet/card.js";
import { readMoment } from "../state/moment.js";
import { h } from "../ui/dom.js";
import { logPanel } from "./log.js";
import { scrubber } from "./scrubber.js";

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
  let sessionsAt = 0;
  const log = logPanel(table, host, scrubTo);

  /** @param {number} seq */
  function scrubTo(seq) {
    point = seq < table.now.seq ? Math.max(1, seq) : null;
    host.redraw();
    return host.reload();
  }

  async function loadSessions() {
    const at = table.now.seq;
    if (at !== sessionsAt) sessions = await table.api.all(`${table.path}/sessions`, { at });
    sessionsAt = at;
  }

  return {
    async load() {
      [moment] = await Promise.all([readMoment(table, point ?? table.now.seq), loadSessions(), log.load()]);
    },
    draw() {
      const { sheets, earlierSheets, seq } = moment;
      const cards = sheets.map((sheet) => sheetCard(table, sheet, { at: seq, before: earlierSheets.find(({ id }) => id === sheet.id) }));
      return [
        scrubber(table, { point, moment, sessions, scrubTo, findInLog: () => log.turnTo(seq) }),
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
