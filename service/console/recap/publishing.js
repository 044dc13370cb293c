// Passing a recap to the channels that wait for the GM's word.
/** @import { Table } from "../state/table.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Answers } from "../ui/fields.js" */
import { makeWait, postsAtSessionEnd, webhookName } from "../forms/webhooks.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField } from "../ui/fields.js";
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
  let hooks = [];
  async function changed() {
    /** @type {typeof hooks} */
    const all = await table.api.all(`${table.path}/webhooks`);
    hooks = all.filter(({ disabled_reason }) => !disabled_reason);
  }
  /** @param {Answers} answers */
  const added = (answers) => hooks.filter(({ id }) => answers.list("also").includes(id));

  await changed();
  const receipt = await ask({
    title: `Publish the recap of session ${session}?`,
    confirm: "Publish",
    changed,
    body(answers) {
      const automatic = hooks.filter(postsAtSessionEnd);
      const sentTo = [...hooks.filter(({ when }) => when === "published"), ...added(answers)];
      return [
        table.now.campaign.session?.number === session && h("p", "This session has not ended yet."),
        automatic.map((each) =>
          checkField(`Post it to ${webhookName(each)}`, "also", {
            value: each.id,
            text: "That channel gets each recap as its session ends. Tick this, and from now on it waits for you to publish.",
          }),
        ),
        sentTo.length > 0
          ? [h("p", "It is posted as it now reads, and a post cannot be taken back."), h("ul.consequences", sentTo.map((each) => h("li", destination(each))))]
          : h("p", "No channel is waiting for it, so it will only be marked as published."),
        sentTo.length + automatic.length === 0 && hint("To post it, first connect Discord in the Table tab."),
      ];
    },
    obsolete: () => session > table.now.campaign.sessions && "That session has been undone.",
    async submit(answers) {
      for (const hook of added(answers)) await makeWait(table, hook);
      return table.command(`sessions/${session}/recap/publication`);
    },
  });
  if (receipt) toast("Published.");
}
