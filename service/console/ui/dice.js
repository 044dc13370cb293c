// Dice, rolls and odds.
/** @import { Rules, Schemas } from "../types.js" */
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

/** The stat is told even at 0, and the rest only if they count. @param {Schemas["Term"][]} terms */
export const termsText = (terms) =>
  dotted(
    ...terms.map(({ label, value, at_least, kind }, index) =>
      at_least === null ? (value !== 0 || index === 0 || kind !== "base") && `${label} ${signed(value)}` : `${label}: at least ${at_least}`,
    ),
  );

/**
 * On a roll of harm high is bad, so its bands are no hits, and wear the colour of their opposites.
 * @type {Record<string, [name: string, tone: string]>}
 */
const HARM_BANDS = {
  catastrophe: ["Lightest", "critical"],
  miss: ["Light", "strong"],
  weak: ["Middling", "weak"],
  strong: ["Severe", "miss"],
  critical: ["Worst", "catastrophe"],
};

/** @type {(band: string, ofHarm: boolean) => [name: string, tone: string]} */
const bandLook = (band, ofHarm) => (ofHarm ? HARM_BANDS[band] : [BANDS[band], band]);

/** @param {Pick<Schemas["Roll"], "dice" | "dropped">} roll */
const faces = ({ dice, dropped }) => h("span.dice", dice.map((face) => die(face, false)), dropped.map((face) => die(face, true)));

/** @param {Schemas["Roll"]} roll */
export function rollLine(roll, ofHarm = false) {
  const { modifiers, total, band, source, against } = roll;
  const [name, tone] = bandLook(band, ofHarm);
  return h("div.roll", { class: tone },
    faces(roll),
    h("strong.total", total),
    badge(name, tone),
    h("small", dotted(termsText(modifiers), against.length > 0 && `against ${against.join(" and ")}`, source === "table" && "table dice")),
  );
}

/** @param {Schemas["FreeRoll"]} roll */
export const freeRollLine = (roll) =>
  h("div.roll", faces(roll), h("strong.total", roll.total), h("small", dotted(roll.roll, roll.source === "table" && "table dice")));

/** @type {(odds: Record<string, number>, ofHarm: boolean) => [name: string, tone: string, share: number][]} */
const shares = (odds, ofHarm) => inBandOrder(odds).map(([band, share]) => [...bandLook(band, ofHarm), share]);

/** @param {Record<string, number>} odds */
export function oddsBar(odds, ofHarm = false) {
  const bands = shares(odds, ofHarm);
  const label = bands.map(([name, , share]) => `${name} ${percent(share)}`).join(", ");
  let start = 0;
  return svg("svg.odds-bar", { role: "img", "aria-label": label },
    bands.map(([, tone, share]) => {
      const x = `${start * 100}%`;
      start += share;
      return svg("rect", { class: tone, x, width: `${share * 100}%`, height: "100%" });
    }),
  );
}

/** @param {Record<string, number>} odds */
export const oddsLegend = (odds, ofHarm = false) =>
  h("ul.legend", { "aria-hidden": "true" },
    shares(odds, ofHarm).map(([name, tone, share]) => h("li", { class: tone }, `${name} `, h("strong", percent(share)))),
  );

/** @param {string} band */
export const bandBadge = (band, ofHarm = false) => badge(...bandLook(band, ofHarm));

/** An amendment gives its move by name alone. @type {(rules: Rules, moveName: string) => boolean} */
export const rollsHarm = (rules, moveName) => rules.moves.some(({ name, roll }) => name === moveName && roll?.harm);
