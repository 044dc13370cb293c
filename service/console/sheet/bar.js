// A bar that fills, with a notch for each point while they can be counted.
import { svg } from "../ui/dom.js";

const MOST_NOTCHES = 24;

/**
 * @param {number} value
 * @param {number} max
 */
export function notchedBar(value, max) {
  const share = (/** @type {number} */ amount) => `${Math.max(0, Math.min(100, (amount / (max || 1)) * 100))}%`;
  const notches = max > MOST_NOTCHES ? [] : Array.from({ length: max - 1 }, (_, index) => share(index + 1));
  return svg("svg.bar", { "aria-hidden": "true" },
    svg("rect", { width: share(value), height: "100%" }),
    notches.map((x) => svg("line", { x1: x, x2: x, y2: "100%" })),
  );
}
