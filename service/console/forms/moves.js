// Making a move: find it, see its odds, roll, and read what came of it.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Input } from "./inputs.js" */
/** @import { Child, Move, MoveRule, Receipt, Rules, Schemas, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { followMoves } from "../state/following.js";
import { actions, button, hint } from "../ui/controls.js";
import { bandBadge, diceText, oddsBar, oddsLegend, rollsHarm, termsText } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { checkField, diceField, folded, numberField, row, secretField, textField } from "../ui/fields.js";
import { plainly } from "../ui/notices.js";
import { dotted, inBandOrder, nameIn, signed, titled } from "../ui/words.js";
import { showPlay } from "./choices.js";
import { effectDiceField } from "./dice.js";
import { askAbout, unlessLiving } from "./following.js";
import { chosen, inputFields, inputValues } from "./inputs.js";
import { modeField } from "./modifiers.js";

const [BARRED, PASSIVE] = ["Not possible now", "Always in effect"];

/** In order, after any that are not listed. */
const HEADINGS = ["Class moves", "Basic moves", "Special moves", BARRED, PASSIVE];

/** @type {(rules: Rules, id: string | null | undefined) => MoveRule | undefined} */
const ruleOf = (rules, id) => rules.moves.find((each) => each.id === id);

/** Moves that are made through a class move, as spells are, stand together under its name. @type {(rules: Rules, move: Move) => string} */
function headingOf(rules, { id, kind, href, available }) {
  if (!href) return PASSIVE;
  if (!available) return BARRED;
  const base = ruleOf(rules, rules.moves.some(({ via }) => via === id) ? id : ruleOf(rules, id)?.via);
  return base?.kind === "class" ? base.name : `${titled(kind)} moves`;
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export async function pickMove(table, sheet) {
  const { rules } = table.now;
  const moves = await followMoves(table, sheet);
  /** A move stays under the heading where it was first seen. @type {Map<string, string>} */
  const headings = new Map();
  /** @type {string | undefined} */
  let picked;

  /** @type {(sheet: Sheet, move: Move, withText: boolean, close: () => void) => Element} */
  function tile(sheet, move, withText, close) {
    const { id, name, odds, text, href, why_not } = move;
    if (!href) return h("p.move", { key: id }, h("strong", name), h("span.trigger", text));
    const onclick = () => {
      picked = id;
      close();
    };
    return h("button.move", { key: id, type: "button", title: text, onclick },
      h("strong", name),
      h("small", why_not ? plainly(why_not) : rolledWith(rules, sheet, move)),
      withText && h("span.trigger", text),
      odds && !why_not && oddsBar(odds, rollsHarm(rules, name)),
    );
  }

  await askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name} makes a move`,
    changed: () => moves.catchUp(),
    body: (answers, close) => {
      const words = answers.text("find")?.toLowerCase().split(/\s+/) ?? [];
      const withText = words.length > 0 || answers.checked("texts");
      const found = moves.now
        // Levelling up and the like are listed as moves too, but have buttons of their own.
        .filter(({ id }) => !ruleOf(rules, id)?.procedure)
        .filter(({ name, text }) => words.every((word) => `${name} ${text}`.toLowerCase().includes(word)));
      for (const move of found) if (!headings.has(move.id)) headings.set(move.id, headingOf(rules, move));
      const groups = Map.groupBy(found, ({ id }) => `${headings.get(id)}`);
      return [
        // The checkbox is first, and takes the focus, so that a phone's keyboard stays out of the way.
        h("div.move-finder", checkField("Show what each does", "texts"), textField("Find a move", "find", { type: "search" })),
        found.length === 0 && h("p.empty", "No move has those words."),
        [...groups].toSorted(([a], [b]) => HEADINGS.indexOf(a) - HEADINGS.indexOf(b)).map(([heading, group]) => {
          const tiles = h("div.move-tiles", { class: (withText || heading === PASSIVE) && "wide" }, group.map((move) => tile(sheet, move, withText, close)));
          const isFolded = words.length === 0 && [BARRED, PASSIVE].includes(heading);
          return isFolded ? folded(heading, tiles) : h("section", { key: heading }, h("h3.label", heading), tiles);
        }),
      ];
    },
  }));
  if (picked) await makeMove(table, sheet, picked, moves);
}

/** @type {(rules: Rules, sheet: Sheet, move: Move) => string} */
function rolledWith(rules, sheet, move) {
  if (move.inputs.some(({ name, required }) => name === "stat" && required)) return "Pick a stat";
  if (move.stat) return `${nameIn(rules.stats, move.stat)} ${signed(sheet.stats[move.stat])}`;
  return move.odds ? diceOf(move) : "No roll";
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {string} moveId
 * @param {Awaited<ReturnType<typeof followMoves>>} [listed]
 */
export async function makeMove(table, sheet, moveId, listed) {
  const { rules } = table.now;
  const moves = listed ?? (await followMoves(table, sheet));
  const present = () => moves.now.find(({ id }) => id === moveId);
  const lost = `${sheet.name} no longer has ${nameIn(rules.moves, moveId)}.`;
  const first = present();
  if (!first) throw new Refusal({ detail: lost });
  const move = () => present() ?? first;
  const inputs = () => inputsOf(table, move());
  const ofHarm = rollsHarm(rules, first.name);
  /** One who presses Cast a Spell is most likely looking for a spell. */
  const variants = () => moves.now.filter((each) => each.id !== moveId && headingOf(rules, each) === first.name);
  /** @type {string | undefined} */
  let variant;

  /** The odds depend on the answers, and only the server knows how. @param {Answers} answers */
  const suppose = (answers) =>
    moves.catchUp({
      target: chosen(answers, "target"),
      stat: answers.text("stat"),
      situations: answers.checked("situations") ? answers.list("situations") : undefined,
      modifier: answers.number("modifier"),
      mode: answers.text("mode"),
    });

  /** @type {Receipt<Schemas["Play"]> | undefined} */
  const receipt = await askAbout(table, sheet, (sheet) => ({
    title: `${sheet.name}: ${first.name}`,
    confirm: move().odds ? "Roll" : "Make the move",
    changed: suppose,
    body: (answers, close) => [
      variants().length > 0 && actions(variants().map(({ id, name }) => button(name, () => {
        variant = id;
        close();
      }, { key: id, class: "earned" }))),
      first.text && h("p.trigger", first.text),
      first.manual && hint(first.manual),
      h("div.chances", { "aria-live": "polite" }, chances(move(), ofHarm)),
      inputFields(table, sheet, inputs(), answers),
      textField("What happens (for the recap)", "note", { maxlength: 10_000 }),
      table.mayEnterDice &&
        row(
          move().odds && diceField("Table dice", "dice", { placeholder: `${diceOf(move())}, or blank`, inputmode: "decimal" }),
          inputs().some(({ type }) => type === "gear") && diceField("Damage dice", "damage_dice"),
        ),
      folded("Bonus, secrecy and more",
        move().odds && row(numberField("Extra modifier", "modifier", { min: -100, max: 100 }), modeField(rules)),
        effectDiceField(table),
        secretField(),
      ),
      outcomes(rules, moveId, ofHarm),
    ],
    submit: (answers) =>
      table.command(`${first.href}`, {
        ...inputValues(inputs(), answers),
        note: answers.text("note"),
        dice: facesApart(answers.dice("dice"), sidesOf(move())),
        damage_dice: answers.dice("damage_dice"),
        effect_dice: answers.dice("effect_dice"),
        modifier: answers.number("modifier"),
        mode: answers.text("mode"),
        visibility: answers.visibility,
      }),
  }), (sheet) => unlessLiving(sheet) || (!present() && lost));
  if (receipt) await showPlay(table, receipt);
  else if (variant) await makeMove(table, sheet, variant, moves);
}

/**
 * The form asks for two things that the API lets pass: an attack's target while there is a foe to
 * hurt, and a move's own list, since preparing no spells would forget them all. It leaves out a weapon
 * that cannot strike yet, and the target of a roll for harm suffered.
 * @param {Table} table
 * @param {Move} move
 * @returns {Input[]}
 */
function inputsOf({ now: { rules, npcs } }, { id, inputs: all }) {
  const rule = ruleOf(rules, id);
  const inputs = all.filter(({ type, expected }) => !(type === "gear" ? onlyGivesHold(rule) : type === "target" && !expected && rule?.roll?.harm));
  const mayHurt = inputs.some(({ type }) => type === "gear") && npcs.some(({ health }) => health);
  const elsewhere = rule?.target === "other";
  const list = inputs.find(({ type, min, options }) => type === "options" && min !== null && options.length > 0);
  return inputs.map((input) => {
    if (input.type === "target") return { ...input, elsewhere, expected: input.expected || mayHurt };
    return input === list && !input.required ? { ...input, expected: true } : input;
  });
}

/** Such a move strikes nobody until the hold is spent, and the weapon is asked for then. @param {MoveRule} [rule] */
function onlyGivesHold(rule) {
  const effects = Object.values(rule?.outcomes ?? {}).flatMap(({ effects }) => effects);
  return !rule?.via && effects.length > 0 && effects.every((effect) => effect.do === "hold");
}

/** How many sides each die has. @param {Pick<Move, "stat" | "by_stat">} move */
const sidesOf = ({ stat, by_stat }) => by_stat.find((each) => each.stat === stat)?.dice ?? [];

/** @param {Pick<Move, "stat" | "by_stat">} move */
const diceOf = (move) => diceText(sidesOf(move));

/**
 * A phone's number pad has no space, so "65" is a 6 and a 5. "12" may be a total, and is left to be refused.
 * @param {number[] | undefined} typed
 * @param {number[]} sides
 */
function facesApart(typed, sides) {
  const digits = [...`${typed?.[0]}`].map(Number);
  const isRunTogether = typed?.length === 1 && digits.length === sides.length && typed[0] > sides.reduce((a, b) => a + b, 0);
  return isRunTogether ? digits : typed;
}

/** @type {(move: Move, ofHarm: boolean) => Child} */
const chances = ({ odds, modifiers, mode, why_not, ...move }, ofHarm) => [
  odds && [oddsBar(odds, ofHarm), oddsLegend(odds, ofHarm), hint(dotted(diceOf(move), termsText(modifiers), mode))],
  why_not && h("p.problem", plainly(why_not)),
];

/**
 * The rest of the move's text, as the rules have it.
 * @param {Rules} rules
 * @param {string} moveId
 * @param {boolean} ofHarm
 */
function outcomes(rules, moveId, ofHarm) {
  const own = ruleOf(rules, moveId);
  const parts = [ruleOf(rules, own?.via), own].filter((each) => each !== undefined);
  const lines = parts.flatMap(({ outcomes, outcome }) => [
    ...inBandOrder(outcomes).reverse().map(([band, { text }]) => text && h("p", bandBadge(band, ofHarm), ` ${text}`)),
    outcome?.text && h("p", outcome.text),
  ]);
  const options = parts.flatMap(({ options }) => options).map(({ text }) => h("li", text.replace("{option}", "…")));
  return lines.some(Boolean) && folded("What can come of it", lines, h("ul.consequences", options));
}
