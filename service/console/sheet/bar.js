// A bar that fills, with a notch for each point while they can be counted.
import { svg } from "../ui/dom.js";

const MOST_NOTCHES = 24;

/**
 * @param {number} value
 * @param {number} max
 * @param {number | null} [min] The bar starts there if that is below 0.
 */
export function notchedBar(value, max, min) {
  const start = Math.min(0, min ?? 0);
  const span = max - start;
  const share = (/** @type {number} */ amount) => `${Math.max(0, Math.min(100, (amount / (span || 1)) * 100))}%`;
  const notches = span > MOST_NOTCHES ? [] : Array.from({ length: span - 1 }, (_, index) => share(index + 1));
  return svg("svg.bar", { "aria-hidden": "true" },
    svg("rect", { width: share(value - start), height: "100%" }),
    notches.map((x) => svg("line", { x1: x, x2: x, y2: "100%" })),
  );
}
