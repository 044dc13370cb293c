// What differs, field by field and in a player's words: in a preview, or since a point.
/** @import { Play, Preview } from "../state/rehearsal.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Child, Schemas, Sheet } from "../types.js" */
import { differences } from "../sheet/facts.js";
import { differenceList } from "../sheet/preview.js";
import { attributeText } from "../sheet/values.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { capitalised, counted, titled } from "../ui/words.js";

/** @typedef {Schemas["FieldChange"]} Change */
/** @typedef {Schemas["ChangedSubject"] & { changes: Change[] }} Subject */
/** @typedef {{ label: string, gone: string[], come: string[] }} Row */

const LISTED_AT_ONCE = 5;
const LONGEST_VALUE = 300;

/** These follow from other fields, or mean nothing to a player. */
const UNTOLD = /^(author|damaged|ordinal|scene|secret_about|secret_attributes|status_session|template)(\.|$)/;

/** Where a field's own name would not do. @type {Record<string, string>} */
const LABELS = {
  visibility: "Seen by",
  filled: "Segments filled",
  sessions: "Sessions so far",
  scenes: "Scenes in play",
  ruleset: "Game",
  ruleset_version: "Version of the rules",
  statements: "Edited lines",
  "settings.table_dice": "Who may enter dice",
};

/** @type {Record<string, string>} */
const KINDS = { npc: "NPC", clock: "Clock", thread: "Thread", note: "Note" };

/**
 * Everything that an undo, a rewind or a retraction would do.
 * @param {Table} table
 * @param {Preview} preview
 */
export function effects(table, { receipt: { result, sheets: after }, sheets: before, undone, restored }) {
  const subjects = result.subjects.map((subject) => ({
    ...subject,
    changes: result.changes.filter(({ subject_id }) => subject_id === subject.subject_id),
  }));
  const standing = "consequences" in result ? result.consequences.map(({ text }) => h("li", text)) : [];
  return h("div.stack.effects",
    subjects.length > 0 ? subjectEffects(table, subjects, [before, after]) : hint("Nothing on the table looks any different for it."),
    "truncated" in result && result.truncated && hint("More changes than can be listed here."),
    standing.length > 0 && foldedList("This later play stands, though it relied on it", standing),
    playList("Taken out of the story", undone, "s"),
    playList("Brought back", restored, "span"),
  );
}

/** @type {(heading: string, play: Play, tag: string) => Child} */
const playList = (heading, { texts, events, more }, tag) =>
  events > 0 && foldedList(`${heading}: ${counted(events, "event")}`, [...texts.map((text) => h("li", h(tag, text))), more && h("li", "and more")]);

/** @type {(heading: string, items: Child[]) => Element} */
function foldedList(heading, items) {
  const rest = items.slice(LISTED_AT_ONCE).filter(Boolean);
  return section(heading, [
    h("ul.consequences", items.slice(0, LISTED_AT_ONCE)),
    rest.length > 0 && folded(`${rest.length} more`, h("ul.consequences", rest)),
  ]);
}

/**
 * @param {Table} table
 * @param {Subject[]} subjects
 * @param {Sheet[][]} sides The sheets before, and after.
 */
function subjectEffects(table, subjects, sides) {
  const { changed = [], added = [], removed = [] } = Object.groupBy(subjects, ({ change }) => change);
  /** @type {(heading: string, those: Subject[]) => Child} */
  const names = (heading, those) => those.length > 0 && foldedList(heading, those.map((each) => h("li", called(each))));
  const sections = changed.map((subject) => {
    const [before, after] = sides.map((side) => side.find(({ id }) => id === subject.subject_id));
    const rows = before && after ? differences(table.now, before, after) : rowsOf(table, subject.kind, subject.changes);
    return section(called(subject), rows.length > 0 ? differenceList(rows) : hint("Only its details change."));
  });
  return [sections, names("Added", added), names("Removed", removed)];
}

/** @param {Subject} subject */
function called({ kind, name, changes }) {
  if (kind === "campaign") return "The campaign";
  const own = name ?? noteName(changes);
  return KINDS[kind] ? [KINDS[kind], own].filter(Boolean).join(": ") : capitalised(own);
}

/** @type {(heading: string, content: Child) => Element} */
const section = (heading, content) => h("section", { key: heading, "aria-label": heading }, h("h3.label", heading), content);

/** A note has no name, but one that comes or goes has all its fields listed. @param {Change[]} changes */
function noteName(changes) {
  const found = ["title", "text"].map((name) => changes.find(({ field }) => field === name)).find(Boolean);
  return shortened(String(found?.before ?? found?.after ?? ""), 60);
}

/** @type {(text: string, most: number) => string} */
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/**
 * Of anything but a sheet.
 * @param {Table} table
 * @param {string} kind
 * @param {Change[]} changes
 * @returns {Row[]}
 */
function rowsOf({ now }, kind, changes) {
  const { terms, attributes } = now.rules;
  /** @type {Record<string, string>} */
  const labels = {
    ...LABELS,
    session: kind === "campaign" ? "Open session" : "Session",
    health: capitalised(terms.health),
    max_health: `Maximum ${terms.health}`,
    armour: capitalised(terms.armour),
    "settings.xp_on_miss": `${capitalised(terms.xp)} on a miss`,
  };
  const names = new Map([...now.sheets, ...now.npcs, ...now.clocks].map(({ id, name }) => [id, name]));
  for (const { id, title } of now.threads) names.set(id, title);

  return changes.filter(({ field }) => !UNTOLD.test(field)).map(({ field, before, after }) => {
    const rule = attributes.find(({ id, per }) => per === kind && field === `attributes.${id}`);
    /** @param {unknown} value */
    function words(value) {
      if (typeof value === "boolean") return value ? "Yes" : "No";
      if (rule) return attributeText(now.rules, rule, value);
      if (field === "visibility") return value === "gm" ? "GMs only" : value && "The table";
      if (field === "ruleset") return value === now.rules.id ? now.rules.name : titled(`${value}`);
      if (!Array.isArray(value)) return value;
      if (field === "statements") return value.length;
      return value.map((each) => (field === "about" ? (names.get(each) ?? "something else") : each)).join(", ");
    }
    const [gone, come] = [before, after].map((value) => [shortened(String(words(value) ?? ""), LONGEST_VALUE) || "none"]);
    return { label: rule?.name ?? labels[field] ?? titled(field.replace(/.*\./, "")), gone, come };
  });
}

/**
 * What has changed on the sheets and the campaign since a point.
 * @param {Table} table
 * @param {number} from
 * @param {Sheet[]} then
 */
export async function compareWithNow(table, from, then) {
  /** @type {() => Child} */
  let shown;
  async function changed() {
    const { seq: to, sheets: now } = table.now;
    /** @type {Schemas["Diff"]} */
    const { campaign, sheets } = await table.api.get(`${table.path}/diff`, { from, to });
    /** @type {Subject[]} */
    const subjects = sheets.map(({ character_id, ...rest }) => ({ ...rest, subject_id: character_id, kind: "character" }));
    if (campaign.length > 0) subjects.unshift({ subject_id: null, kind: "campaign", name: null, change: "changed", changes: campaign });
    shown = subjects.length > 0 ? () => subjectEffects(table, subjects, [then, now]) : () => hint("The sheets and the campaign are as they were.");
  }
  await changed();
  return ask({
    title: `From event ${from} to now`,
    changed,
    body: () => h("div.stack.effects", shown()),
  });
}
