// Keeping labels and marks apart in a picture whose width only the browser knows.
/** @import { Child } from "../types.js" */
import { svg } from "../ui/dom.js";

/** The fewest pixels across at which styles/charts.css shows each layout. */
const WIDTHS = { narrow: 220, medium: 500, wide: 900 };

/** @param {(percentOf: (pixels: number) => number) => Child} layout */
export const atEachWidth = (layout) =>
  Object.entries(WIDTHS).map(([name, width]) => svg(`g.room-${name}`, layout((pixels) => (pixels / width) * 100)));

/**
 * Runs of neighbours, whose first items are at least `gap` apart.
 * @template T
 * @param {T[]} items In order of position.
 * @param {(item: T) => number} position
 * @param {number} gap
 */
export function clustered(items, position, gap) {
  /** @type {T[][]} */
  const clusters = [];
  for (const item of items) {
    const last = clusters.at(-1);
    if (last && Math.abs(position(item) - position(last[0])) < gap) last.push(item);
    else clusters.push([item]);
  }
  return clusters;
}
