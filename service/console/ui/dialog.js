// Native modal dialogs. A form's body is a function of its answers and of the table, and is drawn
// again when either changes.
/** @import { Child } from "../types.js" */
import { coalesced } from "../state/coalesced.js";
import { actions, button } from "./controls.js";
import { h, render } from "./dom.js";
import { Answers } from "./fields.js";
import { closeMenu } from "./menu.js";
import { caught, markFaults, problem, raiseToasts, toast } from "./notices.js";
import { holdNearEdge } from "./pointer.js";

/**
 * @template T
 * @typedef {object} Form
 * @property {string | ((answers: Answers) => string)} title
 * @property {(answers: Answers, close: () => void) => Child} body
 * @property {string | ((answers: Answers) => string)} [confirm] The label of the button that submits.
 * @property {(answers: Answers) => T | Promise<T>} [submit] A refusal keeps the dialog open.
 * @property {(answers: Answers) => Promise<void>} [changed] Reads what the body needs next.
 * @property {() => string | false | null | undefined} [obsolete] Why the form no longer applies. Nothing else is called while it says so.
 * @property {(answers: Answers) => boolean} [ready] While it says no, the form cannot be submitted.
 * @property {string} [dismiss]
 * @property {boolean} [grave] Whether submitting takes something away.
 */

/** For each open dialog, what brings it up to date. @type {Set<() => void>} */
const followers = new Set();

/**
 * Settles on closing: with what `submit` gave, or with undefined if it was dismissed.
 * @template T
 * @param {Form<T>} spec
 * @returns {Promise<T | undefined>}
 */
export function ask({ title, body, confirm, submit, changed, obsolete, ready, dismiss, grave }) {
  const [heading, content, footer] = [h("h2"), h("div.stack", { tabindex: -1 }), h("footer")];
  const form = /** @type {HTMLFormElement} */ (h("form", { onsubmit, oninput }, heading, content, footer));
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { onkeydown: holdOpen, oncancel: holdOpen }, form));
  const close = () => dialog.close();
  /** @type {T | undefined} */
  let result;
  /** @type {unknown} */
  let failure = null;
  /** The submission in flight. @type {Promise<void> | null} */
  let sending = null;
  let confirmLabel = "";

  /** @param {Form<T>["confirm"]} words */
  const said = (words) => (typeof words === "function" ? words(new Answers(form)) : (words ?? ""));
  const mayGo = () => !sending && !obsolete?.() && (ready?.(new Answers(form)) ?? true);

  function draw() {
    // The form's own command may take its subject away, so the form holds still meanwhile.
    const why = !sending && obsolete?.();
    if (!sending && !why) drawForm();
    content.toggleAttribute("hidden", Boolean(why));
    render(footer, [
      why ? h("p.obsolete", { role: "status" }, why) : failure !== null && problem(failure, form),
      actions(
        button(why ? "Close" : (dismiss ?? (submit ? "Cancel" : "Close")), close, { key: "dismiss", off: Boolean(sending) }),
        // It keeps its room when it goes, so that Close does not slide into its place.
        submit && h("button", { class: why ? "vacant" : grave ? "grave" : "primary", key: "submit", "aria-disabled": !mayGo() && "true" }, confirmLabel),
      ),
    ]);
    markFaults(form, failure);
  }

  function drawForm() {
    // Twice, since a field that has just appeared brings a default on which others may depend.
    for (let pass = 0; pass < 2; pass++) render(content, body(new Answers(form), close));
    render(heading, said(title));
    dialog.setAttribute("aria-label", said(title));
    confirmLabel = said(confirm);
  }

  /** A failure to read ahead, which the next good reading clears. @type {unknown} */
  let misreading;
  const catchUp = coalesced(async () => {
    if (!dialog.open || sending || obsolete?.()) return;
    try {
      await changed?.(new Answers(form));
      if (failure === misreading) failure = null;
    } catch (error) {
      failure = misreading = caught(error);
    }
    if (dialog.open) draw();
  });

  function follow() {
    draw();
    if (changed) catchUp();
  }

  function oninput() {
    failure = null;
    follow();
  }

  /** @param {Event} event */
  function holdOpen(event) {
    if (sending && (!(event instanceof KeyboardEvent) || event.key === "Escape")) event.preventDefault();
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!submit || !mayGo()) return;
    failure = null;
    sending = Promise.resolve(new Answers(form)).then(submit).then(succeed, fail);
    draw();
  }

  /** @param {T} outcome */
  function succeed(outcome) {
    result = outcome;
    close();
  }

  /** @param {unknown} error */
  function fail(error) {
    [sending, failure] = [null, caught(error)];
    if (dialog.open) follow();
    else toast(problem(failure, form));
  }

  draw();
  document.body.append(dialog);
  dialog.showModal();
  raiseToasts();
  holdNearEdge(dialog, footer);
  focusFirstControl(form);
  followers.add(follow);
  if (changed) catchUp();
  return new Promise((resolve) => {
    dialog.addEventListener("close", async () => {
      followers.delete(follow);
      dialog.remove();
      // The browser gives the focus back to the opener, unless the command made that go away.
      if (document.activeElement === document.body) document.querySelector("main")?.focus({ preventScroll: true });
      await sending;
      resolve(result);
    });
  });
}

/**
 * Asks before doing something that is hard to take back.
 * @template T
 * @param {Omit<Form<T>, "body"> & { text: Child | (() => Child) }} spec
 */
export const confirm = ({ text, ...form }) =>
  ask({ ...form, body: () => h("p", typeof text === "function" ? text() : text) });

/** @param {HTMLFormElement} form */
function focusFirstControl(form) {
  const controls = [...form.elements].filter((each) => each.matches(":not(fieldset, details *)"));
  if (controls[0] instanceof HTMLElement) controls[0].focus({ preventScroll: true });
}

/** For when the table has changed under them. */
export function redrawDialogs() {
  for (const follow of followers) follow();
}

/** For when the user has gone elsewhere, and a dialog would be about the wrong thing. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  closeMenu();
}
