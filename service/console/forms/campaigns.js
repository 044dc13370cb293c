// A campaign as a whole: founding it, its settings, taking it out and bringing it in, and erasing it.
/** @import { Client } from "../api/client.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Campaign, Receipt, Schemas } from "../types.js" */
import { Refusal } from "../api/client.js";
import { navigate } from "../state/route.js";
import { hint } from "../ui/controls.js";
import { ask, confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, fileField, folded, pickField, selectField, textField } from "../ui/fields.js";
import { saveFile } from "../ui/files.js";

export const TABLE_DICE = [
  { id: "anyone", name: "Anyone" },
  { id: "gm", name: "Only a GM" },
  { id: "nobody", name: "Nobody: Scribe always rolls" },
];

/**
 * @param {Partial<Campaign["settings"]>} settings
 * @param {string} xp What the game calls it.
 */
const settingsFields = ({ xp_on_miss = true, table_dice }, xp = "XP") => [
  checkField(`A miss earns ${xp}`, "xp_on_miss", { checked: xp_on_miss }),
  selectField("Who may enter dice rolled at the table", "table_dice", TABLE_DICE, { value: table_dice }),
];

/** @param {Answers} answers */
const campaignIn = (answers) => ({
  name: answers.text("name"),
  settings: { xp_on_miss: answers.checked("xp_on_miss"), table_dice: answers.text("table_dice") },
});

/** @param {Receipt<Campaign> | undefined} receipt */
const enter = (receipt) => receipt && navigate({ campaign: receipt.result.id });

/**
 * @param {Client} api
 * @param {string} [gameId] The game to begin with ticked.
 */
export async function foundCampaign(api, gameId) {
  /** @type {Schemas["RulesetSummary"][]} */
  const games = await api.all("/v1/rulesets");
  enter(
    await ask({
      title: "New campaign",
      confirm: "Create",
      body: () => [
        textField("Name", "name", { required: true }),
        pickField("Game", "ruleset", games, { one: true, checked: gameId ? [gameId] : [] }),
        folded("House rules", settingsFields({})),
      ],
      submit: (answers) => api.command("POST", "/v1/campaigns", { ...campaignIn(answers), ruleset: answers.text("ruleset") }),
    }),
  );
}

/** @param {Table} table */
export const editCampaign = (table) =>
  ask({
    title: "Name and house rules",
    confirm: "Save",
    body: () => [
      textField("Name", "name", { value: table.now.campaign.name, required: true }),
      settingsFields(table.now.campaign.settings, table.now.rules.terms.xp),
    ],
    submit: (answers) => table.command(table.path, campaignIn(answers), "PATCH"),
  });

/** @param {Client} api */
export async function importCampaign(api) {
  enter(
    await ask({
      title: "Import a campaign",
      confirm: "Import",
      body: () => [
        hint("An export from any Scribe becomes a new campaign, with you as its GM. Invite the players again, and give them their characters under Table."),
        fileField("Exported file", "export", { required: true }),
      ],
      submit: (answers) => api.command("POST", "/v1/campaigns/import", new Blob([answers.file("export")], { type: "application/x-ndjson" })),
    }),
  );
}

/**
 * Copies all of a campaign or, if its log turns out to be damaged, offers the part that is whole.
 * @template T
 * @param {string} verb
 * @param {(at?: number) => Promise<T>} copy
 */
async function asMuchAsIsWhole(verb, copy) {
  try {
    return await copy();
  } catch (error) {
    const at = error instanceof Refusal && error.wholeUpto;
    if (!at) throw error;
    return confirm({
      title: "The log is damaged",
      text: `Its first ${at.toLocaleString()} events are whole. What happened after them will be left out.`,
      confirm: `${verb} that much`,
      submit: () => copy(at),
    });
  }
}

/** @type {(api: Client, campaign: Campaign) => Promise<void>} */
export const exportCampaign = (api, { id, name }) =>
  asMuchAsIsWhole("Export", async (at) => {
    const { data } = await api.send("GET", `/v1/campaigns/${id}/export`, { query: { at } });
    saveFile(`${name}.jsonl`, data);
  });

/** @type {(api: Client, campaign: Campaign) => Promise<void>} */
export const rescueCampaign = async (api, { id, name }) =>
  enter(await asMuchAsIsWhole("Copy", (at) => api.command("POST", `/v1/campaigns/${id}/forks`, { name, at })));

/**
 * @param {Client} api
 * @param {() => Campaign} present
 */
export async function eraseCampaign(api, present) {
  const erased = await ask({
    title: () => `Erase ${present().name}?`,
    confirm: "Erase for good",
    grave: true,
    body: () => [
      h("p", "Every sheet, roll, note and recap goes, for everyone. This cannot be undone, so export it first if in doubt."),
      textField("Type the campaign's name", "confirm", { required: true }),
    ],
    submit: (answers) => api.send("DELETE", `/v1/campaigns/${present().id}`, { query: { confirm: answers.text("confirm") } }),
  });
  if (erased) navigate({});
}
