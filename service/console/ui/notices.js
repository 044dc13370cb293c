// Telling the user things: refusals in words, brief confirmations, and news for screen readers.
import { Refusal } from "../api/client.js";
import { h, landmark, render } from "./dom.js";
import { titled } from "./words.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 5;
let toastTimer = 0;

/** The API marks field names with backticks. @param {unknown} error */
export function problem(error) {
  const words = error instanceof Refusal ? wordsOf(error) : "The console failed. Reload the page.";
  const parts = words.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
  return h("p.problem", { role: "alert" }, parts);
}

/** A fault's JSON pointer is for programmers, so only the name of its field is kept. @param {Refusal} refusal */
function wordsOf({ status, message, faults }) {
  if (status !== 422 || faults.length === 0) return message;
  const sentences = faults.map(({ pointer, detail }) => {
    const field = pointer.split("/").findLast((part) => /\D/.test(part));
    return field ? `${titled(field)}: ${detail}` : detail;
  });
  return sentences.join(" ");
}

/** Gives a refusal back to be shown, and logs anything else as the bug that it is. @param {unknown} error */
export function caught(error) {
  if (!(error instanceof Refusal)) reportError(error);
  return error;
}

/** @param {string | Element} message */
export function toast(message) {
  render(landmark("toast"), typeof message === "string" ? h("p", message) : message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => render(landmark("toast"), null), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  const announcer = landmark("announcer");
  announcer.append(h("p", text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
