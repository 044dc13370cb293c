// The marks for a save, a death and a respawn, the same in every picture.
import { svg } from "../ui/dom.js";

/** @typedef {{ seq: number, kind: keyof typeof SHAPES, text: string }} Milestone */

const SHAPES = {
  save: "M0-7 7 0 0 7-7 0Z",
  death: "M-2-7h4v4h4v4H2v7h-4V1h-4v-4h4Z",
  respawn: "M0-7 7 6H-7Z",
};

/**
 * @param {Milestone} milestone
 * @param {{ percent: number, y: number, drop: number }} place `drop` is the length of the line below it.
 */
export const milestoneMark = ({ kind, text }, { percent, y, drop }) =>
  svg("svg.milestone", { class: kind, x: `${percent}%`, y },
    svg("title", text),
    svg("line", { y2: drop }),
    svg("path", { d: SHAPES[kind] }),
  );

/** For a legend. @param {Milestone} milestone */
export const milestoneIcon = ({ kind }) =>
  svg("svg.milestone", { class: kind, viewBox: "-8 -8 16 16", "aria-hidden": "true" }, svg("path", { d: SHAPES[kind] }));
