// One command of the log: its point, and what came with it.
/** @import { Command } from "../state/commands.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Child } from "../types.js" */
import { hueOf } from "../sheet/card.js";
import { badge, secretBadge } from "../ui/controls.js";
import { rollLine } from "../ui/dice.js";
import { h } from "../ui/dom.js";

/**
 * @param {Table} table
 * @param {Command} command
 * @param {{ brief?: boolean, current?: boolean, footer?: Child }} [options]
 */
export function logEntry(table, { lead, rest }, { brief, current, footer } = {}) {
  const told = (/** @type {string} */ text) => (lead.undone ? h("s", text) : text);
  const note = lead.type === "RolledMove" || lead.type === "MadeMove" ? lead.data.note : null;
  // A scene's opening says where everyone went, and each part of a rewind says much the same.
  const others = rest.filter(({ type, text }) => !(type === "Moved" && lead.type === "SceneStarted") && text !== lead.text);
  const classes = [hueOf(table, lead.character_id), lead.undone && "undone"].filter(Boolean).join(" ");
  return h("li.entry", { key: lead.command_id, class: classes, "aria-current": current && "true", tabindex: -1 },
    h("p", told(lead.text), " ", secretBadge(lead), lead.undone && badge("Undone")),
    note && h("p.trigger", told(note)),
    lead.type === "RolledMove" && rollLine(lead.data.roll),
    !brief && others.length > 0 && h("ul.consequences", others.map(({ text }) => h("li", told(text)))),
    footer,
  );
}
