// Invites, who plays whom, and one's own account. None of this is in the log.
/** @import { Client } from "../api/client.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Schemas, Sheet, User } from "../types.js" */
import { fullLinkTo, navigate } from "../state/route.js";
import { saveToken } from "../state/token.js";
import { offerLink } from "../ui/clipboard.js";
import { actions, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { pickField, selectField } from "../ui/fields.js";
import { ROLES, when } from "../ui/words.js";

const SEATS = [
  { id: "player", name: ROLES.player, text: "Makes characters and plays them." },
  { id: "gm", name: ROLES.gm, text: "Does everything, and sees every secret." },
  { id: "viewer", name: ROLES.viewer, text: "Only reads." },
];

/** @param {Table} table */
export async function invite(table) {
  const made = await ask({
    title: "Invite someone",
    confirm: "Make a link",
    body: () => pickField("As a", "role", SEATS, { one: true, checked: ["player"] }),
    submit: (answers) => table.api.send("POST", `${table.path}/invites`, { body: { role: answers.text("role") } }),
  });
  if (!made) return;
  /** @type {Schemas["NewInvite"]} */
  const { code, expires } = made.data;
  await offerLink("Send this link", fullLinkTo({ invite: code }), `It works once, until ${when(expires)}, and is not shown again.`);
}

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export async function assignPlayer(table, sheet) {
  await table.refresh();
  const members = table.now.members.filter(({ role }) => role !== "viewer");
  return ask({
    title: `Who plays ${sheet.name}?`,
    confirm: "Assign",
    body: () => selectField("Player", "user", members.map(({ user }) => user), { value: table.playerOf(sheet.id)?.id }),
    submit: async (answers) => {
      const id = answers.text("user");
      const played = members.find(({ user }) => user.id === id)?.characters ?? [];
      const body = { characters: [...new Set([...played, sheet.id])] };
      await table.api.send("PATCH", `${table.path}/members/${id}`, { body });
      await table.refresh();
    },
  });
}

/**
 * @param {Client} api
 * @param {User} me
 */
export function showAccount(api, me) {
  const link = fullLinkTo({ token: api.token ?? "" });
  const showLink = () => offerLink("Your sign-in link", link, "Whoever has this link can act as you. Keep it to yourself.");
  return ask({
    title: `Signed in as ${me.name}`,
    confirm: "Sign out",
    dismiss: "Close",
    grave: true,
    body: () => [
      hint("This browser keeps your token. To use another device, or to come back after signing out, save your sign-in link first."),
      actions(button("Show my sign-in link", showLink)),
    ],
    submit: () => {
      saveToken(null);
      navigate({});
    },
  });
}
