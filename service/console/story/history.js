// What has happened to one thing, newest first.
/** @import { Page, Schemas } from "../types.js" */
/** @import { Tab } from "./lists.js" */
/** @import { Thing } from "./things.js" */
import { badge, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dotted } from "../ui/words.js";
import { section } from "./cards.js";
import { pathOf, timelineLink } from "./things.js";
import { shortened } from "./wording.js";

/** @typedef {Schemas["SheetChange"]} Change */

const PAGE_CHANGES = 40;
const TEXT_LENGTH = 300;
const WORDS = ["title", "text", "description", "outcome"];

/** @type {(tab: Tab, thing: Thing) => Promise<() => Element>} */
export async function readHistory(tab, thing) {
  const { table, host } = tab;
  const after = host.route.get("older");
  /** @type {Page<Change>} */
  const { items, next } = await table.api.get(`${table.path}/${pathOf(thing)}/history`, {
    at: table.now.seq,
    order: "desc",
    limit: PAGE_CHANGES,
    undone: true,
    after,
  });
  return () =>
    section("History",
      (after || next !== null) && [
        button("Newest", () => host.go({ older: null }), { off: !after, class: "quiet" }),
        button("Older", () => host.go({ older: next }), { off: next === null, class: "quiet" }),
      ],
      h("ol.entries", [...Map.groupBy(items, ({ seq }) => seq).values()].map((changes) => entry(tab, changes))),
    );
}

/** @type {(tab: Tab, changes: Change[]) => Element} */
function entry({ table, story }, changes) {
  const [{ seq, text, actor, undone, retracted }] = changes;
  const session = story.sessionAt(seq);
  // The sentence may give only the new words. When a thing goes, every field does.
  const lost = changes
    .filter(({ field, before, after }) => WORDS.includes(field) && before && after !== null && !text.includes(`${before}`))
    .map(({ before }) => hint("Before: ", h("q", shortened(`${before}`, TEXT_LENGTH))));
  return h("li.entry", { key: seq, class: undone && "undone" },
    h("p", h(undone ? "s" : "span", shortened(text, TEXT_LENGTH)), " ", undone && badge(retracted ? "Retracted" : "Undone")),
    lost,
    h("small", h("a", { href: timelineLink(table, seq) }, dotted(session && `Session ${session.number}`, `Event ${seq}`)), actor && ` · ${actor.name}`),
  );
}
