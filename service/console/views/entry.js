// One command of the log: its point, and what came with it.
/** @import { Command } from "../state/commands.js" */
/** @import { Table } from "../state/table.js" */
/** @import { Child, LogEvent } from "../types.js" */
import { hueOf } from "../sheet/card.js";
import { badge, secretBadge } from "../ui/controls.js";
import { freeRollLine, rollLine, rollsHarm } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { folded } from "../ui/fields.js";

const BRIEFLY = 4;

/** What a brief entry never folds away. */
const GRAVE = ["DealtDamage", "HarmedNpc", "SufferedHarm", "ChangedStatus", "Died"];

/**
 * @param {Table} table
 * @param {Command} command
 * @param {{ brief?: boolean, current?: boolean, footer?: Child, log?: LogEvent[] }} [options] `log` is where to look for an amendment.
 */
export function logEntry(table, { lead, rest }, { brief, current, footer, log = table.now.recent } = {}) {
  const told = (/** @type {string} */ text) => (lead.undone ? h("s", text) : text);
  const list = (/** @type {LogEvent[]} */ events) => events.length > 0 && h("ul.consequences", events.map(({ text }) => h("li", told(text))));
  const note = lead.type === "RolledMove" || lead.type === "MadeMove" ? lead.data.note : null;
  // A scene's opening says where everyone went, and each part of a rewind says much the same.
  const others = rest
    .filter(({ type, text }) => !(type === "Moved" && lead.type === "SceneStarted") && text !== lead.text)
    // Beside the latest play, choices have a panel of their own.
    .filter(({ type }) => !brief || type !== "OfferedChoice");
  const tucked = brief && others.length > BRIEFLY ? others.slice(BRIEFLY - 1).filter(({ type }) => !GRAVE.includes(type)) : [];
  const hasRoll = lead.type === "RolledMove" || lead.type === "AmendedRoll";
  const isAmended = hasRoll && log.some(({ type, play_id, seq, undone }) => type === "AmendedRoll" && play_id === lead.play_id && seq > lead.seq && !undone);
  const classes = [hueOf(table, lead.character_id), (lead.undone || isAmended) && "undone"].filter(Boolean).join(" ");
  return h("li.entry", { key: lead.command_id, class: classes, "aria-current": current && "true", tabindex: -1 },
    h("p", told(lead.text), " ", secretBadge(lead), lead.undone && badge(lead.retracted ? "Retracted" : "Undone"), isAmended && badge("Amended since")),
    note && h("p.trigger", told(note)),
    hasRoll && rollLine(lead.data.roll, rollsHarm(table.now.rules, lead.data.move_name)),
    lead.type === "RolledDice" && freeRollLine(lead.data.roll),
    list(others.filter((event) => !tucked.includes(event))),
    tucked.length > 0 && folded(`${tucked.length} more`, list(tucked)),
    footer,
  );
}
