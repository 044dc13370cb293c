// The slider through the log, and what can be done from the point that it is at.
/** @import { Milestone } from "../charts/milestones.js" */
/** @import { Moment } from "../state/moment.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Session } from "../types.js" */
import { milestoneMark } from "../charts/milestones.js";
import { axis, sessionBands } from "../charts/sessions.js";
import { fork, rewind } from "../forms/revising.js";
import { actions, button } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { dotted, when } from "../ui/words.js";

const MARKER_ROW = 47;

/**
 * @param {Table} table
 * @param {object} state
 * @param {number | null} state.point
 * @param {Moment} state.moment
 * @param {Session[]} state.sessions
 * @param {Milestone[]} state.milestones
 * @param {(seq: number) => unknown} state.scrubTo On the way.
 * @param {(seq: number) => unknown} state.settleAt On arriving.
 * @param {() => unknown} state.findInLog
 */
export function scrubber(table, { point, moment, sessions, milestones, scrubTo, settleAt, findInLog }) {
  const head = table.now.seq;
  const { seq, earlierSeq, command, sheets } = moment;
  const atHead = seq >= head;
  const text = command?.lead.text ?? "Something happened out of your sight.";
  const where = dotted(atHead ? "Now" : "The past", `event ${seq} of ${head}`);

  return h("section.panel.scrubber", { "aria-label": "Scrubber", tabindex: -1 },
    h("div.page-head",
      h("div.moment", h("p.label", where, command && h("time", ` · ${when(command.lead.time)}`)), h("h2", { title: text }, text)),
      actions(
        button("‹ Earlier", () => settleAt(earlierSeq ?? seq), { off: earlierSeq === null }),
        button("Later ›", () => settleAt(seq + 1), { off: atHead }),
        button("Now", () => settleAt(head), { off: atHead }),
      ),
    ),
    h("div.track",
      svg("svg", { "aria-hidden": "true" },
        sessionBands(sessions, 1, head),
        milestones.map((each) => milestoneMark(each, { percent: axis(1, head)(each.seq), y: MARKER_ROW, drop: 0 })),
      ),
      h("input", {
        type: "range",
        min: 1,
        max: head,
        value: point ?? head,
        "aria-label": "Point in the log",
        "aria-valuetext": `Event ${seq}: ${text}`,
        oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => scrubTo(target.valueAsNumber),
        onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) => settleAt(target.valueAsNumber),
      }),
    ),
    h("div.page-head",
      h("p.hint", "This step's ", h("ins", "changes"), " are marked. Press a number to see why."),
      actions(
        button("Find in log", findInLog, { class: "quiet" }),
        table.isGm && [
          button("Rewind here", () => rewind(table, seq), { class: "quiet", off: atHead }),
          button("Fork here", () => fork(table, seq, sheets), { class: "quiet" }),
        ],
      ),
    ),
  );
}
