// A character's level and XP through the log, with their saves, deaths and respawns.
/** @import { Milestone } from "./milestones.js" */
/** @import { Schemas, Session } from "../types.js" */
import { h, svg } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { counted, dotted } from "../ui/words.js";
import { milestoneIcon, milestoneRows } from "./milestones.js";
import { axis, sessionBands } from "./sessions.js";

/** @typedef {{ seq: number, value: number }[]} Series */
/** @typedef {{ level: Series, xp: Series, lives: Schemas["Life"][] }} Growth */

const HEIGHT = 232;
const MARKS_TOP = 20;
const LEVEL_LANE = { top: 72, height: 62 };
const XP_LANE = { top: 160, height: 64 };
const LISTED_AT_ONCE = 6;

/**
 * @param {Growth} growth
 * @param {Growth[]} party Everyone is drawn to one scale, so that their pictures compare.
 * @param {{ sessions: Session[], head: number, linkTo: (seq: number) => string, xpName: string }} log
 */
export function growthChart({ level, xp, lives }, party, { sessions, head, linkTo, xpName }) {
  const along = axis(1, head);
  const milestones = lives.flatMap((life) => milestonesOf(life, xpName));
  const summary = `Level ${course(level)}. ${xpName} ${course(xp)}.`;
  const items = milestones.map((each) => h("li", milestoneIcon(each), h("a", { href: linkTo(each.seq) }, each.text)));
  return h("figure.growth",
    svg("svg", { height: HEIGHT, role: "img", "aria-label": summary },
      sessionBands(sessions, 1, head),
      sessions.length > 0 && svg("text.axis-name", { x: -8, y: 14 }, "Session"),
      milestoneRows(milestones, along, MARKS_TOP),
      lane("Level", level, { ...LEVEL_LANE, peak: peakOf(party.flatMap((each) => each.level)) }, along),
      lane(xpName, xp, { ...XP_LANE, peak: peakOf(party.flatMap((each) => each.xp)) }, along),
    ),
    h("figcaption",
      items.length > LISTED_AT_ONCE && folded("Earlier saves and deaths", h("ul.milestones", items.slice(0, -LISTED_AT_ONCE))),
      h("ul.milestones", items.slice(-LISTED_AT_ONCE)),
    ),
  );
}

/** @param {Series} series */
const peakOf = (series) => series.reduce((peak, { value }) => Math.max(peak, value), 0);

/** @param {Series} series */
const course = (series) => `began at ${series[0]?.value}, peaked at ${peakOf(series)} and is now ${series.at(-1)?.value}`;

/**
 * One series as steps.
 * @param {string} name
 * @param {Series} series
 * @param {{ top: number, height: number, peak: number }} place
 * @param {(seq: number) => number} along
 */
function lane(name, series, { top, height, peak: highest }, along) {
  if (series.length === 0) return null;
  const peak = Math.max(1, highest);
  const last = series[series.length - 1].value;
  const start = along(series[0].seq);
  const steps = series.map(({ seq, value }) => `H${along(seq)}V${peak - value}`).join("");
  const line = `M${start} ${peak - series[0].value}${steps}H100`;
  return svg("g.lane", { class: name.toLowerCase() },
    svg("line", { x2: "100%", y1: top, y2: top }),
    svg("svg", { y: top, height, viewBox: `0 0 100 ${peak}`, preserveAspectRatio: "none" },
      svg("path.area", { d: `${line}V${peak}H${start}Z` }),
      svg("path.line", { d: line }),
    ),
    svg("text.last", { x: "100%", dx: 6, y: top + height * (1 - last / peak) + 4 }, last),
    svg("text", { x: -8, y: top + 4 }, peak),
    svg("text.name", { x: -8, y: top + height / 2 + 4 }, name),
    svg("text", { x: -8, y: top + height + 4 }, 0),
  );
}

/**
 * @param {Schemas["Life"]} life
 * @param {string} xpName
 * @returns {Milestone[]}
 */
function milestonesOf({ saves, death, respawn }, xpName) {
  const at = (/** @type {string | null} */ place) => (place ? ` at ${place}` : "");
  /** @param {Schemas["Comeback"]} comeback */
  function losses({ levels_lost, xp_lost }) {
    const lost = [levels_lost > 0 && counted(levels_lost, "level"), xp_lost > 0 && `${xp_lost} ${xpName}`].filter(Boolean);
    return lost.length > 0 ? `, losing ${lost.join(" and ")}` : "";
  }
  /** @type {(kind: Milestone["kind"], when: { seq: number, session: number | null }, text: string) => Milestone} */
  const mark = (kind, { seq, session }, text) => ({ seq, kind, text: dotted(text, session !== null && `session ${session}`) });
  return [
    ...saves.map((save) => mark("save", save, `Saved level ${save.level}${at(save.place)}`)),
    death && mark("death", death, `Died${at(death.place)}${death.cause ? ` (${death.cause})` : ""}`),
    respawn && mark("respawn", respawn, `Respawned${losses(respawn)}`),
  ].filter((each) => !!each);
}
