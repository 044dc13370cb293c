// Harm, healing, debilities and death.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules, Schemas, Sheet } from "../types.js" */
/** @import { SheetForm } from "./following.js" */
import { Refusal } from "../api/client.js";
import { modifierText } from "../sheet/facts.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, diceField, folded, numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { capitalised, dotted, nameIn, titled, withArticle } from "../ui/words.js";
import { effectDiceField } from "./dice.js";
import { askAbout, isLiving, unlessLiving } from "./following.js";
import { tellOf } from "./receipts.js";

/** No id has a space. */
const UNLISTED = "something else";

/**
 * A blow is the same for a character and an NPC.
 * @param {Rules["terms"]} terms
 * @param {string | null} [usual] What it deals if no amount is given.
 */
export const blowFields = (terms, usual) => [
  row(
    textField(capitalised(terms.harm), "amount", { required: !usual, placeholder: usual ? `Blank: ${usual}` : "3, or 1d10+4" }),
    numberField("Piercing", "piercing", { min: 0 }),
  ),
  textField("From what", "source"),
  checkField(`Ignores ${terms.armour}`, "ignores_armour"),
];

/** @param {Answers} answers */
export function blowValues(answers) {
  const amount = answers.text("amount");
  if (amount && !/^\d+$|\dd|d[\d%]/i.test(amount)) {
    throw new Refusal({ detail: "Write it as a number, like 3, or as dice, like 1d10+4." });
  }
  return {
    ...(/^\d+$/.test(amount ?? "") ? { amount: Number(amount) } : { roll: amount }),
    dice: answers.dice("dice"),
    piercing: answers.number("piercing"),
    ignores_armour: answers.checked("ignores_armour"),
    source: answers.text("source"),
  };
}

/** @type {(rules: Rules, sheet: Sheet) => string} */
const healthText = ({ terms }, { health, armour }) => `${capitalised(terms.health)} ${health.current} of ${health.max}, ${terms.armour} ${armour}.`;

/**
 * The blow's fields, with those that only harm to a character has.
 * @param {Table} table
 * @param {Answers} answers
 * @param {boolean} [toNpcs] Whether an NPC is among those hit.
 */
function harmFields(table, answers, toNpcs = false) {
  const { rules, npcs } = table.now;
  const attackers = toNpcs ? [] : npcs.filter(({ damage, health }) => damage && health !== 0);
  const usual = attackers.find(({ id }) => id === answers.text("from"))?.damage;
  const situations = rules.situations.map(({ id, text }) => ({ id, name: text || titled(id) }));
  const dealers = attackers.map(({ id, name, damage }) => ({ id, name: `${name} (${damage})` }));
  return [
    blowFields(rules.terms, usual),
    dealers.length > 0 && selectField("Dealt by", "from", dealers, { blank: "Nobody listed" }),
    table.mayEnterDice && /d/i.test(answers.text("amount") ?? usual ?? "") && diceField("Table dice", "dice"),
    situations.length > 0 && folded("Situations", pickField("True just now", "situations", situations)),
  ];
}

/** @param {Answers} answers */
const harmValues = (answers) => ({ ...blowValues(answers), from: answers.text("from"), situations: answers.list("situations") });

/** @type {(table: Table, sheet: Sheet) => Promise<void>} */
export async function takeHarm(table, sheet) {
  const { rules } = table.now;
  tellOf(await askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} takes ${rules.terms.harm}`,
    confirm: `Take ${rules.terms.harm}`,
    body: (answers) => [hint(healthText(rules, sheet)), harmFields(table, answers), table.mayEnterDice && folded("More dice", effectDiceField(table))],
    submit: (answers) => table.command(`characters/${sheet.id}/harm`, { ...harmValues(answers), effect_dice: answers.dice("effect_dice") }),
  })));
}

/** One command, so that one undo takes it all back. @param {Table} table */
export async function harmSeveral(table) {
  const { rules } = table.now;
  const { harm } = rules.terms;
  const characters = () => table.now.sheets.filter((sheet) => rules.health && table.mayActFor(sheet.id) && isLiving(sheet));
  // One who falls while this is open keeps their place in it.
  const fallen = table.now.npcs.filter(({ health }) => health === 0).map(({ id }) => id);
  const npcs = () => table.now.npcs.filter(({ id, health }) => health || (health === 0 && !fallen.includes(id)));
  /** @param {Schemas["Npc"]} npc */
  const withHealth = ({ id, name, health }) => ({ id, name: dotted(name, health ? `${health} left` : "down") });
  tellOf(await ask({
    title: `${capitalised(harm)} to several`,
    confirm: `Deal ${harm}`,
    body: (answers) => [
      pickField("Characters", "characters", characters()),
      pickField("NPCs", "npcs", npcs().map(withHealth)),
      harmFields(table, answers, answers.checked("npcs")),
      hint(`Each has their own ${rules.terms.armour}, and Scribe rolls any dice afresh for each. For one roll, enter its total.`),
    ],
    submit: (answers) => {
      const steps = [
        ...answers.list("characters").map((id) => ({ path: `characters/${id}/harm`, body: harmValues(answers) })),
        ...answers.list("npcs").map((id) => ({ path: `npcs/${id}/harm`, body: blowValues(answers) })),
      ];
      if (steps.length === 0) throw new Refusal({ detail: "Tick everyone who is hit." });
      return table.command("batches", { steps });
    },
  }));
}

/** @type {SheetForm} */
export const heal = (table, sheet) =>
  askAbout(table, sheet, (sheet) => {
    const missing = sheet.health.max - sheet.health.current;
    return {
      title: `${sheet.name} heals`,
      confirm: "Heal",
      body: (answers) => [
        hint(healthText(table.now.rules, sheet)),
        numberField("Amount", "amount", { min: 1, required: true, disabled: answers.checked("fully") }),
        missing > 0 && checkField("All of it", "fully"),
      ],
      submit: (answers) => table.command(`characters/${sheet.id}/healing`, { amount: answers.number("amount") ?? missing }),
    };
  });

/** @type {SheetForm} */
export function returnMaskedHarm(table, sheet) {
  const { harm, armour } = table.now.rules.terms;
  return askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name}'s wounds reopen`,
    confirm: "Reopen them",
    grave: true,
    body: () => h("p", `${sheet.health.masked} ${harm} that was only patched comes back, whatever their ${armour}.`),
    submit: () => table.command(`characters/${sheet.id}/masked-harm/return`),
  }), (sheet) => unlessLiving(sheet) || (sheet.health.masked === 0 && `${sheet.name} has no patched wounds.`));
}

/** @type {SheetForm} */
export const markDebility = (table, sheet) =>
  askAbout(table, sheet, (sheet) => {
    const { terms, debilities } = table.now.rules;
    const unmarked = debilities.filter(({ id }) => !sheet.debilities.some((marked) => marked.id === id));
    const options = [...unmarked, { id: UNLISTED, name: "Something else" }];
    const isUnlisted = (/** @type {Answers} */ answers) => unmarked.length === 0 || answers.text("debility") === UNLISTED;
    return {
      title: `${sheet.name} marks ${withArticle(terms.debility)}`,
      confirm: "Mark",
      body: (answers) => [
        unmarked.length > 0 && selectField(capitalised(terms.debility), "debility", options, { required: true, blank: "Choose…" }),
        isUnlisted(answers) && textField("What ails them", "text", { required: true }),
        checkField("It is lasting", "lasting", { text: "A move that clears them all leaves this one." }),
      ],
      submit: (answers) =>
        table.command(`characters/${sheet.id}/debilities`, {
          ...(isUnlisted(answers) ? { text: answers.text("text") } : { debility: answers.text("debility") }),
          lasting: answers.checked("lasting"),
        }),
    };
  });

/** Each id is the path that clears it. @type {(rules: Rules, sheet: Sheet) => { id: string, name: string }[]} */
export const conditionsOf = (rules, { debilities, modifiers, holds }) => [
  ...debilities.map(({ id, text }) => ({ id: `debilities/${id}`, name: text })),
  ...modifiers.map((modifier) => ({ id: `modifiers/${modifier.id}`, name: modifierText(modifier, rules) })),
  ...holds.map(({ move, amount }) => ({ id: `holds/${move}`, name: `${nameIn(rules.moves, move)}: ${rules.terms.hold} ${amount}` })),
];

/** @type {SheetForm} */
export const clearCondition = (table, sheet) =>
  askAbout(table, sheet, (sheet) => ({
    title: `Clear one of ${sheet.name}'s conditions`,
    confirm: "Clear",
    body: () => pickField("Condition", "path", conditionsOf(table.now.rules, sheet), { one: true }),
    submit: (answers) => table.command(`characters/${sheet.id}/${answers.text("path")}`, undefined, "DELETE"),
  }), (sheet) => unlessLiving(sheet) || (conditionsOf(table.now.rules, sheet).length === 0 && `${sheet.name} has nothing left to clear.`));

/** @type {SheetForm} */
export const die = (table, sheet) =>
  askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} dies`,
    confirm: "Record the death",
    grave: true,
    body: () => [
      hint(sheet.saved_level === null ? "In this game death is final." : `They can respawn at level ${sheet.saved_level}.`),
      textField("Cause", "cause"),
    ],
    submit: (answers) => table.command(`characters/${sheet.id}/death`, { cause: answers.text("cause") }),
  }));
