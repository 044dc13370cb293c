// Picking what a note or a thread is about, from what may be hundreds.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
import { charactersOf, clocksOf, inPlay, nameOf, npcsOf, subjectsOf, threadsOf } from "../story/things.js";
import { KIND_NAMES } from "../story/wording.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { checkField, textField } from "../ui/fields.js";

const MOST_FOUND = 12;

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();

/**
 * @param {Table} table
 * @param {string} [ownId] A thread is not about itself.
 */
export function linkPicker(table, ownId) {
  /** Only what the user did is kept, so that links which others change meanwhile follow. @type {Map<string, boolean>} */
  const ticks = new Map();
  const { now } = table;
  const likely = [...charactersOf(now), ...inPlay(now, threadsOf(now)), ...inPlay(now, npcsOf(now)), ...inPlay(now, clocksOf(now))];
  const likelyIds = new Set(likely.map(({ id }) => id));

  /** @param {string[]} linked */
  const picked = (linked) => [...new Set([...linked, ...ticks.keys()])].filter((id) => ticks.get(id) ?? true);

  /**
   * @param {string[]} linked
   * @param {Answers} answers
   */
  function field(linked, answers) {
    const all = [...subjectsOf(table.now).values()].filter(({ id }) => id !== ownId);
    const sought = plain(answers.text("sought") ?? "");
    const found = all.filter((each) => (sought ? plain(nameOf(each)).includes(sought) : likelyIds.has(each.id)));
    const offered = sought ? found.slice(-MOST_FOUND) : found;
    const boxes = all
      .filter((each) => offered.includes(each) || linked.includes(each.id) || ticks.has(each.id))
      .map((each) =>
        checkField(`${nameOf(each)} (${each.visibility === "gm" ? "secret " : ""}${KIND_NAMES[each.kind]})`, "about", {
          value: each.id,
          checked: picked(linked).includes(each.id),
          oninput: ({ target }) => ticks.set(each.id, target.checked),
        }),
      );
    return h("fieldset.stack", { key: "about" },
      h("legend", "About"),
      all.length > likelyIds.size &&
        textField("Find by name", "sought", { type: "search", onkeydown: (event) => event.key === "Enter" && event.preventDefault() }),
      h("div.picks", boxes),
      found.length === 0 && hint(sought ? "Nothing has that name." : "There is nobody and nothing to link to yet."),
      found.length > offered.length && hint(`These are the newest ${offered.length} of ${found.length}.`),
    );
  }

  return { field, picked };
}
