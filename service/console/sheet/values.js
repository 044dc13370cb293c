// A game's own attributes: who has which, who may change them, and how their values read.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { AttributeRule, Rules, Schemas, Sheet } from "../types.js" */
import { nameIn } from "../ui/words.js";

/**
 * A character, an NPC or the campaign. `path` leads from the campaign to its attributes.
 * @typedef {object} Owner
 * @property {string} [id] The campaign has none.
 * @property {string} [name]
 * @property {string} path
 * @property {AttributeRule[]} rules All that it can have, blank or not, in the game's order.
 * @property {Sheet["attributes"]} values
 * @property {(rule: AttributeRule) => Schemas["Bounds"]} boundsOf
 */

/**
 * @param {Snapshot} now
 * @param {string} [id] A character's or an NPC's. Without one, the campaign.
 * @returns {Owner | undefined}
 */
export function ownerOf({ rules, campaign, sheets, npcs }, id) {
  const ofKind = (/** @type {string} */ kind) => rules.attributes.filter(({ per }) => per === kind);
  if (!id) return owner("attributes", ofKind("campaign"), campaign);
  const [sheet, npc] = [sheets.find((each) => each.id === id), npcs.find((each) => each.id === id)];
  if (sheet) return { id, name: sheet.name, ...owner(`characters/${id}/attributes`, attributesFor(rules, sheet.class), sheet) };
  return npc && { id, name: npc.name, ...owner(`npcs/${id}/attributes`, ofKind("npc"), npc) };
}

/** @type {(path: string, rules: AttributeRule[], thing: Pick<Sheet, "attributes"> & Partial<Pick<Sheet, "attribute_bounds">>) => Owner} */
const owner = (path, rules, { attributes, attribute_bounds }) => ({
  path,
  rules,
  values: attributes,
  boundsOf: (rule) => attribute_bounds?.[rule.id] ?? fixedBounds(rule),
});

/** Without those that are expressions, which only the server can work out. @param {AttributeRule} rule */
export const fixedBounds = ({ min, max }) => ({
  min: typeof min === "number" ? min : null,
  max: typeof max === "number" ? max : null,
});

/** What a character of this class can have, pairs included. @type {(rules: Rules, class_?: string | null) => AttributeRule[]} */
export const attributesFor = (rules, class_) =>
  rules.attributes.filter(
    ({ per, classes }) => ["character", "pair"].includes(per) && (classes.length === 0 || classes.includes(class_ ?? "")),
  );

/** Those that are on the sheet. @type {(rules: Rules, sheet: Sheet, per: "character" | "pair") => AttributeRule[]} */
export const attributesOf = (rules, sheet, per) => rules.attributes.filter((rule) => rule.per === per && rule.id in sheet.attributes);

/** @type {(rules: Rules, sheet: Sheet) => AttributeRule[]} */
export const numbersOf = (rules, sheet) => attributesOf(rules, sheet, "character").filter(({ type }) => type === "number");

/** @type {(rule: AttributeRule, isGm: boolean) => boolean} */
export const maySet = ({ derived, edited_by, visibility }, isGm) =>
  !derived && (isGm || (edited_by === "player" && visibility === "table"));

/** Whether a number is drawn as a bar that fills. @type {(rule: AttributeRule, bounds: Partial<Schemas["Bounds"]>) => boolean} */
export const isTrack = ({ type, display }, { min, max }) =>
  type === "number" && (max ?? 0) > 0 && (display ? ["track", "clock"].includes(display) : (min ?? 0) >= 0);

/** An option is often the id of something that has a name, such as a spell. @type {(rules: Rules, id: string) => string} */
export const optionName = ({ stats, attributes, moves, items, classes }, id) =>
  nameIn([...stats, ...moves, ...items, ...classes, ...attributes], id);

/**
 * Empty for a value that is not set.
 * @param {Rules} rules
 * @param {AttributeRule} rule
 * @param {unknown} value
 */
export function attributeText(rules, { type }, value) {
  if (Array.isArray(value)) return value.map((id) => optionName(rules, id)).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "";
  return type === "one-of" && value ? optionName(rules, `${value}`) : `${value ?? ""}`;
}

/** A pair's values, by the other's id. @type {(values: Sheet["attributes"], rule: AttributeRule) => Record<string, unknown>} */
export const pairsIn = (values, { id }) => /** @type {Record<string, unknown>} */ (values[id] ?? {});

/** @type {(now: Pick<Snapshot, "sheets" | "npcs">, id: string) => string} */
export const otherName = ({ sheets, npcs }, id) => [...sheets, ...npcs].find((each) => each.id === id)?.name ?? "Someone who has gone";
