// Finding things and events by their words.
/** @import { Table } from "../state/table.js" */
/** @import { Page, Schemas } from "../types.js" */
/** @import { Tab } from "./lists.js" */
import { navigate } from "../state/route.js";
import { badge, button, hint, secretBadge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Answers, selectField } from "../ui/fields.js";
import { dotted } from "../ui/words.js";
import { section } from "./cards.js";
import { storyLink, subjectsOf, timelineLink } from "./things.js";
import { KIND_NAMES } from "./wording.js";

const PAGE_HITS = 25;
const KINDS = Object.entries(KIND_NAMES).map(([id, name]) => ({ id, name }));

/** It searches on Enter and not on each key, since one that finds little reads the whole log. @param {Tab} tab */
export function searchForm({ table, host }) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    const q = new Answers(event.currentTarget).text("q");
    navigate({ campaign: table.id, view: "story", q });
  }
  const box = { type: "search", name: "q", value: host.route.get("q"), maxlength: 200, autocomplete: "off" };
  return h("form.seeker", { role: "search", onsubmit },
    h("input", { ...box, "aria-label": "Search the story", placeholder: "A name, a place, a clue…" }),
    h("button", "Search"),
  );
}

/** @type {(tab: Tab, q: string) => Promise<() => Element>} */
export async function readHits(tab, q) {
  const { table, host } = tab;
  const after = host.route.get("after");
  const kind = KINDS.find(({ id }) => id === host.route.get("kind"))?.id;
  /** @type {Page<Schemas["Hit"]>} */
  const { items, next } = await table.api.get(`${table.path}/search`, { at: table.now.seq, q, kind, after, limit: PAGE_HITS });
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => host.go({ kind: target.value, after: null });
  return () =>
    section("Found", selectField("Kind", "kind", KINDS, { blank: "Any", value: kind, onchange: choose }),
      (after || next !== null) &&
        h("nav.pager", { "aria-label": "Pages" },
          button("Best matches", () => host.go({ after: null }), { off: !after }),
          button("More", () => host.go({ after: next }), { off: next === null }),
        ),
      items.length > 0 ? h("ol.hits", items.map((hit) => hitRow(tab, hit))) : hint(`Nothing has all the words of “${q}”.`),
    );
}

/** @type {(tab: Tab, hit: Schemas["Hit"]) => Element} */
function hitRow({ table, story }, hit) {
  const { kind, id, name, excerpt, former, gone, event, character_id } = hit;
  const href = linkOf(table, hit);
  const heading = name ?? excerpt;
  const source = event ?? subjectsOf(table.now).get(id ?? "") ?? story.notes.find((each) => each.id === id);
  return h("li",
    h("p.label", dotted(KIND_NAMES[kind], event?.session != null && `Session ${event.session}`, kind === "gear" && !gone && table.nameOf(character_id))),
    h("p", href ? h("a", { href }, heading) : heading, " ", source && secretBadge(source), " ", gone && badge("Gone")),
    excerpt !== heading && hint(former && "Formerly: ", excerpt),
  );
}

/** @type {(table: Table, hit: Schemas["Hit"]) => string | null} */
function linkOf(table, { kind, id, name, gone, event, character_id }) {
  if (event) return timelineLink(table, event.seq);
  // These have no page of their own, but the events that name them do.
  if (kind === "scene" || (gone && (kind === "gear" || kind === "character"))) return name && storyLink(table, { q: name, kind: "event" });
  const about = kind === "gear" ? character_id : id;
  return about && storyLink(table, { about });
}
