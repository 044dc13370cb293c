// The slider through the log, and what can be done from the point that it is at.
/** @import { Milestone } from "../charts/milestones.js" */
/** @import { Moment } from "../state/moment.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Session } from "../types.js" */
import { milestoneRows } from "../charts/milestones.js";
import { axis, sessionBands } from "../charts/sessions.js";
import { fork, rewind } from "../forms/revising.js";
import { fullLinkTo } from "../state/route.js";
import { offerLink } from "../ui/clipboard.js";
import { actions, badge, button } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { menu } from "../ui/menu.js";
import { dotted, when } from "../ui/words.js";
import { compareWithNow } from "./changes.js";

const MARKS_TOP = 40;

/**
 * @param {Table} table
 * @param {object} state
 * @param {number | null} state.point
 * @param {Moment} state.moment
 * @param {Session[]} state.sessions
 * @param {Milestone[]} state.milestones
 * @param {(seq: number) => unknown} state.scrubTo On the way.
 * @param {(seq: number | null) => unknown} state.settleAt On arriving. Null is the present, wherever it goes.
 * @param {() => unknown} state.findInLog
 */
export function scrubber(table, { point, moment, sessions, milestones, scrubTo, settleAt, findInLog }) {
  const head = table.now.seq;
  const { seq, earlierSeq, command, sheets, takenBack } = moment;
  const atHead = seq >= head;
  const text = command?.lead.text ?? "Something happened out of your sight.";
  const where = dotted(point === null ? "Now" : atHead ? "The latest" : "The past", `event ${seq} of ${head}`);
  const link = fullLinkTo({ campaign: table.id, view: "timeline", at: seq });

  return h("section.panel.scrubber", { "aria-label": "Scrubber", tabindex: -1 },
    h("div.page-head",
      h("div.moment",
        h("p.label", takenBack && [badge(takenBack, "miss"), " "], where, command && h("time", ` · ${when(command.lead.time)}`)),
        h("h2", { title: text }, takenBack ? h("s", text) : text),
      ),
      actions(
        button("‹ Earlier", () => settleAt(earlierSeq ?? seq), { off: earlierSeq === null }),
        button("Later ›", () => settleAt(seq + 1), { off: atHead }),
        button("Now", () => settleAt(null), { off: point === null }),
      ),
    ),
    h("div.track",
      svg("svg", { "aria-hidden": "true" },
        sessionBands(sessions, 1, head),
        milestoneRows(milestones, axis(1, head), MARKS_TOP),
      ),
      h("input", {
        type: "range",
        min: 1,
        max: head,
        value: point ?? head,
        "aria-label": "Point in the log",
        "aria-valuetext": dotted(`Event ${seq}: ${text}`, takenBack),
        oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => scrubTo(target.valueAsNumber),
        onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) => settleAt(target.valueAsNumber),
        // A drag that ends where it began is no change, but it has ended.
        onpointerup: (/** @type {{ target: HTMLInputElement }} */ { target }) => settleAt(target.valueAsNumber),
      }),
    ),
    h("div.page-head",
      h("p.hint", takenBack ? "This is no longer part of the story." : ["This step's ", h("ins", "changes"), " are marked. Press a number to see why."]),
      actions(
        button("Find in log", findInLog, { class: "quiet" }),
        table.isGm && button("Rewind here", () => rewind(table, seq), { class: "quiet", off: atHead }),
        menu("More about this point", [
          { label: "Link to this event", run: () => offerLink(`Event ${seq}`, link, "It opens here for any member, however play goes on.") },
          !atHead && { label: "Compare with now", run: () => compareWithNow(table, seq, sheets) },
          table.isGm && { label: "Fork here…", run: () => fork(table, seq, sheets) },
        ]),
      ),
    ),
  );
}
