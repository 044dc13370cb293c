// The marks for a save, a death and a respawn, the same in every picture.
import { svg } from "../ui/dom.js";
import { atEachWidth, clustered } from "./room.js";

/** @typedef {{ seq: number, kind: keyof typeof SHAPES, text: string }} Milestone */

const SHAPES = {
  save: "M0-7 7 0 0 7-7 0Z",
  death: "M-2-7h4v4h4v4H2v7h-4V1h-4v-4h4Z",
  respawn: "M0-7 7 6H-7Z",
};

const ROW_PX = 14;
/** A mark and its count. */
const MARK_PX = 28;

/**
 * A row for each kind, so that a respawn never covers its death. Marks with no room become one, with a count.
 * @param {Milestone[]} milestones Oldest first.
 * @param {(seq: number) => number} along
 * @param {number} top
 */
export const milestoneRows = (milestones, along, top) =>
  atEachWidth((percentOf) =>
    Object.entries(SHAPES).map(([kind, shape], row) => {
      const ofKind = milestones.filter((each) => each.kind === kind);
      return clustered(ofKind, ({ seq }) => along(seq), percentOf(MARK_PX)).map((cluster) =>
        svg("svg.milestone", { class: kind, x: `${along(cluster[0].seq)}%`, y: top + (row + 0.5) * ROW_PX },
          svg("title", cluster.map(({ text }) => text).join("\n")),
          svg("path", { d: shape, transform: "scale(0.85)" }),
          cluster.length > 1 && svg("text", { x: 7, y: 4 }, cluster.length),
        ),
      );
    }),
  );

/** For a legend. @param {Milestone} milestone */
export const milestoneIcon = ({ kind }) =>
  svg("svg.milestone", { class: kind, viewBox: "-8 -8 16 16", "aria-hidden": "true" }, svg("path", { d: SHAPES[kind] }));
