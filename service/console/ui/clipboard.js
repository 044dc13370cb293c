// Copying text, also over plain HTTP, where browsers withhold navigator.clipboard.
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { textField } from "./fields.js";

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
 * @param {string} title
 * @param {string} link
 * @param {string} caution
 */
export function offerLink(title, link, caution) {
  const status = h("span.hint", { role: "status" });
  const copyLink = async () => (status.textContent = (await copy(link)) ? "Copied." : "");
  return ask({
    title,
    body: () => [
      h("p", caution),
      textField("Link", "link", { value: link, readonly: true, onfocus: selectAll }),
      h("div.actions", button("Copy link", copyLink, { class: "primary" }), status),
    ],
  });
}
