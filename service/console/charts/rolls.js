// How often each band came up, against how often the odds said that it would.
/** @import { Schemas } from "../types.js" */
import { hint } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { BANDS, counted, inBandOrder } from "../ui/words.js";

/** Fewer rolls than this say nothing about the dice. */
const ROLLS_FOR_A_VERDICT = 20;

/** @param {{ server: Schemas["Tally"], table: Schemas["Tally"] }} tallies */
export function rollCharts({ server, table }) {
  if (server.rolls + table.rolls === 0) return hint("No rolls yet.");
  return [server.rolls > 0 && rollChart("Scribe's dice", server), table.rolls > 0 && rollChart("Table dice", table)];
}

/**
 * @param {string} title
 * @param {Schemas["Tally"]} tally
 */
function rollChart(title, tally) {
  const { rolls, bands, mean, expected_mean } = tally;
  const rows = inBandOrder(bands);
  const most = Math.max(...rows.flatMap(([, { count, expected }]) => [count, expected]));
  const share = (/** @type {number} */ amount) => `${(amount / most) * 98}%`;
  return h("figure.rolls", { key: title },
    h("figcaption.label", `${title}: ${counted(rolls, "roll")}`),
    rows.map(([band, { count, expected }]) =>
      h("div.band-row", { class: band },
        h("span", BANDS[band]),
        svg("svg", { "aria-hidden": "true" },
          svg("rect.trough", { y: 4, height: 14, rx: 3, width: "100%" }),
          svg("rect", { y: 4, height: 14, rx: 3, width: share(count) }),
          svg("line", { x1: share(expected), x2: share(expected), y2: 22 }),
        ),
        h("span", h("strong", count), h("small", ` (${expected.toFixed(1)} expected)`)),
      ),
    ),
    hint(`The dice averaged ${mean?.toFixed(1)} against ${expected_mean?.toFixed(1)}: ${verdict(tally)}.`),
  );
}

/** @param {Schemas["Tally"]} tally Its `luck` is in standard deviations. */
export function verdict({ rolls, luck }) {
  if (luck === null || rolls < ROLLS_FOR_A_VERDICT) return "too few rolls to judge";
  if (Math.abs(luck) < 1) return "about what chance gives";
  return `${Math.abs(luck) > 2 ? "unusually" : "a little"} ${luck > 0 ? "lucky" : "unlucky"}`;
}
