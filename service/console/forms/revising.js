// Undo, retraction, rewind and fork. Each shows its effect before it is done.
/** @import { Command } from "../state/commands.js" */
/** @import { Rehearsal } from "../state/rehearsal.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Campaign, Child, LogEvent, Receipt, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { commandsIn, isFate } from "../state/commands.js";
import { isWithin, rehearser } from "../state/rehearsal.js";
import { navigate } from "../state/route.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Answers, checkField, pickField, textField } from "../ui/fields.js";
import { plainly, problem } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { effects } from "../views/changes.js";
import { recasting } from "./instead.js";

const BLOCKED = ["has-dependents", "relies-on-undone"];
/** A retraction that is refused for one of these goes through if the GM accepts it. */
const ACCEPTABLE = ["would-fall-short", "would-reveal"];
const MOST_NAMED = 3;

/**
 * What a dialog would send, as its answers and the table now stand.
 * @typedef {object} Plan
 * @property {Rehearsal} rehearsal
 * @property {string} confirm
 * @property {Child} [choices] Fields that decide the plan.
 * @property {string} [obstacle] Why nothing can be done.
 */

/** Whether to offer it. The API has the last word. @type {(table: Table, command: Command) => boolean} */
export function mayTakeBack(table, { lead, events }) {
  const isOwnSlip = table.mayPlay && lead.actor.id === table.me.id && !events.some(isFate);
  return !lead.undone && events[0].seq > 1 && (table.isGm || isOwnSlip);
}

/** @param {LogEvent} first Of a command. */
export const tookPlayBack = ({ type, data }) => (type === "Retracted" && !data.restores) || (type === "Rewound" && data.undone.length > 0);

/**
 * Undoes a command or, where later play is in the way, lets a GM retract it or undo that play too.
 * Taking back an undo, a rewind or a retraction restores what that took.
 * @param {Table} table
 * @param {string} commandId
 */
export async function takeBack(table, commandId) {
  const path = `commands/${commandId}`;
  /** @type {Receipt<unknown>} */
  const receipt = await table.api.get(`${table.path}/${path}`);
  const [first] = receipt.events;
  const restores = tookPlayBack(first);
  const rehearse = rehearser(table);
  const recast = recasting(table, receipt);
  // If the way is blocked only while the dialog is open, none is picked for the GM.
  const openedBlocked = Boolean((await rehearse(`${path}/undo`, {})).refusal);

  /** @type {(answers: Answers) => Promise<Plan>} */
  async function plan(answers) {
    const undo = await rehearse(`${path}/undo`, {});
    const { refusal: blockage } = undo;
    const instead = recast.steps(answers);
    const plain = { rehearsal: undo, confirm: restores ? "Restore" : "Undo" };
    if (blockage && !(table.isGm && BLOCKED.includes(blockage.code))) return { ...plain, obstacle: obstacleIn(blockage) };
    if (!blockage && instead.length === 0) return plain;

    const retraction = await retracting(rehearse, `${path}/retraction`, instead, restores ? "Restore" : "Retract");
    if (!blockage || instead.length > 0) return retraction;

    const mayRetract = !retraction.rehearsal.refusal;
    const mayCascade = blockage.code === "has-dependents";
    if (!mayRetract && !mayCascade) return { ...plain, obstacle: obstacleIn(blockage) };
    const ways = [
      mayRetract && { id: "retract", name: "Keep the later play", text: `Only this is ${restores ? "restored" : "retracted"}, and no roll is judged again.` },
      mayCascade && { id: "cascade", name: "Undo the later play too", text: named(blockage) },
    ];
    const how = { one: true, checked: openedBlocked ? ["retract"] : [] };
    const question = pickField("Later play is in the way", "way", ways.filter((way) => !!way), how);
    if (mayRetract && answers.text("way") !== "cascade") return { ...retraction, choices: [question, retraction.choices] };
    const { refusal } = retraction.rehearsal;
    const why = refusal && hint(first.type === "Rewound" ? "To keep the later play, record what was undone once more." : plainly(refusal.message));
    return { rehearsal: await rehearse(`${path}/undo`, { cascade: true }), confirm: "Undo all", choices: [question, why] };
  }

  const [{ lead }] = commandsIn(receipt.events);
  const opening = (/** @type {Answers} */ answers) => [h("p.trigger", lead.text), recast.fields(answers)];
  return goBack(table, restores ? "Restore what this took back?" : "Take this back?", plan, opening);
}

/**
 * @param {ReturnType<typeof rehearser>} rehearse
 * @param {string} path
 * @param {object[]} instead
 * @param {string} confirm
 * @returns {Promise<Plan>}
 */
async function retracting(rehearse, path, instead, confirm) {
  const rehearsal = await rehearse(path, { instead });
  const { refusal } = rehearsal;
  if (!refusal || !ACCEPTABLE.includes(refusal.code)) return { rehearsal, confirm };
  const choices = checkField("Go ahead all the same", "accept", { required: true, value: refusal.code, text: plainly(refusal.message) });
  return { rehearsal: await rehearse(path, { instead, accept: true }), confirm, choices };
}

/** The play that is in the way, in brief. @param {Refusal} refusal */
function named({ dependents }) {
  const texts = dependents.slice(0, MOST_NAMED).map(({ text }) => text);
  return [...texts, ...(dependents.length > MOST_NAMED ? ["And more."] : [])].join(" ");
}

/** @param {Refusal} refusal */
function obstacleIn(refusal) {
  if (refusal.code === "already-undone") return "This has been taken back already.";
  if (refusal.code === "has-dependents") return `Later play builds on this, so ask a GM to retract it. ${named(refusal)}`;
  if (refusal.code === "relies-on-undone") return `First restore what this needs. ${named(refusal)}`;
  return plainly(refusal.message);
}

/**
 * Brings back undone or retracted play, by taking back the command that last took it.
 * @param {Table} table
 * @param {LogEvent} event
 */
export async function restore(table, { seq }) {
  /** @type {LogEvent[]} */
  const later = await table.api.all(`${table.path}/events`, { after: seq, type: ["Rewound", "Retracted"], undone: false });
  const taker = later.findLast(({ type, data }) =>
    type === "Rewound" ? isWithin(data.undone, seq) : type === "Retracted" && data.events.includes(seq),
  );
  if (!taker) throw new Refusal({ detail: "What took this back has itself been undone. Restore the later play first." });
  return takeBack(table, taker.command_id);
}

/**
 * @param {Table} table
 * @param {number} to
 */
export function rewind(table, to) {
  const rehearse = rehearser(table);
  return goBack(table, `Rewind to event ${to}?`, async () => ({ rehearsal: await rehearse("rewinds", { to }), confirm: "Rewind" }));
}

/**
 * The fields come before the preview, so that they stay put when it grows or shrinks.
 * @param {Table} table
 * @param {string} title
 * @param {(answers: Answers) => Promise<Plan>} plan
 * @param {(answers: Answers) => Child} [opening]
 */
async function goBack(table, title, plan, opening) {
  let shown = await plan(new Answers());
  /** @param {Plan} plan */
  const outcome = ({ rehearsal: { preview, refusal } }) => (preview ? effects(table, preview) : problem(refusal));
  /** Not the receipts, since each rehearsal gives new things new ids. @param {Plan} each */
  const gist = (each) => JSON.stringify([each.rehearsal.path, each.rehearsal.body, outcome(each).textContent]);

  return ask({
    title,
    grave: true,
    confirm: () => shown.confirm,
    obsolete: () => shown.obstacle,
    ready: () => !shown.rehearsal.refusal,
    changed: async (answers) => void (shown = await plan(answers)),
    body: (answers) =>
      !shown.obstacle && [
        opening?.(answers),
        textField("Reason", "reason", { placeholder: "For the log" }),
        shown.choices,
        outcome(shown),
        hint("Nothing is erased: the log keeps it all, and this can itself be taken back."),
      ],
    async submit(answers) {
      // The stream may be behind, and nobody's play must go without having been shown.
      const seen = gist(shown);
      await table.refresh();
      shown = await plan(answers);
      if (gist(shown) !== seen) throw new Refusal({ status: 409, detail: "The effect has changed. Check it again, then confirm." });
      return table.command(shown.rehearsal.path, { ...shown.rehearsal.body, reason: answers.text("reason") });
    },
  });
}

/**
 * @param {Table} table
 * @param {number} at
 * @param {Sheet[]} sheets As they were then.
 */
export async function fork(table, at, sheets) {
  const path = `${table.path}/forks`;
  const name = `What if: ${table.now.campaign.name}`.slice(0, 200);
  /** @type {Receipt<Campaign>} */
  const { result: preview } = await table.api.rehearse(path, { at, name });
  /** @type {Receipt<Campaign> | undefined} */
  const receipt = await ask({
    title: `Fork at event ${at}?`,
    confirm: "Fork",
    body: () => [
      h("p", `The new campaign has ${counted(preview.sessions, "session")} and ${counted(preview.characters.length, "character")}.`),
      h("ul.consequences", sheets.map(({ name, level, status }) => h("li", `${name}: level ${level}, ${status}`))),
      textField("Name", "name", { value: name, required: true }),
      hint("You are its only member, and this campaign does not change."),
    ],
    submit: (answers) => table.api.command("POST", path, { at, name: answers.text("name") }),
  });
  if (receipt) navigate({ campaign: receipt.result.id });
}
