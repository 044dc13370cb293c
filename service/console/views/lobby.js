// The user's campaigns, and founding or importing another.
/** @import { Account, Campaign, Schemas } from "../types.js" */
import { eraseCampaign, exportCampaign, foundCampaign, importCampaign, rescueCampaign } from "../forms/campaigns.js";
import { uploadRules } from "../forms/rules.js";
import { linkTo } from "../state/route.js";
import { actions, badge, button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { menu } from "../ui/menu.js";
import { counted, dotted, nameIn } from "../ui/words.js";
import { showPage } from "./frame.js";

/** @param {Account} account */
export async function showLobby(account) {
  const { api, me } = account;
  /** @type {[Campaign[], Schemas["RulesetSummary"][]]} */
  const [campaigns, games] = await Promise.all([api.all("/v1/campaigns"), api.all("/v1/rulesets")]);
  const mayFound = me.kind !== "guest";

  /** @param {Campaign} campaign */
  function card(campaign) {
    const { id, name, ruleset, sessions, session, characters, damaged } = campaign;
    return h("li", { key: id },
      h("a.panel", { href: linkTo({ campaign: id }) },
        h("span.label", nameIn(games, ruleset)),
        h("h2", name),
        hint(
          dotted(counted(characters.length, "character"), counted(sessions, "session")), " ",
          damaged ? badge("Damaged", "miss") : session && badge("In session", "strong"),
        ),
      ),
      // It may not open, so what its Table tab would offer is here.
      damaged &&
        menu(`More about ${name}`, [
          { label: "Copy what is whole", run: () => rescueCampaign(api, campaign) },
          { label: "Export what is whole", run: () => exportCampaign(api, campaign) },
          { label: "Erase the campaign", run: () => eraseCampaign(api, () => campaign), grave: true },
        ]),
    );
  }

  async function uploadAndFound() {
    const game = await uploadRules(api);
    if (game) await foundCampaign(api, game.id);
  }

  showPage({ title: "Campaigns", name: "lobby", account }, [
    h("div.page-head",
      h("h1", "Campaigns"),
      mayFound &&
        actions(
          button("New campaign", () => foundCampaign(api), { class: "primary" }),
          button("Import", () => importCampaign(api)),
          button("Upload a game", uploadAndFound),
        ),
    ),
    campaigns.length > 0
      ? h("ul.campaigns", campaigns.map(card))
      : h("p.empty", mayFound ? "No campaigns yet. Found the first." : "You are in no campaign. Ask a GM for an invite link."),
  ]);
}
