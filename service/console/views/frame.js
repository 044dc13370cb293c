// What every page has around it.
/** @import { Client } from "../api/client.js" */
/** @import { Child, User } from "../types.js" */
import { showAccount } from "../forms/people.js";
import { button } from "../ui/controls.js";
import { h, landmark, render } from "../ui/dom.js";

/** @typedef {{ api: Client, me: User }} Account */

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
      account &&
        button(account.me.name, () => showAccount(account.api, account.me), {
          class: "account",
          "aria-label": `Account: ${account.me.name}`,
        }),
    ),
    h("main", { tabindex: -1 }, h("div.page", { key: name, class: name }, content)),
  ]);
}
