// Labelled form controls, and reading what was put in them.
/** @import { Attributes } from "./dom.js" */
/** @import { Child } from "../types.js" */
import { h } from "./dom.js";

/** @typedef {{ id: string, name: string, text?: string }} Option */

/** A form's answers. What is blank reads as undefined, which JSON leaves out. */
export class Answers {
  /** @param {HTMLFormElement} [form] */
  constructor(form) {
    this.data = new FormData(form);
  }

  /** @param {string} name */
  text(name) {
    return String(this.data.get(name) ?? "").trim() || undefined;
  }

  /** @param {string} name */
  number(name) {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }

  /** @param {string} name */
  list(name) {
    return this.data.getAll(name).map(String);
  }

  /** @param {string} name */
  checked(name) {
    return this.data.has(name);
  }

  /** @param {string} name */
  dice(name) {
    return this.text(name)?.match(/\d+/g)?.map(Number);
  }

  /** @param {string} name */
  file(name) {
    return /** @type {File} */ (this.data.get(name));
  }

  /** @returns {"gm" | "table"} */
  get visibility() {
    return this.checked("secret") ? "gm" : "table";
  }
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Element} control
 */
const labelled = (label, name, control) => h("label.field", { key: name }, h("span", label), control);

/** @typedef {(label: string, name: string, attributes?: Attributes) => Element} Field */

/** @type {Field} */
export const textField = (label, name, attributes) =>
  labelled(label, name, h("input", { name, autocomplete: "off", maxlength: 200, ...attributes }));

/** @type {Field} */
export const proseField = (label, name, { value, ...attributes } = {}) =>
  labelled(label, name, h("textarea", { name, rows: 3, maxlength: 10_000, ...attributes }, String(value ?? "")));

/** @type {Field} */
export const numberField = (label, name, attributes) =>
  labelled(label, name, h("input", { name, type: "number", ...attributes }));

/** @type {Field} */
export const fileField = (label, name, attributes) =>
  labelled(label, name, h("input", { name, type: "file", ...attributes }));

/** @type {Field} */
export const diceField = (label, name, attributes) =>
  textField(label, name, {
    pattern: "[\\s,.]*(\\d[\\s,.]*)+",
    title: "The faces, with spaces between",
    placeholder: "Blank: Scribe rolls",
    ...attributes,
  });

/**
 * @param {string} label
 * @param {string} name
 * @param {Option[]} options
 * @param {Attributes & { blank?: string, value?: string | null }} [attributes] `blank` names a first, empty option.
 */
export function selectField(label, name, options, { blank, value, ...attributes } = {}) {
  const items = [...(blank ? [{ id: "", name: blank }] : []), ...options].map(({ id, name }) =>
    h("option", { key: id, value: id, selected: id === value }, name),
  );
  return labelled(label, name, h("select", { name, ...attributes }, items));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes & { text?: string }} [attributes] `text` says more, under the label.
 */
export const checkField = (label, name, { text, ...attributes } = {}) =>
  h("label.check", { key: `${name} ${attributes.value}` },
    h("input", { type: "checkbox", name, ...attributes }),
    h("span", label, text && h("small", text)),
  );

/**
 * @param {string} legend
 * @param {string} name
 * @param {Option[]} options
 * @param {{ one?: boolean, checked?: string[] }} [how] With `one`, exactly one must be picked.
 */
export function pickField(legend, name, options, { one = false, checked = [] } = {}) {
  const kind = one ? { type: "radio", required: true } : {};
  const boxes = options.map(({ id, name: label, text }) =>
    checkField(label, name, { ...kind, value: id, text, checked: checked.includes(id) }),
  );
  return options.length > 0 && h("fieldset", { key: name }, h("legend", legend), h("div.picks", boxes));
}

export const secretField = () => checkField("Keep it secret from the table", "secret");

/** Fields side by side, where there is room. @param {Child[]} fields */
export const row = (...fields) => h("div.row", fields);

/**
 * @param {string} summary
 * @param {Child[]} content
 */
export const folded = (summary, ...content) =>
  h("details", { key: summary }, h("summary", summary), h("div.stack", content));
