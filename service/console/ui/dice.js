// Dice, rolls and odds.
/** @import { Schemas } from "../types.js" */
import { badge } from "./controls.js";
import { h, svg } from "./dom.js";
import { BANDS, dotted, inBandOrder, percent, signed } from "./words.js";

/** For each face, the cells of a three-by-three grid that hold a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face
 * @param {boolean} dropped
 */
function die(face, dropped) {
  const label = `${dropped ? "Dropped die" : "Die"}: ${face}`;
  return svg("svg.die", { class: dropped && "dropped", viewBox: "0 0 24 24", role: "img", "aria-label": label },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }),
    PIPS[face - 1]?.map((cell) =>
      svg("circle", { cx: 7 + (cell % 3) * 5, cy: 7 + Math.floor(cell / 3) * 5, r: 2 }),
    ) ?? svg("text", { x: 12, y: 16.5 }, face),
  );
}

/** `[6, 10, 10]` as "1d6, 2d10". @param {number[]} sides */
export function diceText(sides) {
  const starts = [...sides.keys()].filter((index) => sides[index] !== sides[index - 1]);
  return starts.map((start, run) => `${(starts[run + 1] ?? sides.length) - start}d${sides[start]}`).join(", ");
}

/** @param {Schemas["Term"][]} terms */
export const termsText = (terms) =>
  dotted(
    ...terms.map(({ label, value, at_least }) =>
      at_least === null ? `${label} ${signed(value)}` : `${label}: at least ${at_least}`,
    ),
  );

/** @param {Schemas["Roll"]} roll */
export const rollLine = ({ dice, dropped, modifiers, total, band, source, against }) =>
  h("div.roll", { class: band },
    h("span.dice", dice.map((face) => die(face, false)), dropped.map((face) => die(face, true))),
    h("strong.total", total),
    badge(BANDS[band], band),
    h("small", dotted(termsText(modifiers), against.length > 0 && `against ${against.join(" and ")}`, source === "table" && "table dice")),
  );

/** @param {Record<string, number>} odds */
export function oddsBar(odds) {
  const bands = inBandOrder(odds);
  const label = bands.map(([band, share]) => `${BANDS[band]} ${percent(share)}`).join(", ");
  let start = 0;
  return svg("svg.odds-bar", { role: "img", "aria-label": label },
    bands.map(([band, share]) => {
      const x = `${start * 100}%`;
      start += share;
      return svg("rect", { class: band, x, width: `${share * 100}%`, height: "100%" });
    }),
  );
}

/** @param {Record<string, number>} odds */
export const oddsLegend = (odds) =>
  h("ul.legend", { "aria-hidden": "true" },
    inBandOrder(odds).map(([band, share]) =>
      h("li", { class: band }, `${BANDS[band]} `, h("strong", percent(share))),
    ),
  );
