// What a sheet says, in words, and how two sheets differ.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { Rules, Schemas, Sheet } from "../types.js" */
import { capitalised, counted, dotted, nameIn, signed, titled } from "../ui/words.js";
import { numbersOf, traitsOf } from "./attributes.js";

/** @param {Schemas["Gear"]} gear */
export const gearText = ({ name, uses }) => (uses === null ? name : `${name} (${counted(uses, "use")})`);

/** @param {Schemas["Modifier"]} modifier */
export function modifierText({ label, value, mode, lasts, at_least, percent = 100 }) {
  const size = dotted(mode, at_least === null ? value !== 0 && signed(value) : `at least ${at_least}`, percent !== 100 && `${percent}%`);
  return size ? `${label}: ${size} ${lasts}` : label;
}

/**
 * The ids of a sheet's stats in the game's order, since the API sorts them by alphabet.
 * @param {Rules} rules
 * @param {Sheet} sheet
 */
export const statsOf = (rules, sheet) =>
  [...new Set([...rules.stats.map(({ id }) => id), ...Object.keys(sheet.stats)])].filter((id) => id in sheet.stats);

/**
 * The sheet's lists, by heading.
 * @param {Snapshot} now
 * @param {Sheet} sheet
 * @returns {Record<string, string[]>}
 */
export const listsOf = (now, sheet) => ({ Traits: traitsOf(now, sheet), ...commonLists(now.rules, sheet) });

/** @type {(rules: Rules, sheet: Sheet) => Record<string, string[]>} */
const commonLists = (rules, sheet) => ({
  Debilities: sheet.debilities.map(({ text }) => text),
  Effects: [
    ...sheet.modifiers.map(modifierText),
    ...sheet.holds.map(({ move, amount }) => `${nameIn(rules.moves, move)}: ${rules.terms.hold} ${amount}`),
  ],
  Moves: sheet.moves.map((move) => nameIn(rules.moves, move)),
  Gear: sheet.gear.map(gearText),
  Bonds: sheet.bonds.map(({ text }) => text),
  Other: sheet.advancements.flatMap(({ advancement, stat, move, class: class_, note }) =>
    stat || move || class_ ? [] : [dotted(nameIn(rules.advancements, advancement), note)],
  ),
});

/**
 * The sheet's single values, as label and text.
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @returns {Map<string, string>}
 */
const valuesOf = (rules, sheet) =>
  new Map([
    ["Name", sheet.name],
    ["Class", sheet.class ? nameIn(rules.classes, sheet.class) : "none"],
    ["Status", titled(sheet.status)],
    ["Level", `${sheet.level}`],
    ["Saved level", `${sheet.saved_level}`],
    [capitalised(rules.terms.xp), `${sheet.xp}`],
    [capitalised(rules.terms.health), `${sheet.health.current} of ${sheet.health.max}`],
    [capitalised(rules.terms.armour), `${sheet.armour}`],
    [capitalised(rules.terms.barter), `${sheet.barter}`],
    ["Deaths", `${sheet.deaths}`],
    ["Place", sheet.place ?? "nowhere"],
    ["Outfit", sheet.outfit || "none"],
    ...Object.entries(sheet.stats).map(([id, value]) => pair(nameIn(rules.stats, id), signed(value))),
    ...sheet.meters.map(({ id, current }) => pair(nameIn(rules.meters, id), `${current}`)),
    ...numbersOf(rules, sheet).map(({ id, name }) => pair(name, `${sheet.attributes[id]}`)),
  ]);

/** @type {(label: string, text: string) => [string, string]} */
const pair = (label, text) => [label, text];

/**
 * What is left of `list` once each of `others` has taken away one equal entry.
 * @param {string[]} list
 * @param {string[]} others
 */
export function without(list, others) {
  const left = [...list];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

/**
 * @param {Snapshot} now
 * @param {Sheet} before
 * @param {Sheet} after
 * @returns {{ label: string, gone: string[], come: string[] }[]}
 */
export function differences(now, before, after) {
  const { rules } = now;
  const [oldValues, oldLists] = [valuesOf(rules, before), listsOf(now, before)];
  const values = [...valuesOf(rules, after)]
    .filter(([label, text]) => text !== oldValues.get(label))
    .map(([label, text]) => ({ label, gone: [oldValues.get(label) ?? "none"], come: [text] }));
  const lists = Object.entries(listsOf(now, after)).map(([label, list]) => ({
    label,
    gone: without(oldLists[label], list),
    come: without(list, oldLists[label]),
  }));
  return [...values, ...lists.filter(({ gone, come }) => gone.length + come.length > 0)];
}
