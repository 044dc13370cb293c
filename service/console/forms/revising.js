// Undo, rewind and fork. Each is rehearsed with `dry_run`, and shows its effect before it is done.
/** @import { Table } from "../state/table.js" */
/** @import { Campaign, LogEvent, Page, Receipt, Schemas, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { differences } from "../sheet/facts.js";
import { commandsIn } from "../state/commands.js";
import { navigate } from "../state/route.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { textField } from "../ui/fields.js";
import { problem } from "../ui/notices.js";
import { counted } from "../ui/words.js";

const MOST_LISTED = 8;
const EVENTS_READ = 100;

/**
 * @param {Table} table
 * @param {LogEvent} lead
 */
export async function undo(table, lead) {
  const path = `${table.path}/commands/${lead.command_id}/undo`;
  try {
    await goBack(table, { title: "Undo this?", confirm: "Undo", path, body: {} });
  } catch (error) {
    if (!(error instanceof Refusal) || error.dependents.length === 0) throw error;
    const mayCascade = table.isGm && error.code === "has-dependents";
    const cascade = await ask({
      title: "Other play is in the way",
      confirm: "Undo these too…",
      submit: mayCascade ? () => true : undefined,
      body: () => [
        h("p.trigger", lead.text),
        mayCascade ? h("p", "It can be undone only together with what was built on it:") : problem(error),
        h("ul.consequences", error.dependents.map(({ text }) => h("li", text))),
      ],
    });
    if (cascade) await goBack(table, { title: "Undo all of this?", confirm: "Undo all", path, body: { cascade } });
  }
}

/** @type {(table: Table, to: number) => Promise<unknown>} */
export const rewind = (table, to) =>
  goBack(table, { title: `Rewind to event ${to}?`, confirm: "Rewind", path: `${table.path}/rewinds`, body: { to } });

/**
 * @param {Table} table
 * @param {{ title: string, confirm: string, path: string, body: object }} command
 */
async function goBack(table, { title, confirm, path, body }) {
  let preview = await rehearse(table, path, body);
  return ask({
    title,
    confirm,
    grave: true,
    body: () => [
      playList("Taken out of the story", preview.undone, "s"),
      playList("Brought back", preview.restored, "span"),
      sheetEffects(table, preview.sheets, preview.receipt),
      textField("Reason", "reason"),
      hint("Nothing is erased: the log keeps it all, and this can itself be undone."),
    ],
    submit: async (answers) => {
      // Others play on while this is open, and their play must not go without being shown first.
      const shown = JSON.stringify(preview.receipt.result);
      preview = await rehearse(table, path, body);
      if (JSON.stringify(preview.receipt.result) !== shown) {
        throw new Refusal({ status: 409, detail: "Play has moved on. Check the effect again, then confirm." });
      }
      return table.command(path, { ...body, reason: answers.text("reason") });
    },
  });
}

/**
 * @param {Table} table
 * @param {string} path
 * @param {object} body
 */
async function rehearse(table, path, body) {
  /** @type {Receipt<Schemas["RewindResult"]>} */
  const receipt = await table.api.rehearse(path, body);
  const [undone, restored] = await Promise.all([playIn(table, receipt.result.undone), playIn(table, receipt.result.restored)]);
  return { receipt, undone, restored, sheets: table.now.sheets };
}

/**
 * The first few commands in these stretches of the log, and how many events there are in all.
 * @param {Table} table
 * @param {Schemas["Span"][]} spans
 */
async function playIn(table, spans) {
  if (spans.length === 0) return { texts: [], events: 0, more: false };
  const after = Math.min(...spans.map(({ first }) => first)) - 1;
  /** @type {Page<LogEvent>} */
  const { items } = await table.api.get(`${table.path}/events`, { after, limit: EVENTS_READ });
  const inside = items.filter(({ seq }) => spans.some(({ first, last }) => first <= seq && seq <= last));
  const listed = commandsIn(inside).slice(0, MOST_LISTED);
  const events = spans.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  return { texts: listed.map(({ lead }) => lead.text), events, more: listed.flatMap((each) => each.events).length < events };
}

/** @type {(heading: string, play: Awaited<ReturnType<typeof playIn>>, tag: string) => Element | false} */
const playList = (heading, { texts, events, more }, tag) =>
  events > 0 &&
  h("section",
    h("h3.label", `${heading}: ${counted(events, "event")}`),
    h("ul.consequences", texts.map((text) => h("li", h(tag, text))), more && h("li", "and more")),
  );

/**
 * @param {Table} table
 * @param {Sheet[]} present
 * @param {Receipt<Schemas["RewindResult"]>} receipt
 */
function sheetEffects(table, present, { sheets, result }) {
  const effects = sheets.map((after) => {
    const before = present.find(({ id }) => id === after.id);
    if (!before) return h("p", `${after.name} returns to the campaign.`);
    const rows = differences(table.now, before, after).map(({ label, gone, come }) =>
      h("div", h("dt", label), h("dd", gone.map((text) => h("del", text)), come.map((text) => h("ins", text)))),
    );
    return rows.length > 0 && h("section", h("h3.label", after.name), h("dl.differences", rows));
  });
  const removals = result.removed_characters.map((id) => h("p", `${table.nameOf(id)} leaves the campaign.`));
  return [...effects, ...removals].some(Boolean) ? [effects, removals] : hint("No sheet looks any different for it.");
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
