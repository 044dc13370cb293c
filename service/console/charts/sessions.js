// The log as an axis. Positions are percentages, so a picture fits any width and its text keeps its size.
/** @import { Session } from "../types.js" */
import { svg } from "../ui/dom.js";

/** A band narrower than this percentage has no room for its number. */
const LABELLED_FROM = 7;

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
  return sessions.map(({ number, start_seq, end_seq }) => {
    const [from, to] = [along(start_seq), along(end_seq ?? last)];
    return svg("g.session-band",
      svg("rect", { x: `${from}%`, width: `${to - from}%`, height: "100%", rx: 4 }),
      to - from >= LABELLED_FROM && svg("text", { x: `${from}%`, dx: 6, y: 14 }, to - from > 24 ? `Session ${number}` : `S${number}`),
    );
  });
}
