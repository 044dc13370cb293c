// Uploading a game, and moving a campaign to other rules.
/** @import { Client } from "../api/client.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Rules, Schemas } from "../types.js" */
import { Refusal } from "../api/client.js";
import { attempt, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fileField, proseField, selectField } from "../ui/fields.js";
import { textOf } from "../ui/files.js";
import { problem, toast } from "../ui/notices.js";
import { listed, titled } from "../ui/words.js";

const EXAMPLE = "id: our-blorbs\nname: Our Blorbs\nextends: blorbs\nterms: {barter: shells}";
const JSON_OBJECT = /^\s*\{\s*"/;
const MOST_NAMED = 12;

/** The fields that say which game it is, and nothing of how it plays. */
const IDENTITY = ["format", "id", "version", "name", "text", "source", "extends"];

/** @param {{ name: string, version: number }} rules */
export const editionOf = ({ name, version }) => `${name}, version ${version}`;

/** @param {{ id: string, version: number }} rules */
export const referenceTo = ({ id, version }) => `${id}@${version}`;

/**
 * A file is put in the box, where its faults can be found by line and mended.
 * @param {Client} api
 * @returns {Promise<Rules | undefined>}
 */
export async function uploadRules(api) {
  /** @param {{ target: HTMLInputElement }} event */
  async function load({ target }) {
    const [file, box] = [target.files?.[0], target.form?.querySelector("textarea")];
    if (!file || !box) return;
    box.value = await textOf(file);
    // So that picking the same file again, after an edit, counts as a change.
    target.value = "";
  }
  const uploaded = await ask({
    title: "Upload a game",
    confirm: "Upload",
    body: () => [
      hint("A ruleset in YAML or JSON: a whole game, or only what differs from one that it extends. Uploading changes no campaign."),
      fileField("From a file", "file", { onchange: (event) => attempt(() => load(event)) }),
      proseField("Ruleset", "ruleset", { class: "source", rows: 12, maxlength: null, wrap: "off", spellcheck: "false", required: true, placeholder: EXAMPLE }),
    ],
    submit(answers) {
      // Not trimmed, which would shift the lines.
      const text = String(answers.data.get("ruleset"));
      const type = JSON_OBJECT.test(text) ? "application/json" : "application/yaml";
      return api.send("POST", "/v1/rulesets", { body: new Blob([text], { type }) });
    },
  });
  if (uploaded) toast(`Uploaded ${editionOf(uploaded.data)}.`);
  return uploaded?.data;
}

/**
 * @param {Table} table
 * @param {string} [proposed] The `id@version` to begin with.
 */
export async function adoptRules(table, proposed) {
  const { api } = table;
  /** @type {Schemas["RulesetSummary"][]} */
  const games = await api.all("/v1/rulesets");
  const editions = games.flatMap(({ id, name, versions }) =>
    versions.toReversed().map((version) => ({ id: referenceTo({ id, version }), name: editionOf({ name, version }) })),
  );
  /** What adopting `reference` would do. @type {{ reference?: string, rules?: Rules, refusal?: Refusal }} */
  let preview = {};

  return ask({
    title: "Change the rules",
    confirm: "Adopt",
    async changed(answers) {
      const reference = answers.text("ruleset");
      if (!reference) return;
      try {
        preview = { reference, rules: (await api.rehearse(`${table.path}/ruleset`, { ruleset: reference }, "PUT")).result };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        preview = { reference, refusal: error };
      }
    },
    ready: (answers) => Boolean(preview.rules) && preview.reference === answers.text("ruleset"),
    body(answers) {
      const others = editions.filter(({ id }) => id !== referenceTo(table.now.rules));
      const { rules, refusal } = preview.reference === answers.text("ruleset") ? preview : {};
      return [
        hint(`You play ${editionOf(table.now.rules)}. The past stays under the rules of its time.`),
        selectField("From now on", "ruleset", others, { blank: "Pick a game and version", value: proposed, required: true }),
        refusal && problem(refusal),
        rules && differences(table.now.rules, rules),
      ];
    },
    submit: (answers) => table.command("ruleset", { ruleset: answers.text("ruleset") }, "PUT"),
  });
}

/**
 * Part by part, and by name in the parts that are lists of named things.
 * @param {Record<string, unknown>} old
 * @param {Record<string, unknown>} fresh
 */
function differences(old, fresh) {
  const parts = Object.keys(fresh).filter((part) => !IDENTITY.includes(part) && differ(old[part], fresh[part]));
  if (parts.length === 0) return hint("They play the same.");
  return h("dl.particulars", { "aria-label": "What changes" },
    parts.map((part) => [h("dt", part === "npcs" ? "NPCs" : titled(part)), h("dd", changesIn(old[part], fresh[part]) || "Changed.")]),
  );
}

/** @type {(a: unknown, b: unknown) => boolean} */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** @type {(old: unknown, fresh: unknown) => string} */
function changesIn(old, fresh) {
  const [before, after] = [byId(old), byId(fresh)];
  const groups = {
    New: [...after.values()].filter(({ id }) => !before.has(id)),
    Changed: [...after.values()].filter((each) => before.has(each.id) && differ(before.get(each.id), each)),
    Gone: [...before.values()].filter(({ id }) => !after.has(id)),
  };
  const sentences = Object.entries(groups).map(([how, things]) => {
    const names = things.map(({ id, name }) => name ?? titled(id));
    const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
    return names.length > 0 && `${how}: ${listed([...names.slice(0, MOST_NAMED), ...more])}.`;
  });
  return sentences.filter(Boolean).join(" ");
}

/** @type {(part: unknown) => Map<string, { id: string, name?: string }>} */
const byId = (part) => new Map(Array.isArray(part) ? part.filter(({ id }) => id).map((each) => [each.id, each]) : []);
