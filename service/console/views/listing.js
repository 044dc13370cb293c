// Filters and pages that live in the address, so that Back, a reload and a link keep the place.
/** @import { Child, Host, RouteFields, Session } from "../types.js" */
/** @import { Option } from "../ui/fields.js" */
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { selectField, textField } from "../ui/fields.js";
import { sessionName } from "../ui/words.js";

/**
 * Each control is named for its field of the address.
 * @param {Host} host
 * @param {string | null} pageField It is dropped when a filter changes.
 * @param {Child[]} controls
 */
export function filterForm(host, pageField, ...controls) {
  /** Typing makes one step for Back, and not one for each letter. @param {{ target: HTMLInputElement }} event */
  function oninput({ target: { name, value, type } }) {
    const move = type === "search" && host.route.has(name) ? host.note : host.go;
    move({ [name]: value, ...(pageField && { [pageField]: null }) });
  }
  return h("form.filters", { role: "search", oninput, onsubmit: (/** @type {Event} */ event) => event.preventDefault() }, controls);
}

/** @param {Host} host */
export const searchFilter = (host) => textField("Search", "q", { type: "search", value: host.route.get("q") ?? "" });

/**
 * A link may name something that is gone, and the control must not then claim to filter nothing.
 * @param {Host} host
 * @param {string} label
 * @param {string} name
 * @param {Option[]} options
 * @param {string} blank
 */
export function selectFilter(host, label, name, options, blank) {
  const value = host.route.get(name);
  const unlisted = value && !options.some(({ id }) => id === value) ? [{ id: value, name: "As linked" }] : [];
  return selectField(label, name, [{ id: "", name: blank }, ...options, ...unlisted], { value: value ?? "" });
}

/** The latest first, since that is the one most often wanted. @type {(host: Host, sessions: Session[]) => Element} */
export const sessionFilter = (host, sessions) =>
  selectFilter(host, "Session", "session", sessions.map((each) => ({ id: `${each.number}`, name: sessionName(each) })).reverse(), "All");

/** A field of the address as a whole number from 1, or null. @type {(host: Host, name: string) => number | null} */
export function numberIn({ route }, name) {
  const number = Number(route.get(name));
  return Number.isSafeInteger(number) && number > 0 ? number : null;
}

/**
 * @param {Host} host
 * @param {Record<"Newer" | "Older", false | (() => RouteFields | Promise<RouteFields>)>} ways Where each leads, if anywhere.
 */
export function pageTurner(host, ways) {
  const buttons = Object.entries(ways).map(([label, where]) => {
    async function turn() {
      if (where) await host.go(await where());
      document.querySelector(".pager")?.parentElement?.scrollIntoView();
    }
    return button(label, turn, { off: !where });
  });
  return Boolean(ways.Newer || ways.Older) && h("nav.pager", { "aria-label": "Pages" }, buttons);
}
