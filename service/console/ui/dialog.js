// Native modal dialogs. A form's body is a function of its answers, drawn again as they change.
/** @import { Child } from "../types.js" */
import { coalesced } from "../state/coalesced.js";
import { actions, button } from "./controls.js";
import { h, render } from "./dom.js";
import { Answers } from "./fields.js";
import { caught, problem } from "./notices.js";

/**
 * @template T
 * @typedef {object} Form
 * @property {string} title
 * @property {(answers: Answers, close: () => void) => Child} body
 * @property {string} [confirm] The label of the button that submits.
 * @property {(answers: Answers) => T | Promise<T>} [submit] A refusal keeps the dialog open.
 * @property {(answers: Answers) => Promise<void>} [changed] Reads what the body needs next.
 * @property {string} [dismiss]
 * @property {boolean} [grave] Whether submitting takes something away.
 */

/**
 * Settles on closing: with what `submit` gave, or with undefined if it was dismissed.
 * @template T
 * @param {Form<T>} spec
 * @returns {Promise<T | undefined>}
 */
export function ask({ title, body, confirm, submit, changed, dismiss, grave }) {
  const form = /** @type {HTMLFormElement} */ (h("form", { onsubmit, oninput }));
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }, form));
  const close = () => dialog.close();
  /** @type {T | undefined} */
  let result;
  /** @type {unknown} */
  let failure = null;
  let busy = false;

  function draw() {
    // Twice, since a field that has just appeared brings a default on which others may depend.
    for (let pass = 0; pass < 2; pass++) {
      const tone = grave ? "grave" : "primary";
      render(form, [
        h("h2", title),
        h("div.stack", { tabindex: -1 }, body(new Answers(form), close)),
        h("footer",
          failure !== null && problem(failure),
          actions(
            button(dismiss ?? (submit ? "Cancel" : "Close"), close),
            submit && h("button", { class: tone, key: "submit", "aria-disabled": busy && "true" }, confirm),
          ),
        ),
      ]);
    }
  }

  const catchUp = coalesced(async () => {
    await changed?.(new Answers(form)).catch((error) => (failure = caught(error)));
    draw();
  });

  function oninput() {
    failure = null;
    draw();
    if (changed) catchUp();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy || !submit) return;
    [busy, failure] = [true, null];
    draw();
    try {
      result = await submit(new Answers(form));
      close();
    } catch (error) {
      [busy, failure] = [false, caught(error)];
      draw();
    }
  }

  draw();
  document.body.append(dialog);
  dialog.showModal();
  focusFirstControl(form);
  if (changed) catchUp();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      // The browser gives the focus back to the opener, unless the command made that go away.
      if (document.activeElement === document.body) document.querySelector("main")?.focus({ preventScroll: true });
      resolve(result);
    });
  });
}

/** @param {HTMLFormElement} form */
function focusFirstControl(form) {
  const controls = [...form.elements].filter((each) => each.matches(":not(fieldset, details *)"));
  if (controls[0] instanceof HTMLElement) controls[0].focus({ preventScroll: true });
}

/** For when the user has gone elsewhere, and a dialog would be about the wrong thing. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
