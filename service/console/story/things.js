// The things that a story is made of: finding them, naming them and linking to their pages.
/** @import { Snapshot } from "../state/snapshot.js" */
/** @import { Table } from "../state/table.js" */
/** @import { RouteFields, Schemas, Sheet } from "../types.js" */
import { linkTo } from "../state/route.js";
import { h } from "../ui/dom.js";
import { shortened } from "./wording.js";

/** @typedef {Schemas["Npc"] & { kind: "npc" }} Npc */
/** @typedef {Schemas["Clock"] & { kind: "clock" }} Clock */
/** @typedef {Schemas["Thread"] & { kind: "thread" }} Thread */
/** @typedef {Schemas["Note"] & { kind: "note" }} Note */
/** @typedef {Npc | Clock | Thread | Note} Thing */
/** @typedef {Sheet & { kind: "character", visibility: "table" }} Character */
/** @typedef {Npc | Clock | Thread | Character} Subject What a note or a thread can be about. */

const NOTE_NAME_LENGTH = 48;
const NEWEST_IN_PLAY = 12;

/** @type {(now: Snapshot) => Npc[]} */
export const npcsOf = ({ npcs }) => npcs.map((each) => ({ ...each, kind: "npc" }));

/** @type {(now: Snapshot) => Clock[]} */
export const clocksOf = ({ clocks }) => clocks.map((each) => ({ ...each, kind: "clock" }));

/** @type {(now: Snapshot) => Thread[]} */
export const threadsOf = ({ threads }) => threads.map((each) => ({ ...each, kind: "thread" }));

/** @type {(now: Snapshot) => Character[]} */
export const charactersOf = ({ sheets }) => sheets.map((each) => ({ ...each, kind: "character", visibility: "table" }));

/** @type {WeakMap<Snapshot, Map<string, Subject>>} */
const indexes = new WeakMap();

/** By id. A page of notes looks up many, so each snapshot is indexed once. @param {Snapshot} now */
export function subjectsOf(now) {
  let index = indexes.get(now);
  if (!index) {
    const all = [...charactersOf(now), ...threadsOf(now), ...npcsOf(now), ...clocksOf(now)];
    indexes.set(now, (index = new Map(all.map((each) => [each.id, each]))));
  }
  return index;
}

/**
 * Of a long list, the newest that are still going, and any that the latest events are about. They
 * keep their order, and the blow that fells one keeps it here, so nothing moves under the hand.
 * @template {Npc | Clock | Thread} T
 * @param {Snapshot} now
 * @param {T[]} things Oldest first.
 */
export function inPlay({ recent }, things) {
  const newest = things.filter(isGoing).slice(-NEWEST_IN_PLAY);
  const ids = new Set([...newest.map(({ id }) => id), ...recent.map(({ subject_id }) => subject_id)]);
  return things.filter(({ id }) => ids.has(id));
}

/** Whether it still stands, runs or is open. @param {Thing} thing */
export function isGoing(thing) {
  switch (thing.kind) {
    case "npc":
      return thing.health !== 0;
    case "clock":
      return thing.filled < thing.segments;
    default:
      return thing.kind === "thread" && thing.status === "open";
  }
}

/** @param {Thing | Subject} thing */
export function nameOf(thing) {
  switch (thing.kind) {
    case "npc":
      return thing.ordinal > 1 ? `${thing.name} (${thing.ordinal})` : thing.name;
    case "thread":
      return thing.title;
    case "note":
      return thing.title ?? shortened(thing.text, NOTE_NAME_LENGTH);
    default:
      return thing.name;
  }
}

/** Under the campaign. @param {Pick<Thing, "kind" | "id">} thing */
export const pathOf = ({ kind, id }) => `${kind}s/${id}`;

/** @type {(table: Table, thing: Thing) => boolean} */
export const mayChange = (table, thing) =>
  table.isGm || (table.mayPlay && thing.kind === "note" && thing.author.id === table.me.id);

/** @type {(table: Table, fields?: RouteFields) => string} */
export const storyLink = (table, fields) => linkTo({ campaign: table.id, view: "story", ...fields });

/** @type {(table: Table, seq: number) => string} */
export const timelineLink = (table, seq) => linkTo({ campaign: table.id, view: "timeline", at: seq });

/** @type {(table: Table, thing: Thing | Subject) => Element} */
export const pageLink = (table, thing) => h("a", { href: storyLink(table, { about: thing.id }) }, nameOf(thing));
