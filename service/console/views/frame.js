// What every page has around it.
/** @import { Account, Child } from "../types.js" */
import { accountMenu } from "../forms/account.js";
import { h, landmark, render } from "../ui/dom.js";

/**
 * @param {object} page
 * @param {string} page.title
 * @param {string} page.name Tells pages apart, so that one's fields are not patched into another's.
 * @param {Account | null} [page.account]
 * @param {Child} [page.masthead]
 * @param {Child} content
 */
export function showPage({ title, name, account, masthead }, content) {
  document.title = `${title} · Scribe`;
  render(landmark("app"), [
    h("header.masthead",
      h("a.brand", { href: "#", "aria-label": "Scribe: all campaigns" },
        h("img", { src: "/console/icon.svg", alt: "", width: 28, height: 28 }),
        !masthead && "Scribe",
      ),
      masthead,
      account && h("div.account", accountMenu(account)),
    ),
    h("main", { tabindex: -1 }, h("div.page", { key: name, class: name }, content)),
  ]);
}
