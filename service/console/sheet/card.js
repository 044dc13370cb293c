// A character sheet, as it is now or as it was.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Child, Sheet } from "../types.js" */
import { badge, button } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { capitalised, counted, dotted, nameIn, signed, titled } from "../ui/words.js";
import { numbersOf } from "./attributes.js";
import { listsOf, statsOf, without } from "./facts.js";
import { explain } from "./why.js";

const HUES = 6;
const MOST_NOTCHES = 24;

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
 * @param {Child} [options.footer]
 */
export function sheetCard(table, sheet, { before = sheet, at, footer } = {}) {
  const { rules } = table.now;

  /**
   * A number that says, when pressed, why it is so.
   * @param {string} label
   * @param {string} field Its path in the sheet's history.
   * @param {(sheet: Sheet) => number | undefined} read
   * @param {(value: number) => string} [format]
   */
  function figure(label, field, read, format = String) {
    const [text, oldText] = [format(read(sheet) ?? 0), format(read(before) ?? 0)];
    const why = () => explain(table, sheet, { label, field, shown: text, format, at });
    const named = { key: field, title: "Why?", "aria-label": `${label} ${text}: why?` };
    return h("span.figure", { class: text !== oldText && "changed" },
      text !== oldText && h("del", h("span.unseen", "was "), oldText),
      button(text, why, named),
    );
  }

  /**
   * @param {string} label
   * @param {string} field
   * @param {(sheet: Sheet) => number | undefined} read
   * @param {number} max
   */
  const gauge = (label, field, read, max) =>
    h("div.gauge", { key: field, class: field.split(".")[0] },
      h("span.label", label),
      notchedBar(read(sheet) ?? 0, max),
      h("span.amount", figure(label, field, read), ` / ${max}`),
    );

  /** @type {(label: string, field: string, read: (sheet: Sheet) => number) => Element} */
  const sundry = (label, field, read) => h("span", label, figure(label, field, read));

  const { terms } = rules;
  const numbers = numbersOf(rules, sheet).map(({ id, name, display }) => {
    const { min, max } = sheet.attribute_bounds[id] ?? {};
    const read = (/** @type {Sheet} */ each) => Number(each.attributes[id] ?? 0);
    return { name, field: `attributes.${id}`, read, max: display !== "number" && (min ?? 0) >= 0 ? max : null };
  });
  const player = at ? undefined : table.playerOf(sheet.id);
  const look = dotted(sheet.class && nameIn(rules.classes, sheet.class), player?.name);
  const classes = [hueOf(table, sheet.id), sheet.status].filter(Boolean).join(" ");
  return h("article.sheet", { key: sheet.id, class: classes, "aria-label": sheet.name, tabindex: -1 },
    h("header",
      h("span.monogram", { "aria-hidden": "true" }, [...sheet.name][0]),
      h("div", h("h3", sheet.name), h("p.hint", look), whereabouts(sheet, before)),
      h("div.level", h("span.label", "Level"), figure("Level", "level", (each) => each.level)),
    ),
    standing(sheet, before),
    h("div.gauges",
      rules.health && gauge(capitalised(terms.health), "health.current", (each) => each.health.current, sheet.health.max),
      gauge(capitalised(terms.xp), "xp", (each) => each.xp, sheet.xp_to_level),
      sheet.meters.map(({ id, max }) =>
        gauge(nameIn(rules.meters, id), `meters.${id}`, (each) => each.meters.find((m) => m.id === id)?.current, max),
      ),
      numbers.map(({ name, field, read, max }) => (max ? gauge(name, field, read, max) : null)),
    ),
    h("dl.stats",
      statsOf(rules, sheet).map((id) => {
        const name = nameIn(rules.stats, id);
        return h("div", h("dt", name), h("dd", figure(name, `stats.${id}`, (each) => each.stats[id], signed)));
      }),
    ),
    h("p.sundries",
      rules.health && sundry(capitalised(terms.armour), "armour", (each) => each.armour),
      sundry(capitalised(terms.barter), "barter", (each) => each.barter),
      sheet.saved_level !== null && sundry("Saved level", "saved_level", (each) => each.saved_level ?? 0),
      numbers.map(({ name, field, read, max }) => !max && sundry(name, field, read)),
    ),
    lists(table.now, sheet, before),
    footer,
  );
}

/**
 * @param {Sheet} sheet
 * @param {Sheet} before
 */
function standing({ status, health, deaths }, before) {
  const fit = health.current === health.max ? "strong" : "weak";
  return h("p.standing",
    h("span.figure", { class: status !== before.status && "changed" },
      status !== before.status && h("del", h("span.unseen", "was "), titled(before.status)),
      status === "active" ? health.max > 0 && badge(titled(health.condition), fit) : badge(titled(status), "miss"),
    ),
    deaths > 0 && badge(counted(deaths, "death")),
  );
}

/** @type {(sheet: Sheet, before: Sheet) => Child} */
const whereabouts = ({ place }, before) => place && h("p.hint", h(place === before.place ? "span" : "ins", `at ${place}`));

/**
 * @param {number} value
 * @param {number} max
 */
export function notchedBar(value, max) {
  const share = (/** @type {number} */ amount) => `${Math.min(100, (amount / (max || 1)) * 100)}%`;
  const notches = max > MOST_NOTCHES ? [] : Array.from({ length: max - 1 }, (_, index) => share(index + 1));
  return svg("svg.bar", { "aria-hidden": "true" },
    svg("rect", { width: share(value), height: "100%" }),
    notches.map((x) => svg("line", { x1: x, x2: x, y2: "100%" })),
  );
}

/**
 * @param {Snapshot} now
 * @param {Sheet} sheet
 * @param {Sheet} before
 */
function lists(now, sheet, before) {
  const oldLists = listsOf(now, before);
  return h("dl.lists",
    Object.entries(listsOf(now, sheet)).map(([heading, list]) => {
      const come = without(list, oldLists[heading]);
      const items = [
        ...without(list, come).map((text) => h("li", text)),
        ...without(oldLists[heading], list).map((text) => h("li", h("del", text))),
        ...come.map((text) => h("li", h("ins", text))),
      ];
      const section = { key: heading, class: heading.toLowerCase() };
      return items.length > 0 && h("div", section, h("dt", heading), h("dd", h("ul", items)));
    }),
  );
}
