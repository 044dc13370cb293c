// The words on a sheet: traits, moves, gear and bonds. On a live sheet, pressing one opens it.
/** @import { Table } from "../state/table.js" */
/** @import { Rules, Sheet } from "../types.js" */
/** @import { Entry } from "./facts.js" */
import { changeAttribute, mayChange } from "../forms/attributes.js";
import { showGear } from "../forms/belongings.js";
import { showBond } from "../forms/bonds.js";
import { clearCondition } from "../forms/health.js";
import { attempt } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { entryText, listsOf, without } from "./facts.js";

/** These bear on the next roll, and are never folded away. */
const URGENT = ["Debilities", "Effects"];
/** In a party this large, other people's long sheets start folded, so that all can be seen at once. */
const CROWD = 3;
const MOST_UNFOLDED = 12;
const LONGEST_UNFOLDED = 160;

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

  /** @type {(entry: Entry, how: { mark?: "ins" | "del", count?: number }) => Element} */
  function item(entry, { mark, count = 1 }) {
    const { label, text, aside, gear, bond } = entry;
    const words = [count > 1 && `${count} × `, label && h("span.lead", `${label}: `), text, aside && h("span.aside", ` (${aside})`)];
    const open = openerOf(entry);
    const key = (gear ?? bond)?.id ?? label ?? text;
    return h("li", { key }, open ? h("button", { type: "button", onclick: () => attempt(open) }, words) : h(mark ?? "span", words));
  }

  const sections = Object.entries(newLists).map(([heading, list]) => {
    const [come, gone] = [without(list, oldLists[heading], entryText), without(oldLists[heading], list, entryText)];
    const items = [
      ...[...Map.groupBy(without(list, come), entryText).values()].map((alike) => item(alike[0], { count: alike.length })),
      ...gone.map((entry) => item(entry, { mark: "del" })),
      ...come.map((entry) => item(entry, { mark: "ins" })),
    ];
    return { heading, items, changed: come.length + gone.length > 0 };
  });
  const { urgent = [], lasting = [] } = Object.groupBy(
    sections.filter(({ items }) => items.length > 0),
    ({ heading }) => (URGENT.includes(heading) ? "urgent" : "lasting"),
  );
  const rest = [listing(lasting), h("div.words", portrait(sheet), fullTexts(table.now.rules, sheet))];
  const isLong = lasting.flatMap(({ items }) => items).length > MOST_UNFOLDED;
  const isWanted = table.now.sheets.length < CROWD || table.playerOf(sheet.id)?.id === table.me.id;
  const changed = lasting.some((each) => each.changed);
  const summary = h("summary", capitalised(lasting.map(({ heading }) => heading.toLowerCase()).join(", ") || "Description"));
  // A fold stays as its reader left it, so a new key is what opens it for a change.
  const fold = { key: `lists ${changed}`, class: !isLong && "short", open: !isLong || isWanted || changed };
  return [listing(urgent), h("details.lasting", fold, summary, rest)];
}

/** @param {{ heading: string, items: Element[] }[]} sections */
const listing = (sections) =>
  sections.length > 0 &&
  h("dl.lists", sections.map(({ heading, items }) => h("div", { key: heading, class: heading.toLowerCase() }, h("dt.label", heading), h("dd", h("ul", items)))));

/** @param {Sheet} sheet */
const portrait = ({ description, outfit }) =>
  Object.entries({ Description: description, Outfit: outfit }).map(([label, text]) =>
    text.length > LONGEST_UNFOLDED
      ? h("details", { key: label }, h("summary", label), h("p", text))
      : text && h("p", { key: label }, label === "Outfit" && h("span.lead", "Outfit: "), text),
  );

/**
 * What takes too long to read at a glance: what each move does, and what the gear is like.
 * @param {Rules} rules
 * @param {Sheet} sheet
 */
function fullTexts(rules, sheet) {
  const moves = rules.moves.filter(({ id }) => sheet.moves.includes(id));
  const texts = [...moves, ...sheet.gear.map(({ name, description }) => ({ name, text: description }))].filter(({ text }) => text);
  return (
    texts.length > 0 &&
    h("details.texts", h("summary", "Moves and gear in full"), texts.map(({ name, text }) => h("p", h("strong", name), " ", text)))
  );
}
