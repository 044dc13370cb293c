// A game's own attributes, on a sheet or on the campaign.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { AttributeRule, Rules, Sheet } from "../types.js" */
import { titled } from "../ui/words.js";

/**
 * The rules of those that the holder has, in the game's order.
 * @param {Rules} rules
 * @param {Pick<Sheet, "attributes">} holder
 * @param {AttributeRule["per"]} per
 */
export const attributesOf = (rules, holder, per) =>
  rules.attributes.filter((rule) => rule.per === per && rule.id in holder.attributes);

/** @type {(rule: AttributeRule, class_?: string | null) => boolean} */
export const isForClass = ({ classes }, class_) => classes.length === 0 || classes.includes(class_ ?? "");

/**
 * The rules of the optional ones that the holder leaves out, because they are blank.
 * @param {Rules} rules
 * @param {Pick<Sheet, "attributes"> & Partial<Pick<Sheet, "class">>} holder
 * @param {AttributeRule["per"]} per
 */
export const blanksOf = (rules, holder, per) =>
  rules.attributes.filter((rule) => rule.per === per && rule.optional && !(rule.id in holder.attributes) && isForClass(rule, holder.class));

/** @type {(rule: AttributeRule, isGm: boolean) => boolean} */
export const maySet = ({ derived, edited_by, visibility }, isGm) =>
  !derived && (isGm || (edited_by === "player" && visibility === "table"));

/**
 * Empty for a value that is not set.
 * @param {AttributeRule} rule
 * @param {unknown} value
 */
export function attributeText({ type }, value) {
  if (Array.isArray(value)) return value.map(titled).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "";
  return type === "one-of" ? titled(`${value ?? ""}`) : `${value ?? ""}`;
}

/**
 * A line for each of a sheet's attributes that is not one number: the other types, and pairs.
 * @param {Snapshot} now
 * @param {Sheet} sheet
 */
export function traitsOf({ rules, sheets, npcs }, sheet) {
  /** @type {(label: string, text: string) => string[]} */
  const line = (label, text) => (text ? [`${label}: ${text}`] : []);
  const nameOf = (/** @type {string} */ id) => [...sheets, ...npcs].find((each) => each.id === id)?.name ?? "someone";
  return [
    ...attributesOf(rules, sheet, "character")
      .filter(({ type }) => type !== "number")
      .flatMap((rule) => line(rule.name, attributeText(rule, sheet.attributes[rule.id]))),
    ...attributesOf(rules, sheet, "pair").flatMap((rule) =>
      Object.entries(sheet.attributes[rule.id] ?? {}).flatMap(([other, value]) =>
        line(`${rule.name} (${nameOf(other)})`, attributeText(rule, value)),
      ),
    ),
  ];
}

/** @type {(rules: Rules, sheet: Sheet) => AttributeRule[]} */
export const numbersOf = (rules, sheet) => attributesOf(rules, sheet, "character").filter(({ type }) => type === "number");
