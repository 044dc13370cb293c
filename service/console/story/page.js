// One thing's page: what it is, what is known of it, and its history.
/** @import { Table } from "../state/table.js" */
/** @import { Child, LogEvent, Page } from "../types.js" */
/** @import { Tab } from "./lists.js" */
/** @import { Subject, Thing } from "./things.js" */
import { takeBack } from "../forms/revising.js";
import { writeNote } from "../forms/notes.js";
import { attributeList } from "../sheet/attributes.js";
import { linkTo } from "../state/route.js";
import { actions, badge, button, hint, secretBadge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dotted, nameIn } from "../ui/words.js";
import { aboutLinks, clockControls, npcControls, section, statusBadge } from "./cards.js";
import { readHistory } from "./history.js";
import { cardsOf, paged } from "./lists.js";
import { thingMenu } from "./menu.js";
import { nameOf, pathOf, storyLink, subjectsOf, threadsOf } from "./things.js";
import { fightingFacts, KIND_NAMES, namePattern } from "./wording.js";

const REMOVALS = /** @type {const} */ ({ RemovedNpc: "npc", RemovedClock: "clock", RemovedThread: "thread", RemovedNote: "note" });

/** @type {(tab: Tab, id: string) => Promise<() => Child>} */
export async function readPage(tab, id) {
  const { table, story } = tab;
  const find = () => subjectsOf(table.now).get(id) ?? story.notes.find((each) => each.id === id);
  const found = find();
  const removal = found ? undefined : await readRemoval(table, id);
  const subject = found ?? removal?.thing;
  const history = subject && subject.kind !== "character" ? await readHistory(tab, subject) : undefined;

  return () => {
    const thing = removal?.thing ?? find();
    if (!thing) return h("p.empty", "That is not in the story, or is not known to you.");
    const threads = threadsOf(table.now).filter(({ about }) => about.includes(id));
    // A note that was jotted in play names people, but is seldom linked to them.
    const name = namePattern(nameOf(thing));
    const notes = story.notes.filter(({ about, title, text }) => about.includes(id) || `${title ?? ""}\n${text}`.search(name) >= 0);
    return h("div.columns", { key: id },
      h("div.stack",
        summary(tab, thing, removal?.event),
        threads.length > 0 && section("Threads", null, cardsOf(tab, threads.toReversed(), "")),
        thing.kind !== "note" &&
          section("Notes", table.mayPlay && !removal && button("Write a note", () => writeNote(table, thing)),
            paged(tab, notes, "No note speaks of this."),
          ),
      ),
      history?.(),
    );
  };
}

/**
 * A thing that was removed, as it last was. One that was hidden again is not found.
 * @param {Table} table
 * @param {string} id
 */
async function readRemoval({ api, path, now }, id) {
  if (!/^[\da-f-]{36}$/.test(id)) return undefined;
  /** @type {Page<Extract<LogEvent, { type: keyof REMOVALS }>>} */
  const { items } = await api.get(`${path}/events`, { at: now.seq, subject: id, type: Object.keys(REMOVALS), undone: false, order: "desc", limit: 1 });
  const event = items.at(0);
  if (!event || event.data.hidden) return undefined;
  const kind = REMOVALS[event.type];
  /** @type {Thing} */
  const last = await api.get(`${path}/${pathOf({ kind, id })}`, { before: event.seq });
  return { event, thing: /** @type {Thing} */ ({ ...last, kind }) };
}

/** @type {(tab: Tab, thing: Thing | Subject, removal?: LogEvent) => Element} */
function summary(tab, thing, removal) {
  const { table } = tab;
  const name = nameOf(thing);
  const mayRestore = removal && (table.isGm || (table.mayPlay && removal.actor.id === table.me.id));
  return h("article.panel.stack.subject", { "aria-label": name, class: `is-${thing.kind}`, tabindex: -1 },
    h("header",
      h("div",
        h("p.label", KIND_NAMES[thing.kind]),
        h("h2", thing.kind === "note" ? (thing.title ?? "A note") : name, " ", secretBadge(thing), " ", removal && badge("Removed", "miss")),
      ),
      !removal && thing.kind !== "character" && thingMenu(table, thing),
    ),
    details(tab, thing, !removal),
    actions(
      thing.kind !== "note" && h("a", { href: storyLink(table, { q: thing.kind === "npc" ? thing.name : name }) }, "Search for every mention"),
      thing.kind !== "character" && h("a", { href: linkTo({ campaign: table.id, view: "timeline", about: thing.id }) }, "In the timeline"),
      thing.kind === "character" && h("a", { href: linkTo({ campaign: table.id, view: "recaps", character: thing.id }) }, "Their story so far"),
      mayRestore && button("Bring it back", () => takeBack(table, removal.command_id)),
    ),
  );
}

/** @type {(tab: Tab, thing: Thing | Subject, isThere: boolean) => Child} */
function details({ table, story }, thing, isThere) {
  const { rules } = table.now;
  switch (thing.kind) {
    case "character":
      return [
        hint(dotted(thing.class && nameIn(rules.classes, thing.class), thing.pronouns, table.playerOf(thing.id)?.name)),
        h("p.written", thing.description),
      ];
    case "npc":
      return [
        hint(dotted(thing.pronouns, ...fightingFacts(rules.terms, thing), thing.tags.join(", "))),
        isThere && npcControls(table, thing),
        h("p.written", thing.description),
        table.isGm && hint(rules.npcs.find(({ id }) => id === thing.template)?.text),
        isThere && attributeList(table, thing.id),
      ];
    case "clock":
      return isThere && clockControls(table, thing);
    case "thread":
      return [
        h("p.written", thing.text),
        h("p.written", statusBadge(thing), " ", thing.outcome),
        aboutLinks(table, thing),
      ];
    case "note":
      return [h("p.written", thing.text), hint(story.bylineOf(thing)), aboutLinks(table, thing)];
  }
}
