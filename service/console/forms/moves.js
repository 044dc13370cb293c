// Making a move: pick it, see its odds, roll, and read what came of it.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Move, Receipt, Schemas, Sheet } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { diceText, oddsBar, oddsLegend, termsText } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { diceField, folded, numberField, row, secretField, selectField, textField } from "../ui/fields.js";
import { dotted, nameIn, signed, titled } from "../ui/words.js";
import { showPlay } from "./choices.js";
import { inputField, inputValues } from "./inputs.js";

const KINDS = /** @type {const} */ (["class", "basic", "special"]);
const MODES = ["advantage", "disadvantage"].map((id) => ({ id, name: titled(id) }));

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export async function pickMove(table, sheet) {
  const { rules } = table.now;
  /** @type {Move[]} */
  const listed = await table.api.all(`${table.path}/characters/${sheet.id}/moves`);
  // Levelling up and the like are listed as moves too, but have buttons of their own.
  const moves = listed.filter(({ id, href }) => href && !rules.moves.find((m) => m.id === id)?.procedure);
  const barred = moves.filter(({ available }) => !available);
  /** @type {Move | undefined} */
  let picked;

  /** @type {(move: Move, close: () => void) => Element} */
  const tile = (move, close) => {
    const { name, stat, odds, text } = move;
    const onclick = () => {
      picked = move;
      close();
    };
    const picksStat = move.inputs.some(({ name, required }) => name === "stat" && required);
    const rolled = picksStat ? "Pick a stat" : stat ? `${nameIn(rules.stats, stat)} ${signed(sheet.stats[stat])}` : odds ? diceOf(move) : "No roll";
    return h("button.move", { type: "button", title: text, onclick }, h("strong", name), h("small", rolled), odds && oddsBar(odds));
  };

  await ask({
    title: `${sheet.name} makes a move`,
    body: (_, close) => [
      KINDS.map((kind) => {
        const tiles = moves.filter((move) => move.available && move.kind === kind).map((move) => tile(move, close));
        return tiles.length > 0 && h("section", h("h3.label", `${titled(kind)} moves`), h("div.move-tiles", tiles));
      }),
      barred.length > 0 &&
        folded("Not possible now", barred.map(({ name, why_not }) => h("p", h("strong", name), ` ${why_not}`))),
    ],
  });
  if (picked) await makeMove(table, sheet, picked);
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {Move} move
 */
async function makeMove(table, sheet, move) {
  const rolls = move.odds !== null;
  const dealsDamage = move.inputs.some(({ type }) => type === "gear");
  let supposed = move;
  let lastSupposition = "";

  /** The odds depend on the answers, and only the server knows how. @param {Answers} answers */
  async function suppose(answers) {
    const query = {
      target: answers.text("target"),
      stat: answers.text("stat"),
      situations: answers.list("situations"),
      modifier: answers.number("modifier"),
      mode: answers.text("mode"),
    };
    if (JSON.stringify(query) === lastSupposition) return;
    /** @type {Move[]} */
    const moves = await table.api.all(`${table.path}/characters/${sheet.id}/moves`, query);
    supposed = moves.find(({ id }) => id === move.id) ?? move;
    lastSupposition = JSON.stringify(query);
  }

  /** @type {Receipt<Schemas["Play"]> | undefined} */
  const receipt = await ask({
    title: `${sheet.name}: ${move.name}`,
    confirm: rolls ? "Roll" : "Make the move",
    changed: suppose,
    body: () => [
      move.text && h("p.trigger", move.text),
      move.manual && hint(move.manual),
      h("div.chances", { "aria-live": "polite" }, chances(supposed)),
      supposed.inputs.map((input) => inputField(table, sheet, input, input.name === "stat" && input.required ? move.stat : null)),
      textField("What happens (for the recap)", "note", { maxlength: 10_000 }),
      table.mayEnterDice && row(supposed.odds && diceField("Table dice", "dice", { placeholder: `${diceOf(supposed)}, or blank: Scribe rolls` }), dealsDamage && diceField("Damage dice", "damage_dice")),
      folded("Bonus and secrecy",
        rolls &&
          row(
            numberField("Extra modifier", "modifier", { min: -100, max: 100 }),
            table.now.rules.advantage_dice && selectField("Third die", "mode", MODES, { blank: "None" }),
          ),
        secretField(),
      ),
    ],
    submit: (answers) =>
      table.command(`${move.href}`, {
        ...inputValues(supposed.inputs, answers),
        note: answers.text("note"),
        dice: answers.dice("dice"),
        damage_dice: answers.dice("damage_dice"),
        modifier: answers.number("modifier"),
        mode: answers.text("mode"),
        visibility: answers.visibility,
      }),
  });
  if (receipt) await showPlay(table, receipt);
}

/** @param {Pick<Move, "stat" | "by_stat">} move */
const diceOf = ({ stat, by_stat }) => diceText(by_stat.find((each) => each.stat === stat)?.dice ?? []);

/** @param {Move} move */
const chances = ({ odds, modifiers, mode, why_not, ...move }) => [
  odds && [oddsBar(odds), oddsLegend(odds), hint(dotted(diceOf(move), termsText(modifiers), mode))],
  why_not && h("p.problem", why_not),
];
