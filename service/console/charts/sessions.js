// The log as an axis. Positions are percentages, so a picture fits any width and its text keeps its size.
/** @import { Session } from "../types.js" */
import { svg } from "../ui/dom.js";
import { atEachWidth, clustered } from "./room.js";

const DIGIT_PX = 7;
const FULL_NAME_PX = 70;

/**
 * How far along the axis a seq is, from 0 to 100.
 * @param {number} first
 * @param {number} last
 */
export const axis = (first, last) => (/** @type {number} */ seq) =>
  (Math.max(0, seq - first) / Math.max(1, last - first)) * 100;

/**
 * @param {Session[]} sessions
 * @param {number} first
 * @param {number} last
 */
export function sessionBands(sessions, first, last) {
  const along = axis(first, last);
  const bands = sessions.map(({ number, start_seq, end_seq }) => ({ number, from: along(start_seq), to: along(end_seq ?? last) }));
  const middle = (/** @type {(typeof bands)[number]} */ { from, to }) => (from + to) / 2;
  const labelPx = (String(sessions.length).length + 1) * DIGIT_PX;
  return [
    bands.map(({ from, to }) => svg("rect.session-band", { x: `${from}%`, width: `${to - from}%`, height: "100%", rx: 2 })),
    // From the latest back, so that it always has its number.
    atEachWidth((percentOf) => {
      const isRoomy = bands.every(({ from, to }) => to - from >= percentOf(FULL_NAME_PX));
      return clustered(bands.toReversed(), middle, percentOf(labelPx)).map(([band]) =>
        svg("text.session-number", { x: `${middle(band)}%`, y: 14 }, isRoomy && "Session ", band.number),
      );
    }),
  ];
}
