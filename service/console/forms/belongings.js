// Barter and gear: gaining, using, editing, giving and dropping.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Schemas, Sheet } from "../types.js" */
/** @import { SheetForm } from "./following.js" */
import { gearFacts, gearText } from "../sheet/facts.js";
import { actions, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { checkField, folded, numberField, proseField, row, selectField, textField } from "../ui/fields.js";
import { capitalised, counted, dotted, titled } from "../ui/words.js";
import { askAbout, askAboutPart, edited, isLiving } from "./following.js";
import { makeMove } from "./moves.js";

/** @typedef {Schemas["Gear"]} Gear */

/** Those to whom this character can hand something. @type {(table: Table, sheet: Sheet) => Sheet[]} */
export const receiversOf = (table, sheet) => table.now.sheets.filter((each) => each.id !== sheet.id && isLiving(each));

/** @type {(table: Table, sheet: Sheet) => Element} */
function receiverField(table, sheet) {
  const receivers = receiversOf(table, sheet);
  return selectField("To", "to", receivers, { blank: receivers.length === 1 ? "" : "Pick someone", required: true });
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} [meter] Barter and meters take the same request.
 */
export function adjust(table, sheet, meter) {
  const { meters, terms } = table.now.rules;
  const name = meters.find(({ id }) => id === meter)?.name ?? capitalised(terms.barter);
  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name}: ${name}`,
    confirm: "Change",
    body: () => [
      hint(`Now ${sheet.meters.find(({ id }) => id === meter)?.current ?? sheet.barter}`),
      numberField("Change by (negative to lower)", "amount", { required: true }),
      textField("Why", "reason"),
    ],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/${meter ? `meters/${meter}` : "barter"}`, {
        amount: answers.number("amount"),
        reason: answers.text("reason"),
      }),
  }));
}

/** @type {SheetForm} */
export const giveBarter = (table, sheet) =>
  askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} gives ${table.now.rules.terms.barter}`,
    confirm: "Give",
    body: () => [
      row(receiverField(table, sheet), numberField(`Amount, of ${sheet.barter}`, "amount", { min: 1, max: sheet.barter, required: true })),
      textField("Why", "reason"),
    ],
    submit: (answers) =>
      table.command(`characters/${sheet.id}/barter/give`, {
        to: answers.text("to"),
        amount: answers.number("amount"),
        reason: answers.text("reason"),
      }),
  }));

/** @type {SheetForm} */
export function addGear(table, sheet) {
  const { rules } = table.now;
  const itemIn = (/** @type {Answers} */ answers) => rules.items.find(({ id }) => id === answers.text("item"));
  const usualPrice = (/** @type {Answers} */ answers) => (itemIn(answers)?.price ?? 0) * (answers.number("quantity") ?? 1);
  const items = rules.items.toSorted((a, b) => a.name.localeCompare(b.name));
  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} gains gear`,
    confirm: "Add",
    body(answers) {
      const [item, usual] = [itemIn(answers), usualPrice(answers)];
      return [
        items.length > 0 && selectField("Item", "item", items, { blank: "Something else" }),
        item ? [item.text && hint(item.text), tagFields(item, "tags")] : textField("Name", "name", { required: true }),
        row(
          numberField("Quantity", "quantity", { min: 1, placeholder: 1 }),
          numberField(`${capitalised(rules.terms.barter)} paid, of ${sheet.barter}`, "price", {
            min: 0,
            placeholder: usual > 0 ? `Usually ${usual}` : 0,
          }),
        ),
        usual > 0 && hint(`Left blank, it costs ${usual}. Enter 0 if it was found or given.`),
        !item && detailFields(rules, {}),
      ];
    },
    submit: (answers) =>
      table.command(`characters/${sheet.id}/gear`, {
        ...(itemIn(answers) ? { item: answers.text("item"), tags: answers.list("tags") } : detailValues(answers)),
        quantity: answers.number("quantity"),
        price: answers.number("price") ?? usualPrice(answers),
      }),
  }));
}

/** @type {(item: Rules["items"][number], field: string) => Element[]} */
export const tagFields = ({ name, tag_choices }, field) =>
  tag_choices.map((tags) => selectField(`${name} is`, field, tags.map((tag) => ({ id: tag, name: titled(tag) }))));

/** @type {(rules: Rules, gear: Partial<Gear>) => Element[]} */
const detailFields = ({ terms }, gear) => [
  row(
    textField("Damage", "damage", { value: gear.damage, placeholder: "2, or 1d8+1" }),
    numberField(capitalised(terms.armour), "armour", { min: 0, value: gear.armour }),
    numberField("Uses", "uses", { min: 0, value: gear.uses }),
  ),
  proseField("Description", "description", { rows: 2, value: gear.description }),
  folded("Tags, weight and more",
    textField("Tags", "tags", { value: gear.tags?.join(", "), placeholder: "With commas between", maxlength: 10_000 }),
    row(
      numberField("Weight of one", "weight", { min: 0, value: gear.weight || null }),
      numberField("Uses in each new one", "uses_each", { min: 1, value: gear.uses_each }),
      numberField(`Fixed ${terms.harm}`, "harm", { min: 0, value: gear.harm }),
      numberField("Piercing", "piercing", { min: 0, value: gear.piercing || null }),
      numberField(`Extra ${terms.armour}, as of a shield`, "armour_bonus", { min: 0, value: gear.armour_bonus || null }),
    ),
    checkField(`Ignores ${terms.armour}`, "ignores_armour", { checked: gear.ignores_armour }),
  ),
];

/** @param {Answers} answers */
const detailValues = (answers) => ({
  name: answers.text("name"),
  damage: answers.text("damage") ?? null,
  armour: answers.number("armour") ?? null,
  uses: answers.number("uses") ?? null,
  description: answers.text("description") ?? "",
  tags: answers.text("tags")?.split(",").map((tag) => tag.trim()).filter(Boolean) ?? [],
  weight: answers.number("weight") ?? 0,
  uses_each: answers.number("uses_each"),
  harm: answers.number("harm") ?? null,
  piercing: answers.number("piercing") ?? 0,
  armour_bonus: answers.number("armour_bonus") ?? 0,
  ignores_armour: answers.checked("ignores_armour"),
});

/** @typedef {(table: Table, sheet: Sheet, gear: Gear) => Promise<unknown>} GearForm */

/** All about one piece of gear, and what its owner can do with it. @type {GearForm} */
export const showGear = (table, sheet, gear) =>
  askAboutPart(table, sheet, "gear", gear, gear.name, (sheet, gear, path) => ({
    title: `${sheet.name}: ${gear.name}`,
    body(_, close) {
      const { rules } = table.now;
      const item = rules.items.find(({ id }) => id === gear.item);
      const move = rules.moves.find(({ id, name }) => name === item?.name && sheet.moves.includes(id));
      const itsMove = move && (move.roll || move.outcome) && (async () => {
        close();
        await makeMove(table, sheet, move.id);
      });
      /** @type {(label: string, deed: () => Promise<unknown>, off?: boolean) => Element} */
      const offer = (label, deed, off) => button(label, async () => (await deed()) && close(), { off });
      const isWearable = gear.armour !== null || gear.armour_bonus > 0 || !gear.worn || hasStandingRules(item);
      const spent = gear.uses === 0 && !(gear.quantity > 1 && gear.uses_each);
      return [
        [dotted(...gearFacts(rules, gear, { full: true })), gear.description, item?.text || move?.text].map((text) => text && h("p.prose", text)),
        table.mayActFor(sheet.id) && isLiving(sheet) &&
          actions(
            // Its move takes what it costs, so to use it up by hand would only waste it.
            itsMove ? button("Use", itsMove, { class: "primary" }) : (gear.uses !== null || gear.quantity > 1) &&
              offer(gear.uses === null ? "Use one" : "Spend a use", () => table.command(`${path}/use`), spent),
            isWearable && offer(gear.worn ? "Take off" : "Put on", () => table.command(path, { worn: !gear.worn }, "PATCH")),
            offer("Edit", () => editGear(table, sheet, gear)),
            receiversOf(table, sheet).length > 0 && offer("Give", () => giveGear(table, sheet, gear)),
            offer("Drop", () => dropGear(table, sheet, gear)),
          ),
      ];
    },
  }), () => false);

/** They hold only while it is worn. @param {Rules["items"][number]} [item] */
const hasStandingRules = (item) => item !== undefined && item.passives.length + item.triggers.length + item.amend.length > 0;

/** @type {GearForm} */
const editGear = (table, sheet, opened) =>
  askAboutPart(table, sheet, "gear", opened, opened.name, (_, gear, path) => ({
    title: `Edit ${gear.name}`,
    confirm: "Save",
    body: () => [
      row(
        textField("Name", "name", { value: opened.name, required: true }),
        numberField("Quantity", "quantity", { value: opened.quantity, min: 1, required: true }),
      ),
      detailFields(table.now.rules, opened),
    ],
    submit: (answers) => table.command(path, edited(opened, { ...detailValues(answers), quantity: answers.number("quantity") }), "PATCH"),
  }));

/** @type {GearForm} */
const giveGear = (table, sheet, gear) =>
  askAboutPart(table, sheet, "gear", gear, gear.name, (sheet, { name, quantity }, path) => ({
    title: `${sheet.name} gives ${name}`,
    confirm: "Give",
    body: () => row(receiverField(table, sheet), quantity > 1 && numberField(`How many, of ${quantity}`, "quantity", { min: 1, max: quantity, required: true })),
    submit: (answers) => table.command(`${path}/give`, { to: answers.text("to"), quantity: answers.number("quantity") }),
  }));

/** @type {GearForm} */
const dropGear = (table, sheet, gear) =>
  askAboutPart(table, sheet, "gear", gear, gear.name, (sheet, gear, path) => ({
    title: `Drop ${gear.name}?`,
    confirm: "Drop",
    grave: true,
    body: () => [
      h("p", `${sheet.name} loses ${gearText(table.now.rules, gear)}.`),
      gear.quantity > 1 && hint(`All ${counted(gear.quantity, "piece")} go. To keep some, edit the quantity.`),
    ],
    submit: () => table.command(path, undefined, "DELETE"),
  }));
