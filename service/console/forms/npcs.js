// NPCs: adding them, by hand or from the rules' templates, changing them and harming them.
/** @import { Table } from "../state/table.js" */
/** @import { Npc } from "../story/things.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Rules } from "../types.js" */
import { nameOf, pathOf } from "../story/things.js";
import { fightingFacts } from "../story/wording.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { checkField, folded, numberField, proseField, row, secretField, selectField, textField } from "../ui/fields.js";
import { capitalised, dotted } from "../ui/words.js";
import { attributeField, attributeValues } from "./attributes.js";
import { blowFields, blowValues } from "./health.js";
import { askAboutThing, save } from "./things.js";

/** @typedef {(table: Table, opened: Npc) => Promise<unknown>} NpcForm */

const YES_OR_NO = [{ id: "true", name: "Yes" }, { id: "false", name: "No" }];

/**
 * @param {Rules["terms"]} terms
 * @param {Partial<Omit<Npc, "attributes">>} npc Or its template.
 */
const fightingFields = (terms, { health, armour, damage }) => [
  numberField(capitalised(terms.health), "health", { min: 0, value: health, placeholder: "Not tracked" }),
  numberField(capitalised(terms.armour), "armour", { min: 0, value: armour || null }),
  textField("Deals", "damage", { value: damage, maxlength: 100, placeholder: "2, or 1d8+1" }),
];

/** @type {(terms: Rules["terms"], npc: Partial<Omit<Npc, "attributes">>) => Element[]} */
const rareFields = (terms, { pronouns, tags, piercing, saving_throw, ignores_armour, minor }) => [
  row(
    textField("Pronouns", "pronouns", { value: pronouns, placeholder: "she/her" }),
    selectField("Minor, in recaps", "minor", YES_OR_NO, { blank: "If numbered", value: `${minor}` }),
  ),
  textField("Tags, with commas between", "tags", { value: tags?.join(", "), maxlength: 10_000 }),
  row(
    numberField("Piercing", "piercing", { min: 0, value: piercing || null }),
    numberField("Saving throw", "saving_throw", { value: saving_throw }),
  ),
  checkField(`Their blows ignore ${terms.armour}`, "ignores_armour", { checked: ignores_armour }),
];

/**
 * @param {Answers} answers
 * @param {string[]} [oldTags] One may have a comma in it, so they are kept unless the text changed.
 */
function npcValues(answers, oldTags = []) {
  const [tags, minor] = [answers.text("tags") ?? "", answers.text("minor")];
  return {
    name: answers.text("name"),
    description: answers.text("description") ?? "",
    pronouns: answers.text("pronouns") ?? null,
    minor: minor ? minor === "true" : null,
    health: answers.number("health") ?? null,
    armour: answers.number("armour") ?? 0,
    damage: answers.text("damage") ?? null,
    piercing: answers.number("piercing") ?? 0,
    ignores_armour: answers.checked("ignores_armour"),
    saving_throw: answers.number("saving_throw") ?? null,
    tags: tags === oldTags.join(", ") ? oldTags : tags.split(",").map((each) => each.trim()).filter(Boolean),
  };
}

/**
 * More goblins carry on from the last one's number. Public ones count no secret ones, whom the
 * gap in the numbers would give away.
 * @param {Table} table
 * @param {Answers} answers
 */
function firstNumber(table, answers) {
  const stem = `${answers.text("name")} `;
  const numbers = table.now.npcs
    .filter(({ name, visibility }) => name.startsWith(stem) && ["table", answers.visibility].includes(visibility))
    .map(({ name }) => name.slice(stem.length))
    .filter((rest) => /^\d{1,4}$/.test(rest));
  const next = Math.max(0, ...numbers.map(Number)) + 1;
  return next > 1 || (answers.number("count") ?? 1) > 1 ? next : undefined;
}

/** @param {Table} table */
export function addNpc(table) {
  const templateOf = (/** @type {Answers} */ answers) => table.now.rules.npcs.find(({ id }) => id === answers.text("template"));
  const attributes = () => table.now.rules.attributes.filter(({ per, derived }) => per === "npc" && !derived);

  /** @param {Answers} answers */
  function body(answers) {
    const { terms, npcs: templates } = table.now.rules;
    const template = templateOf(answers);
    const [name, count, first] = [answers.text("name"), answers.number("count") ?? 1, firstNumber(table, answers)];
    return [
      templates.length > 0 &&
        selectField("From the rules", "template", templates.toSorted((a, b) => a.name.localeCompare(b.name)), { blank: "Someone of your own" }),
      template?.text && hint(template.text),
      row(
        textField("Name", "name", { required: true, value: template?.name }),
        numberField("How many", "count", { min: 1, max: 50, value: 1, required: true }),
      ),
      name && first && hint(count > 1 ? `They will be ${name} ${first} to ${name} ${first + count - 1}.` : `This will be ${name} ${first}.`),
      row(fightingFields(terms, template ?? {})),
      proseField("Description", "description", { rows: 2 }),
      secretField(),
      folded("More about them", rareFields(terms, template ?? {})),
      attributes().length > 0 && folded("Attributes", row(attributes().map((rule) => attributeField(table.now.rules, rule)))),
    ];
  }

  return ask({
    title: "New NPC",
    confirm: "Add",
    body,
    submit: (answers) =>
      table.command("npcs", {
        ...npcValues(answers, templateOf(answers)?.tags),
        template: answers.text("template"),
        count: answers.number("count"),
        first_number: firstNumber(table, answers),
        attributes: attributeValues(attributes(), answers),
        visibility: answers.visibility,
      }),
  });
}

/** @type {NpcForm} */
export function editNpc(table, opened) {
  const { terms } = table.now.rules;
  return askAboutThing(table, opened, {
    title: (npc) => `Edit ${nameOf(npc)}`,
    confirm: "Save",
    body: (npc) => [
      textField("Name", "name", { required: true, value: npc.name }),
      proseField("Description", "description", { value: npc.description }),
      npc.visibility === "table" && hint("The table reads this. Keep what they must not know in a secret note."),
      row(fightingFields(terms, npc)),
      row(
        npc.health !== null && numberField(`Full ${terms.health}`, "max_health", { min: 0, value: npc.max_health }),
        numberField(`Extra ${terms.harm} from each blow`, "exposed", { min: -100, max: 100, value: npc.exposed || null }),
      ),
      rareFields(terms, npc),
    ],
    submit: (npc, answers) =>
      save(table, npc, {
        ...npcValues(answers, npc.tags),
        max_health: answers.number("max_health"),
        exposed: answers.number("exposed") ?? 0,
      }),
  });
}

/** @type {NpcForm} */
export function harmNpc(table, opened) {
  const { terms } = table.now.rules;
  return askAboutThing(table, opened, {
    title: (npc) => `${nameOf(npc)} takes ${terms.harm}`,
    confirm: `Take ${terms.harm}`,
    body: (npc) => [
      hint(dotted(`${capitalised(terms.health)} ${npc.health} of ${npc.max_health}`, ...fightingFacts(terms, npc))),
      blowFields(terms),
    ],
    obsolete: (npc) => !npc.health && `${nameOf(npc)} has no ${terms.health} left to lose.`,
    submit: (npc, answers) => table.command(`${pathOf(npc)}/harm`, blowValues(answers)),
  });
}
