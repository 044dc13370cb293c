// An open campaign: its tabs, and keeping the one on show current.
/** @import { Table } from "../state/table.js" */
/** @import { Host, View } from "../types.js" */
import { coalesced } from "../state/coalesced.js";
import { commandsIn } from "../state/commands.js";
import { linkTo } from "../state/route.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce, caught, problem } from "../ui/notices.js";
import { dotted, ROLES } from "../ui/words.js";
import { auditView } from "./audit.js";
import { showPage } from "./frame.js";
import { partyView } from "./party.js";
import { picturesView } from "./pictures.js";
import { recapsView } from "./recaps.js";
import { timelineView } from "./timeline.js";

/** @type {{ id: string, name: string, open: (table: Table, host: Host) => View, forGms?: boolean }[]} */
const TABS = [
  { id: "party", name: "Party", open: partyView },
  { id: "timeline", name: "Timeline", open: timelineView },
  { id: "pictures", name: "Pictures", open: picturesView },
  { id: "recaps", name: "Recaps", open: recapsView },
  { id: "audit", name: "Audit", open: auditView, forGms: true },
];

/**
 * @param {Table} table
 * @param {(error: unknown) => void} shutOut
 */
export function openCampaign(table, shutOut) {
  const lifetime = new AbortController();
  /** @type {Host | null} */
  let current = null;
  let loadedSeq = table.now.seq;
  const tabs = () => TABS.filter(({ forGms }) => table.isGm || !forGms);

  /** @param {URLSearchParams} route */
  function show(route) {
    const tab = tabs().find(({ id }) => id === route.get("view")) ?? TABS[0];
    /** @type {unknown} */
    let failure = null;

    /** @type {Host} */
    const host = {
      route,
      redraw() {
        // A slow answer may come after the user has left.
        if (current !== host) return;
        const title = dotted(tab.name, table.now.campaign.name);
        showPage({ title, name: tab.id, account: table, masthead: masthead(tab.id) }, [
          failure !== null && h("div.page-head", problem(failure), button("Try again", host.reload)),
          ready ? view.draw() : failure === null && h("p.empty", "Reading the log…"),
        ]);
      },
      reload: coalesced(async () => {
        try {
          await view.load?.();
          [ready, failure] = [true, null];
        } catch (error) {
          failure = caught(error);
        }
        host.redraw();
      }),
    };
    const view = tab.open(table, host);
    let ready = !view.load;
    current = host;
    host.redraw();
    host.reload();
    scrollTo(0, 0);
  }

  /** @param {string} shown */
  const masthead = (shown) => [
    h("div.heading",
      h("h1", table.now.campaign.name),
      h("p.hint",
        dotted(table.now.rules.name, ROLES[table.role]),
        h("span.connection", { role: "status", class: table.live && "live" }, table.live ? "Live" : "Connecting…"),
      ),
    ),
    h("nav.tabs", { "aria-label": "Views" },
      tabs().map(({ id, name }) =>
        h("a", { key: id, href: linkTo({ campaign: table.id, view: id }), "aria-current": id === shown && "page" }, name),
      ),
    ),
  ];

  table.watch(
    {
      changed() {
        current?.redraw();
        if (table.now.seq !== loadedSeq) current?.reload();
        loadedSeq = table.now.seq;
      },
      heard: (events) => commandsIn(events).forEach(({ lead }) => announce(lead.text)),
      shutOut,
    },
    lifetime.signal,
  );

  function close() {
    current = null;
    lifetime.abort();
  }
  return { table, show, close };
}
