// A character sheet, as it is now or as it was.
/** @import { Table } from "../state/table.js" */
/** @import { AttributeRule, Child, Rules, Sheet } from "../types.js" */
import { changeAttribute, mayChange } from "../forms/attributes.js";
import { adjust } from "../forms/belongings.js";
import { isLiving } from "../forms/following.js";
import { badge, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, counted, dotted, nameIn, signed, titled } from "../ui/words.js";
import { steppers } from "./attributes.js";
import { notchedBar } from "./bar.js";
import { statsOf } from "./facts.js";
import { sheetLists } from "./lists.js";
import { isTrack, numbersOf, ownerOf } from "./values.js";
import { explain } from "./why.js";

const HUES = 6;

/**
 * One number on a sheet.
 * @typedef {object} Figure
 * @property {string} label
 * @property {string} field Its path in the sheet's history.
 * @property {(sheet: Sheet) => number | null | undefined} read
 * @property {(value: number) => string} [format]
 * @property {false | (() => Promise<unknown>)} [change] Opens the form that changes it by hand.
 */

/**
 * The class that colours a character, the same in every view.
 * @param {Table} table
 * @param {string | null} characterId
 */
export function hueOf(table, characterId) {
  const index = table.now.sheets.findIndex(({ id }) => id === characterId);
  return index >= 0 && `hue-${index % HUES}`;
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 * @param {object} [options]
 * @param {Sheet} [options.before] What differs from this one is marked.
 * @param {number} [options.at] The point in the log, for a sheet of the past.
 * @param {Child} [options.footer] It stands under the numbers, where the lists cannot push it about.
 */
export function sheetCard(table, sheet, { before = sheet, at, footer } = {}) {
  const { rules } = table.now;
  const { terms } = rules;
  const live = at === undefined;
  const editable = live && table.mayActFor(sheet.id) && isLiving(sheet);

  /** Pressed, it says why it is so. @param {Figure} figure */
  function figure({ label, field, read, format = String, change }) {
    const [text, oldText] = [format(read(sheet) ?? 0), format(read(before) ?? 0)];
    const why = () => explain(table, sheet, { label, field, read, format, change }, at);
    const named = { key: field, title: "Why?", "aria-label": `${label} ${text}: why?` };
    return h("span.figure", { class: text !== oldText && "changed" },
      text !== oldText && h("del", h("span.unseen", "was "), oldText),
      button(text, why, named),
    );
  }

  /** @type {(number: Figure, max: number, more?: { min?: number | null, controls?: Child }) => Element} */
  const gauge = (number, max, { min, controls } = {}) =>
    h("div.gauge", { key: number.field, class: number.field.split(".")[0] },
      h("span.label", number.label),
      h("div.fill", notchedBar(number.read(sheet) ?? 0, max, min), controls),
      h("span.amount", figure(number), ` / ${max}`),
    );

  /** @param {Figure} number */
  const sundry = (number) => h("span", { key: number.field }, number.label, figure(number));

  /** @type {(rule: AttributeRule) => Figure} */
  const attribute = (rule) => ({
    label: rule.name,
    field: `attributes.${rule.id}`,
    read: (each) => Number(each.attributes[rule.id] ?? 0),
    change: editable && mayChange(table, rule) && (() => changeAttribute(table, sheet.id, { id: rule.id })),
  });

  /** @param {AttributeRule} rule */
  function track(rule) {
    const owner = editable && mayChange(table, rule) && ownerOf(table.now, sheet.id);
    const { min, max } = sheet.attribute_bounds[rule.id];
    return gauge(attribute(rule), max ?? 0, { min, controls: owner && steppers(table, owner, rule) });
  }

  /** @param {Sheet["meters"][number]} meter */
  function meter({ id, max }) {
    const read = (/** @type {Sheet} */ each) => each.meters.find((meter) => meter.id === id)?.current;
    return gauge({ label: nameIn(rules.meters, id), field: `meters.${id}`, read, change: editable && (() => adjust(table, sheet, id)) }, max);
  }

  const numbers = numbersOf(rules, sheet);
  const scores = scoresOf(rules, numbers);
  const { tracks = [], plain = [] } = Object.groupBy(
    numbers.filter((rule) => ![...scores.values()].includes(rule)),
    (rule) => (isTrack(rule, sheet.attribute_bounds[rule.id] ?? {}) ? "tracks" : "plain"),
  );
  const look = dotted(sheet.class && nameIn(rules.classes, sheet.class), sheet.pronouns, live && table.playerOf(sheet.id)?.name);
  const classes = [hueOf(table, sheet.id), sheet.status].filter(Boolean).join(" ");
  return h("article.sheet", { key: sheet.id, class: classes, "aria-label": sheet.name, tabindex: -1 },
    h("header",
      h("span.monogram", { "aria-hidden": "true" }, [...sheet.name][0]),
      h("div", h("h3", sheet.name), h("p.hint", look), whereabouts(sheet, before)),
      h("div.level", h("span.label", "Level"), figure({ label: "Level", field: "level", read: (each) => each.level })),
    ),
    standing(rules, sheet, before),
    h("div.gauges",
      rules.health && gauge({ label: capitalised(terms.health), field: "health.current", read: (each) => each.health.current }, sheet.health.max),
      gauge({ label: capitalised(terms.xp), field: "xp", read: (each) => each.xp }, sheet.xp_to_level),
      sheet.meters.map(meter),
      tracks.map(track),
    ),
    h("dl.stats",
      statsOf(rules, sheet).map((id) => {
        const [label, score] = [nameIn(rules.stats, id), scores.get(id)];
        return h("div",
          h("dt", label),
          h("dd",
            figure({ label, field: `stats.${id}`, read: (each) => each.stats[id], format: signed }),
            score && h("small", figure(attribute(score))),
          ),
        );
      }),
    ),
    h("p.sundries",
      rules.health && sundry({ label: capitalised(terms.armour), field: "armour", read: (each) => each.armour }),
      sundry({ label: capitalised(terms.barter), field: "barter", read: (each) => each.barter, change: editable && (() => adjust(table, sheet)) }),
      sheet.saved_level !== null && sundry({ label: "Saved level", field: "saved_level", read: (each) => each.saved_level }),
      plain.map(attribute).map(sundry),
    ),
    footer,
    sheetLists(table, sheet, { before, live, editable }),
  );
}

/**
 * By stat, the one assigned number that it follows from, such as Strength for STR. They share a tile.
 * @param {Rules} rules
 * @param {AttributeRule[]} numbers
 */
function scoresOf({ stats, creation }, numbers) {
  /** @type {Map<string, AttributeRule>} */
  const scores = new Map();
  for (const { id, derived } of stats) {
    const names = derived?.replaceAll("_", "-").split(/[^\w-]+/) ?? [];
    const read = numbers.filter((rule) => creation.assigns.includes(rule.id) && names.includes(rule.id));
    if (read.length === 1 && ![...scores.values()].includes(read[0])) scores.set(id, read[0]);
  }
  return scores;
}

/**
 * @param {Rules} rules
 * @param {Sheet} sheet
 * @param {Sheet} before
 */
function standing({ terms }, { status, health, deaths }, before) {
  const fit = health.current === health.max ? "strong" : "weak";
  return h("p.standing",
    h("span.figure", { class: status !== before.status && "changed" },
      status !== before.status && h("del", h("span.unseen", "was "), titled(before.status)),
      status === "active" ? health.max > 0 && badge(titled(health.condition), fit) : badge(titled(status), "miss"),
    ),
    health.masked > 0 && badge(`${health.masked} masked ${terms.harm}`, "weak"),
    deaths > 0 && badge(counted(deaths, "death")),
  );
}

/** @type {(sheet: Sheet, before: Sheet) => Child} */
const whereabouts = ({ place }, before) => place && h("p.hint", h(place === before.place ? "span" : "ins", `at ${place}`));
