// Bringing in a character who has a past: from paper, from another campaign, or from a copied sheet.
/** @import { Table } from "../state/table.js" */
/** @import { Answers } from "../ui/fields.js" */
/** @import { Campaign, Receipt, Sheet } from "../types.js" */
import { Refusal } from "../api/client.js";
import { SheetPreview } from "../sheet/preview.js";
import { hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { proseField, row, selectField } from "../ui/fields.js";
import { isPaperComplete, paperFields, paperSheet } from "./paper.js";
import { assignPlayer } from "./people.js";

const PATH = "characters/import";
const SOURCES = [
  { id: "paper", name: "A paper sheet" },
  { id: "campaign", name: "Another of your campaigns" },
  { id: "copied", name: "A copied sheet" },
];

/** @param {Table} table */
export async function importCharacter(table) {
  const preview = new SheetPreview(table, PATH);
  /** @type {Campaign[]} */
  const campaigns = await table.api.all("/v1/campaigns");
  /** @type {Map<string | undefined, Sheet[]>} */
  const parties = new Map();
  const partyIn = (/** @type {Answers} */ answers) => parties.get(answers.text("campaign")) ?? [];

  /** @type {(answers: Answers) => object | undefined} */
  function sheetIn(answers) {
    if (answers.text("source") === "campaign") return partyIn(answers).find(({ id }) => id === answers.text("character"));
    if (answers.text("source") === "copied") return parsed(answers.text("copied"));
    return isPaperComplete(table.now.rules, answers) ? paperSheet(table, answers) : undefined;
  }

  /** @param {Answers} answers */
  function sourceFields(answers) {
    const needed = { blank: "Pick one", required: true };
    switch (answers.text("source")) {
      case "campaign":
        return row(
          selectField("Campaign", "campaign", campaigns.filter(({ id }) => id !== table.id), needed),
          selectField("Character", "character", partyIn(answers), needed),
        );
      case "copied":
        return [
          proseField("The sheet", "copied", { required: true, maxlength: null, spellcheck: "false" }),
          hint("Paste what Copy the sheet gave, from the character's menu on any server."),
        ];
      default:
        return paperFields(table, answers);
    }
  }

  /** @type {Receipt<Sheet> | undefined} */
  const receipt = await ask({
    title: "Import a character",
    confirm: "Import",
    async changed(answers) {
      const campaign = answers.text("campaign");
      if (campaign && !parties.has(campaign)) parties.set(campaign, await table.api.all(`/v1/campaigns/${campaign}/characters`));
      await preview.update(sheetIn(answers) ?? false);
    },
    body: (answers) => [
      selectField("From", "source", SOURCES),
      h("div.stack", { key: answers.text("source") }, sourceFields(answers)),
      preview.draw(),
    ],
    submit(answers) {
      const sheet = sheetIn(answers);
      if (!sheet) throw new Refusal({ detail: "That is not a whole sheet. Copy it again, and paste all of it." });
      return table.command(PATH, sheet);
    },
  });
  const someoneWaits = table.now.members.some(({ role, characters }) => role === "player" && characters.length === 0);
  if (receipt && someoneWaits) await assignPlayer(table, receipt.result);
}

/** @param {string} [text] */
function parsed(text = "") {
  try {
    const sheet = JSON.parse(text);
    return sheet?.constructor === Object ? sheet : undefined;
  } catch {
    return undefined;
  }
}
