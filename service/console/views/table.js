// Running the table: who is at it, which rules it plays, and where its story is sent and kept.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Member, Schemas, View } from "../types.js" */
import { accountItems } from "../forms/account.js";
import { editCampaign, eraseCampaign, exportCampaign, TABLE_DICE } from "../forms/campaigns.js";
import { addMember, editMember, handOverSeat, invite, leaveCampaign, namesOf, removeMember, revokeInvite } from "../forms/people.js";
import { adoptRules, editionOf, referenceTo, uploadRules } from "../forms/rules.js";
import { absentees, arriveLate } from "../forms/sessions.js";
import { addWebhook, connectDiscord, deleteWebhook, resumeWebhook, showDeliveries, webhookName, webhookPurpose } from "../forms/webhooks.js";
import { actions, badge, button, hint, listing, listRow, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { menu } from "../ui/menu.js";
import { withCode } from "../ui/notices.js";
import { dotted, nameIn, ROLES, when } from "../ui/words.js";

/**
 * @param {Table} table
 * @returns {View}
 */
export function tableView(table) {
  /** @type {[Schemas["Invite"][], Schemas["Webhook"][], Schemas["RulesetSummary"][]]} */
  let [invites, webhooks, games] = [[], [], []];
  return {
    async load() {
      const { api, path, isGm } = table;
      if (isGm) [invites, webhooks, games] = await Promise.all([api.all(`${path}/invites`), api.all(`${path}/webhooks`), api.all("/v1/rulesets")]);
    },
    draw: () =>
      h("div.halves",
        h("div.stack", peoplePanel(table, invites), table.isGm && webhooksPanel(table, webhooks)),
        h("div.stack", campaignPanel(table), rulesPanel(table, games)),
      ),
  };
}

/**
 * A panel's buttons come before its lists, which grow.
 * @param {string} title
 * @param {Child} buttons
 * @param {Child[]} content
 */
const section = (title, buttons, ...content) => panel(title, h("div.stack", actions(buttons), content));

/**
 * @param {Table} table
 * @param {Schemas["Invite"][]} invites
 */
function peoplePanel(table, invites) {
  const { members, sheets } = table.now;
  const unplayed = sheets.filter(({ id, status }) => status !== "retired" && !table.playerOf(id)).map(({ id }) => id);
  return section("People",
    table.isGm && [
      button("Invite", () => invite(table), { class: "primary" }),
      button("Add without a link", () => addMember(table)),
      absentees(table).length > 0 && button("Someone arrives", () => arriveLate(table)),
    ],
    listing(members.map((member) => memberRow(table, member, invites))),
    unplayed.length > 0 && hint(`Nobody plays ${namesOf(table, unplayed)}.`),
    invites.length > 0 && h("div", h("h3.label", "Open invites"), listing(invites.map((each) => inviteRow(table, each)))),
  );
}

/**
 * @param {Table} table
 * @param {Member} member
 * @param {Schemas["Invite"][]} invites
 */
function memberRow(table, member, invites) {
  const { user, role, characters, tokenless, delegate } = member;
  const isMe = user.id === table.me.id;
  return listRow(user.id,
    [user.name, " ", isMe && badge("You")],
    dotted(ROLES[role], characters.length > 0 && `plays ${namesOf(table, characters)}`, tokenless && "has no link", delegate && "acts for others"),
    menu(`More about ${user.name}`, [
      table.isGm && { label: "Role and characters", run: () => editMember(table, member) },
      ...(isMe
        ? [...accountItems(table), { label: "Leave the campaign", run: () => leaveCampaign(table), grave: true }]
        : [
            table.isGm && { label: tokenless ? "Give them a link" : "Replace a lost link", run: () => handOverSeat(table, member) },
            table.isGm && { label: "Remove", run: () => removeMember(table, member, invites.length > 0), grave: true },
          ]),
    ]),
  );
}

/**
 * @param {Table} table
 * @param {Schemas["Invite"]} open
 */
function inviteRow(table, open) {
  const { id, role, replaces, uses, expires, delegate } = open;
  const replaced = table.member(replaces)?.user.name;
  const name = replaced ? `${replaced}'s place` : uses === 1 ? ROLES[role] : `${uses} × ${ROLES[role]}`;
  return listRow(id, name, dotted(`Until ${when(expires)}`, delegate && "acts for others"),
    button("Revoke", () => revokeInvite(table, open), { "aria-label": `Revoke the invite for ${name}` }),
  );
}

/** @param {Table} table */
function campaignPanel(table) {
  const { campaign, rules } = table.now;
  const { xp_on_miss, table_dice } = campaign.settings;
  return section("Campaign",
    table.isGm && [
      button("Name and house rules", () => editCampaign(table)),
      button("Export", () => exportCampaign(table.api, campaign)),
      menu("More about the campaign", [{ label: "Erase the campaign", run: () => eraseCampaign(table.api, () => table.now.campaign), grave: true }]),
    ],
    campaign.damaged && h("p.problem", "Part of this campaign's log is damaged. Play can go on, but tell whoever runs the server."),
    h("dl.particulars",
      h("dt", "Name"), h("dd", campaign.name),
      h("dt", "A miss earns"), h("dd", xp_on_miss ? rules.terms.xp : "Nothing"),
      h("dt", "Enters table dice"), h("dd", nameIn(TABLE_DICE, table_dice)),
    ),
    table.isGm && hint("An export is the whole campaign in one file, secrets included."),
  );
}

/**
 * @param {Table} table
 * @param {Schemas["RulesetSummary"][]} games
 */
function rulesPanel(table, games) {
  const { rules } = table.now;
  const newer = games.find(({ id, version }) => id === rules.id && version > rules.version);
  async function upload() {
    const uploaded = await uploadRules(table.api);
    if (uploaded) await Promise.all([table.refresh(), adoptRules(table, referenceTo(uploaded))]);
  }
  return section("Rules",
    table.isGm && [button("Change the rules", () => adoptRules(table, newer && referenceTo(newer))), button("Upload a game", upload)],
    h("p", h("strong", editionOf(rules)), " ", newer && badge(`Version ${newer.version} is out`, "weak")),
    rules.text && h("p", rules.text),
    rules.source && folded("Where it comes from", hint(dotted(rules.source.title, rules.source.author)), hint(withCode(rules.source.note))),
  );
}

/**
 * @param {Table} table
 * @param {Schemas["Webhook"][]} webhooks
 */
const webhooksPanel = (table, webhooks) =>
  section("Discord and webhooks",
    [button("Connect Discord", () => connectDiscord(table)), button("Add a webhook", () => addWebhook(table))],
    webhooks.length > 0 ? listing(webhooks.map((each) => webhookRow(table, each))) : hint("Scribe can post each session's recap to a channel."),
  );

/**
 * @param {Table} table
 * @param {Schemas["Webhook"]} webhook
 */
function webhookRow(table, webhook) {
  const { id, disabled_reason, failures, retry_at } = webhook;
  const name = webhookName(webhook);
  const trouble = disabled_reason ? badge("Stopped", "miss") : failures > 0 && badge("Failing", "weak");
  return listRow(id, [name, " ", trouble],
    dotted(webhookPurpose(webhook), disabled_reason ?? (failures > 0 && retry_at && `next try ${when(retry_at)}`)),
    menu(`More about ${name}`, [
      { label: "Deliveries", run: () => showDeliveries(table, webhook) },
      trouble && { label: "Try again now", run: () => resumeWebhook(table, webhook) },
      { label: "Delete", run: () => deleteWebhook(table, webhook), grave: true },
    ]),
  );
}
