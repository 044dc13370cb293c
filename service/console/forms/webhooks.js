// Sending recaps to Discord, and events to other programs.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Page, Schemas } from "../types.js" */
import { offerText } from "../ui/clipboard.js";
import { badge, hint, listing, listRow } from "../ui/controls.js";
import { ask, confirm } from "../ui/dialog.js";
import { checkField, pickField, selectField, textField } from "../ui/fields.js";
import { dotted, when } from "../ui/words.js";

/** @typedef {Schemas["Webhook"]} Webhook */

const DELIVERIES_SHOWN = 50;

const MOMENTS = [
  { id: "ended", name: "When the session ends", text: "At once, before you can edit it. Not for sessions that are already over." },
  { id: "published", name: "When a GM publishes it", text: "You can read and edit it first, under Recaps." },
];

const LENGTHS = [
  { id: "full", name: "The whole recap" },
  { id: "short", name: "One short message" },
];

/** @param {string} label */
const addressField = (label) => textField(label, "url", { type: "url", required: true, maxlength: 2000, placeholder: "https://" });

const audienceField = () => checkField("Tell secrets too", "secrets", { text: "Only for a place that no player can read." });

/** @param {Answers} answers */
const targetIn = (answers) => ({ url: answers.text("url"), audience: answers.checked("secrets") ? "gm" : "table", length: answers.text("length") });

/** @param {Table} table */
export const connectDiscord = (table) =>
  ask({
    title: "Post recaps to Discord",
    confirm: "Connect",
    body: () => [
      hint("In Discord, open the channel's settings, then Integrations, then Webhooks. Make one, and copy its URL."),
      addressField("Webhook URL"),
      pickField("Post a recap", "when", MOMENTS, { one: true }),
      selectField("Length", "length", LENGTHS),
      checkField("Also post each roll", "rolls"),
      audienceField(),
    ],
    submit: (answers) =>
      table.manage("POST", "webhooks", {
        ...targetIn(answers),
        format: "discord",
        when: answers.text("when"),
        types: answers.checked("rolls") ? ["SessionEnded", "RolledMove"] : undefined,
      }),
  });

/** @param {Table} table */
export async function addWebhook(table) {
  /** @type {Schemas["NewWebhook"] | undefined} */
  const made = await ask({
    title: "Send events to a program",
    confirm: "Add",
    body: (answers) => [
      addressField("Its URL"),
      checkField("Send each recap that a GM publishes", "published"),
      answers.checked("published") && selectField("Length", "length", LENGTHS),
      textField("Event types", "types", { maxlength: null, placeholder: answers.checked("published") ? "Blank: no others" : "Blank: all. Or RolledMove, Died" }),
      audienceField(),
    ],
    submit: (answers) =>
      table.manage("POST", "webhooks", {
        ...targetIn(answers),
        when: answers.checked("published") ? "published" : "ended",
        types: answers.text("types")?.match(/[^\s,]+/g),
      }),
  });
  if (made) await offerText("Give the program this secret", "Secret", made.secret, "Each message is signed with it. It is not shown again.");
}

/**
 * Whoever has the whole of Discord's URL can post, and a GM's screen is often shared. So the last
 * digits of its id stand for it.
 * @param {Webhook} webhook
 */
export function webhookName({ format, url }) {
  const place = url.replace(/^\w+:\/\/|[?#].*/g, "");
  return format === "discord" ? `Discord ${place.match(/\/webhooks\/\d*?(\d{1,4})\//)?.[1] ?? place.split("/")[0]}` : place;
}

/** @param {Webhook} webhook */
export function webhookPurpose({ format, types, length, when: moment, audience }) {
  const recapType = moment === "published" ? "PublishedRecap" : format === "discord" && "SessionEnded";
  const others = types?.filter((type) => type !== recapType).map((type) => (type === "RolledMove" ? "each roll" : type));
  const tellsRecaps = others?.length !== types?.length;
  return dotted(
    tellsRecaps && `${length === "short" ? "Short" : "Whole"} recaps, ${moment === "published" ? "once published" : "as sessions end"}`,
    others?.join(", ") ?? "Every event",
    audience === "gm" && "with secrets",
  );
}

/**
 * @param {Table} table
 * @param {Webhook} webhook
 */
export function showDeliveries(table, { id }) {
  /** @type {Page<Schemas["Delivery"]> | undefined} */
  let page;
  /** @param {Schemas["Delivery"]} delivery */
  const line = ({ id, time, attempt, ok, skipped, status, error }) =>
    listRow(id, when(time), dotted(attempt > 1 && `Try ${attempt}`, !ok && status !== null && `Answered ${status}`, error),
      ok ? badge("Delivered", "strong") : skipped ? badge("Skipped", "weak") : badge("Failed", "miss"),
    );
  return ask({
    title: "Deliveries",
    changed: async () => void (page = await table.api.get(`${table.path}/webhooks/${id}/deliveries`, { order: "desc", limit: DELIVERIES_SHOWN })),
    body: () =>
      page && [
        page.items.length === 0 && hint("Nothing has been sent in the last 30 days."),
        page.next !== null && hint(`These are the latest ${DELIVERIES_SHOWN}.`),
        listing(page.items.map(line)),
      ],
  });
}

/** @param {Webhook} webhook */
export const postsAtSessionEnd = ({ format, types, when: moment }) => format === "discord" && moment === "ended" && Boolean(types?.includes("SessionEnded"));

/**
 * A webhook cannot be changed, so one that waits for publication takes its place.
 * @param {Table} table
 * @param {Webhook} webhook
 */
export async function makeWait(table, { id, url, format, types, audience, length }) {
  await table.manage("POST", "webhooks", { url, format, types, audience, length, when: "published" });
  await table.manage("DELETE", `webhooks/${id}`);
}

/** @type {(table: Table, webhook: Webhook) => Promise<unknown>} */
export const resumeWebhook = (table, { id }) => table.manage("POST", `webhooks/${id}/resume`);

/** @type {(table: Table, webhook: Webhook) => Promise<unknown>} */
export const deleteWebhook = (table, webhook) =>
  confirm({
    title: "Stop sending there?",
    text: `${webhookName(webhook)} gets nothing more, not even what is waiting to be sent.`,
    confirm: "Delete",
    grave: true,
    submit: () => table.manage("DELETE", `webhooks/${webhook.id}`),
  });
