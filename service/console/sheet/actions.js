// The buttons under a sheet. Each appears only when this member could use it on this character.
/** @import { Table } from "../state/table.js" */
/** @import { Sheet } from "../types.js" */
import { adjustAttribute } from "../forms/attributes.js";
import { addGear, adjust, handleGear } from "../forms/belongings.js";
import { resolveBond, writeBond } from "../forms/bonds.js";
import { spendHold } from "../forms/choices.js";
import { levelUp, markXp, respawn, restorersOf } from "../forms/growth.js";
import { clearCondition, die, heal, markDebility, takeHarm } from "../forms/health.js";
import { pickMove } from "../forms/moves.js";
import { assignPlayer } from "../forms/people.js";
import { actions, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, nameIn, withArticle } from "../ui/words.js";
import { attributesOf, blanksOf, maySet } from "./attributes.js";

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function sheetActions(table, sheet) {
  const { rules, campaign, sheets } = table.now;
  const mine = table.mayActFor(sheet.id);
  /**
   * @param {string} label
   * @param {(table: Table, sheet: Sheet) => unknown} form
   * @param {string} [tone]
   */
  const offer = (label, form, tone) => button(label, () => form(table, sheet), { class: tone });

  if (sheet.status === "dead") {
    const mayRespawn = rules.legacies && (mine || restorersOf(table).length > 0);
    return mayRespawn && h("footer", actions(offer("Respawn", respawn, "primary")));
  }
  if (!mine || sheet.status === "retired") return null;

  const active = sheet.status === "active";
  const mayLevel = active && rules.advancements.length > 0 && sheet.xp >= sheet.xp_to_level;
  const maySave = active && sheet.saved_level !== null && sheet.level > sheet.saved_level;
  const save = () => table.command(`characters/${sheet.id}/save-legacy`);
  const { terms } = rules;
  const barter = capitalised(terms.barter);
  const numbers = [attributesOf, blanksOf]
    .flatMap((listed) => [...listed(rules, sheet, "character"), ...listed(rules, sheet, "pair")])
    .filter((rule) => rule.type === "number" && maySet(rule, table.isGm));
  return h("footer",
    actions(
      mayLevel && offer("Level up", levelUp, "earned"),
      maySave && offer("Save legacy", save, "earned"),
      active &&
        sheet.holds.map(({ move }) =>
          offer(`Spend ${terms.hold}: ${nameIn(rules.moves, move)}`, () => spendHold(table, sheet, move), "earned"),
        ),
    ),
    actions(offer("Make a move", pickMove, "primary"), rules.health && [offer(capitalised(terms.harm), takeHarm), offer("Heal", heal)]),
    h("details",
      h("summary", "More"),
      actions(
        offer(`Mark ${terms.xp}`, markXp),
        offer(barter, () => adjust(table, sheet, barter, "barter")),
        rules.meters.map(({ id, name }) => offer(name, () => adjust(table, sheet, name, `meters/${id}`))),
        numbers.map((rule) => offer(rule.name, () => adjustAttribute(table, rule, sheet))),
        offer("Add gear", addGear),
        sheet.gear.length > 0 && offer("Use or drop gear", handleGear),
        rules.bonds && sheets.length > 1 && offer("Write a bond", writeBond),
        campaign.session && sheet.bonds.length > 0 && offer("Resolve a bond", resolveBond),
        offer(`Mark ${withArticle(terms.debility)}`, markDebility),
        sheet.debilities.length + sheet.modifiers.length > 0 && offer("Clear a condition", clearCondition),
        table.isGm && offer("Assign player", assignPlayer),
        offer("Die", die),
      ),
    ),
  );
}
