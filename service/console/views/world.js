// The campaign's attributes, the NPCs and the clocks, beside the party.
/** @import { Table } from "../state/table.js" */
/** @import { Child, Schemas } from "../types.js" */
import { addClock, addNpc, harmNpc } from "../forms/world.js";
import { attributeList } from "../sheet/attributes.js";
import { notchedBar } from "../sheet/card.js";
import { actions, button, panel, secretBadge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/** @param {Table} table */
export function campaignPanel(table) {
  const list = attributeList(table);
  return list && panel("The campaign", list);
}

/** @param {Table} table */
export function worldPanel(table) {
  const { npcs, clocks } = table.now;
  if (!table.isGm && npcs.length + clocks.length === 0) return null;
  return panel("NPCs and clocks",
    h("ul.things", npcs.map((npc) => npcRow(table, npc)), clocks.map((clock) => clockRow(table, clock))),
    table.isGm && actions(button("New NPC", () => addNpc(table)), button("New clock", () => addClock(table))),
  );
}

/** @type {(label: string, name: string, action: () => unknown) => Element} */
const smallButton = (label, name, action) => button(label, action, { class: "quiet", "aria-label": `${label}: ${name}` });

/**
 * @param {Table} table
 * @param {Schemas["Npc"]} npc
 */
const npcRow = (table, npc) =>
  thingRow(table, "npcs", npc, npc.health === null ? null : [npc.health, npc.max_health ?? npc.health],
    Boolean(npc.health) && smallButton(capitalised(table.now.rules.terms.harm), npc.name, () => harmNpc(table, npc)),
  );

/**
 * @param {Table} table
 * @param {Schemas["Clock"]} clock
 */
function clockRow(table, clock) {
  const { id, name, filled, segments } = clock;
  const tick = () => table.command(`clocks/${id}`, { filled: filled + 1 }, "PATCH");
  return thingRow(table, "clocks", clock, [filled, segments], filled < segments && smallButton("Tick", name, tick));
}

/**
 * @param {Table} table
 * @param {"npcs" | "clocks"} kind
 * @param {Schemas["Npc"] | Schemas["Clock"]} thing
 * @param {[value: number, max: number] | null} gauge
 * @param {Child} ownAction
 */
function thingRow(table, kind, thing, gauge, ownAction) {
  const path = `${kind}/${thing.id}`;
  return h("li", { key: thing.id, class: kind },
    h("strong", thing.name, " ", secretBadge(thing)),
    gauge && h("div.gauge", notchedBar(...gauge), h("span.amount", gauge.join(" / "))),
    table.isGm &&
      actions(
        ownAction,
        thing.visibility === "gm" && smallButton("Reveal", thing.name, () => table.command(path, { visibility: "table" }, "PATCH")),
        smallButton("Remove", thing.name, () => table.command(path, undefined, "DELETE")),
      ),
  );
}
