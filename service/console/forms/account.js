// One's own name and sign-in links and, for the server's owner, everyone else's.
/** @import { Account, Schemas, User } from "../types.js" */
import { fullLinkTo, navigate, revisit } from "../state/route.js";
import { saveToken } from "../state/token.js";
import { offerLink } from "../ui/clipboard.js";
import { actions, badge, button, hint, listing, listRow } from "../ui/controls.js";
import { ask, confirm, redrawDialogs } from "../ui/dialog.js";
import { textField } from "../ui/fields.js";
import { menu } from "../ui/menu.js";
import { toast } from "../ui/notices.js";
import { capitalised, when } from "../ui/words.js";

const USER_KINDS = { owner: "Owns this server", host: "May found campaigns", guest: "Guest" };

/** @param {Account} account */
export const accountMenu = (account) =>
  menu(`Account: ${account.me.name}`, [...accountItems(account), { label: "Sign out", run: () => signOut(account), grave: true }], account.me.name);

/** @param {Account} account */
export const accountItems = (account) => [
  { label: "Change my name", run: () => rename(account) },
  { label: "Show my sign-in link", run: () => offerOwnLink(account.api.token) },
  { label: "All my sign-in links", run: () => showTokens(account) },
  account.me.kind === "owner" && { label: "People on this server", run: () => showUsers(account) },
];

/** @param {string | null} token */
const offerOwnLink = (token) =>
  offerLink("Your sign-in link", fullLinkTo({ token }), "Whoever has this link can act as you. Keep it to yourself.");

/** @param {Account} account */
async function rename({ api, me }) {
  const renamed = await ask({
    title: "Change my name",
    confirm: "Save",
    body: () => [textField("Name", "name", { value: me.name, required: true }), hint("What you have done so far keeps the name that you had then.")],
    submit: (answers) => api.send("PATCH", "/v1/me", { body: { name: answers.text("name") } }),
  });
  if (!renamed) return;
  me.name = renamed.data.name;
  revisit();
}

/** @param {Account} account */
const signOut = ({ api, me }) =>
  ask({
    title: `Sign out, ${me.name}?`,
    confirm: "Sign out",
    grave: true,
    body: () => [
      hint("There is no password. To come back you will need your sign-in link, so save it first."),
      actions(button("Show my sign-in link", () => offerOwnLink(api.token))),
    ],
    submit() {
      saveToken(null);
      navigate({});
    },
  });

/** @param {Account} account */
function showTokens({ api }) {
  /** @type {Schemas["Token"][]} */
  let tokens = [];

  async function add() {
    const made = await ask({
      title: "Another sign-in link",
      confirm: "Make a link",
      body: () => textField("What it is for", "label", { required: true, placeholder: "My phone" }),
      submit: (answers) => api.send("POST", "/v1/me/tokens", { body: { label: answers.text("label") } }),
    });
    redrawDialogs();
    if (made) await offerOwnLink(made.data.token);
  }

  /** @param {Schemas["Token"]} token */
  const revoke = (token) =>
    confirm({
      title: `Revoke “${nameOf(token)}”?`,
      text: "Whatever signed in with it is signed out, and the link stops working.",
      confirm: "Revoke",
      grave: true,
      submit: () => api.send("DELETE", `/v1/me/tokens/${token.id}`),
    }).then(redrawDialogs);

  /** @param {Schemas["Token"]} token */
  const nameOf = ({ label }) => capitalised(label ?? "the first link");

  return ask({
    title: "My sign-in links",
    changed: async () => void (tokens = await api.all("/v1/me/tokens")),
    body: () => [
      hint("Give each device a link of its own, and one that is lost can be revoked alone."),
      actions(button("Make another link", add)),
      listing(tokens.map((token) =>
        listRow(token.id, nameOf(token), `Made ${when(token.created)}`,
          // The one in use may be the only way in that its owner still has.
          token.current ? badge("This browser") : button("Revoke", () => revoke(token), { "aria-label": `Revoke ${nameOf(token)}` }),
        ),
      )),
    ],
  });
}

/** @param {Account} account */
function showUsers({ api }) {
  /** @type {User[]} */
  let users = [];

  async function addHost() {
    const made = await ask({
      title: "Add a host",
      confirm: "Make a link",
      body: () => [hint("A host founds and imports campaigns of their own, which you cannot see."), textField("Name", "name", { required: true })],
      submit: (answers) => api.send("POST", "/v1/users", { body: { name: answers.text("name") } }),
    });
    redrawDialogs();
    if (made) await offerLink("Send this link", fullLinkTo({ token: made.data.token }), `It signs in as ${made.data.name}, and is not shown again.`);
  }

  /** @param {User} user */
  async function lockOut({ id, name }) {
    const done = await confirm({
      title: `Lock ${name} out?`,
      text: "All their sign-in links stop working, for good. A campaign in which they are the only GM is left with nobody to run it.",
      confirm: "Lock out",
      grave: true,
      submit: () => api.send("DELETE", `/v1/users/${id}/tokens`),
    });
    if (done) toast(`${name} is locked out.`);
  }

  return ask({
    title: "People on this server",
    changed: async () => void (users = await api.all("/v1/users")),
    body: () => [
      actions(button("Add a host", addHost)),
      listing(users.map((user) =>
        listRow(user.id, user.name, USER_KINDS[user.kind],
          user.kind !== "owner" && menu(`More about ${user.name}`, [{ label: "Lock out", run: () => lockOut(user), grave: true }]),
        ),
      )),
    ],
  });
}
