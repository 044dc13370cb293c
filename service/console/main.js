// Decides, from the address and the saved token, which page to show.
import { Client, Refusal } from "./api/client.js";
import { coalesced } from "./state/coalesced.js";
import { takeRoute } from "./state/route.js";
import { Table } from "./state/table.js";
import { savedToken, saveToken, watchToken } from "./state/token.js";
import { closeDialogs } from "./ui/dialog.js";
import { caught } from "./ui/notices.js";
import { ignoreDoubleClicks } from "./ui/pointer.js";
import { openCampaign } from "./views/campaign.js";
import { confirmSwitch, showInvite, showOpening, showSignIn, showTrouble, whoIs } from "./views/entrance.js";
import { showLobby } from "./views/lobby.js";

/**
 * The campaign stays open, and its stream with it, while the user moves between its tabs.
 * @type {ReturnType<typeof openCampaign> | null}
 */
let open = null;

const arrive = coalesced(async () => {
  const { route, token, invite } = takeRoute();
  closeDialogs();
  if (open && !token && !invite && open.table.id === route.get("campaign") && open.table.api.token === savedToken()) {
    return open.show();
  }
  open?.close();
  open = null;
  showOpening();
  try {
    if (token) await adopt(token);
    const api = new Client(savedToken());
    const me = await whoIs(api.token);
    const campaignId = route.get("campaign");
    if (invite) showInvite(invite, me && { api, me });
    else if (!me) showSignIn(api.token ? new Refusal({ detail: "The saved token no longer works. Sign in again." }) : null);
    else if (!campaignId) await showLobby({ api, me });
    else {
      open = openCampaign(await Table.open(api, me, campaignId), leave);
      open.show();
    }
  } catch (error) {
    leave(error);
  }
});

/** A link must not silently replace a token that works: it may be the only copy. @param {string} token */
async function adopt(token) {
  const saved = savedToken();
  if (token === saved) return;
  const [newcomer, present] = await Promise.all([whoIs(token), whoIs(saved)]);
  if (!newcomer) throw new Refusal({ detail: "The token in that link does not work." });
  if (!present || present.id === newcomer.id || (await confirmSwitch(present, newcomer))) saveToken(token);
}

/** @param {unknown} error */
function leave(error) {
  open?.close();
  open = null;
  closeDialogs();
  showTrouble(caught(error));
}

ignoreDoubleClicks();
addEventListener("hashchange", arrive);
watchToken(arrive);
arrive();
