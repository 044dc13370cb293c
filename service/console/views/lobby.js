// The user's campaigns, and founding another.
/** @import { Client } from "../api/client.js" */
/** @import { Campaign, Receipt, Schemas, User } from "../types.js" */
import { linkTo, navigate } from "../state/route.js";
import { badge, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, folded, pickField, selectField, textField } from "../ui/fields.js";
import { counted, dotted, nameIn } from "../ui/words.js";
import { showPage } from "./frame.js";

const TABLE_DICE = [
  { id: "anyone", name: "Anyone" },
  { id: "gm", name: "Only a GM" },
  { id: "nobody", name: "Nobody: Scribe always rolls" },
];

/**
 * @param {Client} api
 * @param {User} me
 */
export async function showLobby(api, me) {
  /** @type {[Campaign[], Schemas["RulesetSummary"][]]} */
  const [campaigns, games] = await Promise.all([api.all("/v1/campaigns"), api.all("/v1/rulesets")]);
  const mayFound = me.kind !== "guest";

  /** @param {Campaign} campaign */
  const card = ({ id, name, ruleset, sessions, session, characters }) =>
    h("li", { key: id },
      h("a.panel", { href: linkTo({ campaign: id }) },
        h("span.label", nameIn(games, ruleset)),
        h("h2", name),
        hint(dotted(counted(characters.length, "character"), counted(sessions, "session")), " ", session && badge("In session", "strong")),
      ),
    );

  showPage({ title: "Campaigns", name: "lobby", account: { api, me } }, [
    h("div.page-head", h("h1", "Campaigns"), mayFound && button("New campaign", () => found(api, games), { class: "primary" })),
    campaigns.length > 0
      ? h("ul.campaigns", campaigns.map(card))
      : h("p.empty", mayFound ? "No campaigns yet. Found the first." : "You are in no campaign. Ask a GM for an invite link."),
  ]);
}

/**
 * @param {Client} api
 * @param {Schemas["RulesetSummary"][]} games
 */
async function found(api, games) {
  /** @type {Receipt<Campaign> | undefined} */
  const receipt = await ask({
    title: "New campaign",
    confirm: "Create",
    body: () => [
      textField("Name", "name", { required: true }),
      pickField("Game", "ruleset", games, { one: true }),
      folded("House rules",
        checkField("A miss earns XP", "xp_on_miss", { checked: true }),
        selectField("Who may enter dice rolled at the table", "table_dice", TABLE_DICE),
      ),
    ],
    submit: (answers) =>
      api.command("POST", "/v1/campaigns", {
        name: answers.text("name"),
        ruleset: answers.text("ruleset"),
        settings: { xp_on_miss: answers.checked("xp_on_miss"), table_dice: answers.text("table_dice") },
      }),
  });
  if (receipt) navigate({ campaign: receipt.result.id });
}
