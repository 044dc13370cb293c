// The words on a sheet: traits, moves, gear and bonds. On a live sheet, pressing one opens it.
/** @import { Table } from "../state/table.js" */
/** @import { Rules, Sheet } from "../types.js" */
/** @import { Entry } from "./facts.js" */
import { changeAttribute, mayChange } from "../forms/attributes.js";
import { showGear } from "../forms/belongings.js";
import { showBond } from "../forms/bonds.js";
import { clearCondition } from "../forms/health.js";
import { h } from "../ui/dom.js";
import { entryText, listsOf, without } from "./facts.js";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {{ before: Sheet, live: boolean, editable: boolean }} how
 */
export function sheetLists(table, sheet, { before, live, editable }) {
  const newLists = listsOf(table.now, sheet);
  const oldLists = before === sheet ? newLists : listsOf(table.now, before);

  /** @param {Entry} entry */
  function openerOf({ gear, bond, passing, attribute, towards }) {
    if (gear && live) return () => showGear(table, sheet, gear);
    if (!editable) return undefined;
    if (bond) return () => showBond(table, sheet, bond);
    if (passing) return () => clearCondition(table, sheet);
    if (attribute && mayChange(table, attribute)) return () => changeAttribute(table, sheet.id, { id: attribute.id, towards });
  }

  /** @type {(entry: Entry, mark?: "ins" | "del") => Element} */
  function item(entry, mark) {
    const { label, text, aside, gear, bond } = entry;
    const words = [label && h("span.lead", `${label}: `), text, aside && h("span.aside", ` (${aside})`)];
    const onclick = openerOf(entry);
    const key = (gear ?? bond)?.id ?? label ?? text;
    return h("li", { key }, onclick ? h("button", { type: "button", onclick }, words) : h(mark ?? "span", words));
  }

  return h("dl.lists",
    Object.entries(newLists).map(([heading, list]) => {
      const come = without(list, oldLists[heading], entryText);
      const items = [
        ...without(list, come).map((entry) => item(entry)),
        ...without(oldLists[heading], list, entryText).map((entry) => item(entry, "del")),
        ...come.map((entry) => item(entry, "ins")),
      ];
      const section = { key: heading, class: heading.toLowerCase() };
      return items.length > 0 && h("div", section, h("dt", heading), h("dd", h("ul", items)));
    }),
  );
}

/**
 * What takes too long to read at a glance: what each move does, and what the gear is like.
 * @param {Rules} rules
 * @param {Sheet} sheet
 */
export function sheetTexts(rules, sheet) {
  const moves = rules.moves.filter(({ id }) => sheet.moves.includes(id));
  const texts = [...moves, ...sheet.gear.map(({ name, description }) => ({ name, text: description }))].filter(({ text }) => text);
  return (
    texts.length > 0 &&
    h("details.texts", h("summary", "Moves and gear in full"), texts.map(({ name, text }) => h("p", h("strong", name), " ", text)))
  );
}
