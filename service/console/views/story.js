// What the campaign is about: threads, NPCs, clocks and notes, each with a page, and search.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Host, View } from "../types.js" */
import { Story } from "../state/story.js";
import { listing, overview, shelvesOf } from "../story/lists.js";
import { readPage } from "../story/page.js";
import { readHits, searchForm } from "../story/search.js";
import { storyLink } from "../story/things.js";
import { h } from "../ui/dom.js";

/**
 * @param {Table} table
 * @param {Host} host
 * @returns {View}
 */
export function storyView(table, host) {
  const tab = { table, host, story: new Story(table) };
  /** A page, or what a search found. @type {(() => Child) | null} */
  let drawFound = null;
  /** Which page or list is on show, whatever its filters. */
  let place = "";

  return {
    async load() {
      await tab.story.catchUp();
      const [about, q, show] = ["about", "q", "show"].map((name) => host.route.get(name)?.trim());
      drawFound = about ? await readPage(tab, about) : q ? await readHits(tab, q) : null;
      const arrivedAt = [about, q, show].join();
      if (arrivedAt !== place) scrollTo(0, 0);
      place = arrivedAt;
    },
    draw() {
      const shelves = shelvesOf(tab);
      const shelf = shelves.find(({ id }) => id === host.route.get("show"));
      /** @type {(name: string, show?: string) => Element} */
      const link = (name, show) =>
        h("a", { key: name, href: storyLink(table, { show }), "aria-current": !drawFound && show === shelf?.id && "true" }, name);
      return [
        h("div.page-head",
          h("nav.switch", { "aria-label": "Parts of the story" }, link("Overview"), shelves.map(({ id, name }) => link(name, id))),
          searchForm(tab),
        ),
        drawFound?.() ?? (shelf ? listing(tab, shelf) : overview(tab, shelves)),
      ];
    },
  };
}
