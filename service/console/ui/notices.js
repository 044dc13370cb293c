// Telling the user things: refusals in words, brief confirmations, and news for screen readers.
import { Refusal } from "../api/client.js";
import { h, landmark } from "./dom.js";
import { titled } from "./words.js";

const TOAST_MS = 6000;
const WARNING_MS = 15_000;
const ANNOUNCEMENTS_KEPT = 5;

/** Refusals whose own sentences are of use only to a programmer. @type {Record<string, string>} */
const BY_CODE = {
  "damaged-log": "Part of this campaign's log is damaged. Whoever runs the server can restore it, and a GM can copy what is whole from the list of campaigns.",
  "internal-error": "Scribe failed. Whoever runs the server can find out why in its log.",
  "last-gm": "A campaign needs a GM who can sign in. Make someone else a GM first.",
  "not-confirmed": "That is not the campaign's name.",
  "store-unavailable": "Scribe cannot reach its database just now. Try again in a moment.",
  unauthorized: "This browser's sign-in link has been revoked. Sign in with another.",
};

/**
 * The API writes for programmers: it marks fields with backticks, lists options by id, and says
 * what to send. Each rule puts one such habit in a player's words.
 * @type {[habit: RegExp, reword: (found: string, called: (id: string) => string) => string][]}
 */
const REWORDINGS = [
  [/^\/(?:steps|instead)\/\d+\S*: /g, () => ""],
  [/(?<=\. )(?:Send|Leave out) (?:`|cascade)[^]*$/g, () => ""],
  [/(?<=\. )Check (?:the id|`[^`]*`)\.$/g, () => "It may have been removed, or taken back."],
  [/(?<=(?:\bof|\bMarked|`): |\bone of |also needs )[a-z][\w-]*(?:, [a-z][\w-]*)*(?=\.(?: |$))/g, (ids, called) => ids.split(", ").map(called).join(", ")],
  [/(?<=would lose the [a-z]+ )[a-z][\w-]*(?=[;.])/g, (id, called) => called(id)],
  [/(?<=(?:^|; )([^;]+) would lose [^;]+); \1 would lose/g, () => ","],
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
  const { status, code, message, faults } = error;
  // Faults with lines are in a file, whose author knows its fields by their own names.
  if (faults.some(({ line }) => line != null)) {
    return h("div.problem", { role: "alert", tabindex: 0 }, h("ul", faults.map((fault) => faultInFile(fault, form))));
  }
  const sentences = faults.map(({ pointer, detail }) => {
    const field = fieldAt(pointer);
    return field ? `${labelOf(controlFor(field, form)) ?? titled(field.replace(/.*\./, ""))}: ${detail}` : detail;
  });
  const words = status === 422 && faults.length > 0 ? sentences : [BY_CODE[code] ?? message];
  return h("p.problem", { role: "alert" }, words.map((each) => plainly(each, form)).join(" "));
}

/**
 * @param {Refusal["faults"][number]} fault
 * @param {HTMLFormElement} [form] If it has the file in a box, the line's number leads there.
 */
function faultInFile({ line, pointer, detail }, form) {
  const box = form?.querySelector("textarea");
  const place = line && box ? h("button.quiet", { type: "button", onclick: () => selectLine(box, line) }, `Line ${line}`) : line && `Line ${line}`;
  return h("li", place, pointer && [" ", h("code", fieldAt(pointer))], ": ", withCode(detail));
}

/** @param {string} text Backticks mark its code. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line
 */
function selectLine(box, line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
}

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
