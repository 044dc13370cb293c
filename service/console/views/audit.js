// For GMs: what people decided that the rules did not, first in sum and then one by one.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Host, Page, RouteFields, Schemas, Session, View } from "../types.js" */
import { verdict } from "../charts/rolls.js";
import { takeBack } from "../forms/revising.js";
import { linkTo } from "../state/route.js";
import { actions, badge, hint, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { menu } from "../ui/menu.js";
import { capitalised, counted, dotted, when } from "../ui/words.js";
import { filterForm, numberIn, pageTurner, searchFilter, selectFilter, sessionFilter } from "./listing.js";
import { verificationPanel } from "./verification.js";

const PAGE_FINDINGS = 40;
const SESSIONS_AT_ONCE = 6;

/** @type {Record<string, string>} */
const KINDS = {
  manual: "By hand",
  correction: "Correction",
  amendment: "Amended roll",
  undo: "Undo",
  rewind: "Rewind",
  retraction: "Retraction",
  "roll-bonus": "Roll bonus",
  "table-dice": "Table dice",
  rules: "Rules",
  membership: "Members",
};

/**
 * The address has the filters, and in `pages` the cursors that led to this page.
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function auditView(table, host) {
  const verification = verificationPanel(table, host);
  /** @type {{ of: Table["now"], summary: Schemas["AuditSummary"], sessions: Session[] }} */
  let overview;
  /** @type {Page<Schemas["Finding"]>} */
  let page;
  const trail = () => host.route.get("pages")?.match(/\d+/g) ?? [];

  async function loadOverview() {
    const { api, path, now } = table;
    if (overview?.of === now) return;
    const [summary, sessions] = await Promise.all([api.get(`${path}/audit/summary`), api.all(`${path}/sessions`)]);
    overview = { of: now, summary, sessions };
  }

  async function loadPage() {
    const [q, actor, kind, character, field] = ["q", "by", "kind", "about", "field"].map((name) => host.route.get(name)?.trim());
    const filters = { q, actor, kind, character, field, session: numberIn(host, "session") };
    page = await table.api.get(`${table.path}/audit`, { ...filters, order: "desc", limit: PAGE_FINDINGS, after: trail().at(-1) });
  }

  /** A link to just these findings, which brings them into sight. @type {Opener} */
  function opener(text, filters, label) {
    const onclick = () => document.querySelector(".audit .filters")?.parentElement?.scrollIntoView();
    return h("a", { href: linkTo({ campaign: table.id, view: "audit", ...filters }), "aria-label": label, onclick }, text);
  }

  return {
    load: async () => void (await Promise.all([loadOverview(), loadPage()])),
    draw() {
      const { summary, sessions } = overview;
      return [
        verification(),
        h("div.summary",
          panel("By member",
            hint("What people decided, and no rule produced."),
            h("ul.auditees", summary.members.map((each) => memberLine(table, each, opener))),
          ),
          panel("By session", bySession(summary, opener)),
        ),
        panel("Findings",
          filterForm(host, "pages",
            searchFilter(host),
            selectFilter(host, "Member", "by", summary.members.map(({ actor }) => actor), "Anyone"),
            sessionFilter(host, sessions),
            selectFilter(host, "Kind", "kind", options(KINDS), "Everything"),
            selectFilter(host, "Character", "about", table.now.sheets, "Anyone"),
            selectFilter(host, "Change to", "field", fieldsOf(table), "Anything"),
          ),
          page.items.length > 0 ? h("ol.findings", page.items.map((each) => finding(table, each))) : h("p.empty", "No finding matches."),
          pageTurner(host, {
            Newer: trail().length > 0 && (() => ({ pages: trail().slice(0, -1).join("-") })),
            Older: page.next !== null && (() => ({ pages: [...trail(), page.next].join("-") })),
          }),
        ),
      ];
    },
  };
}

/** @typedef {(text: string | number, filters: RouteFields, label?: string) => Element} Opener */

/** @param {Record<string, string>} names */
const options = (names) => Object.entries(names).map(([id, name]) => ({ id, name: capitalised(name) }));

/** @param {Table} table */
function fieldsOf({ now: { rules } }) {
  const { xp, barter, health } = rules.terms;
  const plain = ["gear", "stats", "attributes", "status", "debilities", "modifiers", "bonds"].map((id) => [id, id]);
  return options({ xp, barter, ...(rules.health && { health }), ...Object.fromEntries(plain) });
}

/**
 * @param {Table} table
 * @param {Schemas["MemberFindings"]} member
 * @param {Opener} opener
 */
function memberLine(table, { actor, findings, undone, kinds, own_xp, own_barter, table_dice }, opener) {
  const { xp, barter } = table.now.rules.terms;
  const by = actor.id;
  /** @type {(amount: number, term: string, field: string) => Child} */
  const gift = (amount, term, field) => amount > 0 && h("strong", opener(`Gave themselves ${amount} ${term}`, { by, field }));
  return h("li", { key: by },
    h("p", h("strong", opener(actor.name, { by })), " ", h("small", dotted(counted(findings, "finding"), undone > 0 && `${undone} taken back`))),
    actions(
      gift(own_xp, xp, "xp"),
      gift(own_barter, barter, "barter"),
      Object.entries(KINDS).map(([kind, name]) => kind in kinds && opener(`${name}: ${kinds[kind]}`, { by, kind })),
    ),
    table_dice.rolls > 0 && hint(`${counted(table_dice.rolls, "roll")} of their own dice: ${verdict(table_dice)}.`),
  );
}

/**
 * @param {Schemas["AuditSummary"]} summary
 * @param {Opener} opener
 */
function bySession({ sessions, members }, opener) {
  const rows = sessions.toReversed().map(({ session, findings }) => {
    const name = session === null ? "Before play" : `Session ${session}`;
    /** The audit has no filter for what came before the first session. @type {(count?: number, actor?: Schemas["Author"]) => Element} */
    const cell = (count, actor) =>
      h("td", count && session ? opener(count, { session, by: actor?.id }, dotted(counted(count, "finding"), actor?.name, name)) : (count ?? "–"));
    return h("tr", { key: name },
      h("th", { scope: "row" }, name),
      members.map((each) => cell(each.sessions.find((own) => own.session === session)?.findings, each.actor)),
      cell(findings),
    );
  });
  /** @type {(label: string, rows: Element[]) => Element} */
  const grid = (label, rows) =>
    h("div.counts", { role: "group", "aria-label": label, tabindex: 0 },
      h("table",
        h("thead", h("tr", ["When", ...members.map(({ actor }) => actor.name), "All"].map((name) => h("th", { scope: "col" }, name)))),
        h("tbody", rows),
      ),
    );
  if (rows.length === 0) return h("p.empty", "Nothing so far.");
  const earlier = rows.slice(SESSIONS_AT_ONCE);
  return [grid("Latest sessions", rows.slice(0, SESSIONS_AT_ONCE)), earlier.length > 0 && folded("Earlier sessions", grid("Earlier sessions", earlier))];
}

/**
 * @param {Table} table
 * @param {Schemas["Finding"]} finding
 */
const finding = (table, { kind, seq, time, actor, via, session, command_id, text, undone, retracted, discarded }) =>
  h("li",
    badge(KINDS[kind], ["membership", "table-dice", "manual"].includes(kind) ? undefined : "weak"),
    h("div",
      h("p", undone ? [h("s", text), " ", badge(retracted ? "Retracted" : "Undone")] : text),
      h("ul.consequences", discarded.map((roll) => h("li", "Discarded: ", h("s", roll.text)))),
      h("small",
        dotted(via ? `${actor.name}, through ${via.name}` : actor.name, session !== null && `session ${session}`, when(time)),
        command_id && [" · ", h("a", { href: linkTo({ campaign: table.id, view: "timeline", at: seq }) }, `Event ${seq}`)],
      ),
    ),
    menu(`Put right: ${text}`, [command_id && !undone ? { label: "Take back…", run: () => takeBack(table, command_id), grave: true } : null]),
  );
