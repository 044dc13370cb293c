// Turning ids and numbers into what a person would say.

/** `lightly-injured` as "Lightly injured". @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replace(/[-_]/g, " ");

/** One of a game's `terms`, at the start of a label. @param {string} term */
export const capitalised = (term) => term.charAt(0).toUpperCase() + term.slice(1);

/** @param {string} noun */
export const withArticle = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

const LIST = new Intl.ListFormat("en-GB");

/** As "Pip, Mo and Wren". @param {string[]} names */
export const listed = (names) => LIST.format(names);

/** The parts that are there, with dots between. @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * The name in a ruleset's list. An old sheet may hold an id that today's rules lack.
 * @param {{ id: string, name: string }[]} list
 * @param {string} id
 */
export const nameIn = (list, id) => list.find((each) => each.id === id)?.name ?? titled(id);

/** @param {{ number: number, title: string | null }} session */
export const sessionName = ({ number, title }) => `Session ${number}${title ? `: ${title}` : ""}`;

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export const when = (time) => TIME.format(new Date(time));

/** The API's bands, worst first. @type {Record<string, string>} */
export const BANDS = {
  catastrophe: "Catastrophe",
  miss: "Miss",
  weak: "Weak hit",
  strong: "Strong hit",
  critical: "Critical",
};

/**
 * @template T
 * @param {Record<string, T>} byBand
 * @returns {[band: string, value: T][]}
 */
export const inBandOrder = (byBand) =>
  Object.keys(BANDS).flatMap((band) => (band in byBand ? [[band, byBand[band]]] : []));

/** @type {Record<string, string>} */
export const ROLES = { gm: "GM", player: "Player", viewer: "Viewer" };
