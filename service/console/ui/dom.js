// Views build fresh elements with `h`, and `render` patches the page to match. Nothing is ever
// parsed as HTML, and what stays on the page keeps its focus, its scroll and what was typed in it.
/** @import { Child } from "../types.js" */

/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Attributes */

/** Kept beside the elements so that a patch can swap them. @type {WeakMap<EventTarget, Map<string, Handler>>} */
const handlers = new WeakMap();

/**
 * `h("p.hint", { id }, "text")`. An `on…` attribute is a handler, and `key` tells siblings apart.
 * @param {string} selector A tag, then any classes.
 * @param {(Attributes | Child)[]} content
 */
export const h = (selector, ...content) => build("http://www.w3.org/1999/xhtml", selector, content);

/** @type {typeof h} */
export const svg = (selector, ...content) => build("http://www.w3.org/2000/svg", selector, content);

/**
 * @param {string} namespace
 * @param {string} selector
 * @param {(Attributes | Child)[]} content
 */
function build(namespace, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  const given = content[0]?.constructor === Object ? content.shift() : {};
  const { key, class: more, ...attributes } = /** @type {Attributes} */ (given);
  const className = [...classes, more].filter(Boolean).join(" ") || null;
  const own = new Map();
  for (const [name, value] of Object.entries({ ...attributes, class: className, "data-key": key })) {
    if (typeof value === "function") own.set(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  listen(element, own);
  element.append(...nodesOf(/** @type {Child[]} */ (content)));
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === false || child === "" || child == null) return [];
  return [child instanceof Node ? child : new Text(String(child))];
}

/**
 * @param {Element} element
 * @param {Map<string, Handler>} own
 */
function listen(element, own) {
  handlers.set(element, own);
  for (const type of own.keys()) element.addEventListener(type, dispatch);
}

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) handlers.get(event.currentTarget)?.get(event.type)?.(event);
}

/**
 * If the focused element goes, the nearest region that held it takes the focus.
 * @param {Element} container
 * @param {Child} content
 */
export function render(container, content) {
  const focusPath = [];
  for (let each = document.activeElement; each; each = each.parentElement) focusPath.push(each);
  patchChildren(container, nodesOf(content));
  if (document.activeElement === focusPath[0]) return;
  const heir = focusPath.find(
    (each, depth) => each.isConnected && (depth === 0 || each.hasAttribute("tabindex")),
  );
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element
    ? `${node.tagName} ${node.getAttribute("data-key") ?? node.classList[0]}`
    : node.nodeName;

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const nodes = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? patch(old, fresh) : fresh;
  });
  // Removing first means that a node moves only if the order changed. Moving one would blur it.
  for (const unused of [...spare.values()].flat()) unused.remove();
  let cursor = parent.firstChild;
  for (const node of nodes) {
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    patchAttributes(old, fresh);
    listen(old, handlers.get(fresh) ?? new Map());
    patchChildren(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

/**
 * What the user did to a control stands, unless the view now asks for another value.
 * @param {Element} old
 * @param {Element} fresh
 */
function patchAttributes(old, fresh) {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open");
  const changed = [...names].filter((name) => old.getAttribute(name) !== fresh.getAttribute(name));
  for (const name of changed) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && changed.includes("value")) old.value = old.defaultValue;
  if (old instanceof HTMLInputElement && changed.includes("checked")) old.checked = old.defaultChecked;
  if (old instanceof HTMLOptionElement && changed.includes("selected")) old.selected = old.defaultSelected;
}

/** One of the elements that index.html has. @param {"app" | "toast" | "announcer"} id */
export const landmark = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
