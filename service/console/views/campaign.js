// An open campaign: its tabs, and keeping the one on show current.
/** @import { Table } from "../state/table.js" */
/** @import { Host, View } from "../types.js" */
import { coalesced } from "../state/coalesced.js";
import { commandsIn } from "../state/commands.js";
import { currentRoute, linkTo } from "../state/route.js";
import { button } from "../ui/controls.js";
import { redrawDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { announce, caught, problem, warn } from "../ui/notices.js";
import { dotted, ROLES } from "../ui/words.js";
import { auditView } from "./audit.js";
import { showPage } from "./frame.js";
import { partyView } from "./party.js";
import { picturesView } from "./pictures.js";
import { recapsView } from "./recaps.js";
import { storyView } from "./story.js";
import { tableView } from "./table.js";
import { timelineView } from "./timeline.js";

/** @type {{ id: string, name: string, open: (table: Table, host: Host) => View, forGms?: boolean }[]} */
const TABS = [
  { id: "party", name: "Party", open: partyView },
  { id: "story", name: "Story", open: storyView },
  { id: "timeline", name: "Timeline", open: timelineView },
  { id: "recaps", name: "Recaps", open: recapsView },
  { id: "pictures", name: "Pictures", open: picturesView },
  { id: "audit", name: "Audit", open: auditView, forGms: true },
  { id: "table", name: "Table", open: tableView },
];

/**
 * @param {Table} table
 * @param {(error: unknown) => void} shutOut
 */
export function openCampaign(table, shutOut) {
  const lifetime = new AbortController();
  /** @type {Host | null} */
  let current = null;
  /** The tab on show, and the role that it was opened for. */
  let shown = { tab: "", role: table.role };
  let loaded = table.now;
  const tabs = () => TABS.filter(({ forGms }) => table.isGm || !forGms);

  /** Shows what the address names. Within one tab, the view is kept and loads again. */
  function show() {
    const tab = tabs().find(({ id }) => id === currentRoute().get("view")) ?? TABS[0];
    if (tab.id === shown.tab && table.role === shown.role) return void current?.reload();
    shown = { tab: tab.id, role: table.role };
    openTab(tab);
  }

  /** @param {(typeof TABS)[number]} tab */
  function openTab(tab) {
    /** @type {unknown} */
    let failure = null;

    /** @type {Host} */
    const host = {
      get route() {
        return currentRoute();
      },
      link: (fields) => linkTo({ ...Object.fromEntries(host.route), ...fields }),
      go: (fields) => moveTo(host.link(fields), "pushState"),
      note: (fields) => moveTo(host.link(fields), "replaceState"),
      redraw() {
        // A slow answer may come after the user has left.
        if (current !== host) return;
        const title = dotted(tab.name, table.now.campaign.name);
        showPage({ title, name: tab.id, account: table, masthead: masthead() }, [
          failure !== null && h("div.page-head", problem(failure), button("Try again", host.reload)),
          ready ? view.draw() : failure === null && h("p.empty", "Reading the log…"),
        ]);
      },
      reload: coalesced(async () => {
        if (current !== host) return;
        try {
          await view.load?.();
          [ready, failure] = [true, null];
        } catch (error) {
          failure = caught(error);
        }
        host.redraw();
      }),
    };

    /** @type {(link: string, how: "pushState" | "replaceState") => Promise<void>} */
    function moveTo(link, how) {
      if (current === host && link !== location.hash) history[how](null, "", link);
      return host.reload();
    }

    const view = tab.open(table, host);
    let ready = !view.load;
    current = host;
    host.redraw();
    host.reload();
    scrollTo(0, 0);
  }

  const masthead = () => [
    h("div.heading",
      h("h1", table.now.campaign.name),
      h("p.hint",
        h("span.game", dotted(table.now.rules.name, ROLES[table.role])),
        h("span.connection", { role: "status", class: table.live && "live" }, table.live ? "Live" : "Connecting…"),
      ),
    ),
    h("nav.tabs", { "aria-label": "Views" },
      tabs().map(({ id, name }) =>
        h("a", { key: id, href: linkTo({ campaign: table.id, view: id }), "aria-current": id === shown.tab && "page" }, name),
      ),
    ),
  ];

  table.watch(
    {
      changed() {
        if (table.role === shown.role) current?.redraw();
        if (table.now === loaded) return;
        loaded = table.now;
        show();
        redrawDialogs();
      },
      heard: (events) => commandsIn(events).forEach(({ lead }) => announce(lead.text)),
      warned: warn,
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
