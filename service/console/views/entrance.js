// Getting in: by token, or by invite.
/** @import { Account } from "./frame.js" */
/** @import { Child, Schemas, User } from "../types.js" */
import { Client, Refusal } from "../api/client.js";
import { navigate } from "../state/route.js";
import { saveToken } from "../state/token.js";
import { actions, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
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
  const { title, confirm, body, submit } = form;
  let busy = false;
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!busy) submit(new Answers(event.target)).catch((error) => showDoor(form, caught(error)));
    busy = true;
  }
  showPage({ title, name: "door" },
    h("form.panel.stack", { onsubmit }, h("h1", title), body(), Boolean(failure) && problem(failure), h("button.primary", confirm)),
  );
}

/** @param {Refusal | null} failure */
export function showSignIn(failure) {
  const body = () => [
    hint("Paste your token, or open the invite link that your GM sent. The server prints its owner's token when it first starts."),
    textField("Token", "token", { type: "password", required: true, maxlength: null, autocomplete: "current-password" }),
  ];
  /** @param {Answers} answers */
  async function submit(answers) {
    const token = answers.text("token") ?? null;
    if (!(await whoIs(token))) throw new Refusal({ detail: "That token does not work. Check that it was copied whole." });
    saveToken(token);
    retry();
  }
  showDoor({ title: "Take your seat", confirm: "Sign in", body, submit }, failure);
}

/**
 * @param {string} code
 * @param {Account | null} account
 */
export function showInvite(code, account) {
  const body = () =>
    account
      ? [
          hint(`You will join the campaign as ${account.me.name}. An invite works once: if you have joined already, it is among your campaigns.`),
          actions(button("Your campaigns", () => navigate({}))),
        ]
      : [hint("The table will know you by this name. Your character comes next."), textField("Your name", "name", { required: true })];
  /** @param {Answers} answers */
  async function submit(answers) {
    const api = account?.api ?? new Client(null);
    /** @type {{ data: Schemas["Accepted"] }} */
    const { data } = await api.send("POST", "/v1/invites/accept", { body: { code, name: answers.text("name") } });
    if (data.token) saveToken(data.token);
    navigate({ campaign: data.campaign_id });
  }
  showDoor({ title: "You are invited", confirm: "Join", body, submit });
}

/** @type {(present: User, newcomer: User) => Promise<boolean | undefined>} */
export const confirmSwitch = (present, newcomer) =>
  ask({
    title: `Sign in as ${newcomer.name}?`,
    confirm: "Switch",
    dismiss: `Stay ${present.name}`,
    body: () => h("p", `This browser is signed in as ${present.name}. Switching makes it forget that token.`),
    submit: () => true,
  });

/** Takes the last page away at once, since its buttons would still act on the last campaign. */
export const showOpening = () => showPage({ title: "Opening", name: "opening" }, h("p.empty", "Opening…"));

/** @param {unknown} error */
export const showTrouble = (error) =>
  showPage({ title: "That did not open", name: "door" },
    h("section.panel.stack",
      h("h1", "That did not open"),
      problem(error),
      actions(button("Try again", retry, { class: "primary" }), button("All campaigns", () => navigate({}))),
    ),
  );

const retry = () => navigate(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
