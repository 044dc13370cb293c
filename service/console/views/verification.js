// Whether the record is whole.
/** @import { Table } from "../state/table.js" */
/** @import { Host, Schemas } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { folded, textField } from "../ui/fields.js";
import { menu } from "../ui/menu.js";
import { caught, problem } from "../ui/notices.js";
import { counted } from "../ui/words.js";

/**
 * It replays the whole log, so it runs on opening and on request, never on each change.
 * @param {Table} table
 * @param {Host} host
 */
export function verificationPanel(table, host) {
  /** @type {{ result?: Schemas["Verification"], failure?: unknown }} */
  let state = {};

  /** @param {string} [head] A hash that the log must still hold. */
  async function verify(head) {
    try {
      state = { result: await table.api.get(`${table.path}/verification`, { head }) };
    } catch (error) {
      state = { failure: caught(error) };
    }
    host.redraw();
  }
  verify();

  function verifyAgain() {
    state = {};
    host.redraw();
    return verify();
  }

  const checkNoted = () =>
    ask({
      title: "Check a fingerprint",
      confirm: "Check",
      body: () => [
        h("p", "If the log still holds a fingerprint that you noted, nothing up to that point has been altered since."),
        textField("Fingerprint", "head", { required: true, pattern: "\\s*[0-9a-fA-F]{64}\\s*", title: "64 letters and digits" }),
      ],
      submit: (answers) => verify(answers.text("head")?.toLowerCase()),
    });

  return () =>
    h("section.panel.page-head.verification", { "aria-label": "Verification" },
      h("div.verdict", { role: "status" }, verdict(state)),
      menu("More checks", [{ label: "Verify again", run: verifyAgain }, { label: "Check a fingerprint…", run: checkNoted }]),
    );
}

/** A sound record takes no more room than the wait for it, so nothing below moves. @param {{ result?: Schemas["Verification"], failure?: unknown }} state */
function verdict({ result, failure }) {
  if (!result) return failure ? problem(failure) : [h("h2", "Verifying the record…"), folded("Details", hint("Every event is being read."))];
  const { ok, events, head_hash, noted_seq, problems } = result;
  return [
    ok ? h("h2.strong", "✓ The record is whole") : h("h2.miss", "✗ The record is damaged or was altered"),
    ok && noted_seq !== null && h("p", `That fingerprint is event ${noted_seq}'s.`),
    h("ul.consequences", problems.map(({ seq, detail }) => h("li", detail, seq !== null && h("small", ` (at event ${seq})`)))),
    folded("Details",
      hint(
        ok
          ? `All ${counted(events, "event")} fit the hash chain, and the sheets match a fresh replay.`
          : `The hash chain holds for the first ${counted(events, "event")}.`,
      ),
      hint(ok ? "A fingerprint to note, and check later: " : "The last good fingerprint: ", h("code", head_hash)),
    ),
  ];
}
