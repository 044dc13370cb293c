// Writing, rewriting and erasing bonds, and proposing that one is resolved.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, Sheet } from "../types.js" */
/** @import { PartForm, SheetForm } from "./following.js" */
import { otherName } from "../sheet/values.js";
import { actions, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { proseField, selectField, textField } from "../ui/fields.js";
import { askAbout, askAboutPart, edited } from "./following.js";

/** @typedef {Schemas["Bond"]} Bond */
/** @typedef {(table: Table, sheet: Sheet, bond: Bond) => Promise<unknown>} BondForm */

/** @type {(table: Table, sheet: Sheet, partner?: string) => Element} */
function withField(table, sheet, partner) {
  const others = table.now.sheets.filter(({ id }) => id !== sheet.id);
  return selectField("With", "with", others, { blank: "Pick someone", required: true, value: partner ?? (others.length === 1 ? others[0].id : null) });
}

/** @type {SheetForm} */
export const writeBond = (table, sheet) =>
  askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} writes a bond`,
    confirm: "Write",
    body: () => [withField(table, sheet), textField("Bond", "text", { required: true, maxlength: 10_000 })],
    submit: (answers) => table.command(`characters/${sheet.id}/bonds`, { with: answers.text("with"), text: answers.text("text") }),
  }));

/** @type {(table: Table, sheet: Sheet, bond: Bond, formFor: PartForm<Bond>) => Promise<unknown>} */
const askAboutBond = (table, sheet, bond, formFor) => askAboutPart(table, sheet, "bonds", bond, "that bond", formFor);

/** @param {Bond} bond */
const quoted = ({ text }) => h("p.trigger", text);

/** What its owner can do with one bond. @type {BondForm} */
export const showBond = (table, sheet, bond) =>
  askAboutBond(table, sheet, bond, (sheet, bond) => ({
    title: `${sheet.name}'s bond: ${otherName(table.now, bond.with)}`,
    body(_, close) {
      /** @type {(label: string, form: BondForm, off?: boolean) => Element} */
      const offer = (label, form, off) => button(label, async () => (await form(table, sheet, bond)) && close(), { off });
      const obstacle = whyUnresolvable(table, bond);
      return [
        quoted(bond),
        actions(offer("Resolve", resolveBond, Boolean(obstacle)), offer("Rewrite", rewriteBond), offer("Erase", eraseBond)),
        obstacle && hint(obstacle),
      ];
    },
  }));

/** @type {(table: Table, bond: Bond) => string | false} */
function whyUnresolvable({ now: { campaign, sheets, pending } }, bond) {
  if (!sheets.some(({ id }) => id === bond.with)) return "A bond with someone who has gone cannot be resolved.";
  if (pending.some((each) => each.kind !== "choice" && each.bond.id === bond.id)) return "Resolving it waits for the other's answer.";
  return !campaign.session && "Bonds are resolved during a session.";
}

/** @type {BondForm} */
const resolveBond = (table, sheet, bond) =>
  askAboutBond(table, sheet, bond, (sheet, bond, path) => ({
    title: `${sheet.name} resolves a bond`,
    confirm: "Propose",
    body: (answers) => [
      quoted(bond),
      textField("A new bond in its place, if any", "text", { maxlength: 10_000 }),
      answers.text("text") && withField(table, sheet, bond.with),
      hint(`${otherName(table.now, bond.with)}'s player is asked to agree.`),
    ],
    submit(answers) {
      const text = answers.text("text");
      return table.command(`${path}/resolution`, { new_bond: text && { with: answers.text("with"), text } });
    },
  }));

/** @type {BondForm} */
const rewriteBond = (table, sheet, opened) =>
  askAboutBond(table, sheet, opened, (sheet, _, path) => ({
    title: `${sheet.name} rewrites a bond`,
    confirm: "Save",
    body: () => [withField(table, sheet, opened.with), proseField("Bond", "text", { value: opened.text, required: true })],
    submit: (answers) => table.command(path, edited(opened, { with: answers.text("with"), text: answers.text("text") }), "PATCH"),
  }));

/** @type {BondForm} */
const eraseBond = (table, sheet, bond) =>
  askAboutBond(table, sheet, bond, (_, bond, path) => ({
    title: "Erase this bond?",
    confirm: "Erase",
    grave: true,
    body: () => [quoted(bond), hint(`Erasing a bond earns no ${table.now.rules.terms.xp}.`)],
    submit: () => table.command(path, undefined, "DELETE"),
  }));
