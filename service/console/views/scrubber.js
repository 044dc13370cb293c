// The slider through the log, and what can be done from the point that it is at.
/** @import { Moment } from "../state/moment.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Session } from "../types.js" */
import { sessionBands } from "../charts/sessions.js";
import { fork, rewind } from "../forms/revising.js";
import { actions, button } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { dotted, when } from "../ui/words.js";

/**
 * @param {Table} table
 * @param {object} state
 * @param {number | null} state.point
 * @param {Moment} state.moment
 * @param {Session[]} state.sessions
 * @param {(seq: number) => unknown} state.scrubTo
 * @param {() => unknown} state.findInLog
 */
export function scrubber(table, { point, moment, sessions, scrubTo, findInLog }) {
  const head = table.now.seq;
  const { seq, earlierSeq, command, sheets } = moment;
  const atHead = seq >= head;
  const text = command?.lead.text ?? "Something happened out of your sight.";
  const where = dotted(atHead ? "Now" : "The past", `event ${seq} of ${head}`, command && when(command.lead.time));

  return h("section.panel.scrubber", { "aria-label": "Scrubber", tabindex: -1 },
    h("div.page-head",
      h("div.moment", h("p.label", where), h("h2", { title: text }, text)),
      actions(
        button("‹ Earlier", () => scrubTo(earlierSeq ?? seq), { off: earlierSeq === null }),
        button("Later ›", () => scrubTo(seq + 1), { off: atHead }),
        button("Now", () => scrubTo(head), { off: atHead }),
      ),
    ),
    h("div.track",
      svg("svg", { "aria-hidden": "true" }, sessionBands(sessions, 1, head)),
      h("input", {
        type: "range",
        min: 1,
        max: head,
        value: point ?? head,
        "aria-label": "Point in the log",
        "aria-valuetext": `Event ${seq}: ${text}`,
        oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => scrubTo(target.valueAsNumber),
      }),
    ),
    h("div.page-head",
      h("p.hint", "The sheets are as this step left them, with ", h("ins", "its changes"), " marked."),
      actions(
        button("Find in the log", findInLog, { class: "quiet" }),
        table.isGm && [
          button("Rewind to here", () => rewind(table, seq), { class: "quiet", off: atHead }),
          button("Fork from here", () => fork(table, seq, sheets), { class: "quiet" }),
        ],
      ),
    ),
  );
}
