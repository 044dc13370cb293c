// Members, invites and who plays whom. None of this is in the log.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Member, Schemas, Sheet } from "../types.js" */
import { fullLinkTo, navigate } from "../state/route.js";
import { offerLink } from "../ui/clipboard.js";
import { hint } from "../ui/controls.js";
import { ask, confirm } from "../ui/dialog.js";
import { checkField, folded, numberField, pickField, row, selectField, textField } from "../ui/fields.js";
import { listed, ROLES, when } from "../ui/words.js";

const SEATS = [
  { id: "player", name: ROLES.player, text: "Makes characters and plays them." },
  { id: "gm", name: ROLES.gm, text: "Does everything, and sees every secret." },
  { id: "viewer", name: ROLES.viewer, text: "Only reads." },
];

const DAY_SECONDS = 86_400;
const DAYS_VALID = [
  { id: "1", name: "A day" },
  { id: "7", name: "A week" },
  { id: "30", name: "30 days" },
];

/** @param {boolean} [checked] */
const delegateField = (checked) =>
  checkField("It is a bot that acts for members", "delegate", { checked, text: "It can act as anyone who has a chat id, and see what they see." });

/** @param {Table} table */
export async function invite(table) {
  const made = await ask({
    title: "Invite someone",
    confirm: "Make a link",
    body: () => [
      pickField("As a", "role", SEATS, { one: true, checked: ["player"] }),
      row(
        numberField("How many people", "uses", { value: 1, min: 1, max: 500, required: true }),
        selectField("Good for", "days", DAYS_VALID, { value: "7" }),
      ),
      folded("Bots", delegateField()),
    ],
    submit: (answers) =>
      table.manage("POST", "invites", {
        role: answers.text("role"),
        uses: answers.number("uses"),
        expires_in: Number(answers.text("days")) * DAY_SECONDS,
        delegate: answers.checked("delegate"),
      }),
  });
  if (made) await offerInvite(made);
}

/** @param {Schemas["NewInvite"]} invite */
function offerInvite({ code, uses, expires }) {
  const works = uses === 1 ? "once" : `for ${uses} people`;
  return offerLink("Send this link", fullLinkTo({ invite: code }), `It works ${works}, until ${when(expires)}, and is not shown again.`);
}

/**
 * @param {Table} table
 * @param {Schemas["Invite"]} invite
 */
export const revokeInvite = (table, { id }) =>
  confirm({
    title: "Revoke this invite?",
    text: "Its link stops working. Whoever has joined by it stays.",
    confirm: "Revoke",
    grave: true,
    submit: () => table.manage("DELETE", `invites/${id}`),
  });

/**
 * What a dialog about one member needs in order to follow them.
 * @param {Table} table
 * @param {Member} member
 */
const following = (table, member) => ({
  present: () => table.member(member.user.id) ?? member,
  obsolete: () => !table.member(member.user.id) && `${member.user.name} is no longer in this campaign.`,
});

/**
 * For a lost sign-in link, or for someone who has had none.
 * @param {Table} table
 * @param {Member} member
 */
export async function handOverSeat(table, member) {
  const { present, obsolete } = following(table, member);
  const { id, name } = member.user;
  const made = await confirm({
    title: `A new link for ${name}`,
    text: `Whoever opens it takes ${name}'s place, with the same role and characters. Any older link of ${name}'s then stops opening this campaign.`,
    confirm: "Make a link",
    obsolete,
    submit: () => table.manage("POST", "invites", { role: present().role, delegate: present().delegate, replaces: id }),
  });
  if (made) await offerInvite(made);
}

/**
 * @param {Table} table
 * @param {Member} [member]
 */
function charactersField(table, member) {
  const options = table.now.sheets.map(({ id, name }) => {
    const player = table.playerOf(id);
    return { id, name, text: player && player.id !== member?.user.id ? `Now played by ${player.name}` : undefined };
  });
  return pickField("Plays", "characters", options, { checked: member?.characters });
}

/** @param {string | null} [value] */
const chatIdField = (value) => textField("Chat id, by which a bot knows them", "external_id", { value, placeholder: "discord:1234" });

/** @param {Answers} answers */
const seatIn = (answers) => ({
  name: answers.text("name"),
  role: answers.text("role"),
  characters: answers.list("characters"),
  external_id: answers.text("external_id") ?? null,
});

/** @param {Table} table */
export const addMember = (table) =>
  ask({
    title: "Add someone without a link",
    confirm: "Add",
    body: () => [
      hint("For a player whose moves a GM or a bot enters. You can give them a link later."),
      textField("Name", "name", { required: true }),
      charactersField(table),
      folded("Bots", chatIdField()),
    ],
    submit: (answers) => table.manage("POST", "members", { ...seatIn(answers), role: "player" }),
  });

/**
 * @param {Table} table
 * @param {Member} member
 */
export function editMember(table, member) {
  const { present, obsolete } = following(table, member);
  return ask({
    title: () => present().user.name,
    confirm: "Save",
    obsolete,
    body(answers) {
      const { user, role, characters, tokenless, external_id, delegate } = present();
      return [
        tokenless && textField("Name", "name", { value: user.name, required: true }),
        pickField("Role", "role", SEATS, { one: true, checked: [role] }),
        answers.text("role") === "viewer"
          ? characters.length > 0 && hint(`Nobody will play ${namesOf(table, characters)}.`)
          : charactersField(table, present()),
        folded("Bots", chatIdField(external_id), !tokenless && delegateField(delegate)),
      ];
    },
    submit: (answers) => table.manage("PATCH", `members/${member.user.id}`, { ...seatIn(answers), delegate: answers.checked("delegate") }),
  });
}

/** @type {(table: Table, characterIds: string[]) => string} */
export const namesOf = (table, characterIds) => listed(characterIds.map((id) => table.nameOf(id)));

/**
 * @param {Table} table
 * @param {Sheet} sheet
 */
export function assignPlayer(table, { id, name }) {
  const players = () => table.now.members.filter(({ role }) => role !== "viewer").map(({ user }) => user);
  return ask({
    title: `Who plays ${name}?`,
    confirm: "Assign",
    obsolete: () => !table.sheet(id) && `${name} is no longer in this campaign.`,
    body: () => selectField("Player", "user", players(), { blank: "Nobody", value: table.playerOf(id)?.id }),
    async submit(answers) {
      const chosen = answers.text("user");
      const member = table.member(chosen ?? table.playerOf(id)?.id);
      if (!member) return;
      const others = member.characters.filter((each) => each !== id);
      await table.manage("PATCH", `members/${member.user.id}`, { characters: chosen ? [...others, id] : others });
    },
  });
}

/**
 * @param {Table} table
 * @param {Member} member
 * @param {boolean} invitesAreOpen
 */
export function removeMember(table, member, invitesAreOpen) {
  const { present, obsolete } = following(table, member);
  return confirm({
    title: `Remove ${member.user.name}?`,
    text: () => [
      "They can no longer open the campaign. What they did stays in its story.",
      present().characters.length > 0 && ` Nobody will play ${namesOf(table, present().characters)}.`,
      invitesAreOpen && " If they hold an invite that is still open, revoke that too.",
    ],
    confirm: "Remove",
    grave: true,
    obsolete,
    submit: () => table.manage("DELETE", `members/${member.user.id}`),
  });
}

/** @param {Table} table */
export async function leaveCampaign(table) {
  const left = await confirm({
    title: `Leave ${table.now.campaign.name}?`,
    text: "Your characters stay. To come back you will need an invite.",
    confirm: "Leave",
    grave: true,
    submit: () => table.api.send("DELETE", `${table.path}/members/${table.me.id}`),
  });
  if (left) navigate({});
}
