// For GMs: whether the record is whole, and what people decided that the rules did not.
/** @import { Table } from "../state/table.js" */
/** @import { Host, Page, Schemas, View } from "../types.js" */
import { linkTo } from "../state/route.js";
import { badge, button, hint, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { caught, problem } from "../ui/notices.js";
import { Pager } from "../ui/pager.js";
import { counted, dotted, when } from "../ui/words.js";

const PAGE_FINDINGS = 40;

/** @type {Record<Schemas["Finding"]["kind"], string>} */
const KINDS = {
  correction: "Correction",
  amendment: "Amended roll",
  undo: "Undo",
  rewind: "Rewind",
  retraction: "Retraction",
  manual: "By hand",
  "roll-bonus": "Roll bonus",
  "table-dice": "Table dice",
  rules: "Rules",
  membership: "Members",
};

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function auditView(table, host) {
  const pager = new Pager();
  let kind = "";
  /** @type {Schemas["Finding"][]} */
  let findings = [];
  /** @type {{ result?: Schemas["Verification"], failure?: unknown }} */
  let verification = {};

  // It replays the whole log, so it runs on opening and on request, never on each change.
  async function verify() {
    try {
      verification = { result: await table.api.get(`${table.path}/verification`) };
    } catch (error) {
      verification = { failure: caught(error) };
    }
    host.redraw();
  }
  verify();

  function verifyAgain() {
    verification = {};
    host.redraw();
    return verify();
  }

  /** @param {{ target: HTMLSelectElement }} event */
  function filter({ target }) {
    kind = target.value;
    pager.restart();
    host.reload();
  }

  return {
    async load() {
      /** @type {Page<Schemas["Finding"]>} */
      const page = await table.api.get(`${table.path}/audit`, { kind, limit: PAGE_FINDINGS, after: pager.after });
      [findings, pager.next] = [page.items, page.next];
    },
    draw: () => [
      h("section.panel.page-head", { "aria-label": "Verification" },
        h("div.verdict", { role: "status" }, verdict(verification)),
        button("Verify again", verifyAgain),
      ),
      panel("Decided by people, not by the rules",
        h("div.filters",
          selectField("Kind", "kind", Object.entries(KINDS).map(([id, name]) => ({ id, name })), { blank: "Everything", oninput: filter }),
        ),
        findings.length > 0 ? h("ol.findings", findings.map((each) => finding(table, each))) : h("p.empty", "Nothing of this kind."),
        pager.draw(["Earlier", "Later"], host.reload),
      ),
    ],
  };
}

/** @param {{ result?: Schemas["Verification"], failure?: unknown }} verification */
function verdict({ result, failure }) {
  if (!result) return failure ? problem(failure) : h("h2", "Verifying the record…");
  const { ok, events, head_hash, problems } = result;
  return [
    ok ? h("h2.strong", "✓ The record is whole") : h("h2.miss", "✗ The record is damaged or was altered"),
    h("ul.consequences", problems.map(({ seq, detail }) => h("li", detail, seq !== null && h("small", ` (at event ${seq})`)))),
    hint(
      ok
        ? `All ${counted(events, "event")} fit the hash chain, and the sheets match a fresh replay.`
        : `The hash chain holds for the first ${counted(events, "event")}.`,
    ),
    hint(ok ? "Head hash " : "Last good hash ", h("code", head_hash)),
  ];
}

/**
 * @param {Table} table
 * @param {Schemas["Finding"]} finding
 */
const finding = (table, { kind, seq, time, actor, text, undone, discarded }) =>
  h("li",
    badge(KINDS[kind] ?? kind, ["membership", "table-dice", "manual"].includes(kind) ? undefined : "weak"),
    h("div",
      h("p", undone ? [h("s", text), " ", badge("Undone")] : text),
      h("ul.consequences", discarded.map((roll) => h("li", "Discarded: ", h("s", roll.text)))),
      h("small",
        dotted(actor.name, when(time)),
        kind !== "membership" && [" · ", h("a", { href: linkTo({ campaign: table.id, view: "timeline", at: `${seq}` }) }, `Event ${seq}`)],
      ),
    ),
  );
