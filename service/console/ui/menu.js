// Rare actions, behind one button.
import { attempt } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {{ label: string, run: () => unknown, grave?: boolean }} Item */

const GAP_PX = 4;

/** Where each key takes the focus, from item `at`. @type {Record<string, (at: number) => number>} */
const STEPS = { ArrowDown: (at) => at + 1, ArrowUp: (at) => at - 1, Home: () => 0, End: () => -1 };

/** The list that was opened last. @type {{ list: HTMLElement, opener: HTMLElement } | undefined} */
let dropped;
/** @type {boolean | undefined} */
let dismissing;

/**
 * With no items there is no button.
 * @param {string} label Names the button for those who cannot see what it stands beside.
 * @param {(Item | false | null | undefined)[]} items
 * @param {string} [text] What the button shows.
 */
export function menu(label, items, text = "⋯") {
  const offered = items.filter((item) => !!item);
  /** A press outside the list dismisses it before the click comes, which must not open it again. @param {{ currentTarget: HTMLElement }} event */
  const onpointerdown = ({ currentTarget: opener }) => (dismissing = dropped?.list.isConnected && dropped.opener === opener);
  /** @param {MouseEvent & { currentTarget: HTMLElement }} event */
  function onclick({ currentTarget: opener, detail: clicks }) {
    if (clicks === 0 || !dismissing) drop(opener, label, offered);
  }
  const attributes = { type: "button", key: "menu", "aria-label": label, "aria-haspopup": "menu", onpointerdown, onclick };
  return offered.length > 0 && h("button.menu-opener", attributes, text);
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
  const ontoggle = () => list.matches(":popover-open") || list.remove();
  const list = /** @type {HTMLElement} */ (h("div.menu", { popover: true, role: "menu", "aria-label": label, onkeydown, ontoggle }, entries));

  function leave() {
    list.remove();
    opener.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  function onkeydown(event) {
    if (event.key === "Tab") return leave();
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    entries.at(step(entries.indexOf(event.target)) % entries.length)?.focus();
  }

  // Outside an open dialog nothing can be pressed.
  (opener.closest("dialog") ?? document.body).append(list);
  dropped = { list, opener };
  opener.focus({ preventScroll: true });
  list.showPopover();
  place(list, opener);
  entries[0].focus({ preventScroll: true });
}

/**
 * Under the opener, or over it where there is more room.
 * @param {HTMLElement} list
 * @param {HTMLElement} opener
 */
function place(list, opener) {
  const { top, bottom, right } = opener.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const under = clientHeight - bottom >= Math.min(list.offsetHeight + 2 * GAP_PX, top);
  list.style.maxHeight = `${(under ? clientHeight - bottom : top) - 2 * GAP_PX}px`;
  list.style.top = `${scrollY + (under ? bottom + GAP_PX : top - GAP_PX - list.offsetHeight)}px`;
  list.style.left = `${Math.max(GAP_PX, Math.min(right, clientWidth - GAP_PX) - list.offsetWidth)}px`;
}
