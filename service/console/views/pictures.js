// Each character's growth and luck, drawn.
/** @import { Growth } from "../charts/growth.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Host, Schemas, Session, Sheet, View } from "../types.js" */
import { growthChart } from "../charts/growth.js";
import { rollCharts } from "../charts/rolls.js";
import { hueOf } from "../sheet/card.js";
import { linkTo } from "../state/route.js";
import { hint, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { counted, nameIn } from "../ui/words.js";
import { filterForm, numberIn, sessionFilter } from "./listing.js";

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function picturesView(table, host) {
  /** @type {{ head: number, sessions: Session[], stats: Schemas["Statistics"], cast: { sheet: Sheet, growth: Growth }[] }} */
  let shown;

  return {
    async load() {
      const { seq: at, sheets } = table.now;
      /** @type {[Session[], Schemas["Statistics"]]} */
      const [sessions, stats] = await Promise.all([
        table.api.all(`${table.path}/sessions`, { at }),
        table.api.get(`${table.path}/stats`, { at, session: numberIn(host, "session") }),
      ]);
      // Picking a session changes only the dice.
      const cast = shown?.head === at ? shown.cast : await readCast(table, sheets, at);
      shown = { head: at, sessions, stats, cast };
    },
    draw() {
      const { head, sessions, stats, cast } = shown;
      const xpName = table.now.rules.terms.xp;
      const log = { head, sessions, xpName, linkTo: (/** @type {number} */ seq) => linkTo({ campaign: table.id, view: "timeline", at: `${seq}` }) };
      return [
        panel("The table's dice",
          sessions.length > 1 && filterForm(host, null, sessionFilter(host, sessions)),
          hint("Each bar is how often a result came up. The upright mark is how often the odds of those rolls predicted it."),
          h("div.tallies", rollCharts(stats)),
        ),
        cast.length === 0 && h("p.empty", `Each character's levels and ${xpName} will be drawn here.`),
        cast.map(({ sheet, growth }) => {
          const tallies = stats.characters.find(({ character_id }) => character_id === sheet.id);
          return h("section.panel.portrait", { key: sheet.id, class: hueOf(table, sheet.id), "aria-label": sheet.name },
            h("h2", sheet.name),
            growthChart(growth, cast.map((each) => each.growth), log),
            h("div.stack", tallies ? [rollCharts(tallies), byMove(table, tallies)] : hint("No rolls yet.")),
          );
        }),
      ];
    },
  };
}

/**
 * @param {Table} table
 * @param {Schemas["CharacterStatistics"]} tallies
 */
function byMove(table, { moves }) {
  const rows = moves.map(({ move, server, table: entered }) => {
    const count = (/** @type {string} */ band) => (server.bands[band]?.count ?? 0) + (entered.bands[band]?.count ?? 0);
    return { name: nameIn(table.now.rules.moves, move), rolls: server.rolls + entered.rolls, missed: count("miss") + count("catastrophe") };
  });
  const items = rows.sort((a, b) => b.rolls - a.rolls).map(({ name, rolls, missed }) => h("li", `${name}: ${counted(rolls, "roll")}, ${missed} missed`));
  return items.length > 0 && folded("By move", h("ul.consequences", items));
}

/**
 * One character at a time keeps a large party within the rate limit.
 * @param {Table} table
 * @param {Sheet[]} sheets
 * @param {number} at
 */
async function readCast(table, sheets, at) {
  const cast = [];
  for (const sheet of sheets) cast.push({ sheet, growth: await readGrowth(table, sheet, at) });
  return cast;
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {number} at
 * @returns {Promise<Growth>}
 */
async function readGrowth({ api, path }, { id }, at) {
  /** @param {string} field */
  async function series(field) {
    /** @type {Schemas["SheetChange"][]} */
    const changes = await api.all(`${path}/characters/${id}/history`, { field, at, undone: false });
    return changes.map(({ seq, after }) => ({ seq, value: Number(after) }));
  }
  const [level, xp, lives] = await Promise.all([series("level"), series("xp"), api.all(`${path}/characters/${id}/lives`, { at })]);
  return { level, xp, lives };
}
