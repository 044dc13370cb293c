// Keeping what is under the pointer from changing into something else.

const EDGE_GAP_PX = 8;

/** By the second click of a double click, the first may have put another control in its place. */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  function swallow(event) {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", swallow, { capture: true });
}

/**
 * A dialog grows and shrinks away from the pointer: upwards while that is on its buttons, and
 * downwards otherwise.
 * @param {HTMLDialogElement} dialog
 * @param {Element} footer
 */
export function holdNearEdge(dialog, footer) {
  let byFoot = false;
  /** @param {Event} event */
  function hold({ target }) {
    if (footer.contains(/** @type {Node} */ (target)) === byFoot) return;
    byFoot = !byFoot;
    const { top, bottom } = dialog.getBoundingClientRect();
    const gap = byFoot ? document.documentElement.clientHeight - bottom : top;
    dialog.style.marginBlock = byFoot ? `auto ${gap}px` : `${gap}px auto`;
    dialog.style.setProperty("--tallest", `calc(100dvh - ${gap + EDGE_GAP_PX}px)`);
  }
  function release() {
    byFoot = false;
    dialog.removeAttribute("style");
  }
  for (const type of ["pointermove", "pointerdown", "input"]) dialog.addEventListener(type, hold);
  addEventListener("resize", release);
  dialog.addEventListener("close", () => removeEventListener("resize", release));
}
