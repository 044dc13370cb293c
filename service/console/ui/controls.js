// Small pieces that every view uses.
/** @import { Attributes } from "./dom.js" */
/** @import { Child } from "../types.js" */
import { h } from "./dom.js";
import { caught, problem, toast } from "./notices.js";

/** @type {WeakSet<EventTarget>} */
const working = new WeakSet();

/** Shows a refusal, if the action meets one. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(problem(caught(error)));
  }
}

/**
 * It ignores presses while its action runs. When `off` it keeps the focus, which a disabled button
 * would drop.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes & { off?: boolean }} [attributes]
 */
export function button(label, action, { off, ...attributes } = {}) {
  /** @param {{ currentTarget: EventTarget }} event */
  async function onclick({ currentTarget: pressed }) {
    if (off || working.has(pressed)) return;
    working.add(pressed);
    await attempt(action);
    working.delete(pressed);
  }
  const state = { type: "button", key: label, "aria-disabled": off && "true" };
  return h("button", { ...state, onclick, ...attributes }, label);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const panel = (title, ...content) =>
  h("section.panel", { key: title, "aria-label": title, tabindex: -1 }, h("h2", title), content);

/** @param {Child[]} content */
export const hint = (...content) => h("p.hint", content);

/** @param {Child[]} content */
export const actions = (...content) => h("div.actions", content);

/** @param {Child} rows */
export const listing = (rows) => h("ul.listing", rows);

/** @type {(key: string, name: Child, detail: Child, control?: Child) => Element} */
export const listRow = (key, name, detail, control) => h("li", { key }, h("div", h("p", name), hint(detail)), control);

/**
 * @param {string} text
 * @param {string} [tone]
 */
export const badge = (text, tone) => h("span.badge", { class: tone }, text);

/** @param {{ visibility: string }} thing */
export const secretBadge = ({ visibility }) => visibility === "gm" && badge("Secret", "secret");
