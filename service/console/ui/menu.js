// Rare actions, behind one button.
import { attempt } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {{ label: string, run: () => unknown, grave?: boolean }} Item */

const GAP_PX = 4;

/** Where each key takes the focus, from item `at`. @type {Partial<Record<string, (at: number) => number>>} */
const STEPS = { ArrowDown: (at) => at + 1, ArrowUp: (at) => Math.max(at, 0) - 1, Home: () => 0, End: () => -1 };

/** The one that is open. @type {{ list: HTMLElement, opener: HTMLElement } | null} */
let dropped = null;

/**
 * With no items there is no button.
 * @param {string} label Names the button for those who cannot see what it stands beside.
 * @param {(Item | false | null | undefined)[]} items
 * @param {string} [text] What the button shows.
 */
export function menu(label, items, text = "⋯") {
  const offered = items.filter((item) => !!item);
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = ({ currentTarget: opener }) => (dropped?.opener === opener ? closeMenu() : drop(opener, label, offered));
  const attributes = { type: "button", key: "menu", "aria-label": label, "aria-haspopup": "menu", onclick };
  return offered.length > 0 && h("button.menu-opener", attributes, text);
}

export function closeMenu() {
  dropped?.list.remove();
  dropped = null;
  removeEventListener("pointerdown", closeIfOutside);
}

/** @param {Event} event */
function closeIfOutside(event) {
  if (!event.composedPath().some((each) => each === dropped?.list || each === dropped?.opener)) closeMenu();
}

/**
 * The list is outside what views redraw, so its items hold still for as long as it is open.
 * @param {HTMLElement} opener
 * @param {string} label
 * @param {Item[]} items
 */
function drop(opener, label, items) {
  const entries = items.map(({ label, run, grave }) => {
    const onclick = () => {
      leave();
      attempt(run);
    };
    return /** @type {HTMLElement} */ (h("button", { type: "button", role: "menuitem", class: grave && "risky", onclick }, label));
  });
  // The browser's own dismissal would take the second press of a double click for one outside.
  const attributes = { popover: "manual", role: "menu", "aria-label": label };
  const list = /** @type {HTMLElement} */ (h("div.menu", attributes, entries));

  function leave() {
    closeMenu();
    opener.focus({ preventScroll: true });
  }

  list.onkeydown = opener.onkeydown = (event) => {
    if (dropped?.list !== list) return;
    const at = entries.findIndex((entry) => entry === event.target);
    const step = STEPS[event.key];
    if (step || event.key === "Escape") event.preventDefault();
    if (step) entries.at(step(at) % entries.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") leave();
  };

  closeMenu();
  dropped = { list, opener };
  addEventListener("pointerdown", closeIfOutside);
  // Outside an open dialog nothing can be pressed.
  (opener.closest("dialog") ?? document.body).append(list);
  list.showPopover();
  place(list, opener);
  entries[0].focus({ preventScroll: true });
}

/**
 * Under the opener, else over it, else beside it.
 * @param {HTMLElement} list
 * @param {HTMLElement} opener
 */
function place(list, opener) {
  const { top, bottom, left, right } = opener.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const lowest = clientHeight - GAP_PX - list.offsetHeight;
  const fitting = [bottom + GAP_PX, top - GAP_PX - list.offsetHeight].find((each) => each >= GAP_PX && each <= lowest);
  list.style.top = `${scrollY + (fitting ?? lowest)}px`;
  const end = Math.min(fitting ? right : left - GAP_PX, clientWidth - GAP_PX);
  list.style.left = `${Math.max(GAP_PX, end - list.offsetWidth)}px`;
}
