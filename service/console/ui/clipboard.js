// Copying text, also over plain HTTP, where browsers withhold navigator.clipboard.
import { actions, button } from "./controls.js";
import { ask, redrawDialogs } from "./dialog.js";
import { h } from "./dom.js";
import { textField } from "./fields.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Where the browser allows neither way of copying, this shows the text to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (copyByCommand(text)) return true;
  }
  const box = { readonly: true, rows: 10, "aria-label": "Text to copy", onfocus: selectAll };
  await ask({ title: "Copy this text", body: () => h("textarea", box, text) });
  return false;
}

/** @param {string} text */
function copyByCommand(text) {
  const focused = document.activeElement;
  const box = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen", { readonly: true }, text));
  // Outside an open dialog nothing can be selected.
  (focused?.closest("dialog") ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {{ target: HTMLInputElement }} event */
const selectAll = ({ target }) => target.select();

/**
 * Shows a secret that has just been made, to be copied.
 * @param {string} title
 * @param {string} label
 * @param {string} text
 * @param {string} caution
 */
export function offerText(title, label, text, caution) {
  let status = "";
  async function copyText() {
    status = (await copy(text)) ? "Copied." : "";
    redrawDialogs();
  }
  return ask({
    title,
    body: () => [
      h("p", caution),
      textField(label, "offered", { value: text, readonly: true, onfocus: selectAll }),
      actions(button(`Copy ${label.toLowerCase()}`, copyText, { class: "primary" }), h("span.hint", { role: "status" }, status)),
    ],
  });
}

/** @type {(title: string, link: string, caution: string) => Promise<unknown>} */
export function offerLink(title, link, caution) {
  const reach = LOOPBACK.includes(location.hostname) ? " It opens only on this computer: for other devices, put the server's network address in it." : "";
  return offerText(title, "Link", link, caution + reach);
}
