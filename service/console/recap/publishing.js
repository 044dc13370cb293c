// Passing a recap to the channels that wait for the GM's word.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas } from "../types.js" */
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @param {Schemas["Webhook"]} hook */
function destination({ url, format, length, audience }) {
  const where = format === "discord" ? "Discord" : new URL(url).host;
  return `${where}: the ${length} recap, ${audience === "gm" ? "with secrets" : "as the players see it"}`;
}

/**
 * @param {Table} table
 * @param {number} session
 */
export async function publish(table, session) {
  /** @type {Schemas["Webhook"][]} */
  const hooks = await table.api.all(`${table.path}/webhooks`);
  const waiting = hooks.filter(({ when, disabled_reason }) => when === "published" && !disabled_reason);
  const receipt = await ask({
    title: `Publish the recap of session ${session}?`,
    confirm: "Publish",
    body: () => [
      table.now.campaign.session?.number === session && h("p", "This session has not ended yet."),
      waiting.length > 0
        ? [h("p", "It is posted as it now reads, and a post cannot be taken back."), h("ul.consequences", waiting.map((each) => h("li", destination(each))))]
        : [h("p", "No channel is waiting for it, so it will only be marked as published."), hint("Discord is set up in the Table tab.")],
    ],
    obsolete: () => session > table.now.campaign.sessions && "That session has been undone.",
    submit: () => table.command(`sessions/${session}/recap/publication`),
  });
  if (receipt) toast("Published.");
}
