// One page of a long list at a time, so that the screen costs the same however long the log is.
/** @import { Page } from "../types.js" */
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {Page<unknown>["next"]} Cursor */

export class Pager {
  /** The cursors that led here. @type {Cursor[]} */
  #trail = [];
  /** @type {Cursor} */
  next = null;

  get after() {
    return this.#trail.at(-1);
  }

  /** @param {Cursor} [cursor] Without one, the first page. */
  restart(cursor) {
    this.#trail = cursor ? [cursor] : [];
  }

  /**
   * @param {[back: string, onward: string]} labels
   * @param {() => Promise<void>} reload
   */
  draw([back, onward], reload) {
    const [first, last] = [this.#trail.length === 0, this.next === null];
    /** @param {Cursor[]} trail */
    const turnTo = (trail) => async () => {
      this.#trail = trail;
      await reload();
      document.querySelector(".pager")?.parentElement?.scrollIntoView();
    };
    return (
      !(first && last) &&
      h("nav.pager", { "aria-label": "Pages" },
        button(back, turnTo(this.#trail.slice(0, -1)), { off: first }),
        button(onward, turnTo([...this.#trail, this.next]), { off: last }),
      )
    );
  }
}
