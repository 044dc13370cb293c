// How the story's things are put into words.
/** @import { Rules, Schemas } from "../types.js" */
import { capitalised, signed } from "../ui/words.js";

export const KIND_NAMES = {
  character: "Character",
  npc: "NPC",
  thread: "Thread",
  clock: "Clock",
  note: "Note",
  gear: "Gear",
  scene: "Scene",
  event: "Event",
};

export const STATUS_NAMES = { open: "Open", resolved: "Resolved", abandoned: "Abandoned" };

/**
 * Cut between words where it can be.
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const letters = [...text];
  return letters.length <= length ? text : `${letters.slice(0, length).join("").replace(/\s+\S{0,20}$/, "")}…`;
}

/**
 * What matters in a fight, leaving out whatever is nothing.
 * @param {Rules["terms"]} terms
 * @param {Pick<Schemas["Npc"], "armour" | "damage" | "piercing" | "ignores_armour"> & Partial<Schemas["Npc"]>} npc Or a template.
 */
export const fightingFacts = (terms, { armour, damage, piercing, ignores_armour, exposed, saving_throw }) => [
  armour > 0 && `${capitalised(terms.armour)} ${armour}`,
  damage && `Deals ${damage}`,
  piercing > 0 && `Piercing ${piercing}`,
  ignores_armour && `Ignores ${terms.armour}`,
  Boolean(exposed) && `Takes ${signed(exposed ?? 0)} ${terms.harm}`,
  saving_throw != null && `Saving throw ${saving_throw}`,
];

/** Finds a name wherever it stands as whole words, in either case. @param {string} name */
export const namePattern = (name) =>
  new RegExp(`(?<![\\p{L}\\p{N}])${name.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "giu");
