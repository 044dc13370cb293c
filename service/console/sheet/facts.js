// What a sheet says, in words, and how two sheets differ.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { AttributeRule, Rules, Schemas, Sheet } from "../types.js" */
import { capitalised, counted, dotted, nameIn, signed, titled } from "../ui/words.js";
import { attributesOf, attributeText, numbersOf, optionName, otherName, pairsIn } from "./values.js";

/**
 * One line of a list on a sheet, with the thing that it tells of. `label` leads it and `aside` follows.
 * @typedef {object} Entry
 * @property {string} text
 * @property {string} [label]
 * @property {string} [aside]
 * @property {Schemas["Gear"]} [gear]
 * @property {Schemas["Bond"]} [bond]
 * @property {boolean} [passing] Whether it is a condition, which can be cleared.
 * @property {AttributeRule} [attribute]
 * @property {string} [towards]
 */

/** @param {Entry} entry */
export const entryText = ({ label, text, aside }) => `${label ? `${label}: ` : ""}${text}${aside ? ` (${aside})` : ""}`;

/**
 * What a piece of gear does. `full` adds what matters less often.
 * @param {Rules} rules
 * @param {Schemas["Gear"]} gear
 */
export function gearFacts({ terms }, gear, { full = false } = {}) {
  const { harm, damage, armour, armour_bonus, piercing, uses, uses_each, quantity, weight } = gear;
  return [
    full && quantity > 1 && `${quantity} of them`,
    harm !== null && `${harm} ${terms.harm}`,
    damage !== null && `${damage} damage`,
    piercing > 0 && `${piercing} piercing`,
    gear.ignores_armour && `ignores ${terms.armour}`,
    armour !== null && `${armour} ${terms.armour}`,
    armour_bonus > 0 && `${signed(armour_bonus)} ${terms.armour}`,
    uses !== null && counted(uses, "use"),
    full && quantity > 1 && uses_each !== null && `${uses_each} in each of the others`,
    !gear.worn && "not worn",
    ...(full ? [weight > 0 && `weight ${weight}`, ...gear.tags.map((tag) => titled(tag).toLowerCase())] : []),
  ].filter((fact) => fact !== false);
}

/** @type {(rules: Rules, gear: Schemas["Gear"]) => Entry} */
const gearEntry = (rules, gear) => ({
  text: gear.quantity > 1 ? `${gear.name} ×${gear.quantity}` : gear.name,
  aside: gearFacts(rules, gear).join(", "),
  gear,
});

/** @type {(rules: Rules, gear: Schemas["Gear"]) => string} */
export const gearText = (rules, gear) => entryText(gearEntry(rules, gear));

/**
 * @param {Schemas["Modifier"]} modifier
 * @param {Rules} [rules] With them, it also says what the modifier is limited to.
 */
export function modifierText(modifier, rules) {
  const { label, value, mode, lasts, at_least, percent = 100 } = modifier;
  const size = dotted(mode, at_least === null ? value !== 0 && signed(value) : `at least ${at_least}`, percent !== 100 && `${percent}%`);
  return size ? `${label}: ${size} ${lasts}${rules ? scopeText(modifier, rules) : ""}` : label;
}

/** @type {(modifier: Schemas["Modifier"], rules: Rules) => string} */
function scopeText({ applies, move, stat, class: class_ }, { terms, moves, stats, classes }) {
  const scope = [
    { roll: "", damage: "damage dealt", harm: `${terms.harm} taken`, armour: terms.armour }[applies],
    move && nameIn(moves, move),
    stat && nameIn(stats, stat),
    class_ && `${nameIn(classes, class_)} moves`,
  ].filter(Boolean);
  return scope.length > 0 ? ` to ${scope.join(", ")}` : "";
}

/**
 * With what it gave: "A new move (Bless)".
 * @param {Rules} rules
 * @param {Schemas["SheetAdvancement"]} taken
 */
function advancementText(rules, { advancement, stat, move, class: class_, note, picks }) {
  const given = [
    stat && nameIn(rules.stats, stat),
    move && nameIn(rules.moves, move),
    class_ && nameIn(rules.classes, class_),
    ...Object.values(picks).flat().map((id) => optionName(rules, id)),
    note,
  ];
  return entryText({ text: nameIn(rules.advancements, advancement), aside: given.filter(Boolean).join(", ") });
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
 * @returns {Record<string, Entry[]>}
 */
export function listsOf(now, sheet) {
  const { rules } = now;
  // A prepared spell or a potion is granted as a move too, and is listed only as what grants it.
  const elsewhere = [...Object.values(sheet.attributes).filter(Array.isArray).flat(), ...sheet.gear.map(({ name }) => name)];
  const echoes = rules.moves.filter(({ id, name, granted }) => granted && (elsewhere.includes(id) || elsewhere.includes(name)));
  const moves = sheet.moves.filter((move) => !echoes.some(({ id }) => id === move));
  return {
    Traits: traitsOf(now, sheet),
    Debilities: sheet.debilities.map(({ text }) => ({ text, passing: true })),
    Effects: [
      ...sheet.modifiers.map((modifier) => ({ text: modifierText(modifier, rules), passing: true })),
      ...sheet.holds.map(({ move, amount }) => ({ text: `${nameIn(rules.moves, move)}: ${rules.terms.hold} ${amount}`, passing: true })),
    ],
    Moves: moves.map((move) => ({ text: nameIn(rules.moves, move) })),
    Gear: sheet.gear.map((gear) => gearEntry(rules, gear)),
    Bonds: sheet.bonds.map((bond) => ({ label: otherName(now, bond.with), text: bond.text, bond })),
    Relations: sheet.relations.map((text) => ({ text })),
    Gained: sheet.advancements.flatMap((taken) => (taken.stat || taken.move || taken.class ? [] : { text: advancementText(rules, taken) })),
  };
}

/**
 * The attributes that are not one number: the other types, and pairs.
 * @param {Snapshot} now
 * @param {Sheet} sheet
 * @returns {Entry[]}
 */
function traitsOf(now, sheet) {
  const { rules } = now;
  return [
    ...attributesOf(rules, sheet, "character")
      .filter(({ type }) => type !== "number")
      .map((attribute) => ({ attribute, label: attribute.name, text: attributeText(rules, attribute, sheet.attributes[attribute.id]) })),
    ...attributesOf(rules, sheet, "pair").flatMap((attribute) =>
      Object.entries(pairsIn(sheet.attributes, attribute)).map(([towards, value]) => ({
        attribute,
        towards,
        label: `${attribute.name} (${otherName(now, towards)})`,
        text: attributeText(rules, attribute, value),
      })),
    ),
  ].filter(({ text }) => text);
}

/**
 * The sheet's single values, as label and text.
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @returns {Map<string, string>}
 */
const valuesOf = (rules, sheet) =>
  new Map([
    ["Name", sheet.name],
    ["Pronouns", sheet.pronouns ?? "none"],
    ["Class", sheet.class ? nameIn(rules.classes, sheet.class) : "none"],
    ["Status", titled(sheet.status)],
    ["Level", `${sheet.level}`],
    ["Saved level", `${sheet.saved_level}`],
    [capitalised(rules.terms.xp), `${sheet.xp}`],
    [capitalised(rules.terms.health), `${sheet.health.current} of ${sheet.health.max}`],
    [`Masked ${rules.terms.harm}`, `${sheet.health.masked}`],
    [capitalised(rules.terms.armour), `${sheet.armour}`],
    [capitalised(rules.terms.barter), `${sheet.barter}`],
    ["Deaths", `${sheet.deaths}`],
    ["Place", sheet.place ?? "nowhere"],
    ["Last town", sheet.last_town ?? "none"],
    ["Outfit", sheet.outfit || "none"],
    ["Description", sheet.description || "none"],
    ...Object.entries(sheet.stats).map(([id, value]) => pair(nameIn(rules.stats, id), signed(value))),
    ...sheet.meters.map(({ id, current }) => pair(nameIn(rules.meters, id), `${current}`)),
    ...numbersOf(rules, sheet).map(({ id, name }) => pair(name, `${sheet.attributes[id]}`)),
  ]);

/** @type {(label: string, text: string) => [string, string]} */
const pair = (label, text) => [label, text];

/**
 * What is left of `list` once each of `others` has taken away one equal entry.
 * @template T
 * @param {T[]} list
 * @param {T[]} others
 * @param {(entry: T) => unknown} [key] What makes two entries equal.
 */
export function without(list, others, key = (entry) => entry) {
  const unmatched = others.map(key);
  return list.filter((entry) => {
    const index = unmatched.indexOf(key(entry));
    if (index >= 0) unmatched.splice(index, 1);
    return index < 0;
  });
}

/**
 * @param {Snapshot} now
 * @param {Sheet} before
 * @param {Sheet} after
 * @returns {{ label: string, gone: string[], come: string[] }[]}
 */
export function differences(now, before, after) {
  const { rules } = now;
  const [oldValues, newValues] = [valuesOf(rules, before), valuesOf(rules, after)];
  // A card lists only the advancements that show nowhere else.
  /** @type {Record<string, Entry[]>[]} */
  const [oldLists, newLists] = [before, after].map((sheet) => ({
    ...listsOf(now, sheet),
    Gained: [],
    Growth: sheet.advancements.map((taken) => ({ label: `Level ${taken.level}`, text: advancementText(rules, taken) })),
  }));
  // An optional number is on only one of the sheets if it is 0 on the other.
  const values = [...new Set([...newValues.keys(), ...oldValues.keys()])]
    .filter((label) => newValues.get(label) !== oldValues.get(label))
    .map((label) => ({ label, gone: [oldValues.get(label) ?? "none"], come: [newValues.get(label) ?? "none"] }));
  const lists = Object.keys(newLists).map((label) => {
    const [old, fresh] = [oldLists, newLists].map((lists) => lists[label].map(entryText));
    return { label, gone: without(old, fresh), come: without(fresh, old) };
  });
  return [...values, ...lists.filter(({ gone, come }) => gone.length + come.length > 0)];
}
