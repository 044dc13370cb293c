// Sessions and scenes, and who is at them.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Schemas, Session } from "../types.js" */
import { Refusal } from "../api/client.js";
import { followPath } from "../state/following.js";
import { navigate } from "../state/route.js";
import { actions, button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, folded, numberField, pickField, selectField, textField } from "../ui/fields.js";
import { counted } from "../ui/words.js";
import { isLiving } from "./following.js";

/** @param {Table} table */
const castOf = (table) => table.now.sheets.filter(({ status }) => status !== "retired");

/** Those who are not at the open session. @param {Table} table */
export function absentees(table) {
  const { session } = table.now.campaign;
  return session ? castOf(table).filter(({ id }) => !session.characters.includes(id)) : [];
}

/**
 * @param {Table} table
 * @param {string[]} [expected] By default, everyone.
 */
const whoField = (table, expected, cast = castOf(table)) =>
  pickField("Who is there", "characters", cast, { checked: expected ?? cast.map(({ id }) => id) });

/** @param {Answers} answers */
function someone(answers) {
  if (!answers.checked("characters")) throw new Refusal({ detail: "Tick at least one character." });
  return answers.list("characters");
}

/** @param {Table} table */
export function startSession(table) {
  const next = () => table.now.campaign.sessions + 1;
  return ask({
    title: (answers) => `Start session ${answers.number("number") ?? next()}`,
    confirm: "Start",
    obsolete: () => table.now.campaign.session !== null && `Session ${table.now.campaign.sessions} has started.`,
    body: () => [
      textField("Title", "title"),
      whoField(table),
      folded("Some sessions were played without Scribe", numberField("Number", "number", { min: next(), placeholder: next() })),
    ],
    submit: (answers) =>
      table.command("sessions", { number: answers.number("number"), title: answers.text("title"), characters: answers.list("characters") }),
  });
}

/**
 * @param {Table} table
 * @param {number} number
 */
export async function editSession(table, number) {
  /** @type {Awaited<ReturnType<typeof followPath<Session>>>} */
  const session = await followPath(table, `sessions/${number}`);
  const cast = () => (session.now.ended ? table.now.sheets : castOf(table));
  // One who has been removed since was there all the same.
  const unlisted = () => (session.now.ended ? session.now.characters.filter((id) => !table.sheet(id)) : []);
  return ask({
    title: `Session ${number}`,
    confirm: "Save",
    changed: session.catchUp,
    obsolete: () => session.gone && `Session ${number} has been taken back.`,
    body: () => [
      textField("Title", "title", { value: session.now.title }),
      whoField(table, session.now.characters, cast()),
      session.now.ended && hint(`This mends the record and the recap. No ${table.now.rules.terms.xp} moves.`),
    ],
    submit: (answers) =>
      table.command(`sessions/${number}`, { title: answers.text("title") ?? null, characters: [...answers.list("characters"), ...unlisted()] }, "PATCH"),
  });
}

/** Counts them at the session and brings them into a scene, as one command. @param {Table} table */
export const arriveLate = (table) =>
  ask({
    title: "Someone arrives",
    confirm: "Bring them in",
    obsolete: () => absentees(table).length === 0 && "Nobody is away from the session.",
    body: () => {
      const away = absentees(table);
      return [
        pickField("Who", "characters", away, { checked: away.length === 1 ? [away[0].id] : [] }),
        table.now.campaign.scenes.length > 0 && sceneField(table, "Where they were"),
      ];
    },
    submit: (answers) => {
      const [{ session }, characters, scene] = [table.now.campaign, someone(answers), answers.text("scene")];
      const attending = [...castOf(table).filter(({ id }) => session?.characters.includes(id)).map(({ id }) => id), ...characters];
      const steps = [
        { method: "PATCH", path: `sessions/${session?.number}`, body: { characters: attending } },
        ...(scene ? [{ path: `scenes/${scene}/join`, body: { characters } }] : []),
      ];
      return table.command("batches", { steps });
    },
  });

/**
 * @param {Table} table
 * @param {Session} session
 */
export async function endSession(table, { number }) {
  const { questions, terms } = table.now.rules;
  const shared = questions.filter(({ personal }) => !personal);
  const personal = questions.filter(({ personal }) => personal);
  const path = `sessions/${number}/end`;
  const open = () => (table.now.campaign.session?.number === number ? table.now.campaign.session : null);
  const earners = () => table.now.sheets.filter((sheet) => open()?.characters.includes(sheet.id) && isLiving(sheet));
  /** @type {Schemas["CommandWarning"][]} */
  let uncounted = [];
  let rehearsedAt = 0;

  async function rehearse() {
    const { seq } = table.now;
    if (seq === rehearsedAt || !open()) return;
    uncounted = (await table.api.rehearse(`${table.path}/${path}`, {})).warnings.filter(({ code }) => code === "not-counted");
    rehearsedAt = seq;
  }

  await rehearse();
  const receipt = await ask({
    title: `End session ${number}`,
    confirm: "End the session",
    changed: rehearse,
    obsolete: () => !open() && `Session ${number} is over.`,
    body: () => [
      hint(questions.length > 0 ? `Tick each question whose answer is yes. Each earns ${terms.xp}.` : "This game asks no questions at the end."),
      pickField("For the table", "shared", shared.map(({ id, text }) => ({ id, name: text }))),
      personal.map(({ id, text }) => pickField(text, `personal.${id}`, earners())),
      table.now.pending.length > 0 && hint(`${counted(table.now.pending.length, "unanswered choice")} will lapse.`),
      uncounted.length > 0 && [
        uncounted.map(({ text }) => h("p.problem", text)),
        actions(button("Change who was there", () => editSession(table, number))),
      ],
    ],
    submit: (answers) =>
      table.command(path, {
        answers: Object.fromEntries(shared.map(({ id }) => [id, answers.list("shared").includes(id)])),
        personal: Object.fromEntries(
          earners().map((sheet) => [
            sheet.id,
            personal.map(({ id }) => id).filter((id) => answers.list(`personal.${id}`).includes(sheet.id)),
          ]),
        ),
      }),
  });
  if (receipt) navigate({ campaign: table.id, view: "recaps" });
}

/**
 * @param {Answers} answers
 * @param {Schemas["Scene"]} [scene]
 */
const settingFields = (answers, scene) => [
  checkField("It is a town", "town", { checked: scene?.town }),
  checkField("There is time to rest", "downtime", { checked: scene ? scene.downtime : answers.checked("town") }),
];

/** @param {Answers} answers */
const sceneValues = (answers) => ({
  place: answers.text("place"),
  town: answers.checked("town"),
  downtime: answers.checked("downtime"),
  characters: answers.list("characters"),
});

/** @param {Table} table */
export const startScene = (table) =>
  ask({
    title: "New scene",
    confirm: "Open the scene",
    body: (answers) => [
      textField("Place", "place", { required: true }),
      settingFields(answers),
      whoField(table, table.now.campaign.session?.characters),
    ],
    submit: (answers) => table.command("scenes", sceneValues(answers)),
  });

/**
 * @param {Table} table
 * @param {string} id
 */
export async function editScene(table, id) {
  /** @type {Awaited<ReturnType<typeof followPath<Schemas["Scene"]>>>} */
  const scene = await followPath(table, `scenes/${id}`);
  const isRunning = () => table.now.campaign.scenes.some((each) => each.id === id);
  return ask({
    title: `The scene at ${scene.now.place}`,
    confirm: "Save",
    changed: scene.catchUp,
    obsolete: () => scene.gone && "That scene has been taken back.",
    body: (answers) => [
      textField("Place", "place", { required: true, value: scene.now.place }),
      isRunning() ? [settingFields(answers, scene.now), whoField(table, scene.now.present)] : hint("Everyone has left, so only its name can change."),
    ],
    submit: (answers) => {
      const { characters, ...setting } = sceneValues(answers);
      const { present } = scene.now;
      // A list would also replace the record of those who were there and have left.
      const isSameCast = characters.length === present.length && characters.every((each) => present.includes(each));
      const changes = isRunning() ? { ...setting, characters: isSameCast ? undefined : characters } : { place: setting.place };
      return table.command(`scenes/${id}`, changes, "PATCH");
    },
  });
}

/**
 * @param {Table} table
 * @param {string} [none] The name for joining no scene, where that is allowed.
 */
function sceneField(table, none) {
  const scenes = table.now.campaign.scenes.map(({ id, place }) => ({ id, name: place }));
  return selectField("Scene", "scene", scenes, { required: !none, blank: none ?? "Choose…", value: scenes.length === 1 ? scenes[0].id : null });
}

/** @param {Table} table */
export const joinScene = (table) =>
  ask({
    title: "Join a scene",
    confirm: "Join",
    obsolete: () => table.now.campaign.scenes.length === 0 && "No scene is running.",
    body: (answers) => {
      const elsewhere = castOf(table).filter(({ scene_id }) => scene_id !== answers.text("scene"));
      return [sceneField(table), pickField("Who joins", "characters", elsewhere) || hint("Everyone is there already.")];
    },
    submit: (answers) => table.command(`scenes/${answers.text("scene")}/join`, { characters: someone(answers) }),
  });
