// Telling the user things: refusals in words, brief confirmations, and news for screen readers.
import { Refusal } from "../api/client.js";
import { h, landmark } from "./dom.js";
import { titled } from "./words.js";

const TOAST_MS = 6000;
const WARNING_MS = 15_000;
const ANNOUNCEMENTS_KEPT = 5;

/**
 * The API writes for programmers: it marks fields with backticks, lists options by id, and says
 * what to send. Each rule puts one such habit in a player's words.
 * @type {[habit: RegExp, reword: (found: string, called: (id: string) => string) => string][]}
 */
const REWORDINGS = [
  [/(?<=\. )(?:Send|Leave out) (?:`|cascade)[^]*$/g, () => ""],
  [/(?<=\. )Check (?:the id|`[^`]*`)\.$/g, () => "It may have been removed, or taken back."],
  [/(?<=(?:\bof|\bMarked|`): |\bone of |also needs )[a-z][\w-]*(?:, [a-z][\w-]*)*(?=\.(?: |$))/g, (ids, called) => ids.split(", ").map(called).join(", ")],
  [/`[a-z_][\w.-]*`/g, (field, called) => `“${called(field.slice(1, -1))}”`],
  [/`/g, () => ""],
];

/**
 * @param {string} text
 * @param {HTMLFormElement} [form] Fields and options are called what it calls them.
 */
export function plainly(text, form) {
  /** @param {string} id */
  const called = (id) => labelOf(controlFor(id, form)) ?? titled(id.slice(id.lastIndexOf(".") + 1));
  return REWORDINGS.reduce((words, [habit, reword]) => words.replace(habit, (found) => reword(found, called)), text).trim();
}

/**
 * @param {string} id A field of the request, such as `inputs.barter`, or an option of one.
 * @param {HTMLFormElement} [form]
 */
function controlFor(id, form) {
  const parts = id.split(".");
  const names = parts.map((_, start) => CSS.escape(parts.slice(start).join(".")));
  const selectors = [...names.map((name) => `[name="${name}"]`), `:is(option, .check input)[value="${names[0]}"]`];
  const found = selectors.map((selector) => form?.querySelector(selector)).find(Boolean);
  // A name that several boxes share is their group's.
  return (found?.matches(".picks *") && found.getAttribute("value") !== id ? found.closest("fieldset") : found) ?? null;
}

/** @param {Element | null} control */
function labelOf(control) {
  const label = control?.matches("option") ? control : (control?.closest("label") ?? control)?.querySelector("span, legend");
  return label?.firstChild?.textContent;
}

/** `/inputs/barter/0` as `inputs.barter`. @param {string} pointer */
const fieldAt = (pointer) => pointer.split("/").filter((part) => /\D/.test(part)).join(".");

/**
 * @param {unknown} error
 * @param {HTMLFormElement} [form] The form that was refused.
 */
export function problem(error, form) {
  if (!(error instanceof Refusal)) return h("p.problem", { role: "alert" }, "The console failed. Reload the page.");
  const { status, message, faults } = error;
  // Faults with lines are in a file, whose author knows its fields by their own names.
  if (faults.some(({ line }) => line != null)) {
    const lines = faults.map(({ line, pointer, detail }) =>
      h("li", h("strong", line == null ? fieldAt(pointer) : `Line ${line}`), ": ", withCode(detail)),
    );
    return h("div.problem", { role: "alert", tabindex: 0 }, h("p", "This needs mending first."), h("ul", lines));
  }
  const sentences = faults.map(({ pointer, detail }) => {
    const field = fieldAt(pointer);
    return field ? `${labelOf(controlFor(field, form)) ?? titled(field.replace(/.*\./, ""))}: ${detail}` : detail;
  });
  const words = status === 422 && faults.length > 0 ? sentences : [message];
  return h("p.problem", { role: "alert" }, words.map((each) => plainly(each, form)).join(" "));
}

/** @param {string} text */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

/**
 * Marks the fields that a refusal names, and unfolds any that are out of sight.
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
export function markFaults(form, error) {
  if (!(error instanceof Refusal)) return;
  const quoted = error.message.split("`").filter((_, index) => index % 2);
  for (const field of [...error.faults.map(({ pointer }) => fieldAt(pointer)), ...quoted]) {
    const control = controlFor(field, form);
    control?.setAttribute("aria-invalid", "true");
    control?.closest("details")?.setAttribute("open", "");
  }
}

/** Gives a refusal back to be shown, and logs anything else as the bug that it is. @param {unknown} error */
export function caught(error) {
  if (!(error instanceof Refusal)) reportError(error);
  return error;
}

/** Takes the place of the last one. @param {string | Element} message */
export function toast(message) {
  landmark("toast").querySelector(":scope > :not(.warning)")?.remove();
  showFor(TOAST_MS, typeof message === "string" ? h("p", message) : message);
}

/** A command went through, but perhaps not as it was meant. @param {{ text: string }[]} warnings */
export function warn(warnings) {
  if (warnings.length === 0) return;
  landmark("toast").querySelector(".warning")?.remove();
  showFor(WARNING_MS, h("p.warning", warnings.map(({ text }) => plainly(text)).join(" ")));
}

/**
 * @param {number} ms
 * @param {Element} notice
 */
function showFor(ms, notice) {
  raiseToasts();
  landmark("toast").append(notice);
  setTimeout(() => notice.remove(), ms);
}

/** Puts them over any dialog, since what was shown last is on top. */
export function raiseToasts() {
  landmark("toast").hidePopover();
  landmark("toast").showPopover();
}

/** @param {string} text */
export function announce(text) {
  const announcer = landmark("announcer");
  announcer.append(h("p", text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
