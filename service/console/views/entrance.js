// Getting in: by token, or by invite.
/** @import { Account, Child, Schemas, User } from "../types.js" */
import { Client, Refusal } from "../api/client.js";
import { currentRoute, navigate, revisit } from "../state/route.js";
import { saveToken } from "../state/token.js";
import { actions, button, hint } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Answers, textField } from "../ui/fields.js";
import { caught, problem } from "../ui/notices.js";
import { showPage } from "./frame.js";

/**
 * @param {string | null | undefined} token
 * @returns {Promise<User | null>} Null unless the token works.
 */
export async function whoIs(token) {
  // Anything but visible ASCII could not even be put in a header.
  if (!token || !/^[ -~]+$/.test(token)) return null;
  try {
    return await new Client(token).get("/v1/me");
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  }
}

/**
 * A page that is one small form.
 * @param {{ title: string, confirm: string, body: () => Child, submit: (answers: Answers) => Promise<void> }} form
 * @param {unknown} [failure]
 */
function showDoor(form, failure) {
  const { title, body, submit } = form;
  let busy = false;
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!busy) submit(new Answers(event.target)).catch((error) => showDoor(form, caught(error)));
    busy = true;
  }
  showPage({ title, name: "door" },
    h("form.panel.stack", { onsubmit }, h("h1", title), body(), Boolean(failure) && problem(failure), h("button.primary", form.confirm)),
  );
}

/** @param {Refusal | null} failure */
export function showSignIn(failure) {
  const body = () => [
    hint("Paste your token or sign-in link, or the invite link that your GM sent. The server prints its owner's token when it first starts."),
    textField("Token", "token", { type: "password", required: true, maxlength: null, autocomplete: "current-password" }),
  ];
  /** @param {Answers} answers */
  async function submit(answers) {
    const { token, invite, ...place } = pasted(answers.text("token") ?? "");
    if (invite) return navigate({ invite });
    if (!(await whoIs(token))) throw new Refusal({ detail: "That token does not work. Check that it was copied whole." });
    saveToken(token);
    navigate(place.campaign ? place : Object.fromEntries(currentRoute()));
  }
  showDoor({ title: "Take your seat", confirm: "Sign in", body, submit }, failure);
}

/**
 * The fields of a link, or a token by itself, without what a chat or a terminal put around it.
 * @param {string} text
 * @returns {Record<string, string>}
 */
function pasted(text) {
  const bare = text.replace(/^(?:Bearer |["'`<])+|["'`>]+$/g, "");
  const fragment = bare.match(/#(.*\b(?:token|invite)=\S+)/)?.[1];
  return fragment ? Object.fromEntries(new URLSearchParams(fragment)) : { token: bare };
}

/**
 * @param {string} code
 * @param {Account | null} account
 */
export function showInvite(code, account) {
  const api = account?.api ?? new Client(null);
  const body = () =>
    account
      ? [
          hint(`You will join the campaign as ${account.me.name}. If you have joined already, it is among your campaigns.`),
          actions(button("Your campaigns", () => navigate({}))),
        ]
      : [hint("The table will know you by this name. Your character comes next."), textField("Your name", "name", { required: true })];
  /** @param {Answers} answers */
  async function submit(answers) {
    /** @type {Schemas["Accepted"]} */
    const { token, campaign_id } = await api.once("POST", "/v1/invites/accept", { code, name: answers.text("name") });
    if (token) saveToken(token);
    navigate({ campaign: campaign_id });
  }
  showDoor({ title: "You are invited", confirm: "Join", body, submit });
}

/** @type {(present: User, newcomer: User) => Promise<boolean | undefined>} */
export const confirmSwitch = (present, newcomer) =>
  confirm({
    title: `Sign in as ${newcomer.name}?`,
    confirm: "Switch",
    dismiss: `Stay ${present.name}`,
    text: `This browser is signed in as ${present.name}. Switching makes it forget that token.`,
    submit: () => true,
  });

/** Takes the last page away at once, since its buttons would still act on the last campaign. */
export const showOpening = () => showPage({ title: "Opening", name: "opening" }, h("p.empty", "Opening…"));

/** @param {unknown} error */
export const showTrouble = (error) =>
  showPage({ title: "That did not open", name: "door" },
    h("section.panel.stack",
      h("h1", "That did not open"),
      error instanceof Refusal && error.status === 404
        ? h("p.problem", { role: "alert" }, "You are not in this campaign, or it has been erased. A GM can invite you.")
        : problem(error),
      actions(button("Try again", revisit, { class: "primary" }), button("All campaigns", () => navigate({}))),
    ),
  );
