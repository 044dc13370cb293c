// The attributes of the campaign or of an NPC, each with what changes it.
/** @import { Table } from "../state/table.js" */
/** @import { AttributeRule } from "../types.js" */
/** @import { Owner } from "./values.js" */
import { changeAttribute, mayChange } from "../forms/attributes.js";
import { button, secretBadge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notchedBar } from "./bar.js";
import { attributeText, isTrack, ownerOf } from "./values.js";

/**
 * False if there is nothing to show or to set.
 * @param {Table} table
 * @param {string} [npcId] Without one, the campaign's.
 */
export function attributeList(table, npcId) {
  const owner = ownerOf(table.now, npcId);
  if (!owner) return false;
  const shown = owner.rules.filter(({ id }) => id in owner.values);
  const hasBlanks = owner.rules.some((rule) => !shown.includes(rule) && mayChange(table, rule));
  return (
    (shown.length > 0 || hasBlanks) &&
    h("ul.attributes",
      shown.map((rule) => attributeRow(table, owner, rule)),
      hasBlanks && h("li.blanks", button("Set an attribute", () => changeAttribute(table, npcId), { class: "quiet" })),
    )
  );
}

/**
 * @param {Table} table
 * @param {Owner} owner
 * @param {AttributeRule} rule
 */
function attributeRow(table, owner, rule) {
  const [value, bounds] = [owner.values[rule.id], owner.boundsOf(rule)];
  const text = attributeText(table.now.rules, rule, value) || (rule.type === "flag" ? "No" : "None");
  const max = isTrack(rule, bounds) && bounds.max;
  const change = () => changeAttribute(table, owner.id, { id: rule.id });
  return h("li", { key: rule.id },
    h("div", h("strong", rule.name), " ", secretBadge(rule), " ", h("span.value", text, max && ` / ${max}`)),
    mayChange(table, rule) &&
      h("div.actions",
        rule.type === "number" && steppers(table, owner, rule),
        button("Change", change, { class: "quiet", "aria-label": `Change: ${rule.name}` }),
      ),
    max && notchedBar(Number(value), max, bounds.min),
    rule.text && h("small", rule.text),
  );
}

/**
 * One down and one up. At a bound the button stays in its place, and does nothing. An optional
 * number has none, since at 0 it goes and another would slide under the pointer.
 * @param {Table} table
 * @param {Owner} owner
 * @param {AttributeRule} rule
 */
export function steppers(table, owner, rule) {
  const { min, max } = owner.boundsOf(rule);
  /** @type {(label: string, verb: string, by: number, bound: number | null) => Element} */
  const step = (label, verb, by, bound) =>
    button(label, () => table.command(`${owner.path}/${rule.id}`, { by }), {
      class: "quiet step",
      "aria-label": `${verb} ${rule.name}`,
      off: owner.values[rule.id] === bound,
    });
  return !rule.optional && [step("−", "Lower", -1, min), step("+", "Raise", 1, max)];
}
