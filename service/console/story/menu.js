// All that is done now and then to an NPC, a clock, a thread or a note.
/** @import { Table } from "../state/table.js" */
/** @import { Thing } from "./things.js" */
import { editClock } from "../forms/clocks.js";
import { editNote, writeNote } from "../forms/notes.js";
import { editNpc } from "../forms/npcs.js";
import { endThread, editThread, reopenThread } from "../forms/threads.js";
import { hideAgain, remove, reveal } from "../forms/things.js";
import { menu } from "../ui/menu.js";
import { mayChange, nameOf } from "./things.js";

/** @type {(table: Table, thing: Thing) => Element | false} */
export const thingMenu = (table, thing) =>
  mayChange(table, thing) &&
  menu(`More: ${nameOf(thing)}`, [
    { label: "Edit", run: () => edit(table, thing) },
    thing.kind === "thread" &&
      (thing.status === "open"
        ? { label: "Resolve or abandon", run: () => endThread(table, thing) }
        : { label: "Reopen", run: () => reopenThread(table, thing) }),
    thing.kind !== "note" && { label: "Write a note about this", run: () => writeNote(table, thing) },
    thing.visibility === "gm"
      ? { label: "Reveal", run: () => reveal(table, thing) }
      : { label: "Hide from the table", run: () => hideAgain(table, thing) },
    { label: "Remove", run: () => remove(table, thing), grave: true },
  ]);

/** @type {(table: Table, thing: Thing) => Promise<unknown>} */
function edit(table, thing) {
  switch (thing.kind) {
    case "npc":
      return editNpc(table, thing);
    case "clock":
      return editClock(table, thing);
    case "thread":
      return editThread(table, thing);
    case "note":
      return editNote(table, thing);
  }
}
